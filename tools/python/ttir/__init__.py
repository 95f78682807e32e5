"""Build TTIR, compute its golden values, and find the op or pass that broke a result."""

from ttir import _methods as _methods
from ttir import distributed, ops, testing
from ttir._checking import check, run
from ttir._error import Error
from ttir._native import (
    Attribute,
    Block,
    Builder,
    InsertionPoint,
    Module,
    Operation,
    Piece,
    Tensor,
    Type,
    Value,
    __version__,
)
from ttir._report import Report

__all__ = [
    "Attribute",
    "Block",
    "Builder",
    "Error",
    "InsertionPoint",
    "Module",
    "Operation",
    "Piece",
    "Report",
    "Tensor",
    "Type",
    "Value",
    "__version__",
    "check",
    "distributed",
    "ops",
    "run",
    "testing",
]
