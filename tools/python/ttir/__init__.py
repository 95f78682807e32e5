"""Build TTIR, compute its golden values, and find the op or pass that broke a result."""

from ttir._error import Error
from ttir._native import (
    Attribute,
    Block,
    InsertionPoint,
    Module,
    Operation,
    Type,
    Value,
    __version__,
)

__all__ = [
    "Attribute",
    "Block",
    "Error",
    "InsertionPoint",
    "Module",
    "Operation",
    "Type",
    "Value",
    "__version__",
]
