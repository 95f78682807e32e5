//! Traces: recordings of the device's commands, which can be played again.

use ttir_ir::dialects::Func;
use ttir_ir::{OpError, OpRef, ensure, ops};

use crate::kinds::*;

ops! {
    /// Builders of ops that record and play traces.
    pub trait TraceOps in "ttnn" on crate::Ttnn;

    /// Starts to record the ops that follow, and gives the number of the trace.
    BeginTraceCapture = begin_trace_capture(device: any<Device>) -> (trace_id) { cq_id: Ui32 = 0 } []
        => check(has_a_trace_id);

    /// Stops recording.
    EndTraceCapture = end_trace_capture(device: any<Device>, trace_id) -> () { cq_id: Ui32 = 0 } []
        => check(has_a_trace_id);

    /// Plays a trace, on the tensors that it was recorded with.
    ExecuteTrace = execute_trace(device: any<Device>, trace_id) -> () { cq_id: Ui32 = 0, blocking: Bool = false } []
        => check(has_a_trace_id);

    /// Runs a function through a trace. The first time, `allocate_slots_callee` makes the tensors that the trace
    /// uses and `capture_callee` records it. Later `execute_callee` plays it.
    CaptureOrExecuteTrace = capture_or_execute_trace(
        device: any<Device>, inputs: variadic, semaphore_inputs: variadic_any<GlobalSemaphore>,
    ) -> (results: variadic) { allocate_slots_callee: Symbol, capture_callee: Symbol, execute_callee: Symbol }
        [OPERAND_SEGMENT_SIZES] => check_symbols(names_functions);
}

fn has_a_trace_id(op: OpRef<'_>) -> Result<(), OpError> {
    let group = op.operand_group("trace_id").unwrap_or(op.results());
    let id = group.tensors().at(0).ty();
    ensure!(id.rank() == 0 && id.element().is_int(), "needs one integer for 'trace_id', but has {id}");
    Ok(())
}

fn names_functions(op: CaptureOrExecuteTrace<'_>) -> Result<(), OpError> {
    [op.allocate_slots_callee(), op.capture_callee(), op.execute_callee()]
        .into_iter()
        .try_for_each(|name| is_function(*op, name))
}

pub(super) fn is_function(op: OpRef<'_>, name: &str) -> Result<(), OpError> {
    let is_function = op.lookup_symbol(name).is_some_and(|symbol| symbol.is::<Func<'_>>());
    ensure!(is_function, "refers to '@{name}', which is not a function here");
    Ok(())
}
