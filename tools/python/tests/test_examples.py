"""Every file of `examples/ops` is rebuilt through its op's method, and split."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import ttir
from ttir import Builder, Operation, Value
from ttir.testing import assert_close

EXAMPLES = sorted((Path(__file__).parents[3] / "examples/ops").glob("*.mlir"))
each_example = pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)


def public_functions(module: ttir.Module) -> Iterator[Operation]:
    return (f for f in module.walk("func.func") if f.attributes.get("sym_visibility") != "private")


def written_values(function: Operation, attribute: str, count: int) -> list[Any]:
    """What the example says that each argument or result holds, or `None`."""
    return [entry.get("example.value") for entry in function.attributes.get(attribute, [{}] * count)]


def mesh_of(function: Operation) -> tuple[int, int] | None:
    assert function.parent is not None
    found = re.search(r"= (\d+)x(\d+)>", str(function.parent.attributes.get("ttcore.meshes")))
    return (int(found[1]), int(found[2])) if found else None


def goldens(b: Builder, value: Value, mesh: tuple[int, int] | None) -> list[ttir.Tensor]:
    return [b.golden(value, device) for device in range(int(np.prod(mesh or 1)))]


def set_arguments(b: Builder, function: Operation) -> None:
    for argument, given in zip(b.inputs, written_values(function, "arg_attrs", len(b.inputs)), strict=True):
        if given is not None:
            b.set_golden(argument, given)


def rebuild_op(b: Builder, op: Operation, copies: dict[Value, Value]) -> None:
    """Build `op` again as a user would: by its method, with Python values, and no type if it is inferred."""
    types = [result.type for result in op.results]
    attributes = {name: value for name, value in op.attributes.items() if name != "operandSegmentSizes"}
    if not op.name.startswith("ttir."):
        exact = {name: op.exact_attribute(name) for name in attributes}
        results = b.build_generic(op.name, types, [copies[value] for value in op.operands], exact)
    else:
        method = getattr(b, op.name.removeprefix("ttir."))
        signature, keywords = inspect.signature(method), dict[str, Any]()
        for name, parameter in signature.parameters.items():
            if "Value" in str(parameter.annotation):
                group = [copies[value] for value in op.operand_group(name)]
                keywords[name] = group if "Sequence" in str(parameter.annotation) else next(iter(group), None)
        further = {name: op.exact_attribute(name) for name in attributes if "." in name}
        keywords |= {name: value for name, value in attributes.items() if name not in further}
        made = method(**keywords, output_type=types, attributes=further)
        results = (made,) if isinstance(made, Value) else made or ()
    copies.update(zip(op.results, results, strict=True))


def rebuild_function(b: Builder, function: Operation) -> None:
    copies = {argument: b.input(argument.type) for argument in function.body.arguments}
    *ops, end = function.body.operations
    for op in ops:
        rebuild_op(b, op, copies)
    b.finish([copies[value] for value in end.operands])


def body_text(function: Operation) -> str:
    """The first line holds an example's values, and a rebuilt constant holds its elements itself."""
    text = str(function).partition("func.func")[2].partition("\n")[2]
    return re.sub(r"value = dense(_resource)?<.*?> :", "value = ... :", text)


def test_every_ttir_op_has_an_example_and_a_method() -> None:
    names = {name.removeprefix("ttir.") for name in ttir.Op.list_op_names() if name.startswith("ttir.")}
    assert len(names) > 170
    assert names <= {path.stem for path in EXAMPLES} and names <= set(dir(Builder))


@each_example
def test_it_is_rebuilt_with_the_same_text_and_values(path: Path) -> None:
    module = ttir.Module.load(path)
    public = list(public_functions(module))
    assert public
    for function in public:
        name, mesh = function.attributes["sym_name"], mesh_of(function)
        b = Builder("cpu", mesh=mesh, name=name)
        for callee in module.walk("func.func"):
            if callee not in public and callee.parent == function.parent:
                rebuild_function(b.func(callee.attributes["sym_name"]), callee)
        rebuild_function(b, function)
        assert body_text(b.module.lookup(name)) == body_text(function)

        set_arguments(b, function)
        if "example.error" in function.attributes:
            with pytest.raises(ttir.Error, match=re.escape(function.attributes["example.error"])):
                list(b.split())
            continue
        for result, expected in zip(
            b.outputs, written_values(function, "res_attrs", len(b.outputs)), strict=True
        ):
            computed = goldens(b, result, mesh)
            if expected is not None:
                assert_close(computed, expected)


@each_example
def test_it_splits_into_pieces_that_reproduce(path: Path) -> None:
    module = ttir.Module.load(path)
    for function in list(public_functions(module)):
        if "example.error" in function.attributes:
            function.erase()
    if not any(public_functions(module)):
        pytest.skip("the op has no values")
    pieces = list(Builder.parse(module, example_arguments(module), backend="cpu").split())
    assert pieces
    for piece in pieces:
        assert ttir.run(str(piece.module), piece.inputs or None, backend="cpu") == piece.outputs


def example_arguments(module: ttir.Module) -> dict[str, Any] | None:
    arguments: dict[str, Any] = {}
    for function in public_functions(module):
        values = written_values(function, "arg_attrs", len(function.body.arguments))
        name = function.attributes["sym_name"]
        arguments |= {f"{name}/arg{index}": value for index, value in enumerate(values) if value is not None}
    return arguments or None
