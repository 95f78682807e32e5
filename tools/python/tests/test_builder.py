"""Building modules, and their goldens."""

import inspect
import pydoc
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import ttir
from ttir import Builder

GRID = np.array([[1, 2, 3], [4, 5, 6]], np.float32)


@pytest.fixture
def b() -> Builder:
    return Builder("cpu")


def line_of(value: ttir.Value) -> str:
    return str(value.op)


def test_the_text_has_all_that_was_asked_for() -> None:
    b = Builder("cpu", name="gated")
    x = b.input((2, 3), "f32", attributes={"ttir.name": "x"})
    y = b.sigmoid(x, loc="gate", unit_attrs=["ttir.should_hoist"])
    z = b.sum(y, dim_arg=[1], keep_dim=False, output_type="bf16", attributes={"my.n": 2})
    (w,) = b.build_generic("my.op", results=["tensor<2xbf16>"], operands=[z], attributes={"n": 1})
    assert y.op is not None and y.op.loc == "gate"
    attributes = "<{dim_arg = [1 : i32], keep_dim = false}> {my.n = 2 : i64}"
    assert str(b.finish(w)).splitlines()[1:-2] == [
        '  func.func @gated(%arg0: tensor<2x3xf32> {ttir.name = "x"}) -> tensor<2xbf16> {',
        '    %0 = "ttir.sigmoid"(%arg0) {ttir.should_hoist} : (tensor<2x3xf32>) -> tensor<2x3xf32>',
        f'    %1 = "ttir.sum"(%0) {attributes} : (tensor<2x3xf32>) -> tensor<2xbf16>',
        '    %2 = "my.op"(%1) {n = 1 : i64} : (tensor<2xbf16>) -> tensor<2xbf16>',
        "    return %2 : tensor<2xbf16>",
    ]


def test_a_method_has_a_signature_and_a_docstring(b: Builder) -> None:
    def spelled(method: Any) -> str:
        parameters = inspect.signature(method).parameters.values()
        bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
        return str(inspect.Signature(bare))

    common = "output_type=None, loc=None, ip=None, unit_attrs=None, attributes=None"
    assert spelled(b.softmax) == f"(input, dimension, *, numeric_stable=False, {common})"
    assert spelled(b.rms_norm).startswith("(input, weight=None, bias=None, *, normalized_shape, ")
    assert spelled(Builder.add) == f"(self, /, lhs, rhs, *, {common})"
    assert inspect.signature(b.sort).return_annotation == tuple[ttir.Value, ttir.Value]
    assert "reduce_type: One of 'sum'" in str(inspect.getdoc(b.all_reduce))
    assert "The cosine of each element" in pydoc.render_doc(Builder)


def test_arguments_go_by_position_or_by_either_name(b: Builder) -> None:
    x = b.input(value=GRID)
    assert b.golden(b.permute(x, np.array([1, 0]))).tolist() == GRID.T.tolist()
    assert b.concat(inputs=(x, x), dim=0).shape == (4, 3)
    assert "numericStable = true" in line_of(b.softmax(x, 1, numeric_stable=True))
    keywords: dict[str, Any] = {"dimension": 1, "numericStable": True}
    assert "numericStable = true" in line_of(b.softmax(x, **keywords))
    shifted = b.rms_norm(
        b.ones([1, 2], output_type="f32"),
        bias=b.constant([1, 2], output_type="f32"),
        normalized_shape=[2],
        epsilon=0.0,
    )
    assert b.golden(shifted).tolist() == [[2, 3]]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda b, x: b.add(x), TypeError, r"add\(\) is missing the required argument 'rhs'"),
        (lambda b, x: b.neg(x, x), TypeError, "at most 1 positional"),
        (lambda b, x: b.neg(x, input=x), TypeError, "multiple values"),
        (lambda b, x: b.neg(x, dim=0), TypeError, "unexpected keyword argument 'dim'"),
        (lambda b, x: b.add(x, GRID), TypeError, "expected a ttir.Value"),
        (lambda b, x: b.permute(x, [0, 0]), ttir.Error, "'ttir.permute' op"),
        (lambda b, x: b.permute(x, "rows"), ttir.Error, "for attribute 'permutation'"),
        (lambda b, x: b.all_reduce(x, "total", 0), ttir.Error, "one of sum"),
        (lambda b, x: b.empty(), ttir.Error, "result type"),
        (lambda b, x: b.neg(Builder("cpu").input((1,))), ttir.Error, "another module"),
        (lambda b, x: b.build_generic("ttir.addd"), ttir.Error, "did you mean 'ttir.add'"),
        (lambda b, x: b.input(), TypeError, "a shape or a value"),
        (lambda b, x: b.input((3,), value=GRID), ttir.Error, r"f32\[2, 3\]"),
        (lambda b, x: b.input(dtype="i8", value=[300]), ValueError, "cannot hold the element 300"),
        (lambda b, x: b.input(dtype="i32", value=[0.5]), ValueError, "cannot hold"),
        (lambda b, x: b.set_golden(x, [1.0]), ttir.Error, "but the value is"),
        (lambda b, x: b.golden(x, device=1), IndexError, "no device 1"),
        (lambda b, x: b.call("nowhere"), ttir.Error, "no function @nowhere"),
    ],
)
def test_a_refusal_leaves_no_trace(b: Builder, call: Any, error: type[Exception], words: str) -> None:
    x = b.input(value=GRID)
    before = str(b.finish(x))
    with pytest.raises(error, match=words):
        call(b, x)
    assert str(b.finish()) == before


@pytest.mark.parametrize("options", [{"backend": "tpu"}, {"mesh": (0, 2)}])
def test_bad_settings_are_refused(options: dict[str, Any]) -> None:
    with pytest.raises(ValueError, match="tpu|0x2"):
        Builder(**options)


def test_output_types_take_every_spelling(b: Builder) -> None:
    x = b.input(value=GRID)
    for spelling in "f16", np.float16, np.dtype("float16"), "tensor<2x3xf16>", ttir.Type("f16"):
        assert str(b.typecast(x, output_type=spelling).type) == "tensor<2x3xf16>"
    assert b.golden(b.arange(2, 8, 2, 0, output_type="tensor<3xsi32>")).tolist() == [2, 4, 6]
    values, indices = b.sort(x, descending=True, output_type=["f32", "ui16"])
    assert (b.golden(values).tolist()[0], indices.dtype) == ([3, 2, 1], "ui16")


def test_an_insertion_point_holds_for_one_op(b: Builder) -> None:
    x = b.input(value=GRID)
    last = b.neg(x)
    assert last.op is not None
    b.abs(x, ip=ttir.InsertionPoint.before(last.op))
    b.exp(x)
    names = [op.name for op in b.finish(last).lookup("main").body.operations]
    assert names == ["ttir.abs", "ttir.neg", "ttir.exp", "func.return"]


def test_goldens_follow_what_is_set(b: Builder) -> None:
    x = b.input((2,), "bf16", value=[1.0, 257.0])
    (hidden,) = b.build_generic("my.op", [x.type], [x])
    y, z = b.neg(x), b.neg(hidden)
    assert b.golden(y).tolist() == [-1, -256]
    with pytest.raises(ttir.Error, match="'my.op' op cannot be evaluated"):
        b.golden(z)
    b.set_golden(x, np.array([3, 4], np.int64))
    b.set_golden(hidden, np.array([5, 6], np.float64))
    assert (b.golden(y).tolist(), b.golden(z).tolist()) == ([-3, -4], [-5, -6])


def test_the_seed_gives_the_inputs_of_ttir_run() -> None:
    def generated(seed: int) -> tuple[ttir.Tensor, ttir.Module]:
        b = Builder("cpu", seed=seed)
        x = b.input((8,))
        module = b.finish(x)
        return b.golden(x), module

    tensor, module = generated(3)
    assert ttir.run(module, seed=3, backend="cpu") == [tensor] != [generated(4)[0]]


def test_a_write_in_place_shows_in_the_golden(b: Builder) -> None:
    cache = b.input(value=np.zeros((1, 1, 2, 1), np.float32))
    token, position = b.constant(np.array([[[[7]]]], np.float32)), b.constant(np.array([1], np.int32))
    b.update_cache(cache, token, position, batch_offset=0)
    assert np.asarray(b.golden(cache)).ravel().tolist() == [0, 7]


def test_functions_can_be_built_in_turns(b: Builder) -> None:
    x, f = b.input(value=[1.0, 2.0], dtype="f32"), b.func("twice")
    argument = f.input(x.type)
    negated = b.neg(x)
    doubled = f.add(argument, argument)
    with pytest.raises(ttir.Error, match="@twice has no return yet"):
        b.call(f, [negated])
    f.finish(doubled, argument)
    first, second = b.call(f, [negated], loc="layer")
    again, _ = b.call("twice", [first])
    assert [b.golden(value).tolist() for value in (first, second, again)] == [[-2, -4], [-1, -2], [-4, -8]]
    assert first.op.loc == "layer" != again.op.loc
    b.func("other", public=True).finish()
    text = str(b.finish(again))
    assert "func.func private @twice" in text and "func.func @other" in text


def test_devices_hold_their_own_tensors() -> None:
    b = Builder("cpu", mesh=(1, 2))
    x = b.input(value=np.array([[1, 2, 3, 4]], np.float32), shard_dims=(None, 1))
    total = b.all_reduce(x, "sum", cluster_axis=1)
    assert (x.shape, b.golden(x, device=1).tolist(), b.golden(total).tolist()) == ((1, 2), [[3, 4]], [[4, 6]])
    with pytest.raises(ttir.Error, match="device=N"):
        b.golden(x)
    b.set_golden(x, [np.array([[1, 1]], np.float32), np.array([[2, 5]], np.float32)])
    assert b.golden(total, device=0).tolist() == [[3, 6]]
    b.finish(total)
    (piece,) = b.split()
    assert [shard.tolist() for shard in piece.inputs[0]] == [[[1, 1]], [[2, 5]]]
    assert ttir.run(piece.module, piece.inputs, backend="cpu") == piece.outputs


def test_a_saved_case_passes_its_check_and_reads_back(b: Builder, tmp_path: Path) -> None:
    other = b.func("other", public=True)
    other.finish(other.input(value=np.array([9], np.int32)))
    b.finish(b.exp(b.neg(b.input(value=GRID))))
    b.save(tmp_path / "a case")
    module, tensors = tmp_path / "a case/module.mlir", tmp_path / "a case/module.safetensors"
    assert ttir.check(module, actual=tensors, backend="cpu")
    parsed = Builder.parse(module, tensors, backend="cpu")
    np.testing.assert_allclose(parsed.golden(parsed.outputs[0]), np.exp(-GRID), rtol=1e-6)
    assert parsed.golden(parsed.module.lookup("other").body.arguments[0]).tolist() == [9]
    with pytest.raises(OSError):
        b.save(module)


def test_a_parsed_module_has_goldens_and_can_grow(b: Builder) -> None:
    text = str(b.finish(b.abs(b.neg(b.input((2, 3))))))
    parsed = Builder.parse(text, inputs=[GRID], backend="cpu")
    assert parsed.golden(next(parsed.module.walk("ttir.neg")).result).tolist() == (-GRID).tolist()
    assert str(parsed.finish()) == text
    assert "ttir.add" in str(parsed.finish(parsed.add(parsed.inputs[0], parsed.outputs[0])))
    with pytest.raises(ttir.Error) as caught:
        Builder.parse(text.replace("ttir.abs", "ttir.add"))
    assert caught.value.line == 4


def test_a_split_is_of_the_module_as_it_was(b: Builder, tmp_path: Path) -> None:
    x = b.input(value=np.array([1, -2], np.float32))
    y = b.relu(b.neg(x))
    with pytest.raises(ttir.Error, match="no return yet"):
        b.split()
    b.finish(y)
    pieces = b.split()
    first = next(pieces)
    b.set_golden(x, [0, 0])
    (second,) = pieces
    assert (first.name, second.name, second.op) == ("0000-neg", "0001-relu", y.op)
    assert (second.inputs[0].tolist(), second.outputs[0].tolist()) == ([-1, 2], [0, 2])
    second.save(tmp_path)
    assert ttir.check(tmp_path / "0001-relu.mlir", actual=tmp_path / "0001-relu.safetensors", backend="cpu")


def test_ops_builds_in_a_module_without_a_builder(b: Builder) -> None:
    module = b.finish(b.input((2,)))
    body = module.lookup("main").body
    ones = ttir.ops.ones([2], output_type="f32", ip=ttir.InsertionPoint.start(body))
    body.operations[-1].operands[0] = ttir.ops.add(body.arguments[0], ones)
    assert ttir.run(module, [[1, 2]], backend="cpu")[0].tolist() == [2, 3]
    with pytest.raises(TypeError, match="needs ip"):
        ttir.ops.ones([2])


def test_a_spec_gives_methods_whose_names_python_accepts(b: Builder) -> None:
    spec = "def scaled_rows(lambda: T(M, K), loc: T(M)) -> (Y: T(M)) { Y(m) = add<k>(multiply(lambda(m, k), loc(m))); }"
    ttir.parse_ops(spec, namespace="builder_test")
    method = getattr(b, "scaled_rows")  # noqa: B009
    assert list(inspect.signature(method).parameters)[:2] == ["lambda_", "loc_"]
    assert b.golden(
        method(b.input(value=GRID), loc_=b.input(value=np.array([1, 2], np.float32)))
    ).tolist() == [6, 30]
