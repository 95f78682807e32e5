"""The outcome of a check."""

import html
import json
from typing import Any, Literal

from ttir._native import _Session
from ttir._types import Path


class Report:
    """What `ttir.check` or `ttir.bisect` found. It is true if all passed, and prints as the command does."""

    __module__ = "ttir"

    def __init__(self, session: _Session) -> None:
        self._session = session

    @property
    def passed(self) -> bool:
        """Whether every module could be checked, and every value passed."""
        return self._session.passed

    @property
    def verdict(self) -> Literal["passed", "failed", "inconclusive"]:
        """The worst verdict on a module."""
        verdict: Literal["passed", "failed", "inconclusive"] = self.to_dict()["verdict"]
        return verdict

    @property
    def checks(self) -> list[dict[str, Any]]:
        """For each value in program order, its entry of the JSON report."""
        return list(self.to_dict()["checks"])

    @property
    def failures(self) -> list[dict[str, Any]]:
        """Those of `checks` that failed. The first is that of the first guilty op."""
        return [check for check in self.checks if check["verdict"] == "failed"]

    @property
    def stages(self) -> list[dict[str, Any]]:
        """Of a bisection: for each stage, its entry of the JSON report."""
        return list(self.to_dict().get("stages", []))

    @property
    def first_bad(self) -> int | None:
        """Of a bisection: the number of the first stage that is known to differ."""
        first_bad: int | None = self.to_dict().get("first_bad")
        return first_bad

    def to_dict(self) -> dict[str, Any]:
        """The whole JSON report."""
        return dict(json.loads(self._session.json()))

    def save(self, path: Path) -> None:
        """Writes JSON, JUnit XML or one HTML page, as `path` ends in `.json`, `.xml` or `.html`."""
        self._session.save(path)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self._session.text()

    def _repr_html_(self) -> str:
        return framed("ttir check", self._session.html())


def framed(title: str, page: str) -> str:
    """`page` in a frame, which keeps its script and style apart from the notebook's."""
    page, style = html.escape(page), "width: 100%; height: 45em; border: 0"
    return f'<iframe title="{title}" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
