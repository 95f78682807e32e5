"""A Ray instance that talks to nothing but this machine's loopback interface."""

import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pytest

SETTINGS = {
    # Ray then binds to loopback, and does not look up the route to a public address to learn its own.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    # Otherwise Ray makes up a token, and leaves it in the home folder.
    "RAY_AUTH_TOKEN": secrets.token_hex(),
    # Workers that share a busy machine must not be killed for its other programs' memory.
    "RAY_memory_monitor_refresh_ms": "0",
}


@contextmanager
def local_ray(gpus: int, setup: Callable[[], None]) -> Iterator[Any]:
    """Start Ray with two CPUs and `gpus` imaginary GPUs. Each worker calls `setup` first."""
    # Sockets live in the folder, so its path must be short.
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory(prefix="ray") as folder:
        for name, value in SETTINGS.items():
            patch.setenv(name, value)
        ray = pytest.importorskip("ray")
        # Ray reads the setting when it is first imported.
        assert not ray._private.ray_constants.ENABLE_RAY_CLUSTER
        # Even without a dashboard or usage statistics, this server asks the metadata addresses of three
        # clouds where it runs. No setting stops that, and tasks do not need the server.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        ray.init(
            address="local",
            include_dashboard=False,
            num_cpus=2,
            num_gpus=gpus,
            # On a machine with a TPU, Ray would ask a metadata server about it.
            resources={"TPU": 0},
            object_store_memory=100 << 20,
            runtime_env={"worker_process_setup_hook": setup},
            _node_ip_address="127.0.0.1",
            _temp_dir=folder,
        )
        try:
            yield ray
        finally:
            ray.shutdown()
