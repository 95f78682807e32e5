//! Each op's part of the results' error, from runs that have only some ops' errors.
//!
//! A part is the projection of what those errors do onto what all do. Parts add up, also where errors are correlated,
//! so a group of ops can be measured as one and split only if it matters.

use std::collections::{HashMap, HashSet};

use ttir_ir::dialects::Func;
use ttir_ir::{OpId, OpRef};

use super::lab::{Change, Lab, unrounded};
use super::walk::{Origin, Trace, Traced, errors_of};
use super::{Share, largest_first};
use crate::chip::Jitter;
use crate::{EvalError, Evaluator, Execution, Outputs, Rounding, Value};

/// Up to so many ops are each measured. Of more, so many groups are.
const MOST_GROUPS: usize = 48;
/// The groups that are split in one sweep.
const MOST_SPLITS: usize = 4;
/// A group with less of the error is not split.
const LEAST_PART: f64 = 0.02;
/// So many of the worst ops are measured singly, in at most so many further sweeps.
const CONFIRMED: usize = 6;
const CONFIRMATIONS: usize = 3;

/// Ops whose errors were measured together.
struct Group<'t> {
    steps: Vec<&'t Traced>,
    /// Their part of the squared error, which is negative if they undo others.
    part: f64,
    /// The squared error that they give alone.
    alone: f64,
    /// The error that is left without theirs, if this very group was run.
    without: Option<f64>,
}

struct Attribution<'t> {
    lab: &'t Lab<'t>,
    function: Func<'t>,
    trace: &'t Trace,
    estimator: Evaluator,
    /// The squared error of the machine's run.
    total: f64,
    runs: usize,
}

/// The share of each op of `trace` that makes an error, the worst first.
pub(super) fn attribute(lab: &Lab<'_>, function: Func<'_>, trace: &Trace) -> Result<Vec<Share>, EvalError> {
    let erring: Vec<_> = trace.steps.iter().filter(|step| step.local > 0.0).collect();
    let total = lab.distance(&trace.results)?.squares;
    if total == 0.0 {
        return Ok(Vec::new());
    }
    let estimator = match lab.machine.rounding() {
        Rounding::Chip(setup) => Rounding::Chip(setup.estimating().jittering(Jitter::EstimatedProducts)),
        other => other,
    };
    let estimator = lab.machine.clone().with_rounding(estimator);
    let mut attribution = Attribution { lab, function, trace, estimator, total, runs: 0 };
    let groups = match erring.len() {
        ..=MOST_GROUPS => attribution.measure(erring.iter().map(|&step| vec![step]).collect())?,
        _ => attribution.search(erring).and_then(|groups| attribution.confirm(groups))?,
    };
    let parts = ranked(&groups);
    let sum: f64 = parts.iter().map(|&(part, ..)| part).sum();
    let share = |(part, step, group): (f64, &Traced, usize)| Share {
        site: step.site.clone(),
        share: if sum > 0.0 { part / sum } else { 0.0 },
        local: step.local,
        without: groups[group].without.filter(|_| groups[group].steps.len() == 1),
    };
    Ok(parts.into_iter().map(share).collect())
}

impl<'t> Attribution<'t> {
    /// Splits the groups that have the most error, again and again.
    fn search(&mut self, steps: Vec<&'t Traced>) -> Result<Vec<Group<'t>>, EvalError> {
        let mut groups = self.measure(halves(steps).into())?;
        while self.runs < MOST_GROUPS {
            let promise =
                |group: &Group<'_>| if group.steps.len() > 1 { group.part.max(group.alone) } else { 0.0 };
            groups.sort_by(largest_first(promise));
            let least = (promise(&groups[0]) / 2.0).max(LEAST_PART * self.total);
            let count = groups.iter().take(MOST_SPLITS).take_while(|group| promise(group) >= least).count();
            if count == 0 {
                break;
            }
            let parts = groups.drain(..count).flat_map(|group| halves(group.steps)).collect();
            groups.extend(self.measure(parts)?);
        }
        Ok(groups)
    }

    /// Measures singly the ops that seem to be the worst.
    fn confirm(&mut self, mut groups: Vec<Group<'t>>) -> Result<Vec<Group<'t>>, EvalError> {
        for _ in 0..CONFIRMATIONS {
            let is_known = |group: &Group<'_>| group.steps.len() == 1 && group.without.is_some();
            let mut worst = ranked(&groups);
            worst.truncate(CONFIRMED);
            worst.retain(|&(.., group)| !is_known(&groups[group]));
            let singles = self.measure(worst.iter().map(|&(_, step, _)| vec![step]).collect())?;
            for ((_, step, group), single) in worst.into_iter().zip(singles) {
                let group = &mut groups[group];
                group.steps.retain(|other| other.origin != step.origin);
                (group.part, group.without) = (group.part - single.part, None);
                groups.push(single);
            }
        }
        Ok(groups)
    }

    fn measure(&mut self, groups: Vec<Vec<&'t Traced>>) -> Result<Vec<Group<'t>>, EvalError> {
        let (lab, (machine, total)) = (self.lab, (&self.trace.results, self.total));
        let injections: Vec<_> = groups.iter().map(|steps| Injection::new(self, steps)).collect();
        let (mut done, planned) =
            (self.runs, (self.runs + groups.len()).max(MOST_GROUPS.min(self.trace.steps.len())));
        let figures = lab.sweep(self.function, &injections, |results| {
            done += 1;
            (lab.progress)("the ops' shares", done, planned);
            let mended = (machine.iter().zip(results).zip(&lab.truth)).map(|((machine, found), exact)| {
                lab.exact.combine([machine, found, exact], unrounded(exact), |[machine, found, exact]| {
                    let [machine, found, exact] = [machine, found, exact].map(|x| x.float());
                    let mended = machine.eq(found).select(exact, machine - (found - exact));
                    (found.eq(exact) | exact.ne(exact)).select(machine, mended)
                })
            });
            Ok([lab.distance(results)?, lab.distance(&mended.collect::<Vec<_>>())?])
        })?;
        self.runs += groups.len();
        let measured = groups.into_iter().zip(figures).map(|(steps, [alone, without])| Group {
            steps,
            part: (total + alone.squares - without.squares) / 2.0,
            alone: alone.squares,
            without: Some(without.rel_l2),
        });
        Ok(measured.collect())
    }
}

/// Each op with its part and the position of its group, the worst first. A group's part is divided as the ops' own errors are.
fn ranked<'t>(groups: &[Group<'t>]) -> Vec<(f64, &'t Traced, usize)> {
    let mut parts = Vec::new();
    for (position, group) in groups.iter().enumerate() {
        let weight = group.steps.iter().map(|step| step.weight()).sum::<f64>().max(f64::MIN_POSITIVE);
        parts.extend(
            group.steps.iter().map(|&step| (group.part.max(0.0) * (step.weight() / weight), step, position)),
        );
    }
    parts.sort_by(largest_first(|&(part, ..): &(f64, _, _)| part));
    parts
}

/// Two or more `steps`, cut in program order. An op's own error draws the cut toward it, but a small one may be the
/// one that is amplified, so the number of ops counts as much.
fn halves(mut steps: Vec<&Traced>) -> [Vec<&Traced>; 2] {
    let weight = steps.iter().map(|step| step.weight()).sum::<f64>().max(f64::MIN_POSITIVE);
    let masses = steps.iter().map(|step| step.weight() / weight + (steps.len() as f64).recip());
    let before = masses.scan(0.0, |sum, mass| Some(std::mem::replace(sum, *sum + mass) + mass / 2.0));
    let cut = before.take_while(|&middle| middle < 1.0).count().clamp(1, steps.len() - 1);
    let later = steps.split_off(cut);
    [steps, later]
}

/// Adds the errors of some ops and arguments to the exact run.
struct Injection<'a> {
    attribution: &'a Attribution<'a>,
    ops: HashMap<OpId, &'a Traced>,
    arguments: Vec<usize>,
}

impl<'a> Injection<'a> {
    fn new(attribution: &'a Attribution<'a>, steps: &[&'a Traced]) -> Self {
        let mut injection = Self { attribution, ops: HashMap::new(), arguments: Vec::new() };
        for &step in steps {
            match step.origin {
                Origin::Argument(index) => injection.arguments.push(index),
                Origin::Op(op) => _ = injection.ops.insert(op, step),
            }
        }
        injection
    }
}

impl Change for Injection<'_> {
    fn name(&self) -> String {
        let mut ops: Vec<_> = self.ops.keys().collect();
        ops.sort();
        format!("errors of {ops:?} and of arguments {:?}", self.arguments)
    }

    fn ops(&self) -> HashSet<OpId> {
        self.ops.keys().copied().collect()
    }

    fn compute(
        &self,
        execution: &Execution<'_, '_>,
        (op, earlier): (OpRef<'_>, usize),
        operands: Vec<Value>,
    ) -> Result<Outputs, EvalError> {
        let Attribution { lab, estimator, .. } = self.attribution;
        let errors = match self.ops[&op.id()].errors.get(earlier) {
            Some(kept) => kept.clone(),
            None => errors_of((estimator, &lab.exact), execution, op, &operands)?,
        };
        let mut outputs = execution.compute(op, operands)?;
        for (value, error) in outputs.values_mut().zip(errors) {
            if let Some(error) = error {
                *value = lab.exact.combine([value, &error], unrounded(value), |[value, error]| value + error);
            }
        }
        Ok(outputs)
    }

    fn arguments(&self) -> Option<Vec<Value>> {
        let Attribution { lab, function, .. } = self.attribution;
        let (body, mut arguments) =
            (function.body().filter(|_| !self.arguments.is_empty())?, lab.arguments.clone());
        self.arguments
            .iter()
            .for_each(|&index| lab.machine.keep(body.argument(index), &mut arguments[index]));
        Some(arguments)
    }
}
