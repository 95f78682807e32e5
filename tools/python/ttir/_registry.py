"""The parts of `Op` that are plainest in Python."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ttir._native import Op, Tensor, Type


class ArgInfo(NamedTuple):
    """An entry of an op's signature."""

    name: str
    doc: str


ArgInfo.__module__ = "ttir"


class AttrMap(Mapping[Op, Any]):
    """The ops that have a value in one column. It sees later sets, overrides and resets."""

    def __init__(self, column: str) -> None:
        self._column = column

    def __getitem__(self, op: Op) -> Any:
        value = op.get_attr(self._column) if isinstance(op, Op) else None
        if value is None:
            raise KeyError(op)
        return value

    def __iter__(self) -> Iterator[Op]:
        return (op for op in map(Op.get, Op.list_op_names()) if op in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<column {self._column!r} of {len(self)} ops>"


class Callback:
    """Calls one of an op's rules: operands by position, and the keywords that it asks for."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        try:
            parameters = list(inspect.signature(function).parameters.values())
        except (TypeError, ValueError):  # Some built-in functions have no signature.
            parameters = []
        self._positional = [
            p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)
        ]
        self._named = {p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
        self._takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters)

    def infer(self, operands: list[Type], attributes: dict[str, Any]) -> Sequence[Any]:
        return _as_results(self._call(operands, attributes))

    def verify(self, operands: list[Type], attributes: dict[str, Any], results: list[Type]) -> None:
        if self._call(operands, attributes, results) is False:
            raise ValueError("it returned False")

    def golden(
        self, operands: list[Tensor], attributes: dict[str, Any], results: list[Type]
    ) -> Sequence[Any]:
        import numpy  # Not at the top, which would slow the start of the commands.

        arrays = [numpy.asarray(operand) for operand in operands]
        return _as_results(self._call(arrays, attributes, results))

    def _call(
        self, operands: list[Any], attributes: dict[str, Any], results: list[Type] | None = None
    ) -> Any:
        taken = self._positional[: len(operands)]
        keywords = {
            name: value
            for name, value in attributes.items()
            if (self._takes_any or name in self._named) and name not in taken
        }
        if results is not None and "result_types" in self._named:
            keywords["result_types"] = tuple(results)
        return self._function(*operands, **keywords)


def _as_results(returned: Any) -> Sequence[Any]:
    if returned is None:
        raise TypeError("it returned None; an op without results returns ()")
    return returned if isinstance(returned, tuple | list) else [returned]
