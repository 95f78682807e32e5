//! Traces: recordings of the device's commands, which can be played again.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of ops that record and play traces.
    pub trait TraceOps in "ttnn" on crate::Ttnn;

    /// Starts to record the ops that follow, and gives the number of the trace.
    BeginTraceCapture = begin_trace_capture(device: any<Device>) -> (trace_id) { cq_id: Ui32 = 0 } [];

    /// Stops recording.
    EndTraceCapture = end_trace_capture(device: any<Device>, trace_id) -> () { cq_id: Ui32 = 0 } [];

    /// Plays a trace, on the tensors that it was recorded with.
    ExecuteTrace = execute_trace(device: any<Device>, trace_id) -> () { cq_id: Ui32 = 0, blocking: Bool = false } [];

    /// Runs a function through a trace. The first time, `allocate_slots_callee` makes the tensors that the trace
    /// uses and `capture_callee` records it. Later `execute_callee` plays it.
    CaptureOrExecuteTrace = capture_or_execute_trace(
        device: any<Device>, inputs: variadic, semaphore_inputs: variadic_any<GlobalSemaphore>,
    ) -> (results: variadic) { allocate_slots_callee: Symbol, capture_callee: Symbol, execute_callee: Symbol }
        [OPERAND_SEGMENT_SIZES];
}
