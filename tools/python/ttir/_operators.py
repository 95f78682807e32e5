"""Gives `Value` Python's operators, indexing and `reshape`, with NumPy's meanings.

Each checks all that it can before it builds its first op, so that a refusal leaves the builder as it was.
"""

import math
import numbers
import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ttir._dialects import Dialect, Shape, dialect_for
from ttir._error import Error
from ttir._native import Tensor, Value, _Comparison

FLOATS, INTEGERS, BOOLEANS = "floats", "integers", "booleans"
NUMBERS, BITS = (FLOATS, INTEGERS), (INTEGERS, BOOLEANS)

BINARY = {
    "add": ("+", NUMBERS),
    "sub": ("-", NUMBERS),
    "mul": ("*", NUMBERS),
    "truediv": ("/", (FLOATS,)),
    "floordiv": ("//", (INTEGERS,)),
    "mod": ("%", NUMBERS),
    "pow": ("**", NUMBERS),
    "matmul": ("@", NUMBERS),
    "and": ("&", BITS),
    "or": ("|", BITS),
    "xor": ("^", BITS),
    "lshift": ("<<", (INTEGERS,)),
    "rshift": (">>", (INTEGERS,)),
}
COMPARISONS = {"lt": ("<", NUMBERS), "le": ("<=", NUMBERS), "gt": (">", NUMBERS), "ge": (">=", NUMBERS)}
UNARY = {"neg": ("-", NUMBERS), "abs": ("abs()", NUMBERS), "invert": ("~", BITS)}


def sort_of(dtype: str) -> str:
    if dtype == "i1":
        return BOOLEANS
    if re.fullmatch(r"[su]?i\d+", dtype):
        return INTEGERS
    return FLOATS if re.fullmatch(r"b?f\d+", dtype) else dtype


def require(value: Value, symbol: str, sorts: Sequence[str]) -> None:
    if sort_of(value.dtype) not in sorts:
        raise TypeError(
            f"{symbol} takes {' or '.join(sorts)}, but the value is a {value.type}; convert it first"
        )


def shape_of(operand: Value | Tensor) -> Shape:
    if None in operand.shape:
        raise Error(f"operators need static shapes, but the value is {operand!r}; use the builder's methods")
    return operand.shape


def broadcast(symbol: str, left: Shape, right: Shape) -> Shape:
    rank = max(len(left), len(right))
    pairs = list(zip(*((1,) * (rank - len(shape)) + shape for shape in (left, right)), strict=True))
    if any(a != b and 1 not in (a, b) for a, b in pairs):
        raise Error(f"{symbol} cannot broadcast the shapes {left} and {right}")
    return tuple(b if a == 1 else a for a, b in pairs)


def operand_like(value: Value, other: Any, symbol: str) -> Value | Tensor | None:
    """`other` with the element type of `value`; `None` if it is no value, number or array."""
    if isinstance(other, Value):
        if other.dtype != value.dtype:
            raise TypeError(
                f"{symbol} needs one element type, but got {value.dtype} and {other.dtype}; convert one"
            )
        return other
    if not isinstance(other, numbers.Real | np.generic | list | tuple) and not hasattr(other, "__dlpack__"):
        return None
    is_float = sort_of(value.dtype) == FLOATS
    # NumPy has no type for a very large Python integer.
    given = Tensor(float(other) if is_float and isinstance(other, numbers.Real) else other)
    if sort_of(given.dtype) == FLOATS and not is_float:
        raise TypeError(f"{symbol} cannot mix floats with a {value.type}; convert the value first")
    converted = Tensor(given, value.dtype)
    if not is_float and converted.tolist() != given.tolist():
        raise ValueError(f"{value.dtype} cannot hold the other operand of {symbol}, which is {other!r}")
    return converted


def binary(name: str, is_reflected: bool) -> Callable[[Value, Any], Any]:
    symbol, sorts = (BINARY | COMPARISONS)[name]

    def method(self: Value, other: Any, /) -> Any:
        operand = operand_like(self, other, symbol)
        if operand is None:
            return NotImplemented
        require(self, symbol, sorts)
        left, right = (operand, self) if is_reflected else (self, operand)
        dialect = dialect_for([it for it in (left, right) if isinstance(it, Value)])
        if name == "matmul":
            return product(dialect, left, right, self.dtype)
        shape = broadcast(symbol, shape_of(left), shape_of(right))
        x, y = (dialect.aligned(dialect.value(it, self.dtype), shape) for it in (left, right))
        if name in COMPARISONS:
            return _Comparison(dialect.compare(name, x, y))
        return floor_quotient(dialect, x, y) if name == "floordiv" else dialect.elementwise(name, x, y)

    return method


def floor_quotient(dialect: Dialect, x: Value, y: Value) -> Value:
    """The ops round toward zero, which is one too much where the quotient and Python's remainder do not give `x`."""
    quotient = dialect.elementwise("div", x, y)
    is_high = dialect.compare("ne", quotient * y + x % y, x)
    return quotient - dialect.convert(is_high, x.dtype)


def product(dialect: Dialect, left: Value | Tensor, right: Value | Tensor, dtype: str) -> Value:
    a, b = shape_of(left), shape_of(right)
    if not a or not b or a[-1] != b[-min(2, len(b))]:
        raise Error(f"@ cannot multiply the shapes {a} and {b}")
    batch = broadcast("@", a[:-2], b[:-2])
    return dialect.matmul(dialect.value(left, dtype), dialect.value(right, dtype), batch)


def unary(name: str) -> Callable[[Value], Value]:
    def method(self: Value) -> Value:
        require(self, *UNARY[name])
        dialect = dialect_for([self])
        is_unsigned = self.dtype.startswith("u")
        return self if name == "abs" and is_unsigned else dialect.elementwise(name, self)

    return method


def positive(self: Value) -> Value:
    return self


def reshape(self: Value, *shape: Any) -> Value:
    """The same elements in another shape, as `reshape(4, 8)` or `reshape((4, 8))`. One size may be -1."""
    given = shape[0] if len(shape) == 1 and np.iterable(shape[0]) else shape
    sizes, count = [operator.index(size) for size in given], math.prod(shape_of(self))
    wanted, others = tuple(sizes), math.prod(size for size in sizes if size != -1)
    if sizes.count(-1) == 1 and others > 0:
        sizes[sizes.index(-1)] = count // others
    if math.prod(sizes) != count or any(size < 0 for size in sizes):
        raise Error(f"cannot reshape a {self.type} to {wanted}")
    return dialect_for([self]).reshape(self, tuple(sizes))


def getitem(self: Value, index: Any, /) -> Value:
    shape = shape_of(self)
    ranges: list[range] = []
    result: list[int] = []
    for entry in spelled_out(index if isinstance(index, tuple) else (index,), len(shape)):
        if entry is None:
            result.append(1)
            continue
        size = shape[len(ranges)]
        if isinstance(entry, slice):
            ranges.append(range(size)[entry])
            result.append(len(ranges[-1]))
        elif -size <= entry < size:
            ranges.append(range(entry % size, entry % size + 1))
        else:
            raise IndexError(f"index {entry} is out of range for dimension {len(ranges)}, of size {size}")

    dialect = dialect_for([self])
    # StableHLO has no negative steps, so both dialects slice forwards and then reverse.
    backwards = [dim for dim, taken in enumerate(ranges) if taken.step < 0 and len(taken) > 1]
    ranges = [forwards(taken) for taken in ranges]
    value = self if tuple(map(len, ranges)) == shape else dialect.slice(self, ranges)
    return dialect.reshape(dialect.reverse(value, backwards) if backwards else value, tuple(result))


def spelled_out(entries: tuple[Any, ...], rank: int) -> list[int | slice | None]:
    """An index with an integer or a slice for each dimension."""
    plain = [
        entry if entry is None or entry is ... or isinstance(entry, slice) else position(entry)
        for entry in entries
    ]
    missing = rank - sum(entry is not None and entry is not ... for entry in plain)
    if missing < 0:
        raise IndexError(f"the index is for {rank - missing} dimensions, but the value has {rank}")
    if plain.count(...) > 1:
        raise IndexError("an index can have only one ...")
    gap = plain.index(...) if ... in plain else len(plain)
    whole: list[Any] = [*plain[:gap], *[slice(None)] * missing, *plain[gap + 1 :]]
    return whole


def position(entry: Any) -> int:
    if isinstance(entry, bool) or not isinstance(entry, numbers.Integral):
        raise TypeError(
            f"an index holds integers, slices, ... and None, but no {type(entry).__name__}; "
            "gather() and embedding() take indices from a value"
        )
    return int(entry)


def forwards(taken: range) -> range:
    """The same positions in rising order, with bounds and a step that stay within the dimension."""
    if not taken:
        return range(0)
    first, last = sorted((taken[0], taken[-1]))
    return range(first, last + 1, abs(taken.step) if len(taken) > 1 else 1)


MEMBERS: dict[str, Any] = {
    **{f"__{name}__": binary(name, is_reflected=False) for name in BINARY | COMPARISONS},
    **{f"__r{name}__": binary(name, is_reflected=True) for name in BINARY},
    **{f"__{name}__": unary(name) for name in UNARY},
    "__pos__": positive,
    "__getitem__": getitem,
    "reshape": reshape,
    # NumPy then leaves `array + value` to the value.
    "__array_ufunc__": None,
    # Otherwise indexing would make it iterable, and unpacking one result by mistake would build slices.
    "__iter__": None,
}
for member, definition in MEMBERS.items():
    setattr(Value, member, definition)
