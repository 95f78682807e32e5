"""Reads a call of an op's method as tt-mlir's `TTIRBuilder` would, where it does not fit the method's own signature."""

import ast
import re
from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Any, NamedTuple

from ttir._native import Builder, Type, Value, _build, _describe
from ttir._tt_mlir_parameters import OPS, PARAMETERS

__all__ = ["OPS", "PARAMETERS", "build", "keywords_of", "reread", "signature"]

Keywords = dict[str, Any]


class Ours(NamedTuple):
    """A parameter of a method here, as `_describe` gives it."""

    name: str
    kind: str
    cases: Sequence[str]
    is_required: bool
    default: Any
    is_positional: bool
    doc: str


class Theirs(NamedTuple):
    """A parameter of TTIRBuilder's method, with the keyword that it is here."""

    name: str
    keyword: str
    default: Any


def op_of(method: str) -> str:
    return OPS.get(method, f"ttir.{method}")


def ours(op: str) -> dict[str, Ours]:
    return {entry[0]: Ours(*entry) for entry in _describe(op)["parameters"]}


def theirs(method: str) -> list[Theirs]:
    operands, parameters = list(ours(op_of(method))), []
    for entry in PARAMETERS[method]:
        names, _, default = entry.partition("=")
        name, _, keyword = names.partition(":")
        keyword = keyword or (operands[int(name[2])] if re.fullmatch(r"in\d", name) else name)
        parameters.append(Theirs(name, keyword, ast.literal_eval(default) if default else Parameter.empty))
    return parameters


def signature(method: str) -> Signature:
    return Signature(
        [Parameter(it.name, Parameter.POSITIONAL_OR_KEYWORD, default=it.default) for it in theirs(method)]
    )


def keywords_of(method: str, args: Sequence[Any], kwargs: Keywords) -> Keywords:
    """The arguments of TTIRBuilder's `method` by their names here. Keywords that it lacks are passed on."""
    parameters, own = theirs(method), ours(op_of(method))
    if len(args) > len(parameters):
        raise TypeError(
            f"{method}() takes at most {len(parameters)} positional arguments, but got {len(args)}"
        )
    keywords = {parameter.keyword: value for parameter, value in zip(parameters, args, strict=False)}
    renamed = {parameter.name: parameter.keyword for parameter in parameters}
    for name, value in kwargs.items():
        if renamed.get(name, name) in keywords:
            raise TypeError(f"{method}() got multiple values for argument '{name}'")
        keywords[renamed.get(name, name)] = value
    for _, keyword, default in parameters:
        # A default does not depend on how a call is written, so the method's own ones stay.
        is_open = method in OPS or (keyword in own and own[keyword].is_required)
        if is_open and default is not Parameter.empty:
            keywords.setdefault(keyword, default)
    for name, value in keywords.items():
        if name in own and own[name].cases:
            keywords[name] = case_of(value, own[name].cases)
    return keywords


def case_of(member: Any, cases: Sequence[str]) -> Any:
    """MLIR's name for an enum's `member`: `full_to_shard` for `MeshShardDirection.FullToShard`."""
    name = str(getattr(member, "name", "")).lower()
    return next((case for case in cases if case.replace("_", "") == name), member)


def reread(op: str, args: Sequence[Any], kwargs: Keywords) -> Keywords | None:
    """The keywords of a refused call, if it is written for TTIRBuilder. Otherwise its own error is the true one."""
    dialect, _, method = op.partition(".")
    if dialect != "ttir" or method not in PARAMETERS:
        return None
    own = ours(op)
    positional = dict(zip((it.name for it in own.values() if it.is_positional), args, strict=False))
    if len(positional) == len(args) and not positional.keys() & kwargs.keys():
        as_ours = positional | kwargs
        lacks_output = any(it.name == "output" and it.name not in as_ours for it in own.values())
        if fits(own, as_ours) and not lacks_output and as_ours.keys() <= own.keys() | COMMON:
            return None
    try:
        keywords = keywords_of(method, args, kwargs)
    except TypeError:
        return None
    return keywords if fits(own, keywords) else None


COMMON = {"output_type", "loc", "ip", "unit_attrs", "attributes"}


def fits(own: dict[str, Ours], keywords: Keywords) -> bool:
    """Whether each argument is of the sort that its parameter takes, and no attribute is missing."""

    def is_sort(name: str, value: Any) -> bool:
        if name not in own:
            return name not in COMMON or not isinstance(value, Value)
        if value is None:
            return not own[name].is_required
        if own[name].cases:
            return isinstance(value, str)
        if own[name].kind == "operands":
            return isinstance(value, Value) or (isinstance(value, Sequence) and all(map(is_value, value)))
        if own[name].kind == "bool":
            return not hasattr(value, "__len__")
        return is_value(value) == (own[name].kind == "operand")

    needed = {it.name for it in own.values() if it.is_required and it.kind != "operand"}
    return needed <= keywords.keys() and all(is_sort(name, value) for name, value in keywords.items())


def is_value(given: Any) -> bool:
    return isinstance(given, Value)


def build(op: str, builder: Builder | None, keywords: Keywords) -> Any:
    """Builds `op`, after turning the `keywords` that stand for no operand or attribute into ones that do."""
    own = ours(op)
    results = [name.removesuffix("_shape") for name in result_shapes(op) if name not in own]
    types = [(keywords.pop(f"{name}_shape", None), keywords.pop(f"{name}_type", None)) for name in results]
    if any(given is not None for pair in types for given in pair):
        keywords["output_type"] = [
            dtype if shape is None else Type.tensor(shape, dtype) for shape, dtype in types
        ]
    if op in ADAPTERS:
        ADAPTERS[op](builder, keywords)
    return _build(op, builder, (), keywords)


def result_shapes(op: str) -> list[str]:
    method = op.removeprefix("ttir.")
    return (
        [it.keyword for it in theirs(method) if it.keyword.endswith("_shape")] if method in PARAMETERS else []
    )


def unit_steps(_: Builder | None, keywords: Keywords) -> None:
    if keywords.get("step") is None:
        keywords["step"] = [1] * len(keywords.get("begins", ()))


def type_from_like(_: Builder | None, keywords: Keywords) -> None:
    if "like" in keywords:
        keywords["output_type"] = keywords.pop("like").type


def zero_for_unknown(_: Builder | None, keywords: Keywords) -> None:
    keywords["nnz"] = keywords.get("nnz") or None


def no_dilation(_: Builder | None, keywords: Keywords) -> None:
    if keywords.get("dilation") in (None, 1, [1, 1, 1], (1, 1, 1)):
        keywords.pop("dilation", None)


def empty_output(builder: Builder | None, keywords: Keywords) -> None:
    if "output" not in keywords and isinstance(keywords.get("input"), Value) and "output_type" in keywords:
        place = {"output_type": keywords["output_type"], "ip": keywords.get("ip")}
        keywords["output"] = _build("ttir.empty", builder, (), place)


def quantized_type(_: Builder | None, keywords: Keywords) -> None:
    if {"scale", "zero_point", "dtype"} <= keywords.keys():
        scale, zero_point, dtype = (keywords.pop(name) for name in ("scale", "zero_point", "dtype"))
        storage = re.search(r"(u?)i(?:nt)?(\d+)", str(dtype))
        if not storage:
            raise TypeError(f"dtype must be an integer type, such as torch.qint8, but is {dtype}")
        integer = f"{storage[1] or 'i'}{storage[2]}"
        element = f"!quant.uniform<{integer}:f32, {float(scale):.16e}:{zero_point}>"
        keywords["output_type"] = Type.tensor(getattr(keywords.get("input"), "shape", ()), element)


def plain_type(_: Builder | None, keywords: Keywords) -> None:
    """The operand's type has the scale and the zero point already."""
    if {"scale", "zero_point", "dtype"} <= keywords.keys():
        keywords["output_type"] = keywords.pop("dtype")
        del keywords["scale"], keywords["zero_point"]


ADAPTERS: dict[str, Callable[[Builder | None, Keywords], None]] = {
    "ttir.conv3d": no_dilation,
    "ttir.dequantize": plain_type,
    "ttir.quantize": quantized_type,
    "ttir.requantize": quantized_type,
    "ttir.slice_static": unit_steps,
    "ttir.sparse_matmul": zero_for_unknown,
    "ttir.to_layout": empty_output,
    "ttir.upsample2d": type_from_like,
}
