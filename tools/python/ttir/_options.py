"""The keywords that `run`, `check`, `bisect` and `precision` share, as the native code takes them."""

from collections.abc import Mapping
from typing import Any

SHARED = (
    "function",
    "stage",
    "round_inputs",
    "threads",
    "profile",
    "seed",
    "mesh",
    "no_fallback",
    "max_memory",
)
CHIP = "chip", "fidelity", "fp32_acc", "optimization_level"


def backend_of(keywords: Mapping[str, Any]) -> str:
    usual = "auto" if keywords["adapter"] is None else "gpu"
    return usual if keywords["backend"] is None else str(keywords["backend"])


def job_options(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Picks them from all `keywords` of one of those functions."""
    for name in "draws", "threads":
        if keywords.get(name) is not None and keywords[name] < 1:
            raise ValueError(f"{name} must be 1 or more")
    options = {name: keywords[name] for name in SHARED}
    options["backend"] = backend_of(keywords)
    options["adapter"] = None if keywords["adapter"] is None else str(keywords["adapter"])
    if "chip" in keywords:
        options["chip"] = tuple(keywords[name] for name in CHIP)
    return options
