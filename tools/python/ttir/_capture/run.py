"""Follows one run of a program, op by op and into its callees, and saves the values."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ttir._capture.folder import RunFolder
from ttir._capture.functions import Function, Functions, Step, tensors
from ttir._capture.runtime import embedded_module, op_name, read
from ttir._error import Error
from ttir._native import Module, Value


@dataclass
class Frame:
    """A function that is running."""

    function: Function
    has_keys: bool
    """Whether its values are saved. A key speaks of a function's first call."""
    position: int = 0
    running: Step | None = None
    refs: dict[Value, Any] = field(default_factory=dict)
    """The runtime's reference to each value, as far as it is known."""
    writes: Counter[Value] = field(default_factory=Counter)


class Run:
    """An exception from a method means that the run cannot be followed any further."""

    def __init__(self, runtime: Any, folder: RunFolder, report: Callable[[str], None]) -> None:
        self.has_saved = False
        self._runtime = runtime
        self._folder = folder
        self._report = report
        self._frames: list[Frame] = []
        self._called: set[str] = set()
        self._unsaved_arguments: dict[Value, str] = {}
        """Each with the reason why."""
        self._is_recording_trace = False

    def start(self, binary: Any, program: str) -> None:
        path = self._folder.save_module(embedded_module(binary))
        self._functions = Functions(Module.load(path, verify=False))
        self._entry = self._functions.get(program)
        self._unsaved_arguments = dict.fromkeys(tensors(self._entry.arguments), "no op showed it")
        self._frames = [Frame(self._entry, has_keys=True)]

    def is_calling(self, program: str) -> bool:
        step = self._frames[-1].running if self._frames else None
        return step is not None and step.callee is not None and step.callee.name == program

    def enter(self, program: str) -> None:
        # The functions of a trace run for no call, and more than once.
        has_keys = self._frames[-1].has_keys and self.is_calling(program) and program not in self._called
        self._frames.append(Frame(self._functions.get(program), has_keys))

    def leave(self) -> None:
        frame = self._frames.pop()
        if frame.running or frame.position < len(frame.function.steps):
            raise Error(f"the hooks missed ops of @{frame.function.name}; did another tool set its own?")
        if not self._frames:
            for argument, why in self._unsaved_arguments.items():
                self.complain(f"{self._entry.name}/arg{argument.index} is not saved: {why}")
            self._folder.log("finished")

    def before_op(self, context: Any, op_context: Any) -> None:
        frame, name = self._frames[-1], op_name(self._runtime, op_context)
        steps = frame.function.steps
        if frame.running or frame.position == len(steps) or steps[frame.position].name != name:
            raise Error(f"the runtime's {name} is not the next op of @{frame.function.name}")
        step = frame.running = steps[frame.position]
        frame.position += 1
        if frame.has_keys:
            self._note_operands(frame, step, self._runtime.get_op_input_refs(op_context))
            for operand in step.operands:
                self._save_argument(frame, context, operand)
        results = ", ".join(str(result.name) for result in step.results)
        self._folder.log(f"@{frame.function.name}: {results}{' = ' if results else ''}{name}")

    def after_op(self, context: Any, op_context: Any) -> None:
        frame = self._frames[-1]
        step, frame.running = frame.running, None
        if step is None:
            raise Error(f"the hooks missed ops of @{frame.function.name}; did another tool set its own?")
        if step.callee:
            # A check runs the callee even where the runtime had its results in a cache.
            self._called |= step.callee.reached
        if step.name in ("ttnn.begin_trace_capture", "ttnn.end_trace_capture"):
            self._is_recording_trace = step.name == "ttnn.begin_trace_capture"
        frame.writes.update(step.written)
        if frame.has_keys and not self._is_recording_trace:
            refs = self._runtime.get_op_output_refs(op_context)
            if len(refs) == len(step.results):
                frame.refs.update(zip(step.results, refs))
            for value in step.results + step.written:
                self._save_value(frame, context, value)

    def complain(self, problem: str) -> None:
        self._report(f"{self._folder.path.name}: {problem}")
        with suppress(OSError):
            self._folder.log(problem)

    def _note_operands(self, frame: Frame, step: Step, refs: list[Any]) -> None:
        # For some ops the runtime leaves operands out, or lists absent ones as null references, which are
        # not safe to touch. Then only the required ones are certain, and the first always is.
        certain = refs if len(refs) == len(step.operands) else refs[: max(step.required, 1)]
        for operand, ref in zip(step.operands, certain):
            if operand not in frame.refs or operand in self._unsaved_arguments:
                frame.refs[operand] = ref

    def _save_argument(self, frame: Frame, context: Any, value: Value) -> None:
        """The runtime shows an argument only as an operand, so each op that takes it is another chance."""
        if value not in self._unsaved_arguments or self._is_recording_trace:
            return
        if frame.writes[value]:
            self._unsaved_arguments[value] = "it was overwritten before an op showed it"
        elif why := self._save(frame, context, value, f"arg{value.index}"):
            self._unsaved_arguments[value] = why
        else:
            del self._unsaved_arguments[value]

    def _save_value(self, frame: Frame, context: Any, value: Value) -> None:
        if value not in frame.function.prepared:
            name = f"{value.name}.{frame.writes[value]}" if frame.writes[value] else str(value.name)
            if why := self._save(frame, context, value, name):
                self.complain(f"{frame.function.name}/{name} is not saved: {why}")

    def _save(self, frame: Frame, context: Any, value: Value, name: str) -> str | None:
        """Gives the reason if the value cannot be read."""
        if value not in frame.refs:
            return "the runtime gives no reference to it"
        try:
            shards = read(self._runtime, context, frame.refs[value], value.shape)
        except (Error, RuntimeError, ValueError) as error:
            return str(error).partition("\n")[0] or type(error).__name__
        self._folder.save(frame.function.name, name, shards)
        self.has_saved = True
        return None
