"""How the workers of a precision study divide its runs. Each makes the whole study, but only the runs that it claims."""

import time
from typing import Any

POLL_SECONDS = 0.02
LEAST_PATIENCE_SECONDS = 2.0


class StudyEnded(Exception):
    """Another worker has given the report."""


class Board:
    """A Ray actor that knows which runs have been claimed, and the figures of those that are done."""

    def __init__(self) -> None:
        self._runs: dict[str, list[float] | None] = {}
        self._has_ended = False

    def ask(self, question: str, *arguments: Any) -> tuple[bool, Any]:
        """Whether the study has ended, and what the method `question` says."""
        return self._has_ended, getattr(self, question)(*arguments)

    def claim(self, run: str) -> bool:
        is_first = run not in self._runs
        self._runs.setdefault(run)
        return is_first

    def publish(self, run: str, figures: list[float]) -> None:
        self._runs[run] = figures

    def figures(self, run: str) -> list[float] | None:
        return self._runs.get(run)

    def end(self) -> None:
        self._has_ended = True


class Member:
    """One worker's side of the board. The native code calls it."""

    def __init__(self, board: Any) -> None:
        self._board = board
        self._start = time.monotonic()
        self._waited = 0.0
        # A worker that starts too late stops here.
        self._ask("figures", "")

    def _ask(self, *question: Any) -> Any:
        import ray

        has_ended, answer = ray.get(self._board.ask.remote(*question))
        if has_ended:
            raise StudyEnded
        return answer

    def claim(self, run: str) -> bool:
        return bool(self._ask("claim", run))

    def publish(self, run: str, figures: list[float]) -> None:
        self._ask("publish", run, figures)

    def wait_for(self, run: str) -> list[float] | None:
        # This worker has made at least one whole run. One that takes twice as long as all its work is taken for lost.
        began = time.monotonic()
        deadline = began + max(LEAST_PATIENCE_SECONDS, 2 * (began - self._start - self._waited))
        figures: list[float] | None
        while (figures := self._ask("figures", run)) is None and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        self._waited += time.monotonic() - began
        return figures
