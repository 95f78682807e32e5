"""Calls that are written for tt-mlir's TTIRBuilder."""

import enum
import inspect
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import ttir
from ttir import _tt_mlir

GRID = np.float32([[1, -2, 3], [4, 5, -6]])
ROOT = Path(__file__).parents[3]
ReduceType = enum.Enum("ReduceType", ["Sum", "Max"])
MeshShardType = enum.Enum("MeshShardType", ["Devices"])
MeshShardDirection = enum.Enum("MeshShardDirection", ["FullToShard"])


@pytest.fixture
def b() -> Any:
    return ttir.Builder("cpu")


def test_the_manual_s_table_is_current() -> None:
    subprocess.run(
        [sys.executable, "-P", ROOT / "tools/python/generate_differences.py", "--check"], check=True
    )


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda b, x: b.subtract(in1=x, in0=b.abs(in0=x)), abs(GRID) - GRID),
        (lambda b, x: b.sum(x), GRID.sum(keepdims=True)),
        (lambda b, x: b.sum(x, [1]), GRID.sum(1, keepdims=True)),
        (lambda b, x: b.sum(x, [0], False, np.float16, "name", ["unit"]), np.float16(GRID.sum(0))),
        (lambda b, x: b.max(x, None, keep_dim=False), GRID.max()),
        (lambda b, x: b.prod(input=x, dim_arg=[0]), GRID.prod(0)),
        (lambda b, x: b.argmax(x, [1]), np.int32([2, 1])),
        (lambda b, x: b.leaky_relu(x), np.maximum(GRID, GRID * np.float32(0.01))),
        (lambda b, x: b.clamp_scalar(x, max_arg=3.0, min_arg=0.0), GRID.clip(0, 3)),
        (lambda b, x: b.typecast(x, np.int32), np.int32(GRID)),
        (lambda b, x: b.transpose(x), GRID.T),
        (lambda b, x: b.concat(ins=[x, x]), np.vstack([GRID, GRID])),
        (lambda b, x: b.matmul(x, x, False, True), GRID @ GRID.T),
        (lambda b, x: b.slice(x, [0, 1], [1, 3]), GRID[:1, 1:]),
        (lambda b, x: b.select(x), GRID),
        (lambda b, x: b.is_finite(x, "i1"), np.isfinite(GRID)),
        (lambda b, x: b.sort(x, 0, True)[0], -np.sort(-GRID, 0)),
        (lambda b, x: b.rms_norm(x, [3], None, None, 0.0), GRID / np.sqrt((GRID**2).mean(1, keepdims=True))),
        (lambda b, x: b.ones([2], np.int32), np.ones(2, np.int32)),
        (lambda b, x: b.full([2], np.float16, 1.5), np.float16([1.5, 1.5])),
        (lambda b, x: b.arange([2, 3], np.int32, 2, 8, 2, 1), np.int32([[2, 4, 6]] * 2)),
        (lambda b, x: b.to_layout(x, ttir.Type("tensor<2x3xf16>")), np.float16(GRID)),
        (
            lambda b, x: b.upsample2d(x.reshape(1, 2, 3, 1), b.input((1, 4, 6, 1)), 2)[0, ..., 0],
            GRID.repeat(2, 0).repeat(2, 1),
        ),
        (
            lambda b, x: b.dequantize(
                b.requantize(b.quantize(x, 0.5, 3, "i8"), 3, 9, "torch.quint8"), 3, 9, "f32"
            ),
            np.float32([[0, -3, 3], [3, 6, -6]]),
        ),
    ],
)
def test_its_names_orders_and_defaults_are_taken(b: Any, call: Any, expected: Any) -> None:
    result = call(b, b.input(value=GRID))
    np.testing.assert_allclose(np.asarray(b.golden(result)), expected, rtol=1e-6, strict=True)


def test_its_enums_are_taken() -> None:
    b: Any = ttir.Builder("cpu", mesh=(1, 2))
    rows = b.mesh_shard(
        b.input(value=GRID), MeshShardType.Devices, MeshShardDirection.FullToShard, [2, 1], [-1, 0]
    )
    assert b.golden(b.all_reduce(rows, 1, ReduceType.Max)).tolist() == [[4, 5, 3]]
    assert b.golden(b.all_reduce(rows, "sum", 1)).tolist() == [[5, 3, -3]]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda b, x: b.sum(x, [5]), ttir.Error, "5"),
        (lambda b, x: b.sum(in0=x, input=x), TypeError, "in0"),
        (lambda b, x: b.sum(in0=x, axis=0), TypeError, "unexpected keyword argument 'axis'"),
        (lambda b, x: b.slice(x, [0, 0]), TypeError, "missing the required argument 'ends'"),
        (lambda b, x: b.quantize(x, 0.5, 0, "f32"), TypeError, "integer type"),
    ],
)
def test_the_error_is_that_of_the_spelling_that_was_meant(b: Any, call: Any, error: Any, words: str) -> None:
    x = b.input(value=GRID)
    with pytest.raises(error, match=words):
        call(b, x)
    assert not x.uses


def test_a_method_s_own_default_holds_in_either_spelling(b: Any) -> None:
    x = b.input(value=GRID)
    assert b.topk(x, 2, 1)[0].op.attributes == b.topk(x, 2, dim=1)[0].op.attributes
    assert "(in0, dim_arg=None, keep_dim=True, output_type=None" in str(inspect.getdoc(b.sum))


def test_the_result_types_are_as_the_manual_says(b: Any) -> None:
    x = b.input((1, 2, 2, 1), "bf16")
    tests = [getattr(b, name)(x, x) for name in ("eq", "ne", "lt", "le", "gt", "ge")]
    assert {value.dtype for value in (*tests, b.is_finite(x), b.signbit(x))} == {"i1"}
    for results in b.sort(x, output_type="f32"), b.max_pool2d_with_indices(x, 2, 1, 1, 0, False, "f32"):
        assert [value.dtype for value in results] == ["f32", "i32"]


def test_an_exposed_op_takes_the_place_of_another_name() -> None:
    program = (
        "import ttir; ttir.parse_ops('def slice(A: T(M)) -> (Y: T(M)) { Y(m) = A(m); }'); b = ttir.Builder('cpu');"
        "assert b.slice(b.input((2,))).op.name == 'tc.slice'"
    )
    subprocess.run([sys.executable, "-P", "-c", program], check=True)


# The manual lists the first six. The others take no op's own operands and attributes, and are tested above.
APART = {"adamw", "constant", "round", "scaled_dot_product_attention_decode", "tilize", "untilize"}
APART |= {"arange", "dequantize", "quantize", "requantize", "to_layout", "upsample2d"}


@pytest.mark.parametrize("method", sorted(_tt_mlir.PARAMETERS.keys() - APART))
def test_an_example_is_rebuilt_by_position(method: str) -> None:
    name = _tt_mlir.op_of(method)
    module = ttir.Module.load(ROOT / f"examples/ops/{name.removeprefix('ttir.')}.mlir")
    op, own = next(module.walk(name)), _tt_mlir.ours(name)
    b = ttir.Builder.parse(module, backend="cpu").func("again")
    given: dict[str, Any] = {key: op.attributes[key] for key in own if key in op.attributes}
    for key, parameter in own.items():
        if parameter.kind.startswith("operand"):
            group = [b.input(value.type) for value in op.operand_group(key)]
            given[key] = group if parameter.kind == "operands" else next(iter(group), None)
    parameters = _tt_mlir.theirs(method)
    shapes = [it.keyword for it in parameters if it.keyword.endswith("_shape") and it.keyword not in own]
    for key, result in zip(shapes, op.results, strict=False):
        given |= {key: result.shape, key.replace("_shape", "_type"): result.dtype}
    given.setdefault("output_type", op.results[0].dtype if len(op.results) == 1 and not shapes else None)

    args = [given.pop(it.keyword, None) for it in parameters]
    results = getattr(b, method)(*args, **{key: value for key, value in given.items() if value is not None})
    copy = list(b.module.lookup("again").walk(name))[-1]
    assert (results is None) == (not op.results)
    assert dict(copy.attributes) == {key: value for key, value in op.attributes.items() if "." not in key}
    assert [value.type for value in copy.operands] == [value.type for value in op.operands]
    assert [value.shape for value in copy.results] == [value.shape for value in op.results]
