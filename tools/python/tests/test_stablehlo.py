"""The builder's methods for StableHLO, CHLO and Shardy, and `ttir.Region`."""

import inspect
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import ttir
from ttir import Builder, Region, Value

EXAMPLES = Path(__file__).parents[3] / "examples/ops"


def test_each_dialect_has_its_own_methods() -> None:
    b = Builder("cpu")
    x = b.input(value=np.float32([1, 2]))
    values = [b.add(x, x), b.stablehlo.add(x, x, loc="sum"), b.chlo.broadcast_add(x, x)]
    assert [value.op.name for value in values] == ["ttir.add", "stablehlo.add", "chlo.broadcast_add"]
    assert [b.golden(value).tolist() for value in values] == [[2, 4]] * 3
    assert values[1].op.loc == "sum" and not hasattr(b.stablehlo, "relu")


@pytest.mark.parametrize("dialect", ["stablehlo", "chlo", "sdy"])
def test_every_op_has_a_method_that_python_can_spell(dialect: str) -> None:
    methods = getattr(Builder("cpu"), dialect)
    ops = {name for name in ttir.Op.list_op_names() if name.startswith(f"{dialect}.")} - {f"{dialect}.return"}
    names = [name for name in dir(type(methods)) if not name.startswith("__")]
    assert len(names) == len(ops) > 10
    for name in names:
        compile(f"methods.{name}", name, "eval")
        assert "loc" in inspect.signature(getattr(methods, name)).parameters
        assert f"Builds `{dialect}." in getattr(methods, name).__doc__


def test_attributes_are_plain_values() -> None:
    b = Builder("cpu")
    x = b.stablehlo.constant([[1, 2], [3, 4]], output_type="f32")
    dims = {"lhs_contracting_dimensions": [1], "rhs_contracting_dimensions": [1]}
    product = b.stablehlo.dot_general(x, x, dims)
    limit = b.stablehlo.broadcast_in_dim(b.stablehlo.constant(np.float32(11)), [], output_type=product.type)
    assert b.golden(product).tolist() == [[5, 11], [11, 25]]
    assert b.golden(b.stablehlo.compare(product, limit, "GT")).tolist() == [[False, False], [False, True]]


def test_a_region_serves_several_ops() -> None:
    b = Builder("cpu")
    x, zero = b.input(value=np.float32([[1, 2], [3, 4]])), b.stablehlo.constant(np.float32(0))
    add = Region([zero, "tensor<f32>"], b.stablehlo.add)
    sums = [b.stablehlo.reduce([x], [zero], dimensions=[dim], regions=[add]) for dim in (0, 1)]
    assert [b.golden(total).tolist() for total in sums] == [[4, 6], [3, 7]]
    assert ttir.run(str(b.finish(sums)), [b.golden(x)], backend="cpu") == [b.golden(total) for total in sums]


def test_regions_nest_and_use_values_and_functions_from_around_them() -> None:
    b = Builder("cpu")
    hlo = b.stablehlo
    zero, one, rounds = (hlo.constant(np.int32(number)) for number in (0, 1, 3))
    x = b.input(value=np.float32([2, 3]))

    def square(y: Value) -> Any:
        f = b.func("square")
        side = f.input(y.type)
        f.finish(f.stablehlo.multiply(side, side))
        return b.call(f, [y])

    def body(count: Value, y: Value) -> list[Value]:
        branches = [Region([], lambda: square(y)), Region([], lambda: hlo.add(y, x))]
        return [hlo.add(count, one), hlo.case(count, regions=branches)]

    condition = Region([zero, x], lambda count, _: hlo.compare(count, rounds, "LT"))
    _, y = hlo.while_([zero, x], regions=[condition, Region([zero, x], body)])
    assert b.golden(y).tolist() == [8, 15]
    b.set_golden(x, [1, 10])
    assert b.golden(y).tolist() == [3, 120]
    assert ttir.check(b.finish(y), backend="cpu")


def test_a_refused_op_or_a_failing_region_leaves_the_builder_as_it_was() -> None:
    b = Builder("cpu")
    x, zero = b.input((2,), "f32"), b.stablehlo.constant(np.float32(0))
    text = str(b.finish(x))
    uses_zero = Region([zero, zero], lambda first, _: b.stablehlo.add(first, zero))
    for regions, failure, words in [
        ([uses_zero, uses_zero], ttir.Error, "needs 1 region"),
        ([uses_zero, Region([], lambda: [zero, 1 // 0])], ZeroDivisionError, "by zero"),
        ([Region([zero, zero], lambda *_: b.finish(zero))], ttir.Error, "still being built"),
        ([Region([zero, zero], lambda *_: 1.0)], TypeError, "expected a ttir.Value"),
        ([b.stablehlo.add], TypeError, "a list of ttir.Region"),
        (None, TypeError, "missing the required argument 'regions'"),
    ]:
        with pytest.raises(failure, match=words):
            b.stablehlo.reduce([x], [zero], dimensions=[0], regions=regions)
        assert str(b.finish(x)) == text and not zero.uses


@pytest.mark.parametrize(
    "name", ["stablehlo/while", "stablehlo/case", "stablehlo/sort", "sdy/manual_computation"]
)
def test_a_parsed_module_has_the_goldens_of_a_run(name: str) -> None:
    b = Builder.parse(EXAMPLES / f"{name}.mlir", backend="cpu")
    inputs = [b.golden(argument) for argument in b.inputs]
    assert [b.golden(result) for result in b.outputs] == ttir.run(b.module, inputs or None, backend="cpu")
