"""Gives `Builder` a method, and `ttir.ops` a function, for each op that is exposed.

The ops of `NAMESPACES` have methods of their own, as in `b.stablehlo.add`, since they share names with TTIR's.
"""

from collections.abc import Sequence
from inspect import Parameter, Signature
from types import MethodType
from typing import Any

from ttir import _tt_mlir, ops
from ttir._error import Error
from ttir._native import Builder, Value, _build, _describe, _follow_exposed_ops, _methods_of

KEYWORDS = {
    "output_type": "An element type, a dtype or a whole type; a list for several results.",
    "loc": "The op's location: a name.",
    "ip": "An `InsertionPoint`.",
    "unit_attrs": "The names of attributes that have no value.",
    "attributes": "Any further attributes, by name.",
}


class OpFunction:
    # Its signature and docstring are read from the registry on request, since they can change.

    def __init__(self, name: str, op: str) -> None:
        self.__name__ = self.__qualname__ = name
        self._op = op

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._call(None, args, kwargs)

    def _call(self, builder: Builder | None, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        try:
            return _build(self._op, builder, args, kwargs)
        except (TypeError, Error):
            # A refused op leaves no trace, so the arguments can be read once more, in TTIRBuilder's way.
            keywords = _tt_mlir.reread(self._op, args, kwargs)
            if keywords is None:
                raise
        return _tt_mlir.build(self._op, builder, keywords)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        # With this method, `inspect` and `help` take it for a function.
        return self

    @property
    def __signature__(self) -> Signature:
        return signature(_describe(self._op))

    def __repr__(self) -> str:
        return f"<function for {self._op}>"


class OpMethod(OpFunction):
    def __call__(self, builder: Builder, /, *args: Any, **kwargs: Any) -> Any:
        if builder is None:
            raise TypeError(f"{self.__name__}() needs a Builder")
        return self._call(builder, args, kwargs)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    @property
    def __signature__(self) -> Signature:
        plain = super().__signature__
        this = Parameter("self", Parameter.POSITIONAL_ONLY)
        return plain.replace(parameters=[this, *plain.parameters.values()])


class RenamedMethod(OpMethod):
    """The method that TTIRBuilder has for an op under another name."""

    def _call(self, builder: Builder | None, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return _tt_mlir.build(self._op, builder, _tt_mlir.keywords_of(self.__name__, args, kwargs))

    @property
    def __signature__(self) -> Signature:
        this = Parameter("self", Parameter.POSITIONAL_ONLY)
        theirs = _tt_mlir.signature(self.__name__).parameters.values()
        return Signature([this, *theirs, Parameter("more", Parameter.VAR_KEYWORD)], return_annotation=Value)


class Namespace:
    """The methods of one dialect's ops, for one builder."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder


class NamespaceMethod(OpMethod):
    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self if instance is None else MethodType(self, instance._builder)


def namespace(dialect: str) -> type[Namespace]:
    members: dict[str, Any] = {name: NamespaceMethod(name, op) for name, op in _methods_of(dialect)}
    members["__doc__"] = f"A method for each op of `{dialect}`."
    return type(f"{dialect.capitalize()}Methods", (Namespace,), members)


def signature(description: dict[str, Any]) -> Signature:
    """The signature for what `_describe` gives."""
    positional: list[Parameter] = []
    keywords: list[Parameter] = []
    for name, kind, _, is_required, default, is_positional, _ in description["parameters"]:
        annotation: Any = {"operand": Value, "operands": Sequence[Value]}.get(kind, Parameter.empty)
        # Python has no way to say that a required operand follows an optional one.
        follows_default = is_positional and positional and positional[-1].default is not Parameter.empty
        if is_required and not follows_default:
            default = Parameter.empty
        elif kind == "operand":
            annotation = Value | None
        elif kind == "operands":
            default = ()
        passing = Parameter.POSITIONAL_OR_KEYWORD if is_positional else Parameter.KEYWORD_ONLY
        parameter = Parameter(name, passing, default=default, annotation=annotation)
        (positional if is_positional else keywords).append(parameter)
    if description["rest"]:
        positional.append(Parameter(description["rest"][0], Parameter.VAR_POSITIONAL, annotation=Value))
    keywords += [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in KEYWORDS]
    if description["extra"]:
        keywords.append(Parameter(description["extra"], Parameter.VAR_KEYWORD))
    return Signature(positional + keywords, return_annotation=return_type(description["results"]))


def return_type(results: list[str] | None) -> Any:
    """What a method returns, given the names of its results, or `None` if their number varies."""
    if results is None:
        return Any
    if len(results) > 1:
        return tuple.__class_getitem__((Value,) * len(results))
    return Value if results else None


def docstring(function: OpFunction) -> str:
    """The op's own doc, and then its parameters and results."""
    description = _describe(function._op)
    entries = {}
    for name, kind, cases, _, _, _, doc in description["parameters"]:
        what = {"operand": "A value.", "operands": "A list of values."}.get(kind, f"`{kind}`.")
        entries[name] = f"One of {', '.join(map(repr, cases))}." if cases else doc or what
    if description["rest"]:
        entries["*" + description["rest"][0]] = description["rest"][1] or "Values."
    lines = [f"    {name}: {doc}" for name, doc in (entries | KEYWORDS).items()]
    sections = [description["doc"], f"Builds `{function._op}`.", "\n".join(["Args:", *lines])]
    if len(description["results"] or ()) > 1:
        sections.append(f"Returns:\n    ({', '.join(description['results'])})")
    if function._op.startswith("ttir.") and function.__name__ in _tt_mlir.PARAMETERS:
        sections.append(f"Also takes TTIRBuilder's arguments: {_tt_mlir.signature(function.__name__)}")
    return "\n\n".join(filter(None, sections))


def publish(name: str, op: str) -> None:
    """Whatever has the name already keeps it, unless that is only TTIRBuilder's name for another op."""
    for holder, maker in (Builder, OpMethod), (ops, OpFunction):
        if not hasattr(holder, name) or isinstance(getattr(holder, name), RenamedMethod):
            setattr(holder, name, maker(name, op))


NAMESPACES = {dialect: namespace(dialect) for dialect in ("stablehlo", "chlo", "sdy")}

for kind in OpFunction, OpMethod, RenamedMethod, NamespaceMethod:
    setattr(kind, "__doc__", property(docstring))  # noqa: B010
for dialect, methods in NAMESPACES.items():
    setattr(Builder, dialect, property(methods, doc=methods.__doc__))
for name, op in _tt_mlir.OPS.items():
    setattr(Builder, name, RenamedMethod(name, op))
_follow_exposed_ops(publish)
