"""Files that travel to a machine that has another disk."""

import os
from dataclasses import dataclass
from pathlib import Path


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
            root.mkdir()
        for parts, contents in self.files.items():
            path = root.joinpath(*parts)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
