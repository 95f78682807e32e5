//! Another module that should compute the same, such as this one after a pass.

use std::collections::HashMap;
use std::collections::btree_map::Entry::{Occupied, Vacant};
use std::num::NonZeroUsize;

use ttir_ir::{Module, View};

use super::baseline::Baseline;
use super::checker::Checker;
use super::interface::{Exit, Interface, arguments, boolean_results};
use super::pair::{Pair, Party, Twins};
use super::report::FailedDraw;
use super::trial::{Findings, Trial, has_failure};
use super::twin::Running;
use super::walk::{Course, Walk};
use super::{Against, CheckError, Finding, Report, Verdict};
use crate::generate::Variety;
use crate::lazy::count;
use crate::{Entry, EvalError, Inputs, Places, Rounding, Scalar, Value};

/// Arguments with fewer elements than this in all show few values in one draw, and get more rounds of draws.
const FEW_ELEMENTS: usize = 256;
const ROUNDS_FOR_FEW: usize = 8;
/// Arguments of up to this many bytes stay in memory between runs. Larger ones are read or made again.
const MOST_KEPT_BYTES: usize = 2 << 30;

impl Checker<'_> {
    /// Checks that the functions of `other` give what `entries` of the same names do, and leave the same
    /// in their arguments. Element types may differ, and one may have per-device shapes.
    ///
    /// Both run without rounding, on several draws of the arguments that are generated. They also run as
    /// declared, and `other` fails if it alone loses a result that way.
    pub fn against(&self, entries: &[Entry<'_>], other: &Module, how: Against) -> Result<Report, CheckError> {
        self.against_with(entries, other, how, None)
    }

    /// The same for one of several `other` modules. What `entries` give is computed once for them all.
    pub fn against_one_of_several(
        &self,
        entries: &[Entry<'_>],
        other: &Module,
        how: Against,
        baseline: &Baseline,
    ) -> Result<Report, CheckError> {
        self.against_with(entries, other, how, Some(baseline))
    }

    fn against_with(
        &self,
        entries: &[Entry<'_>],
        other: &Module,
        how: Against,
        baseline: Option<&Baseline>,
    ) -> Result<Report, CheckError> {
        let module = entries.first().map_or(other, |entry| entry.function().module());
        let (twins, mut report) = (Twins::new(self, module, other, how), Report::default());
        for (entry, twin) in entries.iter().zip(namesakes(entries, other)) {
            let missing =
                || CheckError::Mismatch(format!("the other module has no function @{}", entry.name()));
            report.append(twins.pair(entry, &twin.ok_or_else(missing)?)?.report(how, baseline)?);
        }
        self.signed(report).unless_empty(|| "the functions return nothing, and write to no argument".into())
    }

    /// For each of `entries`, the function whose arguments a check [against](Self::against) `other` reads or
    /// generates. That is its twin if the entry has only a device's part of them, or floats in place of booleans.
    pub fn givers<'m>(entries: &[Entry<'m>], other: &'m Module) -> Vec<Entry<'m>> {
        let giver = |(entry, twin): (&Entry<'m>, Option<Entry<'m>>)| {
            twin.filter(|twin| Interface::is_taker(entry, twin)).unwrap_or_else(|| entry.clone())
        };
        entries.iter().zip(namesakes(entries, other)).map(giver).collect()
    }

    /// The arguments of `entry` in the draw that a finding [against](Self::against) `other` names.
    pub fn drawn_arguments(
        &self,
        entry: &Entry<'_>,
        other: &Module,
        draw: usize,
    ) -> Result<Vec<Value>, CheckError> {
        let giver = &Self::givers(std::slice::from_ref(entry), other)[0];
        self.vary(giver, (self.arguments)(giver)?, &Variety::new(entry.function().module(), other), draw)
    }

    fn vary(
        &self,
        entry: &Entry<'_>,
        first: Inputs,
        variety: &Variety,
        draw: usize,
    ) -> Result<Vec<Value>, CheckError> {
        let (Inputs { mut values, generated }, declared) = (first, arguments(entry));
        for index in generated.into_iter().filter(|_| draw > 0) {
            let varied = variety.argument(declared[index], self.seed, draw);
            let varied = varied.map_err(|why| EvalError::at(entry.function().op(), why))?;
            varied.into_iter().for_each(|varied| values[index] = varied);
        }
        Ok(values)
    }
}

/// For each of `entries`, the function of `other` that has its name.
fn namesakes<'m>(entries: &[Entry<'_>], other: &'m Module) -> Vec<Option<Entry<'m>>> {
    let twins: HashMap<_, _> =
        Entry::all(other).into_iter().map(|twin| (twin.name().to_owned(), twin)).collect();
    entries.iter().map(|entry| twins.get(entry.name()).cloned()).collect()
}

impl Pair<'_> {
    fn report(&self, how: Against, baseline: Option<&Baseline>) -> Result<Report, CheckError> {
        let (checker, entry) = (self.checker, self.entry(self.giver));
        let first = (checker.arguments)(entry)?;
        let elements = |index: usize| count(first.values[index].shape());
        let draws = match first.generated.iter().map(|&index| elements(index)).sum() {
            0 => 1,
            1..FEW_ELEMENTS => how.draws.map_or(ROUNDS_FOR_FEW * Variety::ROUND, NonZeroUsize::get),
            _ => how.draws.map_or(Variety::ROUND, NonZeroUsize::get),
        };
        let bytes =
            first.values.iter().enumerate().map(|(index, value)| elements(index) * value.dtype().size());
        let is_kept = bytes.sum::<usize>() <= MOST_KEPT_BYTES;
        let (mut best, mut report) = (Findings::new(), Report::default());
        for draw in 0..draws {
            let kept = is_kept.then(|| checker.vary(entry, first.clone(), self.variety, draw)).transpose()?;
            let arguments = || match &kept {
                Some(values) => Ok(values.clone()),
                None => checker.vary(entry, (checker.arguments)(entry)?, self.variety, draw),
            };
            let backend = checker.evaluator.backend().name();
            let occasion = || {
                let booleans = boolean_results(self.entry(Party::Second));
                format!("@{} {backend} {booleans:?} {}", entry.name(), self.variety.occasion(draw))
            };
            let trial = Trial {
                baseline: baseline
                    .filter(|_| self.giver == Party::First)
                    .map(|baseline| (baseline, occasion())),
                pair: self,
                arguments: &arguments,
                is_wild: draw > 0,
                is_large: Variety::is_large(draw),
            };
            let (mut findings, exact) = trial.meanings()?;
            if !exact.disagreements.is_empty() {
                let drawn = |finding: &Finding| Finding { draw: Some(draw), ..finding.clone() };
                report.findings = exact.disagreements.iter().map(drawn).collect();
                report.draws.push(failed_draw(entry, draw, &findings));
                best = findings;
                break;
            }
            if has_failure(&findings) || draw == 0 || trial.is_large {
                trial.weigh_precision(&exact, &mut findings)?;
            }
            if draw == 0 && first.generated.len() < first.values.len() {
                report.doubts.extend(exact.stray_index.map(|stray| format!("in @{}, {stray}", entry.name())));
            }
            findings
                .values_mut()
                .for_each(|finding| finding.draw = (!first.generated.is_empty()).then_some(draw));
            if has_failure(&findings) {
                let is_lost =
                    findings.values().all(|finding| finding.verdict != Verdict::Failed || finding.is_lost);
                if !how.results_only {
                    report.findings = self.located_findings(&trial, is_lost)?;
                }
                report.draws.push(failed_draw(entry, draw, &findings));
                best = findings;
                break;
            }
            // One draw that tells is enough.
            for (exit, finding) in findings {
                match best.entry(exit) {
                    Occupied(mut known) if finding.verdict < known.get().verdict => _ = known.insert(finding),
                    Occupied(_) => {}
                    Vacant(place) => _ = place.insert(finding),
                }
            }
        }
        let result = |exit| if let Exit::Result(index) = exit { Some(index) } else { None };
        report
            .findings
            .extend(best.into_iter().map(|(exit, finding)| Finding { result: result(exit), ..finding }));
        Ok(report)
    }

    /// Compares the values that locations pair, to show where the two part: in meaning, or else as declared.
    fn located_findings(&self, trial: &Trial<'_>, as_declared: bool) -> Result<Vec<Finding>, CheckError> {
        let (rounding, tolerance) = match as_declared {
            true => (Rounding::Declared, self.checker.tolerance),
            false => (Rounding::Never(Scalar::F32), self.tolerance.with_slack(self.constant_slack)),
        };
        let ([entry, twin], evaluator) =
            (self.entries, &self.checker.evaluator.clone().with_rounding(rounding));
        let arguments = |party| self.arguments_for(party, (trial.arguments)()?, rounding);
        let execution =
            evaluator.start(twin.function(), arguments(Party::Second)?).map_err(CheckError::OtherModule)?;
        let (mut side, mut places) =
            (Running::new(evaluator, twin, execution), Places::new(std::slice::from_ref(entry)));
        let mut walk = Walk::new(
            Course { evaluator, tolerance, ..self.checker.course() },
            entry,
            &mut side,
            &mut places,
        )?;
        walk.run(arguments(Party::First)?)?;
        Ok(walk.report.findings.into_iter().map(|finding| Finding { decides: false, ..finding }).collect())
    }
}

/// Devices that disagree may leave every output right on the first. Then the first output stands for all.
fn failed_draw(entry: &Entry<'_>, draw: usize, findings: &Findings) -> FailedDraw {
    let failures = findings.iter().filter(|(_, finding)| finding.verdict == Verdict::Failed);
    let first =
        failures.min_by_key(|(_, finding)| finding.is_lost).map(|(exit, finding)| (*exit, finding.is_lost));
    let (exit, is_lost) = first.unwrap_or((Exit::Result(0), false));
    FailedDraw { function: entry.name().into(), draw, exit, is_lost }
}
