"""The Python bindings of tt-mlir's runtime, which are imported only when they are asked for."""

import importlib
import json
import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ttir._error import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ttir._capture.recorder import Recorder

NEWEST_FUNCTIONS = ("get_op_output_refs", "get_program_index")
"""Of the functions that a capture calls, those that the runtime got last."""

BUFFER_TYPES = {
    "Float32": "<f4",
    "BFloat16": "V2",
    "BFP_BFloat8": "<f4",
    "BFP_BFloat4": "<f4",
    "Int32": "<i4",
    "UInt32": "<u4",
    "UInt16": "<u2",
    "UInt8": "u1",
}
"""The NumPy type of what `get_data_buffer` gives for each `DataType`. In a tensor file, `V2` is bf16."""

OP_NAME = re.compile(r'\s*(?:%[^=]*=\s*)?"?([\w.$]*)')

# The runtime has one set of hooks in a process.
HOOKS_IN_USE = threading.Lock()


def import_runtime() -> Any:
    try:
        runtime = importlib.import_module("_ttmlir_runtime").runtime
    except ImportError as error:
        raise Error(
            f"a capture needs tt-mlir's runtime bindings, and _ttmlir_runtime cannot be imported: {error}. "
            "Build tt-mlir or tt-xla with -DTT_RUNTIME_DEBUG=ON -DTTMLIR_ENABLE_BINDINGS_PYTHON=ON"
        ) from error
    for name in NEWEST_FUNCTIONS:
        if not hasattr(runtime, name):
            raise Error(f"this tt-mlir is too old for a capture: its runtime has no {name}")
    return runtime


@contextmanager
def hooked(runtime: Any, recorder: "Recorder") -> Iterator[None]:
    if not HOOKS_IN_USE.acquire(blocking=False):
        raise Error("another capture is in progress, and the runtime has only one set of hooks")
    try:
        hooks = runtime.DebugHooks.get(
            pre_op=recorder.before_op,
            post_op=recorder.after_op,
            pre_program=recorder.before_program,
            post_program=recorder.after_program,
        )
        if hooks is None:
            raise Error(
                "tt-mlir's runtime was built without TT_RUNTIME_DEBUG, so it calls no hooks. "
                "Build tt-mlir or tt-xla with -DTT_RUNTIME_DEBUG=ON"
            )
        yield
    finally:
        runtime.unregister_hooks()
        HOOKS_IN_USE.release()


def embedded_module(binary: Any) -> str:
    source: str = json.loads(binary.get_mlir_as_json() or "{}").get("source", "")
    if not source:
        raise Error("the binary does not embed its module")
    return source


def op_name(runtime: Any, op_context: Any) -> str:
    match = OP_NAME.match(runtime.get_op_debug_str(op_context))
    name = match[1] if match else ""
    return name if "." in name else f"func.{name}"


def read(runtime: Any, context: Any, ref: Any, shape: tuple[int, ...]) -> "list[NDArray[Any]]":
    """The tensor that a running program has under `ref`, for each device in row-major order."""
    tensor = runtime.retrieve_tensor_from_pool(context, ref)
    if tensor is None or not tensor.is_allocated():
        raise Error("the runtime does not hold it")
    shards = runtime.to_host(tensor, untilize=True)
    if not shards:
        raise Error("no device holds it")
    return [as_array(shard, shape) for shard in shards]


def as_array(shard: Any, shape: tuple[int, ...]) -> "NDArray[Any]":
    import numpy as np

    dtype, held = str(shard.get_dtype()).removeprefix("DataType."), tuple(shard.get_shape())
    if dtype not in BUFFER_TYPES:
        raise Error(f"the runtime cannot hand out a tensor of {dtype}")
    # A kernel may add or drop dimensions of size 1.
    if [size for size in held if size != 1] != [size for size in shape if size != 1]:
        raise Error(f"the device gave the shape {list(held)}, but the module declares {list(shape)}")
    # The buffer is as long as the padded tensor, but it begins with the elements, row by row.
    return np.frombuffer(shard.get_data_buffer(), BUFFER_TYPES[dtype], math.prod(shape)).reshape(shape)
