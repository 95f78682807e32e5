"""The folder of one run. Whenever the process dies, each file in it is whole."""

import itertools
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from ttir._error import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray


class RunFolder:
    def __init__(self, root: Path, first_number: int) -> None:
        """Makes the first `run_N` from that number on that is free, even with other processes at work."""
        for self.number in itertools.count(first_number):
            self.path = root / f"run_{self.number}"
            try:
                self.path.mkdir()
            except FileExistsError:
                continue
            break

    def save_module(self, text: str) -> Path:
        path = self.path / "ttnn.mlir"
        with whole(path) as file:
            file.write(text.encode())
        return path

    def save(self, function: str, name: str, shards: "Sequence[NDArray[Any]]") -> None:
        """Saves the tensors of the key `function/name`: one that all devices hold, or one for each."""
        import numpy as np

        if function == ".." or Path(function).name != function:
            raise Error(f"no folder can be named after the function @{function}")
        folder = self.path / function
        folder.mkdir(exist_ok=True)
        for device, shard in enumerate(shards):
            with whole(folder / (f"{name}@{device}.npy" if len(shards) > 1 else f"{name}.npy")) as file:
                np.save(file, shard)

    def log(self, line: str) -> None:
        with open(self.path / "log.txt", "a", encoding="utf-8") as file:
            print(line, file=file)


@contextmanager
def whole(path: Path) -> Iterator[BinaryIO]:
    """A file that gets its name once it is complete. Until then a check does not take it for a tensor."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with open(partial, "wb") as file:
            yield file
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)
