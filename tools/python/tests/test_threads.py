"""Modules under several threads, and Ctrl-C."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import ttir

PATIENCE = 60
"""Seconds after which a wait counts as a deadlock."""


def test_threads_take_turns_with_one_module() -> None:
    module = ttir.Module()

    def work(_: int) -> None:
        for _ in range(20):
            ttir.Operation.create("my.op", ip=ttir.InsertionPoint.end(module.body))
            module.run_passes("cse")
            str(module)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4), timeout=PATIENCE))
    assert len(module.body.operations) == 80


def test_a_callback_on_another_thread_does_not_wait_for_its_module() -> None:
    op = ttir.Op.register("test.reenters")
    module = ttir.Module.parse('"test.reenters"() : () -> ()')
    op.set_attr("verify", lambda: module.body)
    with pytest.raises(ttir.Error, match="busy"):
        module.run_passes("cse")


def test_ctrl_c_stops_passes_and_leaves_the_module_as_it_was() -> None:
    op, released, calls = ttir.Op.register("test.stalls"), threading.Event(), []
    module = ttir.Module.parse('"test.stalls"() : () -> ()\nfunc.func private @unused()')

    def stall_after_the_pass() -> None:
        calls.append("started")
        if len(calls) == 2:
            signal.raise_signal(signal.SIGINT)
            released.wait(PATIENCE)
            calls.append("finished")

    op.set_attr("verify", stall_after_the_pass)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            module.run_passes("symbol-dce")
        assert "finished" not in calls
    finally:
        released.set()
        signal.signal(signal.SIGINT, handler)
    assert "@unused" in str(module)
