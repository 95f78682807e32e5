"""`ttir run`, `ttir check` and `ttir bisect` as functions."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from ttir._native import Module, _bisect, _check, _run
from ttir._options import job_options
from ttir._report import Report
from ttir._types import Backend, Chip, Fidelity, ModuleLike, Path, Tensors


def run(
    module: ModuleLike,
    inputs: Tensors | None = None,
    *,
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
    chip: Chip = "auto",
    fidelity: Fidelity | None = None,
    fp32_acc: bool | None = None,
    optimization_level: int | None = None,
) -> list[Any]:
    """Compute the results of `function`, or else of the first public one.

    Args:
        module: A `Module`, its text, or its file. Either may be a log, of which `stage` picks a module.
        inputs: The arguments: a list, a dict with the keys of a tensor file, or such a file or a
            folder. Several files, folders and dicts go in a list. Without them, or with `seed` for
            those that are missing, they are generated.

    The other keywords are the flags of `ttir run`; `max_memory` is in bytes. The `backend` is
    `"auto"` by default, or `"gpu"` if an `adapter` is given.

    Returns:
        For each result a `Tensor`, or where the devices differ a list with one for each.
    """
    return _run(module, inputs, job_options(locals()))


def check(
    module: ModuleLike,
    inputs: Tensors | None = None,
    *,
    actual: Tensors | None = None,
    against: ModuleLike | None = None,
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
    chip: Chip = "auto",
    fidelity: Fidelity | None = None,
    fp32_acc: bool | None = None,
    optimization_level: int | None = None,
    low_fidelity: bool = False,
    narrower: bool = False,
    partial: bool = False,
    draws: int | None = None,
    pcc: float | None = None,
    rel_l2: float | None = None,
    atol: float | None = None,
    rtol: float | None = None,
) -> Report:
    """Compare `actual`, `against`, or else the backend with the goldens, op by op.

    Args:
        module: As for `run`.
        inputs: As for `run`.
        actual: What a device computed: a list of the results, a dict with keys such as
            `"main/%7"` and `"result0"`, or a tensor file or folder.
        against: Another module with the same arguments and results.

    The other keywords are the flags of `ttir check`. A report that failed or is inconclusive is
    false; `ttir.Error` means that the check could not be made.
    """
    if actual is not None and against is not None:
        raise ValueError("give either actual or against, not both")
    if against is None and (narrower or draws is not None):
        raise ValueError("narrower needs against, and so does draws")
    how = {"narrower": narrower, "partial": partial, "draws": draws}
    limits = {"low_fidelity": low_fidelity, "pcc": pcc, "rel_l2": rel_l2, "atol": atol, "rtol": rtol}
    return Report(_check(module, inputs, actual, against, how, limits, job_options(locals())))


def listed(stages: ModuleLike | Iterable[ModuleLike]) -> list[ModuleLike]:
    return [stages] if isinstance(stages, Module | str | bytes | PathLike) else list(stages)


def bisect(
    stages: ModuleLike | Iterable[ModuleLike],
    inputs: Tensors | None = None,
    *,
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
    draws: int | None = None,
    upgrade: bool = False,
    output: Path | None = None,
) -> Report:
    """Find the first of a compiler's stages whose results differ from the first stage's.

    Args:
        stages: A log or a folder of dumps, or several of those and modules, in the compiler's order.
        inputs: As for `run`.
        output: A folder for the ops at which the stages part, as two modules and their inputs.

    The other keywords are the flags of `ttir bisect`. The report's `first_bad` is the answer.
    """
    return Report(_bisect(listed(stages), inputs, draws, output, upgrade, job_options(locals())))
