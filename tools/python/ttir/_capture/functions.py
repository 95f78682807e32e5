"""What a capture must know of a module's functions, to name values as a check does."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ttir._error import Error
from ttir._native import Module, Op, Operation, Value, _describe

CALLS = ("func.call", "ttcore.load_cached")
CONVERSIONS = (
    "ttnn.from_device",
    "ttnn.to_device",
    "ttnn.to_layout",
    "ttnn.to_memory_config",
    "ttnn.typecast",
)
PREPARATION = "ttnn.prepare_"


@dataclass
class Signature:
    """What an op's definition says of its operands."""

    required: int
    """How many come before the first that is optional."""
    written: list[str]
    """The names of those that it writes in place."""


@dataclass
class Step:
    """An op, with its tensors only: the runtime lists no device or semaphore among them."""

    name: str
    operands: list[Value]
    required: int
    results: list[Value]
    written: list[Value]
    callee: "Function | None"


@dataclass
class Function:
    name: str
    arguments: tuple[Value, ...]
    steps: list[Step] = field(default_factory=list)
    returned: list[Value] = field(default_factory=list)
    written: set[Value] = field(default_factory=set)
    prepared: set[Value] = field(default_factory=set)
    """Weights in an order and with a padding that only their kernel knows, so that no golden describes them."""
    reached: set[str] = field(default_factory=set)
    """Its own name, and those of the functions that run when it does."""


class Functions:
    """The functions of a module that have a body."""

    def __init__(self, module: Module) -> None:
        self._definitions: dict[str, Operation] = {}
        self._known: dict[str, Function] = {}
        self._signatures: dict[str, Signature] = {}
        self._registered = set(Op.list_op_names())
        for op in module.walk("func.func"):
            if op.regions[0]:
                self._definitions.setdefault(op.attributes["sym_name"], op)

    def get(self, name: str) -> Function:
        if name not in self._definitions:
            raise Error(f"the binary's module has no function @{name}")
        if name not in self._known:
            body = self._definitions[name].body
            function = self._known[name] = Function(name, body.arguments, reached={name})
            *ops, end = body.operations
            function.returned = list(end.operands)
            for op in ops:
                self._add(function, op)
        return self._known[name]

    def _add(self, function: Function, op: Operation) -> None:
        is_call = op.name in CALLS and op.attributes["callee"] in self._definitions
        callee = self.get(op.attributes["callee"]) if is_call else None
        signature = self._signature(op.name)
        if callee:
            passed, taken = zip(op.operands, callee.arguments), zip(op.results, callee.returned)
            written = [operand for operand, argument in passed if argument in callee.written]
            function.prepared.update(result for result, inner in taken if inner in callee.prepared)
            function.reached |= callee.reached
        else:
            written = [operand for group in signature.written for operand in op.operand_group(group)]
            if op.name.startswith(PREPARATION) or (
                op.name in CONVERSIONS and op.operands[0] in function.prepared
            ):
                function.prepared.update(op.results)
        function.written.update(written)
        function.steps.append(
            Step(op.name, tensors(op.operands), signature.required, tensors(op.results), written, callee)
        )

    def _signature(self, op: str) -> Signature:
        if op not in self._signatures:
            parameters = _describe(op)["parameters"] if op in self._registered else []
            is_required = [kind == "operand" and required for _, kind, _, required, *_ in parameters]
            written = [name for name, *_, doc in parameters if doc == "Written in place."]
            self._signatures[op] = Signature([*is_required, False].index(False), written)
        return self._signatures[op]


def tensors(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if value.type.is_tensor]
