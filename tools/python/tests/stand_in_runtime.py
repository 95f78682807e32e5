"""Plays `_ttmlir_runtime.runtime`: the same calls and quirks, with NumPy for a device.

Whatever would crash or hang the real runtime raises `Abort`, which no hook can take for a mere failure.
"""

import enum
import itertools
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

import ttir

Array = NDArray[Any]
TILE = 32


class Abort(BaseException):
    pass


DataType = enum.Enum("DataType", "Float32 BFloat16 BFP_BFloat8 Int32 UInt32")
DATA_TYPES = {"f32": "Float32", "bf16": "BFloat16", "si32": "Int32", "ui32": "UInt32"}
ELEMENTS = {DataType.Int32: np.int32, DataType.UInt32: np.uint32}


def bf16_bits(array: Array) -> Array:
    bits = array.astype(np.float32).view(np.uint32)
    return ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16).astype(np.uint16)


@dataclass
class Tensor:
    shards: list[Array]
    dtype: Any
    is_on_host: bool = False

    @staticmethod
    def of(arrays: Sequence[Array], value: ttir.Value) -> "Tensor":
        is_block_float = "bfp_bf8" in str(value.type)
        dtype = DataType["BFP_BFloat8" if is_block_float else DATA_TYPES[value.dtype]]
        if dtype == DataType.BFloat16:
            arrays = [(bf16_bits(array).astype(np.uint32) << 16).view(np.float32) for array in arrays]
        return Tensor([np.array(array, ELEMENTS.get(dtype, np.float32)) for array in arrays], dtype)

    def is_allocated(self) -> bool:
        return bool(self.shards)

    def get_dtype(self) -> Any:
        return self.dtype

    def get_shape(self) -> list[int]:
        return list(self.shards[0].shape) or [1]

    def get_data_buffer(self) -> bytearray:
        """The elements, and then garbage up to the size of whole tiles."""
        if not self.is_on_host:
            raise Abort("a tensor in tiles is read past its end")
        (array,) = self.shards
        elements = bf16_bits(array) if self.dtype == DataType.BFloat16 else array
        return bytearray(elements.tobytes() + b"\xff" * (-array.size % TILE**2 * elements.itemsize))


@dataclass
class TensorRef:
    value: ttir.Value | None


@dataclass
class CallbackContext:
    program: int
    pool: dict[ttir.Value, Tensor] = field(default_factory=dict)


class Binary:
    ids = itertools.count()

    def __init__(self, text: str) -> None:
        self.id, self.source = next(Binary.ids), text
        self.programs = list(ttir.Module.parse(text, verify=False).walk("func.func"))
        self.names = [program.attributes["sym_name"] for program in self.programs]
        self.cache: dict[str, list[Tensor]] = {}

    def get_mlir_as_json(self) -> str:
        return json.dumps({"name": "ttnn", "source": self.source})

    def get_program_name(self, index: int) -> str:
        return str(self.names[index])

    def is_program_private(self, index: int) -> bool:
        return bool(self.programs[index].attributes.get("sym_visibility") == "private")


class DebugHooks:
    def __init__(self) -> None:
        self.is_debug_build = True
        self.callbacks: dict[str, Callable[..., None]] = {}

    def get(
        self, pre_op: Any = None, post_op: Any = None, pre_program: Any = None, post_program: Any = None
    ) -> "DebugHooks | None":
        if not self.is_debug_build:
            return None
        given = {
            "pre_op": pre_op,
            "post_op": post_op,
            "pre_program": pre_program,
            "post_program": post_program,
        }
        self.callbacks |= {name: callback for name, callback in given.items() if callback}
        return self

    def call(self, name: str, *arguments: Any) -> None:
        if name in self.callbacks:
            self.callbacks[name](*arguments)


def topk(op: ttir.Operation, x: Array) -> tuple[Array, ...]:
    indices = np.argsort(-x, axis=-1, kind="stable")[..., : op.attributes["k"]]
    return np.take_along_axis(x, indices, -1), indices


def update_cache(op: ttir.Operation, cache: Array, tokens: Array, position: Array) -> tuple[Array, ...]:
    cache[:, :, position.item()] = tokens[0].swapaxes(0, 1)
    return ()


KERNELS: dict[str, Callable[..., tuple[Array, ...]]] = {
    "add": lambda op, x, y: (x + y,),
    "multiply": lambda op, x, y: (x * y,),
    "neg": lambda op, x: (-x,),
    "exp": lambda op, x: (np.exp(x),),
    "linear": lambda op, x, y: (x @ y,),
    "to_device": lambda op, x: (x,),
    "typecast": lambda op, x: (x,),
    "prepare_conv2d_weights": lambda op, x: (x.reshape(op.result.shape)[..., ::-1],),
    "mesh_partition": lambda op, x: (x,),
    "topk": topk,
    "update_cache": update_cache,
}


def tensors(values: Sequence[ttir.Value]) -> list[ttir.Value]:
    return [value for value in values if value.type.is_tensor]


def mnemonic(op: ttir.Operation) -> str:
    return op.name.partition(".")[2]


class Runtime:
    def __init__(self) -> None:
        self.DebugHooks = DebugHooks()
        self.faults: dict[str, Callable[[list[Array]], list[Array]]] = {}
        """What becomes of the tensors of a value such as `main/%1`."""
        self._is_recording_trace = False

    def unregister_hooks(self) -> None:
        self.DebugHooks.callbacks = {}

    def get_program_index(self, context: CallbackContext) -> int:
        return context.program

    def get_op_debug_str(self, op: ttir.Operation) -> str:
        names = [str(result.name) for result in op.results]
        results = f"{names[0][:-2]}:{len(names)}" if names and "#" in names[0] else ", ".join(names)
        operands = ", ".join(str(operand.name) for operand in op.operands)
        custom = {"func.call": f"call @f({operands})", "ttcore.load_cached": f"{op.name}(@f, [{operands}])"}
        text = custom.get(op.name, f'"{op.name}"({operands}) <{{key = 1}}>')
        return f"{results} = {text}" if results else text

    def get_op_input_refs(self, op: ttir.Operation) -> list[TensorRef]:
        refs = [TensorRef(operand) for operand in tensors(op.operands)]
        if mnemonic(op) == "mesh_partition":
            return self.get_op_output_refs(op)
        return [*refs, TensorRef(None)] if mnemonic(op) == "linear" else refs

    def get_op_output_refs(self, op: ttir.Operation) -> list[TensorRef]:
        return [TensorRef(result) for result in tensors(op.results)]

    def retrieve_tensor_from_pool(self, context: CallbackContext, ref: TensorRef) -> Tensor | None:
        if ref.value is None:
            raise Abort("a null reference is followed")
        return context.pool.get(ref.value)

    def to_host(self, tensor: Tensor, untilize: bool = False, blocking: bool = True) -> list[Tensor]:
        if not tensor.shards or self._is_recording_trace:
            raise Abort("the tensor cannot be read now")
        return [Tensor([shard.copy()], tensor.dtype, is_on_host=untilize) for shard in tensor.shards]

    def submit(self, binary: Binary, program: str, inputs: Sequence[Array | list[Array]]) -> list[Tensor]:
        arguments = binary.programs[binary.names.index(program)].body.arguments
        shards = [given if isinstance(given, list) else [given] for given in inputs]
        return self._execute(binary, program, list(map(Tensor.of, shards, arguments)))

    def _execute(self, binary: Binary, program: str, inputs: list[Tensor]) -> list[Tensor]:
        index = binary.names.index(program)
        body = binary.programs[index].body
        context = CallbackContext(index, dict(zip(body.arguments, inputs, strict=True)))
        *ops, end = body.operations
        self.DebugHooks.call("pre_program", binary, context)
        for op in ops:
            self.DebugHooks.call("pre_op", binary, context, op)
            outputs = self._compute(binary, op, [context.pool[operand] for operand in tensors(op.operands)])
            for result, output in zip(tensors(op.results), outputs, strict=True):
                fault = self.faults.get(f"{program}/{result.name}")
                context.pool[result] = Tensor.of(fault(output.shards), result) if fault else output
            self.DebugHooks.call("post_op", binary, context, op)
        self.DebugHooks.call("post_program", binary, context)
        return [context.pool[operand] for operand in end.operands]

    def _compute(self, binary: Binary, op: ttir.Operation, operands: list[Tensor]) -> list[Tensor]:
        match mnemonic(op):
            case "call":
                return self._execute(binary, op.attributes["callee"], operands)
            case "load_cached":
                callee = op.attributes["callee"]
                if callee not in binary.cache:
                    binary.cache[callee] = self._execute(binary, callee, operands)
                return binary.cache[callee]
            case "capture_or_execute_trace":
                self._is_recording_trace = True
                outputs = self._execute(binary, str(op.attributes["capture_callee"]).lstrip("@"), operands)
                self._is_recording_trace = False
                return outputs
            case "deallocate":
                operands[0].shards = []
                return []
            case "get_device":
                return []
            case "all_reduce":
                return [Tensor.of([np.sum(operands[0].shards, 0)] * len(operands[0].shards), op.result)]
        devices = math.lcm(*(len(operand.shards) for operand in operands))
        shards = [operand.shards * (devices // len(operand.shards)) for operand in operands]
        computed = [KERNELS[mnemonic(op)](op, *held) for held in zip(*shards)]
        return list(map(Tensor.of, zip(*computed), op.results))
