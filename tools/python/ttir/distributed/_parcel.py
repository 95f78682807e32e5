"""Files that travel to a machine that has another disk."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Parcel:
    """The contents of a file or a folder."""

    origin: str
    """The path on the sender's disk."""
    files: dict[tuple[str, ...], bytes]
    """Each file's contents, by the parts of its path inside the folder. A lone file has no parts."""

    @classmethod
    def pack(cls, origin: str | os.PathLike[str]) -> "Parcel":
        """Read a file, or all files of a folder."""
        root = Path(origin)
        paths = [path for path in root.rglob("*") if path.is_file()] if root.is_dir() else [root]
        return cls(os.fspath(origin), {path.relative_to(root).parts: path.read_bytes() for path in paths})

    def unpack(self, root: Path) -> None:
        """Make `root` a copy of the file or the folder."""
        if () not in self.files:
            root.mkdir(parents=True)
        for parts, contents in self.files.items():
            path = root.joinpath(*parts)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)


def is_path(given: Any) -> bool:
    return isinstance(given, str | os.PathLike)


def parts_of(tensors: Any) -> list[Any]:
    return list(tensors) if isinstance(tensors, list | tuple) else [tensors]


def each_part(tensors: Any, change: Callable[[Any], Any]) -> Any:
    return [change(part) for part in tensors] if isinstance(tensors, list | tuple) else change(tensors)


def packed(tensors: Any) -> Any:
    """`inputs` or `actual`, with a parcel for each path."""
    return each_part(tensors, lambda part: Parcel.pack(part) if is_path(part) else part)


class Copies:
    """The parcels that have been unpacked in a folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._origins: dict[str, str] = {}

    def unpack(self, tensors: Any) -> Any:
        """The inverse of `packed`."""
        return each_part(tensors, lambda part: self._copy(part) if isinstance(part, Parcel) else part)

    def _copy(self, parcel: Parcel) -> Path:
        # A file's name can be its tensor's.
        copy = self._folder / str(len(self._origins)) / (Path(parcel.origin).name.strip(".") or "folder")
        self._origins[str(copy)] = parcel.origin
        parcel.unpack(copy)
        return copy

    def as_sent(self, message: str) -> str:
        """`message` with the sender's paths in place of the copies'."""
        for copy, origin in self._origins.items():
            message = message.replace(copy, origin)
        return message


@contextmanager
def temporary_copies() -> Iterator[Copies]:
    with tempfile.TemporaryDirectory(prefix="ttir-") as folder:
        yield Copies(Path(folder))
