//! Ops that stand for a function: traces, which record one to replay it, and subgraphs.

use std::iter::successors;

use ttir_ir::{OpError, OpRef, ensure};
use ttir_ttnn::ops::{BeginTraceCapture, CaptureOrExecuteTrace, D2mSubgraph, EndTraceCapture, ExecuteTrace};

use crate::formulas::UNSET;
use crate::{Control, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.control::<CaptureOrExecuteTrace>(Control::Call);
    table.control::<D2mSubgraph>(Control::Call);
    table.bind::<BeginTraceCapture>(UNSET).bookkeeping();
    table.inert::<EndTraceCapture>();
    table.define(execute_trace).bookkeeping();
}

/// The recorded ops have run where they stand, which is what their first replay gives if nothing was written since.
fn execute_trace(_: &Graph, op: ExecuteTrace<'_>) -> Result<(), OpError> {
    let ends_it = |earlier: OpRef<'_>| {
        earlier.cast::<EndTraceCapture<'_>>().is_some_and(|end| end.trace_id() == op.trace_id())
    };
    let may_write = |earlier: OpRef<'_>| {
        earlier.written_operands().next().is_some()
            || earlier.callee().is_some()
            || earlier.is::<ExecuteTrace<'_>>()
    };
    let nearest = successors(op.prev(), |earlier| earlier.prev()).find(|&it| ends_it(it) || may_write(it));
    ensure!(
        nearest.is_some_and(ends_it),
        "it replays a trace on other tensors than it was captured with, which only \
         'ttnn.capture_or_execute_trace' is simulated to do"
    );
    Ok(())
}
