"""Editing modules, and what a refused edit raises."""

import contextlib
import pickle
import random
from collections.abc import Callable, Iterator

import pytest

import ttir
from ttir import InsertionPoint, Operation

TEXT = """
func.func @main(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "ttir.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "ttir.neg"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "ttir.concat"(%1, %y) <{dim = 0 : si32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %1 : tensor<2xf32>
}"""


@pytest.fixture
def module() -> ttir.Module:
    return ttir.Module.parse(TEXT)


@pytest.fixture
def body(module: ttir.Module) -> ttir.Block:
    return module.lookup("main").body


def names(block: ttir.Block) -> list[str]:
    return [op.name.partition(".")[2] for op in block.operations]


def test_resizable_operands_behave_as_a_list(module: ttir.Module, body: ttir.Block) -> None:
    x, y = body.arguments
    concat = body.operations[2]
    expected = list(concat.operands)
    for operands in expected, concat.operands:
        operands.append(x)
        operands.insert(0, y)
        operands[1:3] = [x, x, y]
        del operands[-2]
        operands.extend([y, y])
        operands[0] = operands.pop(1)
        operands.reverse()
    assert concat.operands == expected == [y, y, x, x, x]
    assert sorted(index for op, index in y.uses if op == concat) == [0, 1]
    with pytest.raises(ttir.Error, match="tensor<10xf32>"):
        module.verify()
    concat.result.type = "tensor<10xf32>"
    module.verify()
    with pytest.raises(IndexError):
        concat.operands[5]


def test_other_operands_can_only_be_replaced(body: ttir.Block) -> None:
    neg, y = body.operations[0], body.arguments[1]
    neg.operands[0] = y
    with pytest.raises(ttir.Error, match="ResizableOperandList"):
        neg.operands[:] = body.arguments
    with pytest.raises(ttir.Error, match="ResizableOperandList"):
        neg.operands.clear()
    assert neg.operands == [y]


def test_operand_groups_keep_their_sizes(module: ttir.Module, body: ttir.Block) -> None:
    x, y = body.arguments
    ip = InsertionPoint.start(body)
    norm = Operation.create("ttir.rms_norm", [x.type], [x], {"normalized_shape": [2]}, ip=ip)
    norm.operand_group("bias").append(y)
    assert norm.attributes["operandSegmentSizes"] == [1, 0, 1]
    norm.operands.insert(1, x)
    assert (norm.operands, norm.operand_group("weight")) == ([x, x, y], [x])
    module.verify()
    with pytest.raises(ttir.Error, match="at most one value"):
        norm.operand_group("bias").append(y)
    with pytest.raises(ttir.Error, match="no one operand group"):
        norm.operands.append(y)
    with pytest.raises(ttir.Error, match="follows the operands"):
        norm.attributes["operandSegmentSizes"] = [3, 0, 0]
    with pytest.raises(KeyError, match="no operand group"):
        norm.operand_group("scale")


def test_replacing_and_erasing(module: ttir.Module, body: ttir.Block) -> None:
    first, second, concat, end = body.operations
    x, y = body.arguments
    with pytest.raises(ttir.Error, match="while 'ttir.neg' uses it"):
        first.erase()
    with pytest.raises(ttir.Error, match="erased with it"):
        second.replace_with(second.result)
    with pytest.raises(ttir.Error, match="replacement"):
        second.replace_with(x, y)
    second.result.replace_all_uses_with(y, exclude=[end])
    second.replace_with(x)
    first.erase()
    assert (names(body), concat.operands, end.operands) == (["concat", "return"], [y, y], [x])
    module.verify()


def test_creating_moving_and_cloning(module: ttir.Module, body: ttir.Block) -> None:
    first, _, concat, end = body.operations
    loop = Operation.create(
        "my.loop",
        ["i1"],
        [first.result],
        {"n": 3},
        regions=[["index"]],
        loc="here",
        ip=InsertionPoint.after(first),
    )
    concat.move_to(InsertionPoint.end(loop.body))
    loop.move_to(InsertionPoint.before(end))
    twin = loop.clone_to(InsertionPoint.before(end))
    twin.loc = ttir.Attribute('loc("f.py":1:2)')
    twin.body.add_argument("f32")
    assert names(body) == ["neg", "neg", "loop", "loop", "return"]
    assert (names(twin.body), twin.operands, twin.attributes["n"]) == (["concat"], loop.operands, 3)
    assert (loop.loc, str(twin.loc)) == ("here", 'loc("f.py":1:2)')
    assert [str(argument.type) for argument in twin.body.arguments] == ["index", "f32"]
    module.verify()
    with pytest.raises(ttir.Error, match="into itself"):
        loop.move_to(InsertionPoint.end(loop.body))


def test_a_value_has_its_own_location_or_that_of_its_op(body: ttir.Block) -> None:
    argument, op = body.arguments[0], body.operations[0]
    argument.loc, op.result.loc = "given", "computed"
    assert (argument.loc, op.result.loc, op.loc) == ("given", "computed", "computed")


def test_a_registered_op_is_checked_as_it_is_created(body: ttir.Block) -> None:
    x, before = body.arguments[0], names(body)
    with pytest.raises(ttir.Error, match="'ttir.add' op needs 2 operands"):
        Operation.create("ttir.add", [x.type], [x], ip=InsertionPoint.start(body))
    assert names(body) == before


def test_regions_cannot_nest_without_end(module: ttir.Module) -> None:
    block = module.body
    with pytest.raises(ttir.Error, match="nest at most"):
        for _ in range(1000):
            block = Operation.create("my.nest", regions=[[]], ip=InsertionPoint.end(block)).body
    assert str(pickle.loads(pickle.dumps(module))) == str(module)


def test_a_walk_skips_what_it_erases(module: ttir.Module) -> None:
    seen = []
    for op in module.walk():
        seen.append(op.name)
        if op.name == "func.func":
            op.erase()
    assert seen == ["builtin.module", "func.func"]


def test_every_use_of_an_erased_handle_raises(module: ttir.Module, body: ttir.Block) -> None:
    op, value = body.operations[0], body.arguments[0]
    operands, attributes, ip = op.operands, op.attributes, InsertionPoint.before(op)
    module.lookup("main").erase()
    end = InsertionPoint.end(module.body)
    uses: list[Callable[[], object]] = [
        *(op.erase, op.walk, op.__str__, operands.__len__, attributes.__len__),
        lambda: op.move_to(end),
        lambda: op.clone_to(end),
        lambda: InsertionPoint.after(op),
        lambda: Operation.create("my.op", ip=ip),
        lambda: Operation.create("my.op", operands=[value], ip=end),
    ]
    for use in uses:
        with pytest.raises(ttir.Error, match="has been erased"):
            use()
    for handle in op, value, body:
        assert "(erased)" in repr(handle)
        for name in {name for name in dir(handle) if name[0] != "_"} - {"module", "is_erased"}:
            if not callable(getattr(type(handle), name)):
                with pytest.raises(ttir.Error, match="has been erased"):
                    getattr(handle, name)
    assert op.is_erased


def test_modules_do_not_mix(module: ttir.Module, body: ttir.Block) -> None:
    other = module.copy().lookup("main").body
    op, stranger = body.operations[0], other.arguments[0]
    with pytest.raises(ttir.Error, match="another module"):
        op.operands[0] = stranger
    with pytest.raises(ttir.Error, match="another module"):
        op.result.replace_all_uses_with(stranger)
    with pytest.raises(ttir.Error, match="another module"):
        op.move_to(InsertionPoint.start(other))


def test_passes_keep_the_handles_that_survive(module: ttir.Module, body: ttir.Block) -> None:
    first, *_, end = body.operations
    module.run_passes("builtin.module(canonicalize, cse)")
    assert (names(body), first.is_erased, end.operands) == (["return"], True, body.arguments[:1])
    with pytest.raises(ttir.Error, match="did you mean 'cse'"):
        module.run_passes("csee")


def test_passes_refuse_an_invalid_module(module: ttir.Module, body: ttir.Block) -> None:
    body.operations[-1].erase()
    text = str(module)
    with pytest.raises(ttir.Error, match="terminator"):
        module.run_passes("canonicalize")
    assert str(module) == text


def test_a_builders_module_is_read_only() -> None:
    b = ttir.Builder()
    y = b.exp(b.input((2,), "f32"))
    assert y.op is not None
    with pytest.raises(ttir.Error, match="read-only"):
        y.op.erase()
    next(b.finish(y).walk("ttir.exp")).attributes["note"] = 1
    assert "note" not in y.op.attributes


@pytest.mark.parametrize("seed", range(40))
def test_random_edits_fail_only_with_clear_errors(seed: int) -> None:
    choose, module = random.Random(seed).choice, ttir.Module.parse(TEXT)
    ops = list(module.walk())
    values = [*module.lookup("main").body.arguments, *(v for op in ops for v in op.results)]

    def place() -> InsertionPoint:
        op = choose(ops)
        if op.regions and choose([True, False]):
            return choose([InsertionPoint.start, InsertionPoint.end])(op.body)
        return choose([InsertionPoint.before, InsertionPoint.after])(op)

    def keep(op: Operation) -> None:
        ops.extend(op.walk())
        values.extend(op.results)

    edits: list[Callable[[Operation], object]] = [
        lambda op: op.erase(),
        lambda op: op.move_to(place()),
        lambda op: keep(op.clone_to(place())),
        lambda op: keep(Operation.create("my.op", ["i1"], [choose(values)], regions=[[]], ip=place())),
        lambda op: keep(Operation.create("ttir.neg", ["tensor<2xf32>"], [choose(values)], ip=place())),
        lambda op: op.replace_with(choose(values)),
        lambda op: op.operands.append(choose(values)),
        lambda op: op.operands.clear(),
        lambda op: op.attributes.clear(),
        lambda op: values.append(op.body.add_argument("f32")),
        lambda op: choose(values).replace_all_uses_with(choose(values)),
        lambda op: setattr(choose(values), "type", choose(["f32", "tensor<?xi1>"])),
        lambda op: module.run_passes("inline,canonicalize,cse"),
    ]
    for _ in range(60):
        op = choose(ops)
        for step in choose(edits), str, lambda op: (str(op.module), op.module.verify()):
            with clear_errors():
                step(op)


@contextlib.contextmanager
def clear_errors() -> Iterator[None]:
    try:
        yield
    except ttir.Error as error:
        assert "internal error" not in str(error)
