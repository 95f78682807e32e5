"""Writes the stubs of the op methods from the registry. With `--check`, fails if they are stale."""

import inspect
import re
import sys
import textwrap
from inspect import Parameter
from pathlib import Path
from typing import Any

import ttir
from ttir._methods import NAMESPACES, OpMethod
from ttir._native import _describe

PACKAGE = Path(__file__).parent / "ttir"
WIDTH = 110
HEADER = "# Written by tools/python/generate_stubs.py from the op registry. Do not edit.\n"

METHODS_PRELUDE = """\
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from numpy.typing import NDArray

from ttir._native import Attribute, InsertionPoint, Region, Value

_Ints: TypeAlias = Sequence[int] | NDArray[Any]
_Loc: TypeAlias = str | Attribute | None
_Ip: TypeAlias = InsertionPoint | None
_Units: TypeAlias = str | Sequence[str] | None
_Attrs: TypeAlias = Mapping[str, Any] | None
"""

FUNCTIONS_PRELUDE = """\
from collections.abc import Callable
from typing import Any

from ttir._op_methods import OpMethods

_ops: OpMethods

"""

# By the kind of an attribute or an operand; any other kind takes any value.
KINDS = {
    "operand": "Value",
    "operands": "Sequence[Value]",
    "regions": "Sequence[Region]",
    **dict.fromkeys(["bool", "unit"], "bool"),
    **dict.fromkeys(["i32", "si32", "ui32", "i64", "si64"], "int"),
    **dict.fromkeys(["f32", "f64", "f32 | i32"], "float"),
    **dict.fromkeys(["string", "symbol", "affine_map"], "str"),
    **dict.fromkeys(["[i32]", "array<i32>", "array<i64>"], "_Ints"),
    **dict.fromkeys(["i32 | array<i32>", "si32 | array<i32>"], "int | _Ints"),
}
KEYWORDS = {"loc": "_Loc", "ip": "_Ip", "unit_attrs": "_Units", "attributes": "_Attrs"}


class Text(str):
    """An annotation that `inspect` prints without quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def annotated(parameter: Parameter, types: dict[str, str]) -> Parameter:
    if parameter.name == "self":
        return parameter
    annotation = types.get(parameter.name, "Any")
    if parameter.default is None and annotation != "Any":
        annotation += " | None"
    return parameter.replace(annotation=Text(KEYWORDS.get(parameter.name, annotation)))


def returned(results: list[str] | None) -> str:
    if results is None:
        return "Any"
    if len(results) > 1:
        return f"tuple[{', '.join(['Value'] * len(results))}]"
    return "Value" if results else "None"


def wrapped(head: str) -> str:
    """`head` as the lines of a class's member, broken only between parameters."""
    first, *parameters = re.split(r"(?<=,) (?=\*|\w+: )", head)
    lines = [" " * 4 + first]
    for parameter in parameters:
        if len(lines[-1]) + len(parameter) >= WIDTH:
            lines.append(" " * 11)
        lines[-1] += " " + parameter
    return "\n".join(lines) + "\n"


def method_stub(name: str, method: OpMethod) -> str:
    description: dict[str, Any] = _describe(method._op)
    types = {
        parameter: f"Literal{list(cases)}" if cases else KINDS.get(kind, "Any")
        for parameter, kind, cases, *_ in description["parameters"]
    }
    parameters = [annotated(it, types) for it in inspect.signature(method).parameters.values()]
    signature = inspect.Signature(parameters, return_annotation=Text(returned(description["results"])))
    doc = description["doc"].strip().replace("\\", "\\\\").replace('"', '\\"')
    return wrapped(f"def {name}{signature}:") + textwrap.indent(f'"""{doc}"""\n', " " * 8)


def op_methods(holder: type) -> dict[str, OpMethod]:
    return {name: it for name, it in sorted(vars(holder).items()) if isinstance(it, OpMethod)}


def class_stub(name: str, methods: dict[str, OpMethod]) -> str:
    return f"\nclass {name}:\n" + "".join(method_stub(name, method) for name, method in methods.items())


def stubs() -> dict[Path, str]:
    methods = op_methods(ttir.Builder)
    functions = sorted(name for name in vars(ttir.ops) if not name.startswith("_"))
    # A method that is written by hand has a signature of its own.
    typed = [f"{name} = _ops.{name}\n" for name in functions if name in methods]
    untyped = [f"{name}: Callable[..., Any]\n" for name in functions if name not in methods]
    members = [class_stub("OpMethods", methods)]
    members += [
        f"    @property\n    def {dialect}(self) -> {it.__name__}: ...\n"
        for dialect, it in NAMESPACES.items()
    ]
    members += [class_stub(it.__name__, op_methods(it)) for it in NAMESPACES.values()]
    return {
        PACKAGE / "_op_methods.pyi": HEADER + METHODS_PRELUDE + "".join(members),
        PACKAGE / "ops.pyi": HEADER + FUNCTIONS_PRELUDE + "".join(typed + untyped),
    }


def main() -> None:
    for path, text in stubs().items():
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is stale; run `python -P {__file__}`")


if __name__ == "__main__":
    main()
