"""Modules and arguments from JAX, which is imported only when they are asked for."""

from collections.abc import Sequence
from typing import Any

from ttir._error import Error
from ttir._native import InsertionPoint, Module, Operation, Type

ENTRY = "main"


def from_jax(function: Any, /, *args: Any, **kwargs: Any) -> Module:
    """The StableHLO that JAX emits for `function`, with its locations.

    Args:
        function: A function of arrays, jitted or not; or a `jax.stages.Lowered` or a
            `jax.export.Exported`, which take no further arguments.
        args: Example arguments. Only their shapes and types count, so a `jax.ShapeDtypeStruct` will do.

    Returns:
        A module whose `main` takes the leaves of the arguments that are not static, used or not, and gives
        the leaves of the results. `inputs_from_jax` lists the arguments in that order.
    """
    jax = import_jax()
    if isinstance(function, jax.stages.Lowered | jax.export.Exported):
        if args or kwargs:
            raise TypeError(f"a {type(function).__name__} has its arguments already")
    elif not callable(function):
        found = type(function).__name__
        raise TypeError(f"from_jax() takes a function, a Lowered or an Exported, but got {found}")
    else:
        # A jitted function has its own static arguments and shardings.
        jitted = function if isinstance(function, jax.stages.Wrapped) else jax.jit(function, keep_unused=True)
        function = jitted.lower(*args, **kwargs)

    if isinstance(function, jax.export.Exported):
        text, leaves, kept = function.mlir_module(), function.in_avals, function.module_kept_var_idx
    else:
        text, leaves = function.as_text(debug_info=True), jax.tree.leaves(function.args_info)
        kept = kept_positions(function, len(leaves))
    module = Module.parse(text, name="<jax>")
    if len(kept) != (count := len(module.lookup(ENTRY).body.arguments)):
        raise Error(
            f"JAX's module takes {count} arguments, of which {len(kept)} are known to be the function's; "
            "lower it for one platform, without effects such as jax.debug.print"
        )
    if len(kept) < len(leaves):
        restore_arguments(module.lookup(ENTRY), kept, leaves)
        module.verify()
    return module


def inputs_from_jax(*args: Any, **kwargs: Any) -> list[Any]:
    """The `inputs` of `run` and `check` for a module of `from_jax`, from the function's own arguments.

    Leave out the static ones. A Python number gets the type that JAX gives it, and a random key becomes its data.
    """
    jax = import_jax()

    def plain(leaf: Any) -> Any:
        array = jax.numpy.asarray(leaf)
        is_key = jax.dtypes.issubdtype(array.dtype, jax.dtypes.prng_key)
        return jax.random.key_data(array) if is_key else array

    return [plain(leaf) for leaf in jax.tree.leaves((args, kwargs))]


def import_jax() -> Any:
    try:
        import jax
        import jax.export
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError("this needs JAX: pip install 'ttir[jax]'", name="jax") from missing
    return jax


def kept_positions(lowered: Any, count: int) -> Sequence[int]:
    """Which of its `count` arguments the module of `lowered` takes. JAX has no public way to ask."""
    settings = getattr(getattr(lowered, "_lowering", None), "compile_args", {})
    return sorted(settings.get("kept_var_idx", range(count)))


def types_of(leaves: Sequence[Any]) -> list[Type]:
    """The type that JAX gives an argument like each of `leaves`."""
    jax = import_jax()
    structs = [jax.ShapeDtypeStruct(leaf.shape, leaf.dtype) for leaf in leaves]
    text = jax.jit(lambda *_: None, keep_unused=True).lower(*structs).as_text()
    return [argument.type for argument in Module.parse(text).lookup(ENTRY).body.arguments]


def restore_arguments(function: Operation, kept: Sequence[int], leaves: Sequence[Any]) -> None:
    """Replaces `function`, which takes the `kept` ones of `leaves`, by one that takes them all."""
    old = dict(zip(kept, function.body.arguments, strict=True))
    dropped = iter(types_of([leaf for position, leaf in enumerate(leaves) if position not in old]))
    types = [old[position].type if position in old else next(dropped) for position in range(len(leaves))]
    results = [value.type for value in function.body.operations[-1].operands]

    attributes: dict[str, Any] = {name: function.exact_attribute(name) for name in function.attributes}
    attributes["function_type"] = Type(f"({', '.join(map(str, types))}) -> ({', '.join(map(str, results))})")
    if "arg_attrs" in attributes:
        known = dict(zip(kept, function.attributes["arg_attrs"], strict=True))
        attributes["arg_attrs"] = [known.get(position, {}) for position in range(len(leaves))]
    whole = Operation.create(
        function.name,
        attributes=attributes,
        regions=[types],
        loc=function.loc,
        ip=InsertionPoint.before(function),
    )
    for op in function.body.operations:
        op.move_to(InsertionPoint.end(whole.body))
    arguments = whole.body.arguments
    for position, argument in old.items():
        arguments[position].loc = argument.loc
        argument.replace_all_uses_with(arguments[position])
    function.erase()
