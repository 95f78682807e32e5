"""The parts of `Operation` and `Module` that are plainest in Python."""

from collections.abc import Iterable, Iterator, MutableMapping, MutableSequence, Sequence
from typing import Any, overload

from ttir._native import Module, Operation, Value


class Operands(MutableSequence[Value]):
    """The operands of an op, or of one of its groups. A refused change has no effect."""

    def __init__(self, op: Operation, group: str | None = None) -> None:
        self._op = op
        self._group = group

    def __len__(self) -> int:
        return self._op._operand_count(self._group)

    @overload
    def __getitem__(self, index: int) -> Value: ...
    @overload
    def __getitem__(self, index: slice) -> list[Value]: ...
    def __getitem__(self, index: int | slice) -> Value | list[Value]:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        return self._op._operand(self._group, self._span(index)[0])

    @overload
    def __setitem__(self, index: int, value: Value) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Iterable[Value]) -> None: ...
    def __setitem__(self, index: int | slice, value: Any) -> None:
        values = list(value) if isinstance(index, slice) else [value]
        self._op._splice(self._group, *self._span(index), values)

    def __delitem__(self, index: int | slice) -> None:
        self._op._splice(self._group, *self._span(index), [])

    def insert(self, index: int, value: Value) -> None:
        self[index:index] = [value]

    def extend(self, values: Iterable[Value]) -> None:
        self[len(self) :] = values

    def clear(self) -> None:
        del self[:]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def _span(self, index: int | slice) -> tuple[int, int]:
        if isinstance(index, slice):
            start, stop, step = index.indices(len(self))
            if step != 1:
                raise ValueError("operands cannot be changed through a slice with a step")
            return start, max(start, stop)
        try:
            position = range(len(self))[index]
        except IndexError:
            raise IndexError("operand index out of range") from None
        return position, position + 1


class Attributes(MutableMapping[str, Any]):
    """The attributes of an op, as Python values."""

    def __init__(self, op: Operation) -> None:
        self._op = op

    def __len__(self) -> int:
        return len(self._op._attribute_names())

    def __iter__(self) -> Iterator[str]:
        return iter(self._op._attribute_names())

    def __getitem__(self, name: str) -> Any:
        return self._op._attribute(name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and super().__contains__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        self._op._set_attribute(name, value)

    def __delitem__(self, name: str) -> None:
        self._op._remove_attribute(name)

    def clear(self) -> None:
        # The inherited loop would never end, since a removed attribute returns to its default.
        for name in self:
            if name != "operandSegmentSizes":
                del self[name]

    def __repr__(self) -> str:
        return repr(dict(self))


def survivors(ops: list[Operation]) -> Iterator[Operation]:
    """Each of `ops` that has not been erased by the time that its turn comes."""
    return (op for op in ops if not op.is_erased)


def unpickle_module(text: str) -> Module:
    """Pickles name this function, so it must stay where it is."""
    return Module.parse(text, verify=False)
