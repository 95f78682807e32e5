//! Another module that should compute the same, such as this one after a pass.

use std::collections::HashMap;
use std::collections::btree_map::Entry::{Occupied, Vacant};
use std::num::NonZeroUsize;

use ttir_ir::{Module, View};

use super::checker::{Checker, element_types};
use super::interface::{Exit, Interface, arguments};
use super::pair::{Pair, Party};
use super::trial::{Findings, Trial, has_failure};
use super::twin::Running;
use super::walk::{Course, Walk};
use super::{CheckError, Finding, Report, Verdict};
use crate::compare::{Arithmetic, coarser, epsilon};
use crate::generate::Variety;
use crate::lazy::count;
use crate::{DType, Entry, EvalError, Inputs, Places, Rounding, Scalar, Value};

/// Arguments with fewer elements than this in all show few values in one draw, and get more rounds of draws.
const FEW_ELEMENTS: usize = 256;
const ROUNDS_FOR_FEW: usize = 8;
/// Arguments of up to this many bytes stay in memory between runs. Larger ones are read or made again.
const MOST_KEPT_BYTES: usize = 2 << 30;

/// How two modules are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Against {
    results_only: bool,
    narrower: bool,
    keeps_precision: bool,
    draws: Option<NonZeroUsize>,
}

impl Against {
    /// Compares only the results and what is written to arguments. By default, a check that fails also
    /// looks for where the two modules part.
    pub fn results_only() -> Self {
        Self { results_only: true, ..Self::default() }
    }

    /// Whether to judge at the tolerance of the other module's narrowest float type, as for a pass that
    /// puts in approximations.
    pub fn with_narrower(self, narrower: bool) -> Self {
        Self { narrower, ..self }
    }

    /// Whether it is a fault for the other module to round much more, even where no result is lost.
    pub fn keeping_precision(self, keeps_precision: bool) -> Self {
        Self { keeps_precision, ..self }
    }

    /// Sets how many sets of generated arguments are tried. By default 8 are, or 64 of very small ones.
    pub fn with_draws(self, draws: Option<NonZeroUsize>) -> Self {
        Self { draws, ..self }
    }
}

impl Checker<'_> {
    /// Checks that the functions of `other` give what `entries` of the same names do, and leave the same
    /// in their arguments. Element types may differ, and one may have per-device shapes.
    ///
    /// Both run without rounding, on several draws of the arguments that are generated. They also run as
    /// declared, and `other` fails if it alone loses a result that way.
    pub fn against(&self, entries: &[Entry<'_>], other: &Module, how: Against) -> Result<Report, CheckError> {
        let (twins, mut report) = (Entry::all(other), Report::default());
        let by_name: HashMap<_, _> = twins.iter().map(|twin| (twin.name(), twin)).collect();
        let module = entries.first().map_or(other, |entry| entry.function().module());
        let [ours, theirs] = [module, other].map(|module| element_types(module).fold(DType::F64, coarser));
        let precision = match coarser(ours, theirs) {
            _ if how.narrower && theirs != DType::F64 => theirs,
            DType::F64 => DType::F64,
            _ => DType::F32,
        };
        let (tolerance, variety) =
            (self.tolerance.by(Arithmetic::Unrounded).through(precision), &Variety::new(module, other));
        let (constant_slack, keeps_precision) = (epsilon(coarser(ours, theirs)), how.keeps_precision);
        for entry in entries {
            let missing =
                || CheckError::Mismatch(format!("the other module has no function @{}", entry.name()));
            let twin = by_name.get(entry.name()).ok_or_else(missing)?;
            let giver = if Interface::is_taker(entry, twin) { Party::Second } else { Party::First };
            let pair = Pair {
                checker: self,
                entries: [entry, twin],
                giver,
                interface: Interface::of(&self.evaluator, [entry, twin], giver as usize)?,
                variety,
                tolerance,
                constant_slack,
                keeps_precision,
            };
            report.append(pair.report(how)?);
        }
        self.signed(report).unless_empty(|| "the functions return nothing, and write to no argument".into())
    }

    /// The function whose arguments a check of `entry` [against](Self::against) `other` reads or generates.
    /// That is its twin if `entry` has only a device's part of them, or floats in place of booleans.
    pub fn giver<'m>(entry: &Entry<'m>, other: &'m Module) -> Entry<'m> {
        let is_giver = |twin: &Entry<'_>| twin.name() == entry.name() && Interface::is_taker(entry, twin);
        Entry::all(other).into_iter().find(is_giver).unwrap_or_else(|| entry.clone())
    }

    /// The arguments of `entry` in the draw that a finding [against](Self::against) `other` names.
    pub fn drawn_arguments(
        &self,
        entry: &Entry<'_>,
        other: &Module,
        draw: usize,
    ) -> Result<Vec<Value>, CheckError> {
        let giver = &Self::giver(entry, other);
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

impl Pair<'_> {
    fn report(&self, how: Against) -> Result<Report, CheckError> {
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
            let trial = Trial {
                pair: self,
                arguments: &arguments,
                is_wild: draw > 0,
                is_large: Variety::is_large(draw),
            };
            let (mut findings, exact) = trial.meanings()?;
            if !exact.disagreements.is_empty() {
                let drawn = |finding: &Finding| Finding { draw: Some(draw), ..finding.clone() };
                report.findings = exact.disagreements.iter().map(drawn).collect();
                report.draws.push((entry.name().into(), draw));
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
                    report.findings = self.partings(&trial, is_lost)?;
                }
                report.draws.push((entry.name().into(), draw));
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
    fn partings(&self, trial: &Trial<'_>, as_declared: bool) -> Result<Vec<Finding>, CheckError> {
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
