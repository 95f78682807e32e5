//! The runs of one function that advance in step.

use ttir_ir::dialects::Func;

use super::origin::Origin;
use crate::{EvalError, Evaluator, Execution, Outputs, Value};

/// One value as each run has it.
#[derive(Clone)]
pub(super) struct Slot<'m> {
    pub(super) golden: Value,
    pub(super) replay: Value,
    pub(super) probe: Option<Value>,
    pub(super) origin: Origin<'m>,
}

impl<'m> Slot<'m> {
    /// A value that all runs agree on.
    pub(super) fn given(value: Value) -> Self {
        Self { golden: value.clone(), replay: value, probe: None, origin: Origin::default() }
    }

    /// Has every run but the golden one go on with `value`.
    pub(super) fn replace(&mut self, value: Value, origin: Origin<'m>) {
        (self.replay, self.probe, self.origin) = (value, None, origin);
    }
}

/// What an op or a function gave in each run.
pub(super) struct Slots<'m> {
    /// The results, and then what was written in place.
    pub(super) slots: Vec<Slot<'m>>,
    /// The positions of the operands or arguments that were written.
    pub(super) written: Vec<usize>,
}

impl Slots<'_> {
    fn new(golden: Outputs, replay: Outputs, probe: Option<Outputs>) -> Self {
        let written = golden.written.iter().map(|(position, _)| *position).collect();
        let values = |outputs: Outputs| {
            outputs.results.into_iter().chain(outputs.written.into_iter().map(|pair| pair.1))
        };
        let mut probes = probe.into_iter().flat_map(values);
        let slot =
            |(golden, replay)| Slot { golden, replay, probe: probes.next(), origin: Origin::default() };
        Self { slots: values(golden).zip(values(replay)).map(slot).collect(), written }
    }

    pub(super) fn result_count(&self) -> usize {
        self.slots.len() - self.written.len()
    }

    fn outputs(&self, pick: impl Fn(&Slot<'_>) -> Value) -> Outputs {
        let mut results: Vec<_> = self.slots.iter().map(pick).collect();
        let written = self.written.iter().copied().zip(results.split_off(self.result_count())).collect();
        Outputs { results, written }
    }
}

pub(super) struct Runs<'e, 'm> {
    evaluator: &'e Evaluator,
    pub(super) golden: Execution<'e, 'm>,
    pub(super) replay: Execution<'e, 'm>,
    probe: Option<(&'e Evaluator, Execution<'e, 'm>)>,
}

impl<'e, 'm> Runs<'e, 'm> {
    pub(super) fn start(
        evaluator: &'e Evaluator,
        prober: Option<&'e Evaluator>,
        function: Func<'m>,
        arguments: Vec<Value>,
    ) -> Result<Self, EvalError> {
        let probe = prober.map(|prober| prober.start(function, arguments.clone()).map(|run| (prober, run)));
        let (probe, golden) = (probe.transpose()?, evaluator.start(function, arguments.clone())?);
        Ok(Self { evaluator, golden, replay: evaluator.start(function, arguments)?, probe })
    }

    pub(super) fn enter_callee(&mut self) -> Result<Self, EvalError> {
        let probe = self.probe.as_mut().map(|(prober, run)| run.enter_callee().map(|run| (*prober, run)));
        let (golden, replay) = (self.golden.enter_callee()?, self.replay.enter_callee()?);
        Ok(Self { evaluator: self.evaluator, golden, replay, probe: probe.transpose()? })
    }

    /// Computes the next op, and moves the golden run past it. The replay shares that run's values
    /// unless an operand `has_diverged`.
    pub(super) fn compute(&mut self, has_diverged: bool) -> Result<Slots<'m>, EvalError> {
        let (op, golden) = self.golden.step()?.expect("an op is left to run");
        let replay =
            if has_diverged { self.evaluator.eval(op, self.replay.operands())? } else { golden.clone() };
        let probe = self.probe.as_ref().map(|(prober, run)| prober.eval(op, run.operands()));
        Ok(Slots::new(golden, replay, probe.transpose()?))
    }

    /// Moves the golden run past a call whose callee gave `outputs`.
    pub(super) fn leave_callee(&mut self, outputs: &Slots<'m>) -> Result<(), EvalError> {
        self.golden.step_with(outputs.outputs(|slot| slot.golden.clone()))
    }

    /// Moves the other runs past the op too.
    pub(super) fn catch_up(&mut self, outputs: &Slots<'m>) -> Result<(), EvalError> {
        self.replay.step_with(outputs.outputs(|slot| slot.replay.clone()))?;
        let Some((_, run)) = &mut self.probe else { return Ok(()) };
        run.step_with(outputs.outputs(|slot| slot.probe.as_ref().unwrap_or(&slot.replay).clone()))
    }

    pub(super) fn finish(self) -> Result<Slots<'m>, EvalError> {
        let probe = self.probe.map(|(_, run)| run.finish()).transpose()?;
        Ok(Slots::new(self.golden.finish()?, self.replay.finish()?, probe))
    }
}
