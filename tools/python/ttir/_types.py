"""Names for what the package's functions take."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias

from ttir._native import Module

Array: TypeAlias = Any
"""A `Tensor`, an array of NumPy or PyTorch, or nested lists. A list of arrays has one for each device."""

Path: TypeAlias = str | PathLike[str]
Tensors: TypeAlias = Sequence[Array] | Mapping[str, Array] | Path
ModuleLike: TypeAlias = Module | bytes | Path
Backend: TypeAlias = Literal["auto", "cpu", "gpu", "reference"]
Chip: TypeAlias = Literal["auto", "ideal", "wormhole", "blackhole"]
Fidelity: TypeAlias = Literal["lofi", "hifi2", "hifi3", "hifi4"]
