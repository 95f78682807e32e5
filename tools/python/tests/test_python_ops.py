"""Ops whose rules are Python callables."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import pytest

import ttir
from ttir import Op

NUMBERS = itertools.count()
Op.register_attr_schema("test.Repeat", {"timesOver": "si32", "offset": ("f32", 0.5)})


@pytest.fixture
def op() -> Op:
    op = Op.register(f"test.defined{next(NUMBERS)}")
    op.set_attr("infer", lambda x: x)
    op.expose()
    return op


def build(b: ttir.Builder, op: Op, *operands: ttir.Value, **keywords: Any) -> Any:
    return getattr(b, op.name.partition(".")[2])(*operands, **keywords)


def values(tensor: Any) -> Any:
    return np.asarray(tensor).tolist()


def test_it_builds_runs_and_splits(op: Op) -> None:
    op.set_signature(["x"])
    op.set_attrs_type_key("test.Repeat")
    op.set_attr(
        "infer",
        lambda x, times_over: ttir.Type.tensor([x.shape[0] * times_over], x.dtype),
        override=True,
    )
    op.set_attr("golden", lambda x, times_over, offset: np.tile(x, times_over) + offset)
    b = ttir.Builder(backend="cpu")
    x = b.input(value=np.float32([1, 2]))
    y = build(b, op, b.neg(x), times_over=2, unit_attrs=["not.asked_for"])
    assert (y.shape, values(b.golden(y))) == ((4,), [-0.5, -1.5, -0.5, -1.5])

    text = str(b.finish(y))
    assert "timesOver = 2 : si32" in text
    (result,) = ttir.run(ttir.Module.parse(text), [np.float32([3, 4])], backend="cpu")
    assert values(result) == [-2.5, -3.5, -2.5, -3.5]
    _, piece = ttir.Builder.parse(text, inputs=[np.float32([0, 1])]).split()
    assert op.name in str(piece.module)
    assert values(piece.outputs[0]) == [0.5, -0.5, 0.5, -0.5]
    with pytest.raises(ttir.Error, match="needs tensor<6xf32>"):
        ttir.Module.parse(text.replace("timesOver = 2", "timesOver = 3"))


def test_results_take_their_declared_types(op: Op) -> None:
    op.set_attr("infer", lambda x: (x, "tensor<i32>"), override=True)
    op.set_attr("golden", lambda x: (x + 2**-9, x.size))
    b = ttir.Builder(backend="cpu")
    same, count = build(b, op, b.typecast(b.input(value=np.float32([1, 0])), output_type="bf16"))
    assert values(b.golden(b.typecast(same, output_type="f32"))) == [1, 2**-9]
    assert values(b.golden(count)) == 2


def test_a_golden_can_ask_for_its_result_types(op: Op) -> None:
    op.reset_attr("infer")
    op.set_attr("golden", lambda result_types, **rest: np.full(result_types[0].shape, rest["fill"]))
    b = ttir.Builder(backend="cpu")
    (y,) = b.build_generic(op.name, results=["tensor<2xf32>"], attributes={"fill": 7})
    assert values(b.golden(y)) == [7, 7]


def test_inference_can_pass_on_any_operand_type(op: Op) -> None:
    quantized = "!quant.uniform<i8:f32, 0.5>"
    op.set_attr("infer", lambda x, y: [x, ttir.Type.tensor([4], y.dtype)], override=True)
    types = f"(!my.token, tensor<2x{quantized}>)"
    text = f"""%0:2 = "my.source"() : () -> {types}
    %1:2 = "{op.name}"(%0#0, %0#1) : {types} -> (!my.token, tensor<4x{quantized}>)"""
    ttir.Module.parse(text)
    with pytest.raises(ttir.Error, match="result 1"):
        ttir.Module.parse(text.replace("<4x", "<5x"))


def test_passes_assume_that_it_has_effects(op: Op) -> None:
    op.set_attr("golden", lambda x: x * 3)
    b = ttir.Builder(backend="cpu")
    x = b.constant(np.int32([1, 2]))
    build(b, op, x)
    module = b.finish(build(b, op, x))
    module.run_passes("canonicalize,cse")
    assert len(list(module.walk(op.name))) == 2


def test_an_exception_is_the_cause_of_the_error(op: Op) -> None:
    op.set_attr("golden", lambda x: 1 // 0)
    b = ttir.Builder(backend="cpu")
    y = build(b, op, b.input((2,), "f32"))
    with pytest.raises(ttir.Error, match=f"'{op.name}' op .* ZeroDivisionError") as caught:
        b.golden(y)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_an_interrupt_passes_through(op: Op) -> None:
    def interrupted(x: ttir.Type) -> None:
        raise KeyboardInterrupt

    op.set_attr("infer", interrupted, override=True)
    b = ttir.Builder(backend="cpu")
    with pytest.raises(KeyboardInterrupt):
        build(b, op, b.input((2,), "f32"))


@pytest.mark.parametrize(
    ("returned", "why"),
    [(None, "returned None"), (np.zeros(3), "shape"), ((0, 0), "2 tensors"), ("text", "raised")],
)
def test_a_wrong_golden_is_an_error(op: Op, returned: Any, why: str) -> None:
    op.set_attr("golden", lambda x: returned)
    b = ttir.Builder(backend="cpu")
    with pytest.raises(ttir.Error, match=why):
        b.golden(build(b, op, b.input((2,), "f32")))


def test_a_golden_cannot_change_its_operand(op: Op) -> None:
    op.set_attr("golden", lambda x: np.negative(x, out=x))
    b = ttir.Builder(backend="cpu")
    with pytest.raises(ttir.Error, match="read-only"):
        b.golden(build(b, op, b.input((2,), "f32")))


def test_a_callback_cannot_use_the_busy_builder(op: Op) -> None:
    b = ttir.Builder(backend="cpu")
    x = b.input((2,), "f32")
    op.set_attr("golden", lambda _: b.golden(x))
    with pytest.raises(ttir.Error, match="busy"):
        b.golden(build(b, op, x))


def test_a_callback_can_use_another_builder(op: Op) -> None:
    def doubled(x: Any) -> Any:
        inner = ttir.Builder(backend="cpu")
        value = inner.input(value=x)
        return inner.golden(inner.add(value, value))

    op.set_attr("golden", doubled)
    b = ttir.Builder(backend="cpu")
    assert values(b.golden(build(b, op, b.input(value=np.float32([4]))))) == [8]


def test_rule_columns_give_back_what_was_set(op: Op) -> None:
    assert op.get_attr("golden") is None
    op.set_attr("golden", np.abs)
    assert op.get_attr("golden") is np.abs
    with pytest.raises(ValueError, match="already set"):
        op.set_attr("golden", np.exp)
    with pytest.raises(TypeError, match="callable"):
        op.set_attr("verify", 1)
    with pytest.raises(ValueError, match="built-in"):
        op.set_attr("golden", Op.get("ttir.add").get_attr("golden"), override=True)


@pytest.fixture
def neg() -> Iterator[Op]:
    neg = Op.get("ttir.neg")
    built_in = neg.get_attr("golden")
    yield neg
    neg.set_attr("golden", built_in, override=True)


def test_a_built_in_golden_can_be_overridden_and_restored(neg: Op) -> None:
    def negated() -> Any:
        b = ttir.Builder(backend="cpu")
        return values(b.golden(b.neg(b.input(value=np.float32([1])))))

    built_in = neg.get_attr("golden")
    neg.set_attr("golden", lambda x: x + 1, override=True)
    assert negated() == [2]
    neg.set_attr("golden", built_in, override=True)
    assert negated() == [-1]
