"""Python's operators on a builder's values, against NumPy's."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import ttir
from ttir import Builder, Value

FLOATS = np.float32([[1.5, -2.25, 3.0], [-4.0, 0.5, 6.75]]), np.float32([2.0, -1.5, 3.0])
SIGNED = np.int32([[7, -7, 6], [-(2**31), 0, -9]]), np.int32([3, -2, -3])
UNSIGNED = np.uint8([[200, 7, 6], [255, 0, 9]]), np.uint8([3, 2, 1])
BOOLEANS = np.array([[True, True, False], [False, False, True]]), np.array([True, False, False])
CUBE = np.arange(60, dtype=np.float32).reshape(3, 4, 5)

ORDER = operator.lt, operator.le, operator.gt, operator.ge
ARITHMETIC = operator.add, operator.sub, operator.mul, operator.mod, *ORDER
BITWISE = operator.and_, operator.or_, operator.xor


@pytest.fixture(params=["ttir", "stablehlo"])
def dialect(request: pytest.FixtureRequest) -> Any:
    return request.param


def assert_as_numpy(dialect: Any, function: Callable[..., Any], *arrays: Any) -> None:
    b = Builder("cpu", dialect=dialect)
    result, expected = function(*(b.input(value=array) for array in arrays)), np.asarray(function(*arrays))
    np.testing.assert_allclose(np.asarray(b.golden(result)), expected, rtol=1e-6, strict=True)
    assert {op.name.partition(".")[0] for op in b.finish(result).walk()} <= {"builtin", "func", dialect}


def test_a_layer_builds(dialect: Any) -> None:
    weight = CUBE[0, :3, :4]
    assert_as_numpy(dialect, lambda x, w: (x @ w + 1.0).reshape(4, 2)[:, :1], FLOATS[0], weight)


@pytest.mark.parametrize(
    ("operands", "functions"),
    [
        (FLOATS, (*ARITHMETIC, operator.truediv)),
        ((abs(FLOATS[0]), abs(FLOATS[1])), (operator.pow,)),
        ((SIGNED[0][0], SIGNED[1]), (*ARITHMETIC, *BITWISE, operator.floordiv)),
        ((UNSIGNED[0][0], UNSIGNED[1]), (*ARITHMETIC, *BITWISE, operator.floordiv)),
        (BOOLEANS, BITWISE),
    ],
)
@pytest.mark.filterwarnings("ignore:overflow")
def test_either_operand_may_be_a_value_an_array_or_a_number(
    dialect: Any, operands: Any, functions: Any
) -> None:
    left, right = operands
    for function in functions:
        assert_as_numpy(dialect, function, left, right)
        assert_as_numpy(dialect, function, right, left)
        for other in right, right[0], right[0].item():
            assert_as_numpy(dialect, lambda x, f=function, y=other: f(x, y), left)
            assert_as_numpy(dialect, lambda x, f=function, y=other: f(y, x), left)


@pytest.mark.parametrize("operands", [SIGNED, UNSIGNED])
def test_integers_divide_shift_and_raise_as_in_python(dialect: Any, operands: Any) -> None:
    left, right = operands
    for function in operator.floordiv, operator.mod:
        assert_as_numpy(dialect, function, left, right)
    for function in operator.lshift, operator.rshift, operator.pow:
        assert_as_numpy(dialect, function, left, abs(right))


def test_unary_operators(dialect: Any) -> None:
    for function in operator.neg, operator.pos, abs:
        for array in FLOATS[0], SIGNED[0], UNSIGNED[0]:
            assert_as_numpy(dialect, function, array)
    for array in SIGNED[0], UNSIGNED[0], BOOLEANS[0]:
        assert_as_numpy(dialect, operator.invert, array)


def test_a_number_takes_the_value_s_type(dialect: Any) -> None:
    assert_as_numpy(dialect, lambda x: x + 0.1, np.float64([1e-12]))
    assert_as_numpy(dialect, lambda x: x * 10**30, np.float32([1e-12]))
    b = Builder("cpu", dialect=dialect)
    assert b.golden(b.input(value=np.int64([1])) + (2**62 + 1)).tolist() == [2**62 + 2]
    assert b.golden(b.input((1,), "bf16", value=[0]) + 257).tolist() == [256]
    assert dialect == "stablehlo" or (b.input((1,), "si32") + 1).dtype == "si32"


@pytest.mark.parametrize("left", [(4,), (3, 4), (2, 3, 4), (5, 1, 3, 4)])
@pytest.mark.parametrize("right", [(4,), (4, 2), (2, 4, 2), (1, 2, 4, 3)])
def test_products_broadcast(dialect: Any, left: Any, right: Any) -> None:
    x, y = (CUBE.ravel()[: np.prod(shape)].reshape(shape) for shape in (left, right))
    assert_as_numpy(dialect, operator.matmul, x, y)
    assert_as_numpy(dialect, lambda value: x @ value, y)


INDEXES: Any = [
    *[1, -1, np.int64(2), (), ..., None, (1, 2, -3)],
    *[np.s_[:, :2], np.s_[1:, -3:-1, ::2], np.s_[::-1], np.s_[:, 3:0:-2, -1::-3], np.s_[-99:99, :: 2**40]],
    *[np.s_[..., 0], np.s_[0, ..., None], np.s_[None, :, None, 1], np.s_[1, 2, ..., 3]],
    *[np.s_[2:1], np.s_[:, 9:], np.s_[0:2:-1, 0]],
]


@pytest.mark.parametrize("index", INDEXES, ids=str)
def test_indexing(dialect: Any, index: Any) -> None:
    assert_as_numpy(dialect, lambda x: x[index], CUBE)


@pytest.mark.parametrize(
    "shape", [(60,), (-1,), (5, -1, 2), ((6, 10),), ([-1, 1],), (np.array([2, 30]),)], ids=str
)
def test_reshape(dialect: Any, shape: Any) -> None:
    assert_as_numpy(dialect, lambda x: x.reshape(*shape), CUBE)


@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (lambda x, n: x + n, TypeError, "one element type, but got f32 and i32"),
        (lambda x, n: n * 0.5, TypeError, "cannot mix floats"),
        (lambda x, n: n / 2, TypeError, "/ takes floats"),
        (lambda x, n: x // 2, TypeError, "// takes integers"),
        (lambda x, n: ~x, TypeError, "takes integers or booleans"),
        (lambda x, n: n + 2**31, ValueError, "cannot hold"),
        (lambda x, n: x + "1", TypeError, "unsupported operand"),
        (lambda x, n: x + np.ones(2), ttir.Error, r"cannot broadcast the shapes \(2, 3\) and \(2,\)"),
        (lambda x, n: x @ np.ones((2, 3)), ttir.Error, "cannot multiply"),
        (lambda x, n: x @ 2, ttir.Error, "cannot multiply"),
        (lambda x, n: x + Builder("cpu").input((1,)), ttir.Error, "another module"),
        (lambda x, n: x.reshape(4, -1), ttir.Error, r"cannot reshape a tensor<2x3xf32> to \(4, -1\)"),
        (lambda x, n: x.reshape(-1, -1, 6), ttir.Error, "cannot reshape"),
        (lambda x, n: x[2], IndexError, "index 2 is out of range for dimension 0"),
        (lambda x, n: x[0, -4], IndexError, "dimension 1, of size 3"),
        (lambda x, n: x[0, 0, 0], IndexError, "for 3 dimensions"),
        (lambda x, n: x[..., ...], IndexError, "only one"),
        (lambda x, n: x[::0], ValueError, "cannot be zero"),
        (lambda x, n: x[n], TypeError, "gather"),
        (lambda x, n: x[[0, 1]], TypeError, "no list"),
        (lambda x, n: x[True], TypeError, "no bool"),
        (lambda x, n: list(x), TypeError, "not iterable"),
    ],
)
def test_a_refusal_leaves_no_trace(dialect: Any, function: Any, error: type[Exception], words: str) -> None:
    b = Builder("cpu", dialect=dialect)
    x, n = b.input((2, 3), "f32"), b.input((2, 3), "i32")
    before = str(b.module)
    with pytest.raises(error, match=words):
        function(x, n)
    assert str(b.module) == before


def test_values_are_still_handles_but_a_comparison_has_no_truth() -> None:
    b = Builder("cpu")
    x, y = b.input((2,)), b.input((2,))
    assert x and x == b.inputs[0] and x != y and {x: 1}[b.inputs[0]] == 1
    less = x < y
    assert isinstance(less, Value) and less.op is not None and less.op.result in {less}
    for misuse in lambda: bool(less), lambda: 0 < x < 1, lambda: max(x, y):
        with pytest.raises(TypeError, match="neither true nor false"):
            misuse()


def test_the_dialect_follows_the_operands_and_then_the_module() -> None:
    def dialect_of(value: Value) -> str:
        assert value.op is not None
        return value.op.name.partition(".")[0]

    b = Builder("cpu")
    x = b.input((2,))
    lowered = b.stablehlo.negate(x)
    assert [dialect_of(it + 1) for it in (lowered, x, b.neg(x))] == ["stablehlo", "stablehlo", "ttir"]
    assert dialect_of(-Builder("cpu").input((2,))) == "ttir"
    (on_device,) = b.build_generic("ttnn.neg", [x.type], [x])
    with pytest.raises(ttir.Error, match="no TTNN ops"):
        on_device + 1


def test_ops_go_into_the_open_region_and_the_operands_function() -> None:
    b = Builder("cpu", dialect="stablehlo")
    x, other = b.input(value=np.int32(3)), b.func("other")
    y = other.input((), "i32")
    regions = [ttir.Region([x], lambda n: n < 100), ttir.Region([x], lambda n: x * n + 1)]
    assert b.golden(b.stablehlo.while_([x], regions=regions)).tolist() == 94 * 3 + 1
    other.finish(y + 1)
    assert b.golden(b.call(other, [x]) * 2).tolist() == 8
    with pytest.raises(ttir.Error, match="not of one function"):
        x + y
    with pytest.raises(TypeError, match="ttir.ops"):
        b.finish(x).lookup("main").body.arguments[0] + 1
    with pytest.raises(ttir.Error, match="static shapes"):
        b.input((None,))[0]
