"""`check`, `bisect` and `precision` on a Ray cluster. This needs the `ray` extra."""

import inspect
import os
import pathlib
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from ttir import _checking
from ttir._error import Error
from ttir._native import Builder, Module, _bisect, _find_modules, _Precision, _Session
from ttir._options import job_options
from ttir._precision import Precision
from ttir._precision import precision as _local_precision
from ttir._report import Report
from ttir._types import ModuleLike, Path, Tensors
from ttir.distributed import _tasks
from ttir.distributed._cluster import Cluster, WorkerLost
from ttir.distributed._parcel import is_path, parts_of
from ttir.distributed._tasks import Answer, Text
from ttir.distributed._team import Board

__all__ = ["bisect", "check", "precision"]

_MOST_STUDY_WORKERS = 16
"""A study makes at most some fifty runs at a time, and each worker repeats what lies between them."""


def check(
    files: Path | Iterable[Path],
    inputs: Tensors | None = None,
    *,
    actual: Tensors | None = None,
    against: Path | None = None,
    per_op: bool = False,
    upgrade: bool = False,
    num_cpus: float = 1,
    num_gpus: float | None = None,
    max_retries: int = 3,
    **options: Any,
) -> Report:
    """Check modules on the cluster that `ray.init` has connected to, and merge one report.

    Files are read here and sent to the workers. A module that cannot be checked is an error in the
    report, and does not stop the others.

    Args:
        files: Modules, or folders of `.mlir` files.
        inputs: As for `ttir.check`.
        actual: As for `ttir.check`.
        against: Another module, or a folder with one for each of `files`.
        per_op: Make a task of each op, and not of each module. The module then runs here on the CPU,
            to find the operands. This checks only the backend, and only in isolation.
        upgrade: Accept older forms of TTIR.
        num_cpus: The cores that each task asks for, and computes on.
        num_gpus: The GPUs that each task asks for: by default one if `backend` is `"gpu"`.
        max_retries: How often a task whose worker is lost starts again.
        **options: The other keywords of `ttir.check`.
    """
    options = _with_defaults(_checking.check, options)
    if actual is not None and against is not None:
        raise ValueError("give either actual or against, not both")
    if per_op and any(other is not None for other in (actual, against, options["function"])):
        raise ValueError(
            "per_op checks the backend on every public function: drop actual, against and function"
        )
    modules = _find_modules([files] if isinstance(files, str | os.PathLike) else list(files))
    # A piece is one module, whatever stage of a log it comes from.
    sent = options | {"stage": None} if per_op else options
    with Cluster(_tasks.check, sent, num_cpus, num_gpus, max_retries) as cluster:
        if per_op:
            sessions = [_check_ops(cluster, Text.read(path, upgrade), inputs, options) for path, _ in modules]
        else:
            shared = [cluster.share(tensors) for tensors in (inputs, actual)]
            tasks = [
                cluster.submit(Text.read(path, upgrade), _twin(against, relative, upgrade), *shared)
                for path, relative in modules
            ]
            sessions = [
                _session(cluster, task, str(path)) for task, (path, _) in zip(tasks, modules, strict=True)
            ]
    return Report(_Session.of_files(_other(actual, against), sessions))


def bisect(
    stages: ModuleLike | Iterable[ModuleLike],
    inputs: Tensors | None = None,
    *,
    num_cpus: float = 1,
    num_gpus: float | None = None,
    max_retries: int = 3,
    **options: Any,
) -> Report:
    """`ttir.bisect`, with the same report, and a task for each stage that is tried.

    Idle workers try the stages that the search may ask for next. The ops at which two stages part are
    then found here, on the CPU. `num_cpus`, `num_gpus` and `max_retries` are as for `check`.
    """
    options = _with_defaults(_checking.bisect, options)
    with Cluster(_tasks.try_stage, options, num_cpus, num_gpus, max_retries) as cluster:
        trials = _Trials(cluster, cluster.share(inputs))
        how = (
            options["draws"],
            options["output"],
            options["upgrade"],
            job_options(options) | {"peers": trials},
        )
        session = _bisect(_checking.listed(stages), inputs, *how)
    _repeat(trials.notices)
    return Report(session)


def precision(
    module: ModuleLike,
    inputs: Tensors | None = None,
    *,
    workers: int | None = None,
    num_cpus: float = 1,
    num_gpus: float | None = None,
    max_retries: int = 3,
    **options: Any,
) -> Precision:
    """`ttir.precision`, with the same report. The runs that measure the weights and the ops are divided.

    `workers` is the number of tasks: by default as many as the cluster can run at once, up to 16. Each
    holds the whole model. `num_cpus`, `num_gpus` and `max_retries` are as for `check`.
    """
    options = _with_defaults(_local_precision, options)
    if workers is not None and workers < 1:
        raise ValueError("workers must be 1 or more")
    with Cluster(_tasks.study, options, num_cpus, num_gpus, max_retries) as cluster:
        shared = cluster.ray.put(_portable(module)), cluster.share(inputs)
        # A board that is started again has forgotten the runs, which are then made once more.
        board = cluster.ray.remote(num_cpus=0, max_restarts=max_retries, max_task_retries=max_retries)(
            Board
        ).remote()
        count = min(workers or _MOST_STUDY_WORKERS, cluster.slots)
        answer = _first_answer(cluster, [cluster.submit(*shared, board) for _ in range(count)])
        cluster.ray.get(board.end.remote())
    _repeat(answer.notices)
    (text, json, html), planned = answer.result()
    return Precision(_Precision(text, json, html, list(filter(is_path, parts_of(inputs)))), planned)


def _with_defaults(function: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    """All keywords of the local `function`, which the `options` must be among."""
    call = inspect.signature(function).bind(None, None, **options)
    call.apply_defaults()
    if call.kwargs["profile"] is not None:
        raise ValueError("a profile is of one process, so it does not go with a cluster")
    return call.kwargs | {"backend": job_options(call.kwargs)["backend"]}


def _repeat(notices: list[str]) -> None:
    for notice in dict.fromkeys(notices):
        warnings.warn(notice, stacklevel=3)


def _other(actual: Tensors | None, against: Path | None) -> str | None:
    other = against if actual is None else actual
    if other is None:
        return None
    return str(other) if is_path(other) else "actual"


def _twin(against: Path | None, relative: pathlib.Path, upgrade: bool) -> Text | None:
    if against is None:
        return None
    path = pathlib.Path(against)
    return Text.read(path / relative if path.is_dir() else path, upgrade)


def _session(cluster: Cluster, task: Any, file: str) -> _Session:
    try:
        session: _Session = cluster.outcome(task).result()
    except Error as error:
        return _tasks.refusal(file, error)
    return session


def _check_ops(cluster: Cluster, text: Text, inputs: Tensors | None, options: dict[str, Any]) -> _Session:
    """Split a module here, and check its pieces on the workers."""
    origins, tasks = [], []
    try:
        module, seed = text.parse(options["stage"]), options["seed"] or 0
        for piece in Builder.parse(module, inputs, backend="cpu", seed=seed, mesh=options["mesh"]).split():
            if piece.outputs:
                part = Text(f"{text.name} ({piece.name})", piece.module.to_text(debug_info=True).encode())
                origins.append(_Session.origin(piece))
                tasks.append(cluster.submit(part, None, piece.inputs or None, None))
    except Error as error:
        return _tasks.refusal(text.name, error)
    outcomes = [_session(cluster, task, text.name) for task in tasks]
    return _Session.of_pieces(text.name, list(zip(origins, outcomes, strict=True)))


class _Trials:
    """The tasks of a bisection. The native code calls it."""

    def __init__(self, cluster: Cluster, inputs: Any) -> None:
        self._cluster, self._inputs = cluster, inputs
        self._tasks: dict[tuple[int, int], Any] = {}
        self.notices: list[str] = []

    def share(self, files: Any) -> None:
        self._files = self._cluster.ray.put(files)

    def count(self) -> int:
        return self._cluster.slots

    def try_stage(self, first: int, stage: int, upcoming: list[int]) -> bytes | str:
        for pair in ((first, other) for other in (stage, *upcoming)):
            is_wanted = pair[1] == stage or len(self._cluster.running()) < self._cluster.slots
            if is_wanted and pair not in self._tasks:
                self._tasks[pair] = self._cluster.submit(self._files, pair, self._inputs)
        try:
            answer = self._cluster.outcome(self._tasks[first, stage])
        except WorkerLost as error:
            return f"error: {error}"
        self.notices += answer.notices
        report_or_error: bytes | str = answer.result()
        return report_or_error


def _portable(module: ModuleLike) -> Text | str | bytes:
    if isinstance(module, Module):
        return Text("<module>", module.to_text(debug_info=True).encode())
    if isinstance(module, bytes) or (isinstance(module, str) and ("{" in module or "\n" in module)):
        return module
    return Text(os.fspath(module), pathlib.Path(module).read_bytes())


def _first_answer(cluster: Cluster, tasks: list[Any]) -> Answer:
    """Every task gives the whole report, so one that is not lost is enough."""
    while True:
        (task,), tasks = cluster.ray.wait(tasks)
        try:
            answer: Answer = cluster.outcome(task)
            return answer
        except WorkerLost:
            if not tasks:
                raise
