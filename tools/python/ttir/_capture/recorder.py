"""The hooks. They tell the runs of a process apart, and let no failure of theirs reach the runtime."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ttir._capture.folder import RunFolder
from ttir._capture.run import Run


@dataclass
class Submission:
    """A program that a thread has submitted, and that has not ended."""

    binary: int
    run: Run | None
    """`None` once it cannot be followed."""
    depth: int = 1


class Recorder:
    def __init__(self, runtime: Any, root: Path) -> None:
        self.root = root
        self.runs: list[Path] = []
        self.problems: list[str] = []
        self.has_saved = False
        self._runtime = runtime
        self._next_number = 0
        # A `threading.local` would not do: a thread of C++ gets a new Python state for each hook.
        self._submissions: dict[int, Submission] = {}

    def before_program(self, binary: Any, context: Any) -> None:
        try:
            index = self._runtime.get_program_index(context)
            program, current = binary.get_program_name(index), self._submissions.get(threading.get_ident())
            is_called = current is not None and current.run is not None and current.run.is_calling(program)
            if current and current.binary == binary.id and (is_called or binary.is_program_private(index)):
                current.depth += 1
                self._follow(lambda run: run.enter(program))
            else:
                self._submit(binary, program)
        except Exception as error:  # noqa: BLE001
            self.problems.append(f"a program is not captured: {error}")

    def after_program(self, binary: Any, context: Any) -> None:
        self._follow(Run.leave)
        if current := self._submissions.get(threading.get_ident()):
            current.depth -= 1
            if current.depth == 0:
                self._submissions.pop(threading.get_ident(), None)

    def before_op(self, binary: Any, context: Any, op_context: Any) -> None:
        self._follow(lambda run: run.before_op(context, op_context))

    def after_op(self, binary: Any, context: Any, op_context: Any) -> None:
        self._follow(lambda run: run.after_op(context, op_context))

    def close(self) -> None:
        for thread in list(self._submissions):
            self._drop(thread)

    def _submit(self, binary: Any, program: str) -> None:
        self._drop(threading.get_ident())
        folder = RunFolder(self.root, self._next_number)
        self._next_number = folder.number + 1
        self.runs.append(folder.path)
        run = Run(self._runtime, folder, self.problems.append)
        self._submissions[threading.get_ident()] = Submission(binary.id, run)
        self._follow(lambda run: run.start(binary, program))

    def _drop(self, thread: int) -> None:
        """The runtime calls no hook when an op fails, so that shows only later."""
        submission = self._submissions.pop(thread, None)
        if submission and submission.run:
            submission.run.complain("the program did not finish")

    def _follow(self, step: Callable[[Run], None]) -> None:
        submission = self._submissions.get(threading.get_ident())
        if submission and (run := submission.run):
            try:
                step(run)
            except Exception as error:  # noqa: BLE001
                submission.run = None
                run.complain(f"the capture stopped: {error}")
            self.has_saved |= run.has_saved
