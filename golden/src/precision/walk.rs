//! The machine's run beside the exact one, which gives the error that each op makes and the one that it inherits.
//!
//! An op's own error is what the machine gives, less what exact arithmetic gives on the same operands. So the exact
//! run with all those errors added is the machine's run, and with some of them it shows what those do.

use std::collections::HashMap;

use ttir_ir::{OpId, OpRef, ValueRef, View};

use super::lab::{Lab, fetch, store};
use super::{Amplifier, Distance, ValueError, largest_first};
use crate::check::Site;
use crate::lazy::count;
use crate::{
    Carried, DType, Entry, EvalError, Evaluator, Execution, Format, Outputs, Places, Step, Value, stored_type,
};

/// Where an error is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// An argument that its format rounds.
    Argument(usize),
    Op(OpId),
}

/// The error that one run of an op gives each of its outputs, unless it gives none.
pub(super) type Errors = Vec<Option<Value>>;

/// One op. If it runs several times, `local` is the worst, and the other figures are from its first run.
pub(super) struct Traced {
    pub(super) origin: Origin,
    pub(super) site: Site,
    pub(super) local: f64,
    inherited: f64,
    accumulated: f64,
    /// The errors of its first runs, as far as there was room for them.
    pub(super) errors: Vec<Errors>,
    runs: usize,
}

pub(super) struct Trace {
    pub(super) steps: Vec<Traced>,
    /// The machine's.
    pub(super) results: Vec<Value>,
}

#[derive(Clone)]
struct Pair {
    machine: Value,
    exact: Value,
    /// The relative L2 error. A value that was only moved, and an integer, has that of its worst operand.
    error: f64,
}

impl Carried for Pair {
    fn value(&self) -> &Value {
        &self.machine
    }

    fn value_mut(&mut self) -> &mut Value {
        &mut self.machine
    }

    fn rearrange(&mut self) -> Vec<&mut Value> {
        vec![&mut self.machine, &mut self.exact]
    }
}

struct Walk<'l, 'm> {
    lab: &'l Lab<'l>,
    places: Places<'m>,
    steps: Vec<Traced>,
    positions: HashMap<OpId, usize>,
    spare_memory: u64,
}

/// Runs `entry`, and keeps up to `spare_memory` bytes of errors.
pub(super) fn trace(lab: &Lab<'_>, entry: &Entry<'_>, spare_memory: u64) -> Result<Trace, EvalError> {
    let (function, places) = (entry.function(), Places::new(std::slice::from_ref(entry)));
    let mut walk = Walk { lab, places, steps: Vec::new(), positions: HashMap::new(), spare_memory };
    walk.places.start(entry);
    let declared = function.body().into_iter().flat_map(|body| body.arguments());
    let arguments =
        declared.enumerate().map(|(index, declared)| walk.argument(index, declared, function.op()));
    let arguments = arguments.collect::<Result<_, _>>()?;
    // The machine would round the exact arguments too.
    let stepper = lab.machine.clone().with_formats(|_| None);
    let (mut execution, mut tick) = (stepper.start(function, arguments)?, lab.ticker(function, "op by op"));
    loop {
        match execution.step()? {
            Step::Op(op, operands) => {
                tick();
                execution.resume(walk.op(&execution, op, operands)?)?;
            }
            Step::Enter(op) => walk.places.enter(op),
            Step::Leave(op, outputs) => {
                walk.places.leave();
                walk.places.outputs(op, &outputs.written);
                execution.resume(outputs)?;
            }
            Step::Finish(outputs) => {
                let results =
                    outputs.results.into_iter().map(|it| store(lab.machine, it.machine, function.op()));
                return Ok(Trace { steps: walk.steps, results: results.collect::<Result<_, _>>()? });
            }
        }
    }
}

impl<'m> Walk<'_, 'm> {
    fn argument(
        &mut self,
        index: usize,
        declared: ValueRef<'_>,
        function: OpRef<'_>,
    ) -> Result<Pair, EvalError> {
        let exact = self.lab.arguments[index].clone();
        let mut pair = Pair { machine: exact.clone(), exact, error: 0.0 };
        self.lab.machine.keep(declared, &mut pair.machine);
        if Format::of(declared).is_some() {
            pair.error = self.apart(&pair.exact, &pair.machine, function)?;
            let mut site = Site::new(self.places.function(), format!("arg{index}"), function);
            let name = function.cast().and_then(|function| crate::entry::argument_name(function, index));
            (site.op, site.loc) = ("argument".into(), name.map(String::from));
            self.steps.push(Traced::new(Origin::Argument(index), site, [pair.error, 0.0, pair.error]));
        }
        Ok(pair)
    }

    fn op(
        &mut self,
        execution: &Execution<'_, 'm, Pair>,
        op: OpRef<'m>,
        operands: Vec<Pair>,
    ) -> Result<Outputs<Pair>, EvalError> {
        let (lab, inherited) = (self.lab, operands.iter().map(|it| it.error).fold(0.0, f64::max));
        let (held, exact): (Vec<_>, Vec<_>) = operands.into_iter().map(|it| (it.machine, it.exact)).unzip();
        let mut exact = execution.compute_with(&lab.exact, op, exact)?.into_values();
        let mut pairs = execution.compute_with(lab.machine, op, held.clone())?.map(|machine| Pair {
            machine,
            exact: exact.next().expect("an op has as many outputs in every run"),
            error: inherited,
        });
        let names = self.places.outputs(op, &pairs.written);
        let moves = execution.semantics(op).is_some_and(|it| it.moves_data());
        let may_err = |declared, pair: &Pair| {
            let keeps_all = |operand: &Value| {
                !operand.dtype().is_float() && held.len() > 1 || pair.machine.dtype().holds(operand.dtype())
            };
            let is_copy =
                (moves || held.is_empty()) && Format::of(declared).is_none() && held.iter().all(keeps_all);
            pair.machine.dtype().is_float() && !is_copy
        };
        if !names.iter().zip(pairs.values()).any(|((declared, _), pair)| may_err(*declared, pair)) {
            return Ok(pairs);
        }
        let unrounded = execution.compute_with(&lab.exact, op, held)?.into_values();
        let (mut errors, mut worst) = (Errors::new(), None);
        for ((pair, unrounded), (_, name)) in pairs.values_mut().zip(unrounded).zip(names) {
            if !pair.machine.dtype().is_float() {
                errors.push(None);
                continue;
            }
            let stored = |value: &Value| store(&lab.exact, value.clone(), op);
            let (machine, exact, unrounded) =
                (stored(&pair.machine)?, stored(&pair.exact)?, stored(&unrounded)?);
            let local = self.apart(&unrounded, &machine, op)?;
            errors.push((local > 0.0).then(|| difference(&lab.exact, &machine, &unrounded)));
            *pair = Pair { error: self.apart(&exact, &machine, op)?, machine, exact };
            if worst.as_ref().is_none_or(|&(_, [most, ..]): &(_, [f64; 3])| local > most) {
                worst = Some((name, [local, inherited, pair.error]));
            }
        }
        let (name, figures) = worst.expect("an output is a float");
        self.record(op, name, figures, errors).map(|()| pairs)
    }

    fn record(
        &mut self,
        op: OpRef<'_>,
        name: String,
        figures: [f64; 3],
        errors: Errors,
    ) -> Result<(), EvalError> {
        let position = *self.positions.entry(op.id()).or_insert_with(|| {
            self.steps.push(Traced::new(
                Origin::Op(op.id()),
                Site::new(self.places.function(), name, op),
                figures,
            ));
            self.steps.len() - 1
        });
        /// What a kept error takes beside its elements.
        const OVERHEAD: usize = 1024;
        let size = |error: &Value| count(error.shape()) * error.shard_count() * error.dtype().size();
        let bytes = (OVERHEAD + errors.iter().flatten().map(size).sum::<usize>()) as u64;
        let step = &mut self.steps[position];
        if step.errors.len() == step.runs && bytes <= self.spare_memory {
            self.spare_memory -= bytes;
            let stored =
                errors.into_iter().map(|error| error.map(|it| store(&self.lab.exact, it, op)).transpose());
            step.errors.push(stored.collect::<Result<_, _>>()?);
        }
        (step.local, step.runs) = (step.local.max(figures[0]), step.runs + 1);
        Ok(())
    }

    fn apart(&self, exact: &Value, found: &Value, op: OpRef<'_>) -> Result<f64, EvalError> {
        let evaluator = &self.lab.exact;
        Ok(Distance::between(&fetch(evaluator, exact, op)?, &fetch(evaluator, found, op)?).rel_l2)
    }
}

/// The error of `found`, to eight bits. Where not even `exact` is a number, the fault lies in the operands.
fn difference(evaluator: &Evaluator, found: &Value, exact: &Value) -> Value {
    evaluator.combine([found, exact], DType::BF16, |[found, exact]| {
        exact.abs().lt(f64::INFINITY).select(found - exact, 0.0)
    })
}

/// The errors that `machine` gives the outputs of `op`, on `operands` that are rounded as it would hold them.
pub(super) fn errors_of(
    (machine, exact): (&Evaluator, &Evaluator),
    execution: &Execution<'_, '_>,
    op: OpRef<'_>,
    operands: &[Value],
) -> Result<Errors, EvalError> {
    let hold = |(declared, value): (ValueRef<'_>, &Value)| {
        let mut held = value.clone().cast(stored_type(declared).map_or(value.dtype(), |(dtype, _)| dtype));
        machine.keep(declared, &mut held);
        held
    };
    let held: Vec<_> = op.operands().iter().zip(operands).map(hold).collect();
    let (found, unrounded) =
        (execution.compute_with(machine, op, held.clone())?, execution.compute_with(exact, op, held)?);
    let error = |(found, unrounded): (&Value, _)| {
        found.dtype().is_float().then(|| difference(exact, found, unrounded))
    };
    Ok(found.values().zip(unrounded.values()).map(error).collect())
}

impl Traced {
    fn new(origin: Origin, site: Site, [local, inherited, accumulated]: [f64; 3]) -> Self {
        Self { origin, site, local, inherited, accumulated, errors: Vec::new(), runs: 0 }
    }

    /// How much error it makes in all, before anything amplifies or damps that.
    pub(super) fn weight(&self) -> f64 {
        self.local * self.local * self.runs.max(1) as f64
    }

    pub(super) fn describe(&self) -> ValueError {
        ValueError { site: self.site.clone(), local: self.local, accumulated: self.accumulated }
    }
}

impl Trace {
    /// The ops that at least double an error, to a size that matters beside the `predicted` one of the results.
    pub(super) fn amplifiers(&self, predicted: Distance) -> Vec<Amplifier> {
        const LEAST_GAIN: f64 = 2.0;
        const LEAST_PART: f64 = 0.25;
        let amplifier = |step: &Traced| {
            let &Traced { inherited, accumulated, local, .. } = step;
            let gain = accumulated / inherited.hypot(local);
            let matters =
                inherited > 0.0 && gain >= LEAST_GAIN && accumulated >= LEAST_PART * predicted.rel_l2;
            matters.then(|| Amplifier { site: step.site.clone(), inherited, accumulated, gain })
        };
        let mut amplifiers: Vec<_> = self.steps.iter().filter_map(amplifier).collect();
        amplifiers.sort_by(largest_first(|it: &Amplifier| it.gain));
        amplifiers
    }
}
