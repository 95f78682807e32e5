"""Reading, inspecting and printing modules."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import ttir

TEXT = """\
func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %sum = "ttir.add"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> loc("sum")
  %pair:2 = "other.loop"(%sum) ({
  ^entry(%i: index):
    "other.jump"()[^exit] : () -> ()
  ^exit:
    "other.yield"(%i) : (index) -> ()
  }) : (tensor<2x3xf32>) -> (tensor<?x3xbf16>, !other.token)
  return %sum : tensor<2x3xf32>
}
"""
NAMES = [
    *("builtin.module", "func.func", "ttir.add"),
    *("other.loop", "other.jump", "other.yield", "func.return"),
]


@pytest.fixture
def module() -> ttir.Module:
    return ttir.Module.parse(TEXT)


def test_walk_follows_the_text(module: ttir.Module) -> None:
    assert [op.name for op in module.walk()] == NAMES
    (loop,) = module.walk("other.loop")
    assert [op.name for op in loop.walk()] == NAMES[3:6]


def test_ops_values_and_blocks_know_each_other(module: ttir.Module) -> None:
    main = module.lookup("main")
    add, loop, end = main.body.operations
    x, y = main.body.arguments
    assert add.operands == [x, y]
    assert (add.parent, add.block, add.module) == (main, main.body, module)
    assert (y.op, y.index, y.block, y.name) == (None, 1, main.body, "%y")
    assert (add.result.op, loop.results[1].index, loop.results[1].name) == (add, 1, "%pair#1")
    assert set(add.result.uses) == {(loop, 0), (end, 0)}
    ((entry, exit_),) = loop.regions
    assert entry.operations[0].successors == [exit_]
    assert (entry.parent, module.operation.parent) == (loop, None)
    with pytest.raises(ttir.Error, match="has 2 results"):
        _ = loop.result
    with pytest.raises(KeyError):
        module.lookup("absent")


def test_handles_of_two_modules_differ(module: ttir.Module) -> None:
    assert len({module.lookup("main"), module.lookup("main"), module.copy().lookup("main")}) == 2


def test_types(module: ttir.Module) -> None:
    tensor, token = next(module.walk("other.loop")).results
    assert (tensor.shape, tensor.dtype) == ((None, 3), "bf16")
    assert tensor.type == ttir.Type.tensor((None, 3), "bf16") == ttir.Type("tensor<?x3x bf16>")
    assert (str(token.type), token.type.is_tensor) == ("!other.token", False)
    with pytest.raises(TypeError, match="not a ranked tensor"):
        _ = token.shape


@pytest.mark.parametrize(
    ("dtype", "name"),
    [(np.float16, "f16"), (np.dtype("uint8"), "ui8"), ("int32", "i32"), (bool, "i1")],
)
def test_a_dtype_is_an_element_type(dtype: object, name: str) -> None:
    assert str(ttir.Type.tensor([2], dtype)) == f"tensor<2x{name}>"


def test_bad_types_are_refused() -> None:
    with pytest.raises(ttir.Error, match="1:1"):
        ttir.Type("f33")
    with pytest.raises(ttir.Error):
        ttir.Type.tensor([2], "tensor<2xf32>")
    with pytest.raises(ValueError, match="negative"):
        ttir.Type.tensor([-1], "f32")
    with pytest.raises(TypeError):
        ttir.Type.tensor([1], None)


def test_printing(module: ttir.Module) -> None:
    assert "return %0 : tensor<2x3xf32>" in str(module)
    assert '"func.return"(%0)' in module.to_text(generic=True)
    assert 'loc("sum")' in module.to_text(debug_info=True)
    assert str(next(module.walk("ttir.add"))).startswith('%0 = "ttir.add"(%arg0, %arg1)')
    constant = ttir.Module.parse('"a.b"() {v = dense<[1, 2, 3]> : tensor<3xi32>} : () -> ()')
    assert "[1, 2, 3]" in constant.to_text(elide_above=3)
    assert "[1, 2, 3]" not in constant.to_text(elide_above=2)


def test_pickles_and_copies_keep_locations(module: ttir.Module) -> None:
    for twin in pickle.loads(pickle.dumps(module)), copy.copy(module), copy.deepcopy(module):
        assert twin.to_text(debug_info=True) == module.to_text(debug_info=True)
        next(twin.walk("other.loop")).erase()
        assert [op.name for op in module.walk()] == NAMES
    for plain in ttir.Type("tensor<2xi1>"), ttir.Attribute("#a.b<c>"):
        assert pickle.loads(pickle.dumps(plain)) == plain


def test_an_error_carries_its_place(tmp_path: Path) -> None:
    path = tmp_path / "bad.mlir"
    path.write_text(TEXT.replace('-> tensor<2x3xf32> loc("sum")', '-> tensor<2x3xf32> lo("sum")'))
    with pytest.raises(ttir.Error) as caught:
        ttir.Module.load(path)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.file, error.line) == (str(path), 2)
        assert str(error).startswith(f"{path}:2:{error.column}: error: {error.message}\n  %sum = ")


def test_a_later_error_shows_the_source_line(tmp_path: Path) -> None:
    path = tmp_path / "good.mlir"
    path.write_text(TEXT)
    module = ttir.Module.load(path)
    module.lookup("main").body.arguments[0].type = "tensor<5xf32>"
    module.lookup("main").attributes["function_type"] = ttir.Type(
        "(tensor<5xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>"
    )
    with pytest.raises(ttir.Error, match=r"good.mlir:2:10: error: 'ttir.add' op .*\n  %sum") as caught:
        module.verify()
    assert any('loc("sum")' in note for note in caught.value.notes)


def test_a_missing_file_is_an_os_error(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError) as caught:
        ttir.Module.load(tmp_path / "absent.mlir")
    assert caught.value.filename == str(tmp_path / "absent.mlir")


def test_unknown_ttir_ops_are_refused() -> None:
    with pytest.raises(ttir.Error, match="did you mean 'ttir.add'"):
        ttir.Module.parse(TEXT.replace("ttir.add", "ttir.addd").encode())


def test_an_invalid_module_can_be_read() -> None:
    text = TEXT.replace("%y: tensor<2x3xf32>", "%y: f32").replace(", tensor<2x3xf32>)", ", f32)")
    with pytest.raises(ttir.Error, match="ranked tensor"):
        ttir.Module.parse(text)
    assert [op.name for op in ttir.Module.parse(text, verify=False).walk()] == NAMES


def test_older_dumps_can_be_upgraded() -> None:
    text = """
    func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
      %0 = ttir.empty() : tensor<2xf32>
      %1 = "ttir.exp"(%x, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
      return %1 : tensor<2xf32>
    }"""
    with pytest.raises(ttir.Error, match="upgrade=True"):
        ttir.Module.parse(text)
    assert len(next(ttir.Module.parse(text, upgrade=True).walk("ttir.exp")).operands) == 1


def test_an_older_form_that_is_still_valid_gives_a_warning() -> None:
    with pytest.warns(UserWarning, match="older form of TTIR"):
        ttir.Module.parse("module attributes {tt.meshes = []} {}")
