"""The package's exception."""

from collections.abc import Iterable


class Error(Exception):
    """A module, an op or an edit was refused, or a golden cannot be computed.

    `str(error)` is the whole diagnostic, with its source line and notes.
    """

    __module__ = "ttir"

    message: str
    """What is wrong, without the place."""
    file: str | None
    """The name of the text that was read, if the error has a place in it."""
    line: int | None
    """The line, counted from 1."""
    column: int | None
    """The column, counted in bytes from 1."""
    notes: tuple[str, ...]
    """Further facts, such as the op's own location."""

    def __init__(
        self,
        text: str,
        message: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        notes: Iterable[str] = (),
    ) -> None:
        super().__init__(text)
        self.message = text if message is None else message
        self.file = file
        self.line = line
        self.column = column
        self.notes = tuple(notes)
