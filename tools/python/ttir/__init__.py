"""Build TTIR, compute its golden values, and find the op or pass that broke a result."""

from ttir import _methods as _methods
from ttir import _operators as _operators
from ttir import distributed, ops, testing
from ttir._capture import capture
from ttir._checking import bisect, check, run
from ttir._error import Error
from ttir._jax import from_jax, inputs_from_jax
from ttir._native import (
    Attribute,
    Block,
    Builder,
    InsertionPoint,
    Module,
    Op,
    Operation,
    Piece,
    Region,
    Tensor,
    Type,
    Value,
    __version__,
    load_ops,
    parse_ops,
)
from ttir._precision import Precision, precision
from ttir._registry import ArgInfo
from ttir._report import Report
from ttir._torch import from_torch

__all__ = [
    "ArgInfo",
    "Attribute",
    "Block",
    "Builder",
    "Error",
    "InsertionPoint",
    "Module",
    "Op",
    "Operation",
    "Piece",
    "Precision",
    "Region",
    "Report",
    "Tensor",
    "Type",
    "Value",
    "__version__",
    "bisect",
    "capture",
    "check",
    "distributed",
    "from_jax",
    "from_torch",
    "inputs_from_jax",
    "load_ops",
    "ops",
    "parse_ops",
    "precision",
    "run",
    "testing",
]
