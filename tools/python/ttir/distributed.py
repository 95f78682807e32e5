"""Checks on a Ray cluster. This needs the `ray` extra."""

import inspect
import os
import pathlib
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from ttir import _checking
from ttir._error import Error
from ttir._native import Builder, Module, _find_modules, _Session
from ttir._parcel import Parcel
from ttir._report import Report
from ttir._types import Path, Tensors

__all__ = ["check"]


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
        num_cpus: The cores that each task asks for.
        num_gpus: The GPUs that each task asks for: by default one if `backend` is `"gpu"`.
        max_retries: How often a task whose worker is lost starts again.
        **options: The other keywords of `ttir.check`.
    """
    inspect.signature(_checking.check).bind(None, **options)
    if actual is not None and against is not None:
        raise ValueError("give either actual or against, not both")
    if per_op and any(other is not None for other in (actual, against, options.get("function"))):
        raise ValueError(
            "per_op checks the backend on every public function: drop actual, against and function"
        )
    if num_gpus is None:
        num_gpus = int(options.get("backend") == "gpu")
    modules = _find_modules([files] if isinstance(files, str | os.PathLike) else list(files))
    with _Cluster(num_cpus, num_gpus, max_retries) as cluster:
        if per_op:
            sessions = [_check_ops(cluster, path, inputs, upgrade, options) for path, _ in modules]
        else:
            shared = [cluster.share(tensors) for tensors in (inputs, actual)]
            tasks = [
                cluster.submit(_read(path, upgrade), _twin(against, relative, upgrade), options, *shared)
                for path, relative in modules
            ]
            sessions = [
                cluster.outcome(task, str(path)) for task, (path, _) in zip(tasks, modules, strict=True)
            ]
    return Report(_Session.of_files(_other(actual, against), sessions))


def _other(actual: Tensors | None, against: Path | None) -> str | None:
    other = against if actual is None else actual
    if other is None:
        return None
    return str(other) if isinstance(other, str | os.PathLike) else "actual"


@dataclass
class _Text:
    """A module on its way to a worker."""

    name: str
    text: bytes | OSError
    upgrade: bool = False

    def parse(self) -> Module:
        if isinstance(self.text, OSError):
            raise Error(f"cannot read '{self.name}': {self.text.strerror}")
        return Module.parse(self.text, name=self.name, upgrade=self.upgrade)


def _read(path: pathlib.Path, upgrade: bool) -> _Text:
    try:
        return _Text(str(path), path.read_bytes(), upgrade)
    except OSError as error:
        return _Text(str(path), error)


def _twin(against: Path | None, relative: pathlib.Path, upgrade: bool) -> _Text | None:
    if against is None:
        return None
    path = pathlib.Path(against)
    return _read(path / relative if path.is_dir() else path, upgrade)


def _check_ops(
    cluster: "_Cluster", path: pathlib.Path, inputs: Tensors | None, upgrade: bool, options: dict[str, Any]
) -> _Session:
    """Split a module here, and check its pieces on the workers."""
    origins, tasks = [], []
    try:
        module, seed = _read(path, upgrade).parse(), options.get("seed") or 0
        for piece in Builder.parse(
            module, inputs, backend="cpu", seed=seed, mesh=options.get("mesh")
        ).split():
            if piece.outputs:
                text = _Text(f"{path} ({piece.name})", piece.module.to_text(debug_info=True).encode())
                origins.append(_Session.origin(piece))
                tasks.append(cluster.submit(text, None, options, piece.inputs or None, None))
    except Error as error:
        return _refusal(str(path), error)
    outcomes = [cluster.outcome(task, str(path)) for task in tasks]
    return _Session.of_pieces(str(path), list(zip(origins, outcomes, strict=True)))


def _refusal(file: str, error: Exception) -> _Session:
    has_place = isinstance(error, Error) and error.file is not None
    return _Session.refused(file, str(error) if has_place else f"error: {error}")


def _work(module: _Text, twin: _Text | None, options: dict[str, Any], inputs: Any, actual: Any) -> _Session:
    """What a worker does."""
    with tempfile.TemporaryDirectory(prefix="ttir-") as folder:
        tensors, origins = {"inputs": inputs, "actual": actual}, {}
        for role, given in tensors.items():
            if isinstance(given, Parcel):
                tensors[role] = copy = pathlib.Path(folder, role)
                origins[str(copy)] = given.origin
                given.unpack(copy)
        try:
            against = twin.parse() if twin else None
            return _checking.check(module.parse(), against=against, **tensors, **options)._session
        except Error as error:
            for copy_name, origin in origins.items():
                error.args = (str(error).replace(copy_name, origin),)
            return _refusal(module.name, error)


class _Cluster:
    """Runs `_work` on Ray's workers. Leaving it cancels the tasks that have not ended."""

    def __init__(self, num_cpus: float, num_gpus: float, max_retries: int) -> None:
        try:
            import ray
        except ImportError as error:
            raise ImportError("ttir.distributed needs Ray, which is in the package's extra 'ray'") from error
        if not ray.is_initialized():
            raise Error("no cluster is connected; call ray.init(address=...) first")
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        # Ray would wait without end for a node that fits.
        if not any(node.get("CPU", 0) >= num_cpus and node.get("GPU", 0) >= num_gpus for node in nodes):
            raise Error(f"no node of the cluster has {num_cpus} CPUs and {num_gpus} GPUs")
        self._ray: Any = ray
        self._task = self._ray.remote(num_cpus=num_cpus, num_gpus=num_gpus, max_retries=max_retries)(_work)
        self._pending: list[Any] = []
        # A waiting task holds its tensors, so only enough are sent to keep the workers busy.
        self._most_pending = 2 * max(1, int(sum(node.get("CPU", 0) for node in nodes)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Cancelling a task whose reply is just being handled can abort Ray's driver, so those that ended are spared.
        _, running = self._ray.wait(self._pending, num_returns=len(self._pending) or 1, timeout=0)
        for task in running:
            self._ray.cancel(task)

    def share(self, tensors: Tensors | None) -> Any:
        """Put tensors where all tasks can read them."""
        return self._ray.put(Parcel.pack(tensors) if isinstance(tensors, str | os.PathLike) else tensors)

    def submit(self, *arguments: Any) -> Any:
        """Start a task, once there is room for it."""
        if len(self._pending) >= self._most_pending:
            _, self._pending = self._ray.wait(self._pending)
        self._pending.append(self._task.remote(*arguments))
        return self._pending[-1]

    def outcome(self, task: Any, file: str) -> _Session:
        """Wait for a task. A worker that is lost too often is an error of `file`."""
        try:
            session: _Session = self._ray.get(task)
        except self._ray.exceptions.RayTaskError:
            raise
        except self._ray.exceptions.RayError as error:
            return _refusal(file, Error(f"the worker was lost: {error}"))
        return session
