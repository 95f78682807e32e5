//! Two functions on one set of arguments.

use std::collections::BTreeMap;

use ttir_ir::{OpRef, View};

use super::baseline::Baseline;
use super::constants::{Census, Nudge};
use super::interface::{Exit, Interface, boolean_results};
use super::outcome::{Outcome, Output};
use super::pair::{Pair, Party};
use super::ruling::{Ruling, compare, is_all_nan, measure, patched};
use super::side::{on_device, truths};
use super::walk::{Constants, Course};
use super::{CheckError, Finding, Verdict};
use crate::compare::Brief;
use crate::{DType, EvalError, Rounding, Scalar, Tensor, TensorError, Value};

/// The most that constants and `f32` may leave open for a comparison still to show a fault.
const MOST_SLACK: f64 = 0.02;

pub(super) type Findings = BTreeMap<Exit, Finding>;

pub(super) struct Trial<'a> {
    pub(super) pair: &'a Pair<'a>,
    /// Where the first function's outcomes are kept, and what names this trial there.
    pub(super) baseline: Option<(&'a Baseline, String)>,
    pub(super) arguments: &'a dyn Fn() -> Result<Vec<Value>, CheckError>,
    /// Whether the arguments may lie outside the first function's domain, where the second may do anything.
    pub(super) is_wild: bool,
    /// Whether they are so large that a value may overflow.
    pub(super) is_large: bool,
}

/// How far each side's outputs move without a change of meaning.
#[derive(Default)]
struct Noise {
    /// For each element, on each device.
    elements: Vec<Vec<f64>>,
    rel_l2: f64,
}

impl Trial<'_> {
    /// Runs both functions. Each outcome has every argument that either writes.
    pub(super) fn outcomes(
        &self,
        rounding: Rounding,
        constants: [Option<&Constants<'_>>; 2],
    ) -> Result<[Outcome; 2], CheckError> {
        let run = || self.outcome(Party::First, rounding, constants[0], &[]);
        let mut first = match &self.baseline {
            Some((baseline, occasion)) if constants[0].is_none() => {
                baseline.recall((occasion, rounding), run)?
            }
            _ => run()?,
        };
        let second =
            self.outcome(Party::Second, rounding, constants[1], &first.written().collect::<Vec<_>>())?;
        if first.outputs.len() < second.outputs.len() {
            first = self.outcome(Party::First, rounding, None, &second.written().collect::<Vec<_>>())?;
        }
        Ok([first, second])
    }

    fn outcome(
        &self,
        party: Party,
        rounding: Rounding,
        constants: Option<&Constants<'_>>,
        also: &[usize],
    ) -> Result<Outcome, CheckError> {
        let evaluator = &self.pair.checker.evaluator.clone().with_rounding(rounding);
        let watches_overflow =
            self.is_large && party == Party::First && rounding == Rounding::Never(Scalar::F64);
        let course = Course {
            evaluator,
            constants,
            watches_indices: true,
            watches_overflow,
            ..self.pair.checker.course()
        };
        let arguments = self.pair.arguments_for(party, (self.arguments)()?, rounding)?;
        let interface = if party == self.pair.giver { &Interface::default() } else { &self.pair.interface };
        let outcome = Outcome::of(course, (self.pair.entry(party), interface), arguments, also);
        let mut outcome = outcome.map_err(|error| party.own(error))?;
        // Where one side gives booleans, the other's numbers are read as such.
        for index in self.pair.entries.into_iter().flat_map(boolean_results) {
            let Some(output) = outcome.outputs.get_mut(&Exit::Result(index)) else { continue };
            let truths =
                output.tensors.iter().map(|tensor| truths(tensor, self.pair.entry(party).function().op()));
            (output.tensors, output.dtype) = (truths.collect::<Result<_, _>>()?, DType::Bool);
        }
        Ok(outcome)
    }

    /// Compares the two without rounding, and gives the first one's outcome too, with the disagreements of both.
    ///
    /// What differs in `f32` is computed again in `f64`. What still differs may lie within what the
    /// rounding of constants leaves open.
    pub(super) fn meanings(&self) -> Result<(Findings, Outcome), CheckError> {
        let [mut first, mut second] = self.outcomes(Rounding::Never(Scalar::F32), [None, None])?;
        for finding in &mut second.disagreements {
            let line = finding.site.line.take().map(|line| format!(", line {line}")).unwrap_or_default();
            finding.notes.insert(0, format!("in the other module{line}"));
        }
        first.disagreements.append(&mut second.disagreements);
        let findings = self.compare(&first, &second, &BTreeMap::new())?;
        if !has_failure(&findings) || !first.disagreements.is_empty() {
            return Ok((findings, first));
        }
        let (evaluator, wide) = (&self.pair.checker.evaluator, Rounding::Never(Scalar::F64));
        let censuses = [Census::default(), Census::default()];
        let counter = |party: usize| {
            let census = &censuses[party];
            move |constant: &Value, _: DType, op: OpRef<'_>| {
                census.count(evaluator, constant, op).map(|()| constant.clone())
            }
        };
        let exact = self.outcomes(wide, [Some(&counter(0)), Some(&counter(1))])?;
        let findings = self.compare(&exact[0], &exact[1], &BTreeMap::new())?;
        if !has_failure(&findings) || self.pair.tolerance.is_custom() {
            return Ok((findings, first));
        }
        let (mut noise, also) = (BTreeMap::new(), first.written().collect::<Vec<_>>());
        for (index, (party, narrow)) in
            [(Party::First, &first), (Party::Second, &second)].into_iter().enumerate()
        {
            // An attribute is a constant too, which has the precision of f32.
            self.measure(&exact[index], narrow, &mut noise);
            let own = censuses[index].beyond(&censuses[1 - index]);
            for nudge in [Nudge::Up, Nudge::Down, Nudge::AtRandom].into_iter().filter(|_| !own.is_empty()) {
                let nudged = |constant: &Value, dtype, op: OpRef<'_>| {
                    own.nudged(evaluator, (constant, dtype), nudge, op)
                };
                self.measure(&exact[index], &self.outcome(party, wide, Some(&nudged), &also)?, &mut noise);
            }
        }
        Ok((self.compare(&exact[0], &exact[1], &noise)?, first))
    }

    /// Adds how far `moved` lies from `exact` to `noise`. Picks have their own rule for ties.
    fn measure(&self, exact: &Outcome, moved: &Outcome, noise: &mut BTreeMap<Exit, Noise>) {
        for (exit, output) in &exact.outputs {
            let (Noise { elements, rel_l2 }, moved) =
                (noise.entry(*exit).or_default(), &moved.outputs[exit].tensors);
            elements.resize(elements.len().max(output.tensors.len()), vec![0.0; output.tensors[0].len()]);
            for (device, most) in elements.iter_mut().enumerate() {
                let (exact, moved) = (on_device(&output.tensors, device), on_device(moved, device));
                let distances =
                    exact.values().zip(moved.values()).map(|(x, y)| (x.to_f64() - y.to_f64()).abs());
                most.iter_mut()
                    .zip(distances)
                    .filter(|(_, it)| it.is_finite())
                    .for_each(|(most, it)| *most = most.max(it));
                *rel_l2 = rel_l2.max(measure(exact, moved).rel_l2);
            }
        }
    }

    fn compare(
        &self,
        first: &Outcome,
        second: &Outcome,
        noise: &BTreeMap<Exit, Noise>,
    ) -> Result<Findings, CheckError> {
        let finding = |(exit, ours): (&Exit, &Output)| {
            let theirs = &second.outputs[exit].tensors;
            let devices = ours.tensors.len().max(theirs.len());
            let rule =
                |device| Ok((device, self.rule(ours, device, on_device(theirs, device), noise.get(exit))?));
            let rulings = (0..devices).map(rule).collect::<Result<_, TensorError>>();
            let rulings = rulings.map_err(|why| self.error(why))?;
            let (device, mut ruling) = Ruling::worst(rulings).expect("a device has a tensor");
            if let Some(stray) =
                first.stray_index.as_ref().filter(|_| self.is_wild && ruling.verdict == Verdict::Failed)
            {
                ruling = ruling.but(Verdict::Inconclusive, stray);
            }
            Ok((*exit, ruling.about(ours.subject.clone(), (devices > 1).then_some(device))))
        };
        first.outputs.iter().map(finding).collect()
    }

    fn rule(
        &self,
        ours: &Output,
        device: usize,
        actual: &Tensor,
        noise: Option<&Noise>,
    ) -> Result<Ruling, TensorError> {
        let (expected, tolerance) =
            (on_device(&ours.tensors, device), self.pair.tolerance.declared_as(ours.dtype));
        let actual = &self.within_domain(expected, actual)?;
        let first = compare(expected, actual, &tolerance, None);
        if first.passed() && is_all_nan(expected) {
            let why = "it is NaN everywhere; arguments that give numbers would settle it";
            return Ok(Ruling::of(&first).but(Verdict::Inconclusive, why));
        }
        if first.passed() {
            return Ok(Ruling::of(&first));
        }
        if let Some(ranking) = on_device(&ours.rankings, device) {
            let slack = if noise.is_some() { self.pair.constant_slack } else { 0.0 };
            let ruling = Ruling::on_picks(ranking, [expected, actual], &tolerance.with_slack(slack));
            if ranking.has_positions || ruling.verdict == Verdict::Passed {
                return Ok(ruling);
            }
        }
        let Some(Noise { elements, rel_l2 }) = noise.filter(|noise| noise.rel_l2 > 0.0) else {
            return Ok(Ruling::of(&first));
        };
        let terms = Tensor::from_slice(expected.shape(), &on_device(elements, device)[..])?;
        let within = |slack: f64| compare(expected, actual, &tolerance.with_slack(slack), Some(&terms));
        let note = format!("the rounding of constants moves this value by {} in relative L2", Brief(*rel_l2));
        let ruling = Ruling::of(&within(rel_l2.min(MOST_SLACK)));
        // A few elements at a step may be anything, but not the whole.
        let is_small =
            first.metrics().rel_l2 <= 2.0 * MOST_SLACK || first.metrics().bad_elements * 8 <= expected.len();
        Ok(match ruling.verdict {
            Verdict::Passed if is_small => ruling.noting(note),
            _ if within(*rel_l2).passed() => Ruling::of(&first).but(
                Verdict::Inconclusive,
                note + ", which could hide a fault; real arguments may settle it",
            ),
            _ => ruling,
        })
    }

    /// `actual`, but on wild arguments with the elements of `expected` that left their domain.
    pub(super) fn within_domain(&self, expected: &Tensor, actual: &Tensor) -> Result<Tensor, TensorError> {
        // An infinity that a module has as a constant is a mask, which must be kept.
        let keeps_infinities = self.pair.variety.has_infinity() && !self.is_large;
        let is_outside =
            |it: crate::Number| it.to_f64().is_nan() || it.to_f64().is_infinite() && !keeps_infinities;
        if !self.is_wild || !expected.dtype().is_float() || !expected.values().any(is_outside) {
            return Ok(actual.clone());
        }
        let dtype = if actual.dtype().is_float() { actual.dtype() } else { DType::F64 };
        patched([expected, actual], dtype, |at| expected.get(at).is_some_and(is_outside))
    }

    pub(super) fn error(&self, why: TensorError) -> CheckError {
        EvalError::at(self.pair.entry(Party::First).function().op(), why).into()
    }
}

pub(super) fn has_failure(findings: &Findings) -> bool {
    findings.values().any(|finding| finding.verdict == Verdict::Failed)
}
