"""Writes the manual's table of how the op methods differ from TTIRBuilder's. With `--check`, fails if it is stale."""

import sys
from collections.abc import Iterator
from inspect import Parameter
from pathlib import Path

import numpy as np

import ttir
from ttir import _tt_mlir
from ttir._methods import OpMethod
from ttir._native import _describe
from ttir._tt_mlir import Ours, Theirs

PAGE = Path(__file__).parents[2] / "docs/python-tt-mlir.md"
START = "<!-- generate_differences.py writes this table. -->\n"

# What no signature shows.
REMARKS = {
    "adamw": "`lr`, `beta1_pow` and `beta2_pow` are numbers, not values.",
    "constant": "Takes the array by position or as `value`, and the rest by keyword.",
    "topk": "Returns the values and the indices, so there is no `topk_indices`.",
    "while_": "No method. `b.stablehlo.while_` builds a loop.",
}
# The keywords that `_tt_mlir.build` turns into a result's type.
TYPE_PARTS = "_shape", "_type", "like", "dtype", "scale", "zero_point"


def sort_of(name: str, own: dict[str, Ours]) -> str:
    """What a call's argument shows of the parameter that it is for."""
    if name not in own:
        return "type"
    kind = own[name].kind
    return "enum" if own[name].cases else kind if kind in ("operand", "operands", "bool") else "attribute"


def order(theirs: list[Theirs], own: dict[str, Ours]) -> Iterator[str]:
    """The first place that has another parameter here, unless its argument shows which is meant."""
    positional = [it.name for it in own.values() if it.is_positional]
    for place, (ours, other) in enumerate(zip(positional, theirs, strict=False)):
        if ours != other.keyword:
            is_cramped = sum(it.default is Parameter.empty for it in theirs) > len(positional)
            if sort_of(ours, own) == sort_of(other.keyword, own) and not is_cramped:
                yield f"Argument {place + 1} is `{ours}`, not `{other.name}`: give both by keyword."
            return


def is_same_default(ours: object, theirs: object) -> bool:
    if isinstance(ours, float) and isinstance(theirs, float):
        return bool(np.float32(ours) == np.float32(theirs))
    return ours == theirs or (ours is None and theirs == 0)


def differences(method: str) -> Iterator[str]:
    op = _tt_mlir.op_of(method)
    if not hasattr(ttir.Builder, method):
        yield "No method."
    elif isinstance(getattr(ttir.Builder, method), OpMethod):
        theirs, own = _tt_mlir.theirs(method), _tt_mlir.ours(op)
        yield from order(theirs, own)
        for name, keyword, default in theirs:
            if keyword not in own:
                if keyword not in _tt_mlir.COMMON and not keyword.endswith(TYPE_PARTS):
                    yield f"`{name}` can only be `{default!r}`."
            elif method in _tt_mlir.OPS or own[keyword].is_required or default is Parameter.empty:
                continue
            elif not is_same_default(own[keyword].default, default):
                yield f"`{name}` is `{own[keyword].default!r}` by default, not `{default!r}`."
        if _describe(op)["results"] == []:
            yield "Returns `None`, not the cache. Go on with the value that you passed."


def table() -> str:
    rows = {method: list(differences(method)) for method in _tt_mlir.PARAMETERS}
    for method, remark in REMARKS.items():
        rows.setdefault(method, []).append(remark)
    methods: dict[str, list[str]] = {}
    for method, sentences in sorted(rows.items()):
        if sentences:
            methods.setdefault(" ".join(sentences), []).append(f"`{method}`")
    lines = [f"| {', '.join(names)} | {text} |\n" for text, names in methods.items()]
    count = f"Of TTIRBuilder's {len(rows)} op methods, these {sum(map(bool, rows.values()))} differ here:\n"
    return "".join(["\n", count, "\n| Method | Here |\n|---|---|\n", *lines])


def main() -> None:
    page = PAGE.read_text(encoding="utf-8")
    before, _, rest = page.partition(START)
    fresh = before + START + table() + rest[rest.index("\n<!-- End of the table. -->") :]
    if "--check" not in sys.argv:
        PAGE.write_text(fresh, encoding="utf-8")
    elif fresh != page:
        sys.exit(f"{PAGE} is stale; run `python -P {__file__}`")


if __name__ == "__main__":
    main()
