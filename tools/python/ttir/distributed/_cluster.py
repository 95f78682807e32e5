"""Ray's tasks, and what each may use of its node."""

import functools
import math
from collections.abc import Callable
from typing import Any, Self

from ttir._error import Error
from ttir._native import _adapters
from ttir._types import Tensors
from ttir.distributed._parcel import packed
from ttir.distributed._tasks import Answer


class WorkerLost(Error):
    """A task ended without an answer, however often it was started."""


class Cluster:
    """Runs `work(options, *arguments)` on Ray's workers. An exception that leaves it cancels the tasks."""

    def __init__(
        self,
        work: Callable[..., Any],
        options: dict[str, Any],
        num_cpus: float,
        num_gpus: float | None,
        max_retries: int,
    ) -> None:
        try:
            import ray
        except ImportError as error:
            raise ImportError("ttir.distributed needs Ray, which is in the package's extra 'ray'") from error
        if not ray.is_initialized():
            raise Error("no cluster is connected; call ray.init(address=...) first")
        if num_gpus is None:
            num_gpus = int(options["backend"] == "gpu")
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        self.slots = sum(slots_of(node, num_cpus, num_gpus) for node in nodes)
        """How many tasks can run at once."""
        # Ray would wait without end for a node that fits.
        if not self.slots:
            raise Error(f"no node of the cluster has {num_cpus} CPUs and {num_gpus} GPUs")
        self.ray: Any = ray
        # By default Ray ends a worker after each task that has a GPU, and the next one would open that again.
        remote = self.ray.remote(num_cpus=num_cpus, num_gpus=num_gpus, max_retries=max_retries, max_calls=0)
        self._task = remote(within_assignment)
        self._work = work, {**options, "threads": options["threads"] or max(1, math.floor(num_cpus))}
        self._pending: list[Any] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        # Cancelling a task whose reply is just being handled can abort Ray's driver. So the few tasks that are left
        # after a success end by themselves, and those that have ended are always spared.
        for task in self.running() if failure else ():
            self.ray.cancel(task)

    def running(self) -> list[Any]:
        """The tasks that have not ended."""
        _, self._pending = self.ray.wait(self._pending, num_returns=len(self._pending) or 1, timeout=0)
        return list(self._pending)

    def share(self, tensors: Tensors | None) -> Any:
        """Put tensors where all tasks can read them."""
        return self.ray.put(packed(tensors))

    def submit(self, *arguments: Any) -> Any:
        """Start a task, once there is room for it."""
        # A waiting task holds its tensors, so only enough are sent to keep the workers busy.
        if len(self._pending) >= 2 * self.slots:
            _, self._pending = self.ray.wait(self._pending)
        self._pending.append(self._task.remote(*self._work, *arguments))
        return self._pending[-1]

    def outcome(self, task: Any) -> Any:
        """Wait for a task."""
        try:
            return self.ray.get(task)
        except self.ray.exceptions.RayTaskError:
            raise
        except self.ray.exceptions.RayError as error:
            raise WorkerLost(f"the worker was lost: {error}") from error


def slots_of(node: dict[str, float], num_cpus: float, num_gpus: float) -> int:
    asked = {"CPU": num_cpus, "GPU": num_gpus}
    fitting = [node.get(resource, 0) / amount for resource, amount in asked.items() if amount > 0]
    return math.floor(min(fitting, default=max(1, node.get("CPU", 0))))


def within_assignment(work: Callable[..., Any], options: dict[str, Any], *arguments: Any) -> Any:
    """What every task runs."""
    import ray

    try:
        device = device_for(options, ray.get_gpu_ids())
    except Error as error:
        return Answer(error, [])
    return work(options | device, *arguments)


def device_for(options: dict[str, Any], gpus: list[int | str]) -> dict[str, Any]:
    """The options that keep a task to the `gpus` that Ray has assigned to it."""
    if options["adapter"] is not None or options["backend"] not in ("auto", "gpu"):
        return {}
    if not gpus:
        return {"backend": "cpu"} if options["backend"] == "auto" else {}
    return {"adapter": adapter_of(gpus[0], node_adapters())}


node_adapters = functools.cache(_adapters)


def adapter_of(gpu: int | str, adapters: list[tuple[bool, int, str | None]]) -> int | None:
    """The number of the adapter that is Ray's `gpu`, or `None` if there is no choice.

    Ray counts one maker's cards in the order of their slots. Vulkan has an order of its own, and does not
    read the variables, such as `CUDA_VISIBLE_DEVICES`, with which Ray hides the other cards.
    """
    hardware = [
        (vendor, slot or "", number) for number, (is_real, vendor, slot) in enumerate(adapters) if is_real
    ]
    cards = [number for vendor, _, number in sorted(hardware) if vendor == hardware[0][0]]
    if len(cards) <= 1:
        return None
    if not str(gpu).isdigit() or int(gpu) >= len(cards):
        raise Error(f"Ray's GPU '{gpu}' is none of this node's {len(cards)} cards by number; give adapter")
    return cards[int(gpu)]
