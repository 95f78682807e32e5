"""The ops that stand for Python's operators, in TTIR and in StableHLO."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from ttir._error import Error
from ttir._native import Builder, Tensor, Type, Value, _build, _site

Shape = tuple[int, ...]


class Dialect(ABC):
    """Builds on operands that have been checked. An elementwise op has the name of Python's operator."""

    PREFIX: ClassVar[str]
    NAMES: ClassVar[dict[str, str]]

    def __init__(self, builder: Builder) -> None:
        self._builder = builder

    def op(self, name: str, /, *args: Any, **kwargs: Any) -> Value:
        result: Value = _build(f"{self.PREFIX}.{name}", self._builder, args, kwargs)
        return result

    def value(self, operand: Value | Tensor, dtype: str) -> Value:
        return operand if isinstance(operand, Value) else self.op("constant", operand, output_type=dtype)

    def elementwise(self, name: str, *operands: Value) -> Value:
        is_unsigned = operands[0].dtype.startswith("u")
        return self.op(self.NAMES["unsigned_rshift" if name == "rshift" and is_unsigned else name], *operands)

    def convert(self, x: Value, dtype: str) -> Value:
        return self.op(self.NAMES["convert"], x, output_type=dtype)

    def slice(self, x: Value, ranges: Sequence[range]) -> Value:
        starts, stops, steps = ([getattr(it, part) for it in ranges] for part in ("start", "stop", "step"))
        return self.op(self.NAMES["slice"], x, starts, stops, steps)

    def reverse(self, x: Value, dimensions: Sequence[int]) -> Value:
        return self.op("reverse", x, dimensions)

    @abstractmethod
    def reshape(self, x: Value, shape: Shape) -> Value: ...

    @abstractmethod
    def aligned(self, x: Value, shape: Shape) -> Value:
        """`x` as an operand of an elementwise op whose result has `shape`."""

    @abstractmethod
    def compare(self, name: str, x: Value, y: Value) -> Value: ...

    @abstractmethod
    def matmul(self, x: Value, y: Value, batch: Shape) -> Value: ...


class Ttir(Dialect):
    PREFIX = "ttir"
    NAMES: ClassVar = {
        **{name: name for name in ("add", "div", "pow", "neg", "abs")},
        **{name: f"bitwise_{name}" for name in ("and", "or", "xor")},
        "sub": "subtract",
        "mul": "multiply",
        "truediv": "div",
        "mod": "remainder",
        "invert": "bitwise_not",
        "lshift": "logical_left_shift",
        "rshift": "right_shift",
        "unsigned_rshift": "logical_right_shift",
        "convert": "typecast",
        "slice": "slice_static",
    }

    def elementwise(self, name: str, *operands: Value) -> Value:
        if operands[0].dtype == "i1":
            return self.op(self.NAMES[name].replace("bitwise", "logical"), *operands)
        return super().elementwise(name, *operands)

    def reshape(self, x: Value, shape: Shape) -> Value:
        return x if x.shape == shape else self.op("reshape", x, shape)

    def aligned(self, x: Value, shape: Shape) -> Value:
        # TTIR's elementwise ops broadcast by themselves.
        return x

    def compare(self, name: str, x: Value, y: Value) -> Value:
        return self.op(name, x, y, output_type="i1")

    def matmul(self, x: Value, y: Value, batch: Shape) -> Value:
        if len(x.shape) == len(y.shape) == 1:
            # `ttir.matmul` cannot give a scalar.
            return self.op("dot_general", x, y, [], [0], [], [0])
        return self.op("matmul", x, y)


class Stablehlo(Dialect):
    PREFIX = "stablehlo"
    NAMES: ClassVar = {
        **{name: name for name in ("add", "abs", "and", "or", "xor", "convert", "slice")},
        **dict.fromkeys(("truediv", "div"), "divide"),
        "sub": "subtract",
        "mul": "multiply",
        "pow": "power",
        "neg": "negate",
        "invert": "not",
        "lshift": "shift_left",
        "rshift": "shift_right_arithmetic",
        "unsigned_rshift": "shift_right_logical",
    }

    def elementwise(self, name: str, *operands: Value) -> Value:
        return self.modulo(*operands) if name == "mod" else super().elementwise(name, *operands)

    def modulo(self, x: Value, y: Value) -> Value:
        """StableHLO's remainder has the sign of `x`, and Python's that of `y`."""
        rest = self.op("remainder", x, y)
        zero = self.aligned(self.op("constant", 0, output_type=x.dtype), x.shape)
        differs = self.compare("ne", self.compare("lt", rest, zero), self.compare("lt", y, zero))
        is_wrong = self.op("and", differs, self.compare("ne", rest, zero))
        return self.op("select", is_wrong, self.op("add", rest, y), rest)

    def reshape(self, x: Value, shape: Shape) -> Value:
        return x if x.shape == shape else self.op("reshape", x, output_type=Type.tensor(shape, x.dtype))

    def aligned(self, x: Value, shape: Shape) -> Value:
        if x.shape == shape:
            return x
        dimensions = list(range(len(shape) - len(x.shape), len(shape)))
        return self.op("broadcast_in_dim", x, dimensions, output_type=Type.tensor(shape, x.dtype))

    def compare(self, name: str, x: Value, y: Value) -> Value:
        return self.op("compare", x, y, name.upper())

    def matmul(self, x: Value, y: Value, batch: Shape) -> Value:
        # Unless both have batches, the free dimensions come out in NumPy's order by themselves.
        is_batched = len(x.shape) > 1 and len(y.shape) > 2
        if is_batched:
            x, y = (self.aligned(it, batch + it.shape[-2:]) for it in (x, y))
        batching = list(range(len(batch) if is_batched else 0))
        numbers = {
            "lhs_batching_dimensions": batching,
            "rhs_batching_dimensions": batching,
            "lhs_contracting_dimensions": [len(x.shape) - 1],
            "rhs_contracting_dimensions": [max(len(y.shape) - 2, 0)],
        }
        return self.op("dot_general", x, y, numbers)


def dialect_for(operands: list[Value]) -> Dialect:
    builder, name = _site(operands)
    if name == "ttnn":
        raise Error("operators build no TTNN ops, since those need layouts; use build_generic()")
    return Ttir(builder) if name == "ttir" else Stablehlo(builder)
