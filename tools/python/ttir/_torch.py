"""Modules and weights from PyTorch, through LLVM's torch-mlir. Both are imported only when they are asked for."""

from typing import Any

from ttir._error import Error
from ttir._native import InsertionPoint, Module, Operation

ENTRY = "main"
DIALECTS = "builtin", "func", "stablehlo", "chlo"


def from_torch(model: Any, /, *args: Any, **kwargs: Any) -> tuple[Module, dict[str, Any]]:
    """The StableHLO of a PyTorch model, and its weights.

    Args:
        model: A `torch.nn.Module`, or a `torch.export.ExportedProgram`, which takes no further arguments.
        args: Example arguments. The module is for tensors of these shapes and types, and for these very
            values of anything else.

    Returns:
        A module whose `main` takes the weights and then the tensors among the arguments, and gives the
        tensors among the results; and the weights, by the names of their arguments. Those are the
        parameters, buffers and constant tensors that the model uses, and share its memory.
    """
    torch, fx = import_exporter()
    if isinstance(model, torch.export.ExportedProgram):
        if args or kwargs:
            raise TypeError("an ExportedProgram has its arguments already")
        program = model
    elif isinstance(model, torch.nn.Module):
        program = torch.export.export(model, args, kwargs)
    else:
        found = type(model).__name__
        raise TypeError(f"from_torch() takes a torch.nn.Module or an ExportedProgram, but got {found}")

    # This gives a copy, in which no op writes to a tensor.
    program = program.run_decompositions(fx.get_decomposition_table())
    keep_tensor_results(program)
    names, weights = keep_tensor_arguments(program)
    try:
        lowered = fx.stateless_fx_import(program.graph_module, output_type="stablehlo", model_name=ENTRY)
    except Exception as failure:
        raise Error(f"torch-mlir cannot lower the model to StableHLO: {failure}") from failure
    # Only the generic form can be read without knowing each op.
    text = lowered.operation.get_asm(enable_debug_info=True, print_generic_op_form=True)
    module = Module.parse(text, name="<torch>", verify=False)
    keep_to_stablehlo(module)
    module.lookup(ENTRY).attributes["arg_attrs"] = [{"ttir.name": name} for name in names]
    # Through its own text, so that errors and reports show the names and lines of what `str` gives.
    return Module.parse(module.to_text(debug_info=True), name="<torch>"), weights


def import_exporter() -> tuple[Any, Any]:
    try:
        import torch
        from torch_mlir import fx
    except ModuleNotFoundError as missing:
        wanted = "this needs PyTorch and torch-mlir: pip install 'ttir[torch]'"
        raise ModuleNotFoundError(wanted, name=missing.name) from missing
    return torch, fx


def is_tensor(spec: Any) -> bool:
    return type(spec.arg).__name__ == "TensorArgument"


def keep_tensor_results(program: Any) -> None:
    """Drops the other results, and the new values of the buffers and arguments that the model writes to."""
    (end,) = program.graph.find_nodes(op="output")
    results = zip(end.args[0], program.graph_signature.output_specs, strict=True)
    end.args = (tuple(node for node, spec in results if spec.kind.name == "USER_OUTPUT" and is_tensor(spec)),)
    if not end.args[0]:
        raise Error("the model returns no tensor")
    program.graph.eliminate_dead_code()


def keep_tensor_arguments(program: Any) -> tuple[list[str], dict[str, Any]]:
    """Drops the unused weights, and the arguments that the export has fixed. Gives the others' names, and the weights."""
    state = {**program.state_dict, **program.constants}
    names, weights = [], {}
    nodes = program.graph.find_nodes(op="placeholder")
    for node, spec in zip(nodes, program.graph_signature.input_specs, strict=True):
        if not is_tensor(spec):
            if node.users:
                raise Error(f"the argument {node.name} is no tensor, and the export has not fixed its value")
            program.graph.erase_node(node)
        elif spec.kind.name == "USER_INPUT":
            names.append(spec.arg.name)
        elif node.users:
            names.append(spec.target)
            weights[spec.target] = state[spec.target].detach()
        else:
            program.graph.erase_node(node)
    return names, weights


def keep_to_stablehlo(module: Module) -> None:
    """torch-mlir leaves some constants in MLIR's `arith` dialect."""
    for op in list(module.walk("arith.constant")):
        if op.result.type.is_tensor:
            value, place = {"value": op.exact_attribute("value")}, InsertionPoint.before(op)
            twin = Operation.create("stablehlo.constant", [op.result.type], [], value, loc=op.loc, ip=place)
            op.replace_with(twin.result)
    others = sorted({op.name for op in module.walk() if op.name.partition(".")[0] not in DIALECTS})
    if others:
        raise Error(f"torch-mlir has left ops that are not StableHLO: {', '.join(others)}")
