//! The values of another module, paired with this one's by their locations.

use std::collections::{HashMap, HashSet};

use ttir_ir::{OpId, OpRef, View};

use super::CheckError;
use super::side::{Located, Lookup, Observed, Side, location_spellings, observe, straight_ops};
use crate::lazy::count;
use crate::{Entry, EvalError, Evaluator, Execution, Step, Value, stored_type};

/// The other function, which runs only as far as its values are asked for.
pub(super) struct Running<'a> {
    evaluator: &'a Evaluator,
    execution: Execution<'a, 'a>,
    /// The last op at each spelling of a location.
    ops: HashMap<String, OpRef<'a>>,
    wanted: HashSet<OpId>,
    ready: HashMap<OpId, Value>,
    has_finished: bool,
}

impl<'a> Running<'a> {
    pub(super) fn new(evaluator: &'a Evaluator, twin: &Entry<'a>, execution: Execution<'a, 'a>) -> Self {
        let ops = straight_ops(twin.function().op()).into_iter().filter(|op| !op.results().is_empty());
        let ops = ops.flat_map(|op| location_spellings(op).map(move |spelling| (spelling, op))).collect();
        Self { evaluator, execution, ops, wanted: HashSet::new(), ready: HashMap::new(), has_finished: false }
    }

    fn run_to(&mut self, target: OpRef<'_>) -> Result<Option<Observed>, EvalError> {
        while !self.ready.contains_key(&target.id()) && !self.has_finished {
            let (op, outputs) = match self.execution.step()? {
                Step::Op(op, operands) => (op, self.execution.compute(op, operands)?),
                Step::Leave(op, outputs) => (op, outputs),
                Step::Enter(_) => continue,
                Step::Finish(_) => {
                    self.has_finished = true;
                    continue;
                }
            };
            if self.wanted.contains(&op.id()) {
                self.ready.insert(op.id(), outputs.results[0].clone());
            }
            self.execution.resume(outputs)?;
        }
        self.ready.remove(&target.id()).map(|value| observe(self.evaluator, &value, target)).transpose()
    }
}

impl Side for Running<'_> {
    fn locate(&mut self, op: OpRef<'_>) -> Result<Option<Located>, CheckError> {
        // JAX names every product `mul`, so the whole location counts before its name.
        Ok(location_spellings(op).filter(|name| self.ops.contains_key(name)).last().and_then(|name| {
            let twin = self.ops.get(&name)?;
            self.wanted.insert(twin.id());
            Some(Located { name, len: count(&stored_type(twin.result(0)).ok()?.1) })
        }))
    }

    fn load(&mut self, name: &str) -> Lookup {
        self.run_to(self.ops[name]).map_err(CheckError::OtherModule)
    }
}
