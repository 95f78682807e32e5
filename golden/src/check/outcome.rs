//! What one run of a function gave, kept so that many other modules can be compared with it.

use std::collections::HashMap;

use ttir_ir::{OpRef, View};

use super::side::{Observed, observe, on_device};
use super::{CheckError, Checker};
use crate::compare::{Comparison, Tolerance};
use crate::{Entry, EvalError, Evaluator, Execution};

/// The results of a function, and what it left in the arguments that it wrote.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub(super) results: Vec<Observed>,
    pub(super) written: HashMap<usize, Observed>,
}

impl Checker<'_> {
    /// Runs `entry` on this checker's arguments, for [`departure`](Self::departure).
    pub fn outcome(&self, entry: &Entry<'_>) -> Result<Outcome, CheckError> {
        let execution = self.evaluator.start(entry.function(), (self.arguments)(entry)?)?;
        Ok(Outcome::finish(self.evaluator, execution, entry.function().op())?)
    }
}

impl Outcome {
    /// Whether the function returns nothing, and writes to no argument.
    pub fn is_empty(&self) -> bool {
        self.results.is_empty() && self.written.is_empty()
    }

    pub(super) fn finish(
        evaluator: &Evaluator,
        execution: Execution<'_, '_>,
        function: OpRef<'_>,
    ) -> Result<Self, EvalError> {
        let (outputs, read) = (execution.finish()?, |value| observe(evaluator, &value, function));
        let written = outputs.written.into_iter().map(|(index, value)| Ok((index, read(value)?)));
        Ok(Self {
            written: written.collect::<Result<_, EvalError>>()?,
            results: outputs.results.into_iter().map(read).collect::<Result<_, _>>()?,
        })
    }

    /// Whether `other` is within `tolerance` of this without any of the allowances that a walk makes.
    pub(super) fn admits(&self, other: &Self, tolerance: &Tolerance) -> bool {
        let is_near = |ours: &Observed, theirs: &Observed| {
            (0..ours.len().max(theirs.len())).all(|device| {
                let pair = on_device(ours, device).as_ref().zip(on_device(theirs, device).as_ref());
                pair.is_some_and(|(a, b)| Comparison::new(a, b, tolerance).is_ok_and(|it| it.passed()))
            })
        };
        let is_written_alike = |(index, ours)| other.written.get(index).is_some_and(|it| is_near(ours, it));
        (self.results.len(), self.written.len()) == (other.results.len(), other.written.len())
            && self.results.iter().zip(&other.results).all(|(ours, theirs)| is_near(ours, theirs))
            && self.written.iter().all(is_written_alike)
    }
}
