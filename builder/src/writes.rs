//! Which ops write which values in place, directly or through calls.

use hashbrown::{HashMap, HashSet};
use ttir_golden::{Callee, MAX_CALL_DEPTH};
use ttir_ir::{OpId, OpRef, ValueId};

/// Finds the operands that an op writes, and remembers that of each function that is called.
#[derive(Clone, Default)]
pub(crate) struct Writes {
    written_arguments: HashMap<OpId, Vec<usize>>,
}

impl Writes {
    /// The distinct operands that `op` writes, in order.
    pub(crate) fn of(&mut self, op: OpRef<'_>) -> Vec<ValueId> {
        self.at_depth(op, 0)
    }

    /// Whether an op that was asked about calls `function`.
    pub(crate) fn is_called(&self, function: OpId) -> bool {
        self.written_arguments.contains_key(&function)
    }

    fn at_depth(&mut self, op: OpRef<'_>, depth: usize) -> Vec<ValueId> {
        let mut written: Vec<_> = op.written_operands().map(|value| value.id()).collect();
        // Evaluation refuses a deeper call.
        for call in op.walk().filter(|_| depth < MAX_CALL_DEPTH) {
            // A call inside a region gives this op no output, but its function counts as called.
            let Some(callee) = Callee::of(call) else { continue };
            let arguments = self.arguments_of(*callee.function(), depth).iter().filter(|_| call == op);
            written.extend(
                arguments.filter_map(|&index| Some(op.operands().get(callee.operand_of(index)?)?.id())),
            );
        }
        let mut seen = HashSet::new();
        written.retain(|&value| seen.insert(value));
        written
    }

    fn arguments_of(&mut self, function: OpRef<'_>, depth: usize) -> &[usize] {
        if !self.is_called(function.id()) {
            // This entry stops a function that calls itself.
            self.written_arguments.insert(function.id(), Vec::new());
            let ops = function.body().into_iter().flat_map(|body| body.ops());
            let written = ops.flat_map(|op| self.at_depth(op, depth + 1));
            let mut positions: Vec<_> =
                written.filter_map(|value| function.module().value(value).argument_index()).collect();
            positions.sort_unstable();
            positions.dedup();
            self.written_arguments.insert(function.id(), positions);
        }
        &self.written_arguments[&function.id()]
    }
}
