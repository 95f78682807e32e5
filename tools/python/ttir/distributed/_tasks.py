"""What the workers do. Each function takes the keywords of the local function first."""

import pathlib
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ttir import _checking
from ttir._error import Error
from ttir._native import Module, _precision, _Session, _try_stage
from ttir._options import job_options
from ttir.distributed._parcel import Copies, temporary_copies
from ttir.distributed._team import Member, StudyEnded


@dataclass
class Text:
    """A module on its way to a worker."""

    name: str
    text: bytes | OSError
    upgrade: bool = False

    @classmethod
    def read(cls, path: pathlib.Path, upgrade: bool = False) -> "Text":
        try:
            return cls(str(path), path.read_bytes(), upgrade)
        except OSError as error:
            return cls(str(path), error)

    def named_text(self) -> tuple[str, bytes]:
        if isinstance(self.text, OSError):
            raise Error(f"cannot read '{self.name}': {self.text.strerror}")
        return self.name, self.text

    def parse(self, stage: int | str | None) -> Module:
        name, text = self.named_text()
        return Module.parse(text, name=name, stage=stage, upgrade=self.upgrade)


@dataclass
class Answer:
    """What a job gave or raised, and the warnings that the calling process should repeat."""

    outcome: Any
    notices: list[str]

    @classmethod
    def of(cls, job: Callable[[Copies], Any]) -> "Answer":
        with temporary_copies() as copies, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                outcome = job(copies)
            except Error as error:
                error.args, error.message = (copies.as_sent(str(error)),), copies.as_sent(error.message)
                outcome = error
            return cls(outcome, [copies.as_sent(str(warning.message)) for warning in caught])

    def result(self) -> Any:
        if isinstance(self.outcome, Error):
            raise self.outcome
        return self.outcome


def refusal(file: str, error: Error) -> _Session:
    return _Session.refused(file, str(error) if error.file is not None else f"error: {error}")


def check(options: dict[str, Any], module: Text, twin: Text | None, inputs: Any, actual: Any) -> Answer:
    def job(copies: Copies) -> _Session:
        against = twin.parse(options["stage"]) if twin else None
        others = {"inputs": copies.unpack(inputs), "actual": copies.unpack(actual), "against": against}
        return _checking.check(module.parse(options["stage"]), **(options | others))._session

    return Answer.of(job)


def try_stage(options: dict[str, Any], files: Any, pair: tuple[int, int], inputs: Any) -> Answer:
    def job(copies: Copies) -> bytes | str:
        how = options["draws"], options["upgrade"], job_options(options)
        report_or_error = _try_stage(files, pair, copies.unpack(inputs), *how)
        return copies.as_sent(report_or_error) if isinstance(report_or_error, str) else report_or_error

    return Answer.of(job)


def study(options: dict[str, Any], module: Any, inputs: Any, board: Any) -> Answer | None:
    """The forms of the report, and the planned module. `None` if another worker has given them."""

    def job(copies: Copies) -> tuple[list[str], Module | None]:
        how = job_options(options) | {"peers": Member(board)}
        targets = options["target_rel_l2"], options["target_pcc"]
        findings, planned = _precision(module, copies.unpack(inputs), *targets, how)
        return [findings.text, findings.json, findings.html], planned

    try:
        return Answer.of(job)
    except StudyEnded:
        return None
