"""Saves what a Tenstorrent device computes, through the debug hooks of tt-mlir's runtime."""

import pathlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from ttir._capture.recorder import Recorder
from ttir._capture.runtime import hooked, import_runtime
from ttir._error import Error
from ttir._types import Path

SHOWN_PROBLEMS = 5


@contextmanager
def capture(folder: Path) -> Iterator[list[pathlib.Path]]:
    """Save every value of the programs that tt-mlir's runtime runs inside the `with` block.

    Each run of a program gets a new folder `run_N` in `folder`, with its module `ttnn.mlir`, its arguments
    and its values. So `ttir.check(run / "ttnn.mlir", actual=run)` needs nothing else. Wait for the device
    before the block ends.

    Yields:
        The folders of the runs, in a list that grows as they start.

    Raises:
        Error: The runtime is missing, too old or built without `TT_RUNTIME_DEBUG`; or nothing was saved.

    Warns:
        RuntimeWarning: Some values could not be saved. That never stops the program.
    """
    runtime = import_runtime()
    recorder = Recorder(runtime, pathlib.Path(folder).absolute())
    with hooked(runtime, recorder):
        recorder.root.mkdir(parents=True, exist_ok=True)
        try:
            yield recorder.runs
        finally:
            recorder.close()
    problems = summary(recorder.problems)
    if not recorder.has_saved:
        idle = " no program ran. Wait for the device inside the block, and let no other tool set the hooks"
        raise Error(f"nothing was captured:{problems or idle}")
    if problems:
        warnings.warn(f"the capture is incomplete:{problems}", RuntimeWarning, stacklevel=3)


def summary(problems: list[str]) -> str:
    lines = problems[:SHOWN_PROBLEMS]
    if len(problems) > len(lines):
        lines.append(f"and {len(problems) - len(lines)} more, which each run's log.txt lists")
    return "".join(f"\n  {line}" for line in lines)
