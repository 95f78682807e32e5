"""`ttir precision` as a function."""

import json
from typing import Any

from ttir._native import Module, _Precision, _precision
from ttir._options import job_options
from ttir._report import framed
from ttir._types import Backend, Chip, Fidelity, ModuleLike, Path, Tensors


class Precision:
    """What `ttir.precision` found. It is false if no plan meets the target, and prints as the command does."""

    __module__ = "ttir"

    def __init__(self, findings: _Precision, planned: Module | None) -> None:
        self._findings = findings
        self._planned = planned

    @property
    def planned(self) -> Module | None:
        """The module with the plan's `ttcore.weight_dtype`, if a plan meets the target."""
        return self._planned

    @property
    def predicted(self) -> dict[str, float]:
        """The `rel_l2` and the `pcc` of the worst result. With a target, they are the planned module's."""
        return dict(self.to_dict()["predicted"])

    @property
    def ops(self) -> list[dict[str, Any]]:
        """The ops that make the error, the worst first, each with its `share`."""
        return list(self.to_dict()["ops"])

    @property
    def weights(self) -> list[dict[str, Any]]:
        """The weights, the most sensitive first, each with its `rel_l2` in each format."""
        return list(self.to_dict()["weights"])

    @property
    def overrides(self) -> dict[str, str]:
        """The plan, as tt-xla's `apply_weight_dtype_overrides` takes it."""
        return dict(self.to_dict()["overrides"])

    def to_dict(self) -> dict[str, Any]:
        """The whole JSON report."""
        return dict(json.loads(self._findings.json))

    def save(self, path: Path) -> None:
        """Writes JSON or one HTML page, as `path` ends in `.json` or `.html`."""
        self._findings.save(path)

    def __bool__(self) -> bool:
        return self.to_dict()["met"] is not False

    def __repr__(self) -> str:
        return self._findings.text

    def _repr_html_(self) -> str:
        return framed("ttir precision", self._findings.html)


def precision(
    module: ModuleLike,
    inputs: Tensors | None = None,
    *,
    chip: Chip = "auto",
    target_rel_l2: float | None = None,
    target_pcc: float | None = None,
    function: str | None = None,
    stage: int | str | None = None,
    round_inputs: bool = False,
    backend: Backend | None = None,
    adapter: int | str | None = None,
    threads: int | None = None,
    profile: Path | None = None,
    seed: int | None = None,
    mesh: tuple[int, int] | None = None,
    no_fallback: bool = False,
    max_memory: int | None = None,
    fidelity: Fidelity | None = None,
    fp32_acc: bool | None = None,
    optimization_level: int | None = None,
) -> Precision:
    """Predict the error on a chip and say where it comes from. With a target, pick the smallest weights that meet it.

    Args:
        module: As for `run`.
        inputs: As for `run`. Give the model's own weights and a real prompt, since the error depends on both.

    The other keywords are the flags of `ttir precision`.
    """
    return Precision(*_precision(module, inputs, target_rel_l2, target_pcc, job_options(locals())))
