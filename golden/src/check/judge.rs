//! The verdict on one value, with the limits that suit the way in which it came about.

use std::cell::OnceCell;

use ttir_ir::OpRef;

use super::chips::{Chips, within_jitter};
use super::lineage::Lineage;
use super::origin::{Origin, Slot};
use super::ranking::Ranking;
use super::ruling::{MARGIN, Ruling, Subject, compare, is_like_noise, measure, oddities, patched};
use super::side::{fetch, on_device, tensor_on};
use super::trail::Trail;
use super::{CheckError, Finding, Verdict, chance};
use crate::chip::numbers::run_powers;
use crate::compare::{Brief, Comparison, Metrics, Tolerance, coarser};
use crate::lazy::Lazy;
use crate::{Chance, DType, EvalError, Evaluator, Format, Tensor, TensorError, Value};

/// The most that rounding may multiply a limit by. Past that, the limit would no longer show a fault.
const MOST_ROOM: f64 = 2.0;

/// Why a packed value that differs shows no fault.
pub(super) const PACKED: &str =
    "a device packs these weights in its own way; the op that reads them settles it";

pub(super) struct Judge<'a, 'm> {
    pub(super) evaluator: &'a Evaluator,
    pub(super) tolerance: Tolerance,
    pub(super) trail: Trail<'m>,
    pub(super) is_foreign: bool,
    /// `None` if only the ideal machine's values are right.
    pub(super) chips: Option<&'a Chips>,
}

/// One device's tensor, and what it is judged by.
struct Case<'a, 'm> {
    judge: &'a Judge<'a, 'm>,
    op: OpRef<'m>,
    slot: &'a Slot<'m>,
    device: usize,
    tolerance: Tolerance,
    format: Option<Format>,
    expected: &'a Tensor,
    actual: &'a Tensor,
    terms: OnceCell<Option<Tensor>>,
}

impl<'m> Judge<'_, 'm> {
    /// Compares `observed`, in any shape, with a value that has its mark.
    pub(super) fn judge(&self, slot: &Slot<'m>, observed: &[Option<Tensor>]) -> Result<Finding, CheckError> {
        let step = slot.origin.mark.expect("a value is marked before it is judged");
        let op = self.trail.get(step).op;
        let tolerance = slot.origin.tolerance(self.tolerance).declared_as(self.trail.get(step).dtype());
        let on_chip = slot.origin.lone_op().filter(|_| self.replays_on_chip());
        let expected = match on_chip {
            Some(lone) => lone.recomputed(self.evaluator, self.evaluator, None)?.cast(slot.replay.dtype()),
            None => slot.replay.clone(),
        };
        let expected = fetch(self.evaluator, &expected, op)?;
        let specified =
            slot.origin.specified.as_ref().filter(|_| self.is_foreign && !slot.origin.is_packed());
        let shaped = |device| {
            on_device(observed, device).as_ref().map(|it| match specified {
                Some(part) => without_padding(it, on_device(&expected, device), part),
                None => it.reshaped(slot.replay.shape()),
            })
        };
        let shaped = |device| shaped(device).transpose().map_err(|why| EvalError::at(op, why));
        let (devices, mut rulings) = (expected.len().max(observed.len()), Vec::new());
        let mut equal_devices = 0;
        for device in 0..devices {
            let Some(actual) = &shaped(device)? else { continue };
            let expected = on_device(&expected, device);
            // A tensor is seen to equal itself without being read again.
            let is_equal = actual == expected;
            equal_devices += usize::from(is_equal);
            let case = Case {
                judge: self,
                op,
                slot,
                device,
                tolerance,
                format: Format::of(self.trail.get(step).declared),
                expected,
                actual: if is_equal { expected } else { actual },
                terms: OnceCell::new(),
            };
            rulings.push((device, case.rule()?));
        }
        let (device, mut ruling) = Ruling::worst(rulings).expect("a device has a tensor");
        if self.trail.get(step).is_arbitrary && ruling.verdict != Verdict::Passed {
            let why = "another runtime may give any values here, so they are taken as given";
            ruling = ruling.but(Verdict::Passed, why).freely();
        }
        if self.is_foreign && slot.origin.is_packed() && ruling.verdict != Verdict::Passed {
            ruling = ruling.but(Verdict::Inconclusive, PACKED);
        }
        let is_against_golden = !slot.origin.has_diverged && (self.chips.is_none() || ruling.ideal.is_some());
        let mut finding = ruling.about(Subject::at(&self.trail, step), (devices > 1).then_some(device));
        finding.decides = !self.trail.get(step).is_arbitrary;
        finding.is_replay = equal_devices == devices && specified.is_none() && on_chip.is_none();
        finding.inherited = slot.origin.inherited;
        if !is_against_golden
            && !finding.is_free
            && let Some(actual) = shaped(device)?
        {
            let golden = tensor_on(self.evaluator, &slot.golden, device, op)?;
            finding.accumulated = measure(&golden, &actual);
        }
        Ok(finding)
    }

    fn replays_on_chip(&self) -> bool {
        self.chips.is_some_and(|chips| chips.replaying.is_some())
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
        let has_diverged = !finding.is_free && (!is_identical || finding.device.is_some());
        let inherited = if dtype.is_float() { finding.accumulated.rel_l2 } else { slot.origin.inherited };
        let origin = match observed.iter().all(Option::is_some) {
            true => Origin {
                known_at: Some(finding.step),
                roundings: usize::from(floats.clone().any(|other| !dtype.holds(other))),
                through: floats.filter(|&other| other != dtype).reduce(coarser),
                has_diverged,
                inherited,
                is_constant: slot.origin.is_constant,
                specified: slot.origin.specified.clone(),
                ..Origin::default()
            },
            false => Origin { has_diverged, inherited, lineage: None, ..slot.origin.clone() },
        };
        // A view takes no memory of its own, and a product adds up in the order in which a run does.
        let is_view = !slot.replay.shards().iter().any(Lazy::is_computed);
        let value = match self.is_foreign && finding.is_replay && is_view {
            true => slot.replay.clone(),
            false => Value::join(shards).expect("the tensors were made alike"),
        };
        slot.replace(value, origin);
        if finding.is_free {
            slot.golden = slot.replay.clone();
        }
        Ok(())
    }
}

/// `actual`, but with the elements of `expected` outside its leading `part`.
fn without_padding(actual: &Tensor, expected: &Tensor, part: &[usize]) -> Result<Tensor, TensorError> {
    let (shape, actual) = (expected.shape(), actual.reshaped(expected.shape())?);
    let is_inside = |position: usize| {
        let mut dims = shape.iter().zip(part).rev();
        dims.try_fold(position, |rest, (&size, &kept)| (rest % size < kept).then_some(rest / size)).is_some()
    };
    patched([expected, &actual], actual.dtype(), |at| !is_inside(at))
}

impl Case<'_, '_> {
    fn rule(&self) -> Result<Ruling, EvalError> {
        let origin = &self.slot.origin;
        let lineage = origin.lineage.as_ref();
        let chance = lineage.and_then(|it| Some((it, it.recipe.semantics.leeway.chance(it.recipe.op)?)));
        let ruling = match chance.filter(|_| self.judge.is_foreign) {
            Some((lineage, chance)) => self.by_chance(lineage, chance)?,
            None => self.by_machines(lineage)?,
        };
        let ruling = self.unless_tied(ruling)?;
        // Its own random numbers excuse nothing that their rule forbids.
        let doubt =
            origin.doubt.as_ref().filter(|_| chance.is_none_or(|(it, _)| it.recipe.has_doubtful_operand));
        Ok(match doubt {
            Some(doubt) if ruling.verdict != Verdict::Passed => {
                ruling.but(Verdict::Inconclusive, &**doubt).freely()
            }
            _ => ruling,
        })
    }

    /// A failure tells nothing if an op on the way used positions that were picked among equal scores.
    fn unless_tied(&self, ruling: Ruling) -> Result<Ruling, EvalError> {
        let origin = &self.slot.origin;
        let holds_picks =
            origin.lineage.as_ref().is_some_and(|it| it.recipe.semantics.leeway.picks.is_some());
        let is_open = self.judge.is_foreign && !holds_picks && ruling.verdict == Verdict::Failed;
        let Some(recipe) = origin.picked.as_ref().filter(|_| is_open && ruling.is_formless()) else {
            return Ok(ruling);
        };
        let (picks, positions) =
            (Lineage { recipe: recipe.clone(), moves: Vec::new() }, self.tensor(&recipe.result)?);
        Ok(match Ranking::of(self.judge.evaluator, &picks, self.device, &positions)? {
            Some(ranking) if ranking.has_ties() => {
                let why =
                    format!("'{}' picks among equal scores; its indices would settle it", recipe.op.name());
                ruling.but(Verdict::Inconclusive, why).freely()
            }
            _ => ruling,
        })
    }

    fn by_chance(&self, lineage: &Lineage<'_>, chance: Chance) -> Result<Ruling, EvalError> {
        let ruling = match chance {
            Chance::Uniform(low, high) => chance::uniform(self.actual, low, high, &self.tolerance),
            Chance::Drop { share, scale } => {
                let evaluator = self.judge.evaluator;
                let kept = evaluator.map(&lineage.recipe.operands[0], self.expected.dtype(), |x| x * scale);
                chance::dropped(
                    self.actual,
                    &self.tensor(&lineage.moved(evaluator, kept)?)?,
                    share,
                    &self.tolerance,
                )
            }
        };
        ruling.map_err(|why| EvalError::at(self.op, why))
    }

    /// By the ideal machine, and by the chips that may have run the ops.
    fn by_machines(&self, lineage: Option<&Lineage<'_>>) -> Result<Ruling, EvalError> {
        let (ruling, origin) = (self.by_limits(lineage)?, &self.slot.origin);
        let Some(chips) = self.judge.chips else { return Ok(ruling) };
        let ideal = ruling.metrics.clone();
        let ruling = match origin.lone_op() {
            Some(lone) => chips.rule_on_lone(
                (self.judge.evaluator, lone, self.device),
                [self.expected, self.actual],
                (ruling, self.tolerance),
                &|| self.terms(lineage),
            )?,
            None if self.judge.replays_on_chip() && origin.roundings > 0 => ruling.fitting(chips.names()),
            None => ruling,
        };
        Ok(ruling.beside(ideal))
    }

    /// For each element, the size that its rounding errors follow, if that is not its own.
    fn terms(&self, lineage: Option<&Lineage<'_>>) -> Result<Option<Tensor>, EvalError> {
        match self.terms.get() {
            Some(terms) => Ok(terms.clone()),
            None => self.compute_terms(lineage).map(|terms| self.terms.get_or_init(|| terms).clone()),
        }
    }

    fn compute_terms(&self, lineage: Option<&Lineage<'_>>) -> Result<Option<Tensor>, EvalError> {
        if self.tolerance.is_custom() {
            return Ok(None);
        }
        let evaluator = self.judge.evaluator;
        let sums = lineage.map(|lineage| lineage.terms(evaluator)).transpose()?.flatten();
        let sums = sums.map(|terms| self.tensor(&terms)).transpose()?;
        // True block floats may be off by one step, as `bf16` may in a sum of terms of this size.
        let (format, steps) = match self.format {
            Some(format @ Format::Bfp8) => (format, 1.0),
            Some(format @ Format::Bfp4) => (format, 16.0),
            _ => return Ok(sums),
        };
        let kept = evaluator.map(&self.actual.into(), DType::F32, |x| format.keep(x.cast(DType::F32)));
        if self
            .tensor(&kept)?
            .values()
            .zip(self.actual.values())
            .any(|(a, b)| (a.to_f64() - b.to_f64()).abs() > 0.0)
        {
            return Ok(sums);
        }
        let sums = sums.as_ref();
        let terms = evaluator.map(&self.expected.into(), DType::F32, |x| {
            let terms = run_powers(x) * steps;
            sums.map_or(terms, |sums| terms + x.graph().tensor(sums))
        });
        self.tensor(&terms).map(Some)
    }

    /// Each allowance takes work, so it is made only for a tensor that has failed so far.
    fn by_limits(&self, lineage: Option<&Lineage<'_>>) -> Result<Ruling, EvalError> {
        let (evaluator, tolerance) = (self.judge.evaluator, &self.tolerance);
        let first = compare(self.expected, self.actual, tolerance, None);
        if first.passed() {
            return Ok(Ruling::of(&first));
        }
        let ranking = lineage.map(|lineage| Ranking::of(evaluator, lineage, self.device, self.expected));
        if let Some(ranking) = ranking.transpose()?.flatten() {
            let ruling = Ruling::on_picks(&ranking, [self.expected, self.actual], tolerance);
            if ranking.has_positions || ruling.verdict == Verdict::Passed {
                return Ok(ruling);
            }
        }
        let terms = self.terms(lineage)?;
        let last = if terms.is_some() {
            compare(self.expected, self.actual, tolerance, terms.as_ref())
        } else {
            first
        };
        match self.slot.probe.as_ref().filter(|_| self.slot.origin.roundings > 0) {
            // Most products have some such element, which is not worth a note.
            _ if last.passed() => Ok(Ruling::of(&last)),
            Some(_) if self.judge.replays_on_chip() && self.slot.origin.lone_op().is_some() => {
                Ok(Ruling::of(&last))
            }
            Some(probe) if self.judge.replays_on_chip() => Ok(within_jitter(
                [self.expected, &self.tensor(probe)?, self.actual],
                *tolerance,
                terms.as_ref(),
            )),
            Some(probe) => Ok(self.by_sensitivity(&last, &self.tensor(probe)?)),
            None => Ok(Ruling::of(&last)),
        }
    }

    /// Rules on a tensor that `failed`, by how far it is from `probe`, the same value without rounding.
    fn by_sensitivity(&self, failed: &Comparison<'_>, probe: &Tensor) -> Ruling {
        let (ruling, found) = (Ruling::of(failed), failed.metrics());
        let tolerance = self.tolerance.through(self.actual.dtype()).through(self.expected.dtype());
        let moved = compare(self.expected, probe, &tolerance, None);
        let figures = moved.metrics();
        if figures.max_abs == 0.0 && figures.bad_elements == 0 {
            return ruling;
        }
        if compare(probe, self.actual, &tolerance, None).passed() {
            let ruling = ruling.but(Verdict::Passed, "it is what the ops give without rounding in between");
            // It is nearer the truth than the golden is, so it cannot count as lost.
            return if self.slot.origin.has_diverged { ruling } else { ruling.freely() };
        }
        let (is_explained, is_small) = if probe.dtype().is_float() && self.actual.dtype().is_float() {
            let is_small = failed.overshoot().iter().all(|&found| found <= MOST_ROOM) && oddities(found) == 0;
            (is_like_noise(failed, &moved), is_small)
        } else {
            let is_few = found.bad_elements as f64 <= MARGIN * figures.bad_elements as f64;
            let limit = Tolerance::accumulated().limits(DType::BF16, DType::BF16).rel_l2;
            let is_near = probe.dtype() != DType::Bool && Some(found.rel_l2) <= limit;
            (is_few && found.max_abs <= MARGIN * figures.max_abs && found.nan_mismatches == 0, is_near)
        };
        let note = format!("rounding alone moves this value by {} in relative L2", Brief(figures.rel_l2));
        match is_explained {
            true => ruling.excused(is_small, note),
            false => ruling.noting(note),
        }
    }

    fn tensor(&self, value: &Value) -> Result<Tensor, EvalError> {
        tensor_on(self.judge.evaluator, value, self.device, self.op)
    }
}
