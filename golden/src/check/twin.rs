//! The values of another module, paired with this one's by their locations.

use std::collections::{HashMap, HashSet};

use ttir_ir::{OpId, OpRef, View};

use super::CheckError;
use super::side::{Located, Lookup, Observed, Side, location_spellings, observe, straight_ops};
use crate::chip::is_lowered;
use crate::lazy::count;
use crate::semantics::has_activation;
use crate::{Entry, EvalError, Evaluator, Execution, SEMANTICS, Step, Value, stored_type};

/// The other function, which runs only as far as its values are asked for.
pub(super) struct Running<'a> {
    evaluator: &'a Evaluator,
    execution: Execution<'a, 'a>,
    /// The last op at each spelling of a location.
    ops: HashMap<String, OpRef<'a>>,
    is_ttnn: bool,
    wanted: HashSet<OpId>,
    ready: HashMap<OpId, Value>,
    has_finished: bool,
}

impl<'a> Running<'a> {
    pub(super) fn new(evaluator: &'a Evaluator, twin: &Entry<'a>, execution: Execution<'a, 'a>) -> Self {
        let mut ops = HashMap::<_, OpRef<'a>>::new();
        for op in straight_ops(twin.function().op()).into_iter().filter(|op| !op.results().is_empty()) {
            for spelling in location_spellings(op) {
                // TTNN also gives an op's location to the conversions of its operands and of its later results.
                let is_aside = |last: &OpRef<'_>| !op.operands().ids().any(|id| id == last.result(0).id());
                if !(is_lowered(op) && moves_data(op) && ops.get(&spelling).is_some_and(is_aside)) {
                    ops.insert(spelling, op);
                }
            }
        }
        let is_ttnn = twin.function().op().walk().any(is_lowered);
        let (wanted, ready) = Default::default();
        Self { evaluator, execution, ops, is_ttnn, wanted, ready, has_finished: false }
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

fn moves_data(op: OpRef<'_>) -> bool {
    let semantics = op.def().and_then(|def| op.module().registry().get_attr(def, &SEMANTICS).ok()?);
    semantics.is_some_and(|semantics| semantics.moves_data)
}

impl Side for Running<'_> {
    fn locate(&mut self, op: OpRef<'_>) -> Result<Option<Located>, CheckError> {
        // JAX names every product `mul`, so the whole location counts before its name.
        let mut spellings: Vec<_> = location_spellings(op).collect();
        if is_lowered(op) != self.is_ttnn {
            // The way to TTNN keeps whole locations, but reorders the ops that move data, and fuses activations.
            let is_fused = |name: &String| self.ops.get(name).is_some_and(|twin| has_activation(*twin));
            let whole =
                spellings.pop().filter(|name| !moves_data(op) && !has_activation(op) && !is_fused(name));
            spellings = whole.into_iter().collect();
        }
        Ok(spellings.into_iter().rfind(|name| self.ops.contains_key(name)).and_then(|name| {
            let twin = self.ops.get(&name)?;
            self.wanted.insert(twin.id());
            Some(Located { name, len: count(&stored_type(twin.result(0)).ok()?.1) })
        }))
    }

    fn load(&mut self, name: &str) -> Lookup {
        self.run_to(self.ops[name]).map_err(CheckError::OtherModule)
    }
}
