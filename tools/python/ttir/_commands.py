"""The entry points of the `ttir` and `ttir-opt` commands."""

import signal
import sys

from ttir import _native


def ttir() -> int:
    _let_ctrl_c_kill()
    return _native._ttir(["ttir", *sys.argv[1:]])


def ttir_opt() -> int:
    _let_ctrl_c_kill()
    return _native._ttir_opt(["ttir-opt", *sys.argv[1:]])


def _let_ctrl_c_kill() -> None:
    """Python's handler would act only once the command has finished."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
