//! The verdict on one value, with the limits that suit the way in which it came about.

use ttir_ir::{ColumnSnapshot, OpRef};

use super::origin::{Origin, Recipe, Trail};
use super::runs::Slot;
use super::side::{fetch, on_device};
use super::{CheckError, Finding, Rigour, ties};
use crate::compare::{
    Brief, Comparison, Explanation, Limits, Metrics, Sensitivity, Tolerance, coarser, typical_size,
};
use crate::lazy::count;
use crate::{DType, EvalError, Evaluator, Number, Semantics, Tensor, Terms, Value};

/// The most roundings in a row that the limits for one op cover.
const FEW_ROUNDINGS: usize = 4;

pub(super) struct Judge<'a, 'm> {
    pub(super) evaluator: &'a Evaluator,
    pub(super) rigour: Rigour,
    pub(super) trail: Trail<'m>,
    pub(super) is_foreign: bool,
    pub(super) semantics: &'a ColumnSnapshot<Semantics>,
}

/// The verdict on one device's tensor.
struct Verdict {
    metrics: Metrics,
    limits: Limits,
    /// Set if the tensor failed.
    explanation: Option<Explanation>,
    notes: Vec<String>,
}

/// One device's tensor, and what it is judged by.
struct Case<'a, 'm> {
    op: OpRef<'m>,
    slot: &'a Slot<'m>,
    device: usize,
    expected: &'a Tensor,
    actual: Tensor,
}

impl<'m> Judge<'_, 'm> {
    /// Compares `observed`, in any shape, with a value that has its mark.
    pub(super) fn judge(&self, slot: &Slot<'m>, observed: &[Option<Tensor>]) -> Result<Finding, CheckError> {
        let step = slot.origin.mark.expect("a value is marked before it is judged");
        let (mark, span) = (self.trail.get(step), self.trail.span(step));
        let expected = fetch(self.evaluator, &slot.replay, mark.op)?;
        let devices = expected.len().max(observed.len());
        let mut verdicts = Vec::new();
        for device in 0..devices {
            let (Some(actual), expected) = (on_device(observed, device), on_device(&expected, device)) else {
                continue;
            };
            let actual = actual.reshaped(expected.shape()).map_err(|why| EvalError::at(mark.op, why))?;
            let case = Case { op: mark.op, slot, device, expected, actual };
            verdicts.push((self.verdict(&case)?, device, case.actual));
        }
        let badness = |verdict: &Verdict| (verdict.explanation.is_some(), verdict.metrics.rel_l2.to_bits());
        let worst = verdicts.into_iter().rev().max_by_key(|(verdict, ..)| badness(verdict));
        let (Verdict { metrics, limits, explanation, notes }, device, actual) =
            worst.expect("a device has a tensor");
        let accumulated = match slot.origin.has_diverged {
            true => {
                let golden = self.tensor(&slot.golden, device, mark.op)?;
                compare(&golden, &actual, &Tolerance::accumulated(), 0.0).metrics().clone()
            }
            false => metrics.clone(),
        };
        let mut finding = Finding {
            site: mark.site.clone(),
            types: mark.types(),
            result: None,
            device: (devices > 1).then_some(device),
            passed: explanation.is_none(),
            decides: true,
            isolated: metrics,
            accumulated,
            limits,
            ops: span.len(),
            span: span.into_iter().filter(|_| explanation.is_some()).cloned().collect(),
            fused_through: None,
            notes,
            explanation,
            step,
        };
        let semantics = mark.op.def().and_then(|def| self.semantics.get(def));
        if self.is_foreign && semantics.is_some_and(|semantics| semantics.leeway.allows_anything(mark.op)) {
            finding.excuse("another runtime may give any values here, so they are taken as given");
        }
        Ok(finding)
    }

    /// Has the replay go on with `observed`, on which `finding` is the verdict.
    pub(super) fn adopt(
        &self,
        slot: &mut Slot<'m>,
        observed: &[Option<Tensor>],
        finding: &Finding,
    ) -> Result<(), CheckError> {
        let (op, dtype) = (self.trail.get(finding.step).op, slot.replay.dtype());
        let mut shards = Vec::new();
        for (device, tensor) in observed.iter().enumerate() {
            shards.push(match tensor {
                Some(tensor) => {
                    let tensor = tensor.reshaped(slot.replay.shape()).and_then(|tensor| tensor.cast(dtype));
                    Value::from(tensor.map_err(|why| EvalError::at(op, why))?)
                }
                None => Value::new(dtype, vec![slot.replay.shard(device).clone()]),
            });
        }
        let floats =
            observed.iter().flatten().map(Tensor::dtype).filter(|other| other.is_float() && dtype.is_float());
        let is_identical = finding.accumulated == Metrics::identical(finding.accumulated.elements);
        let has_diverged = !is_identical || finding.device.is_some();
        let origin = match observed.iter().all(Option::is_some) {
            true => Origin {
                roundings: usize::from(floats.clone().any(|other| !dtype.holds(other))),
                through: floats.filter(|&other| other != dtype).reduce(coarser),
                has_diverged,
                ..Origin::default()
            },
            false => Origin { has_diverged, recipe: None, ..slot.origin.clone() },
        };
        slot.replace(Value::join(shards).expect("the tensors were made alike"), origin);
        Ok(())
    }

    /// Each allowance takes work, so it is made only for a tensor that has failed so far.
    fn verdict(&self, case: &Case<'_, 'm>) -> Result<Verdict, CheckError> {
        let (origin, mut notes) = (&case.slot.origin, Vec::new());
        let mut tolerance =
            origin.through.map_or(self.rigour.tolerance, |dtype| self.rigour.tolerance.through(dtype));
        tolerance.accumulated |= origin.roundings > FEW_ROUNDINGS;
        let first = compare(case.expected, &case.actual, &tolerance, 0.0);
        if first.passed() {
            return Ok(Verdict {
                metrics: first.metrics().clone(),
                limits: *first.limits(),
                explanation: None,
                notes,
            });
        }
        let (mut actual, mut magnitude, mut flips) = (case.actual.clone(), 0.0, 0);
        if let Some(recipe) = &origin.recipe {
            magnitude = self.magnitude(recipe, case.device)?;
            if let Some(untied) = self.untied(recipe, case, &tolerance)? {
                notes.push("ties were broken in another way".into());
                actual = untied;
            }
        }
        if let Some(probe) = case.slot.probe.as_ref().filter(|_| origin.roundings > 1) {
            let probe = self.tensor(probe, case.device, case.op)?;
            let same_limits = tolerance.through(case.actual.dtype());
            let Metrics { rel_l2, severity, bad_elements, .. } =
                *compare(case.expected, &probe, &same_limits, 0.0).metrics();
            tolerance.sensitivity = Sensitivity { rel_l2, severity };
            flips = if probe.dtype().is_float() { 0 } else { bad_elements };
            notes.extend(
                (rel_l2 > 0.0)
                    .then(|| format!("rounding alone moves this value by {} in relative L2", Brief(rel_l2))),
            );
        }
        let last = compare(case.expected, &actual, &tolerance, magnitude);
        let only_flips =
            flips > 0 && last.metrics().bad_elements as f64 <= Sensitivity::MARGIN * flips as f64;
        let explanation = (!last.passed() && !only_flips).then(|| last.explain());
        if explanation.is_none() && notes.is_empty() {
            notes.push("its terms cancel, and the error is small beside them".into());
        }
        // The figures stay those of the tensor as it was found.
        let metrics = if actual == case.actual { last.metrics() } else { first.metrics() }.clone();
        Ok(Verdict { metrics, limits: *last.limits(), explanation, notes })
    }

    /// The size of the terms that the recipe's op adds up.
    fn magnitude(&self, recipe: &Recipe<'m>, device: usize) -> Result<f64, EvalError> {
        let Some(terms) = &recipe.leeway.terms else { return Ok(0.0) };
        let size =
            |index: usize| self.tensor(&recipe.operands[index], device, recipe.op).map(|x| typical_size(&x));
        let share = (count(recipe.operands[0].shape()) / count(recipe.result.shape()).max(1)).max(1) as f64;
        Ok(match terms(recipe.op) {
            // One addition of known operands rounds only its result.
            Terms::Operands if recipe.is_exact && !self.rigour.tolerance.accumulated => 0.0,
            Terms::Operands => size(0)?.max(size(1)?),
            Terms::Sum => size(0)? * share.sqrt(),
            Terms::Mean => size(0)? / share.sqrt(),
            Terms::Products(terms) => size(0)? * size(1)? * (terms as f64).sqrt(),
        })
    }

    /// The case's tensor with each tie broken as the golden breaks it, if the recipe's op picks elements.
    fn untied(
        &self,
        recipe: &Recipe<'m>,
        case: &Case<'_, 'm>,
        tolerance: &Tolerance,
    ) -> Result<Option<Tensor>, EvalError> {
        let picks = recipe.leeway.picks.as_ref().map(|picks| picks(recipe.op));
        let Some(picks) = picks.filter(|picks| !picks.dims.is_empty()) else { return Ok(None) };
        let picked = self.tensor(&recipe.result, case.device, recipe.op)?;
        // Reshapes and conversions may lie between the op and this value, but no change of order.
        let bits =
            |tensor: &Tensor| tensor.values().map(|value| value.to_f64().to_bits()).collect::<Vec<_>>();
        if bits(&picked) != bits(case.expected) {
            return Ok(None);
        }
        let scores = self.tensor(&recipe.operands[0], case.device, recipe.op)?;
        let is_exact =
            recipe.is_exact && tolerance.computed_in.is_none_or(|dtype| dtype.holds(scores.dtype()));
        let nearness =
            if is_exact { Limits::default() } else { tolerance.limits(scores.dtype(), scores.dtype()) };
        let ties = ties::Ties::new(picks, &scores, &picked, nearness);
        let is_positions = recipe.index + 1 == recipe.op.results().len();
        let untied = match is_positions {
            true => ties.positions(&case.actual),
            false => ties.values(&case.actual),
        };
        let untied = untied.filter(|values| {
            let exact = |value: Number| value.cast(DType::F64);
            !values.iter().copied().map(exact).eq(case.actual.values().map(exact))
        });
        // A position of the golden need not fit the other side's type, and no value may be rounded into a match.
        let dtype = match case.actual.dtype() {
            own if !is_positions || own.holds(picked.dtype()) => own,
            own if own.is_float() => DType::F64,
            _ => DType::I64,
        };
        Ok(untied.and_then(|values| Tensor::from_values(dtype, case.actual.shape(), values).ok()))
    }

    fn tensor(&self, value: &Value, device: usize, op: OpRef<'_>) -> Result<Tensor, EvalError> {
        Ok(fetch(self.evaluator, &Value::new(value.dtype(), vec![value.shard(device).clone()]), op)?
            .swap_remove(0))
    }
}

fn compare<'a>(
    expected: &'a Tensor,
    actual: &'a Tensor,
    tolerance: &Tolerance,
    terms: f64,
) -> Comparison<'a> {
    Comparison::with_magnitude(expected, actual, tolerance, terms).expect("the shapes were made equal")
}
