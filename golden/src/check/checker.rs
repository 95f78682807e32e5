//! The settings that all checks share, and the walk that each makes.

use ttir_ir::{Module, OpRef, View};

use super::chips::{Chips, Misfit};
use super::error::CheckError;
use super::report::{Finding, Report, Verdict};
use super::side::{OtherBackend, Side};
use super::walk::{Course, Walk};
use crate::chip::{Choice, Guess, Jitter, Settings, Setup};
use crate::compare::Tolerance;
use crate::{DType, Entry, Evaluator, InputSources, Inputs, Places, Rounding, Scalar, Value};

type Arguments<'a> = dyn Fn(&Entry<'_>) -> Result<Inputs, CheckError> + 'a;

/// Compares something with the goldens of verified functions. Comparing nothing is an error.
pub struct Checker<'a> {
    pub(super) evaluator: Evaluator,
    pub(super) tolerance: Tolerance,
    pub(super) arguments: Box<Arguments<'a>>,
    pub(super) seed: u64,
    is_partial: bool,
    chips: (Choice, Settings),
    progress: &'a dyn Fn(usize, usize),
}

impl<'a> Checker<'a> {
    /// A checker whose goldens come from `evaluator`, on the arguments that seed 0 generates.
    pub fn new(evaluator: &'a Evaluator) -> Self {
        let arguments = Box::new(|entry: &Entry<'_>| Ok(entry.inputs(evaluator, InputSources::default())?));
        Self {
            evaluator: evaluator.clone().comparing_replicas(),
            tolerance: Tolerance::isolated(),
            arguments,
            seed: 0,
            is_partial: false,
            chips: Default::default(),
            progress: &|_, _| (),
        }
    }

    /// Sets the limits. The checker itself takes the accumulated ones where many ops are judged as one.
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// Takes the arguments from `sources`.
    pub fn with_inputs(self, sources: InputSources<'a>) -> Self {
        let evaluator = self.evaluator.clone();
        let arguments = Box::new(move |entry: &Entry<'_>| Ok(entry.inputs(&evaluator, sources)?));
        Self { arguments, seed: sources.seed(), ..self }
    }

    /// Takes a function's arguments from `arguments`, which may be called for each run and must give the
    /// same values each time.
    pub fn with_arguments(
        self,
        arguments: impl Fn(&Entry<'_>) -> Result<Vec<Value>, CheckError> + 'a,
    ) -> Self {
        let given = move |entry: &Entry<'_>| Ok(Inputs { values: arguments(entry)?, generated: Vec::new() });
        Self { arguments: Box::new(given), ..self }
    }

    /// Whether to accept a dump that lacks results, and judge what it holds.
    pub fn with_partial(self, is_partial: bool) -> Self {
        Self { is_partial, ..self }
    }

    /// Sets the machines whose values a dump may hold, with `settings` where the module has none. By default those
    /// are the ideal machine and any healthy chip.
    pub fn with_chips(self, choice: Choice, settings: Settings) -> Self {
        Self { chips: (choice, settings), ..self }
    }

    /// Has `progress` told how many of the current function's ops are done, and how many it has.
    pub fn with_progress(self, progress: &'a dyn Fn(usize, usize)) -> Self {
        Self { progress, ..self }
    }

    /// Refuses a function that has an op without values, or needs more than `limit` bytes. It computes nothing.
    pub fn rehearse(&self, entry: &Entry<'_>, limit: u64) -> Result<(), CheckError> {
        self.evaluator.peak_memory(entry.function(), &(self.arguments)(entry)?.values, limit)?;
        Ok(())
    }

    /// Checks every op of `entries`, and of their callees, as `subject` computes it.
    pub fn backend(&self, entries: &[Entry<'_>], subject: &Evaluator) -> Result<Report, CheckError> {
        let (mut report, mut places) = (Report::default(), Places::new(entries));
        for entry in entries {
            report
                .append(self.walk(entry, &mut places, || OtherBackend { subject, host: &self.evaluator })?.0);
        }
        Report { backend: subject.backend().name().into(), ..report }
            .unless_empty(|| "the functions have no values".into())
    }

    pub(super) fn signed(&self, report: Report) -> Report {
        Report { backend: self.evaluator.backend().name().into(), ..report }
    }

    pub(super) fn course(&self) -> Course<'_> {
        let Self { ref evaluator, tolerance, progress, .. } = *self;
        Course {
            evaluator,
            tolerance,
            probe: None,
            chips: None,
            constants: None,
            watches_indices: false,
            watches_overflow: false,
            progress,
        }
    }

    /// The chips that may have left a dump of `entry`.
    pub(super) fn chips(&self, entry: &Entry<'_>) -> Option<Chips> {
        Chips::of(self.chips.0, self.chips.1, entry.function().op())
    }

    /// Walks `entry` with the side that `side` makes. If that blames several ops as one, the limits may
    /// only be too tight for them, so it walks again and measures how far rounding moves each value. If they are
    /// still blamed, it has each chip compute them.
    pub(super) fn walk<'m, S: Side>(
        &self,
        entry: &Entry<'m>,
        places: &mut Places<'m>,
        side: impl Fn() -> S,
    ) -> Result<(Report, S), CheckError> {
        let mut chips = side().is_foreign().then(|| self.chips(entry)).flatten();
        let walk = |places: &mut Places<'m>, probe, chips: Option<&Chips>| {
            let (mut side, Inputs { values, generated }) = (side(), (self.arguments)(entry)?);
            let watches_indices = side.is_foreign() || generated.len() < values.len();
            let course = Course { probe, chips, watches_indices, ..self.course() };
            let mut walk = Walk::new(course, entry, &mut side, places)?;
            let outputs = walk.run(values)?;
            chips
                .zip(walk.judge.chips.as_ref())
                .inspect(|(chips, learnt)| chips.fitted.set(learnt.fitted.get()));
            let arguments = || Ok((self.arguments)(entry)?.values);
            Ok::<_, CheckError>((walk.conclude(outputs, self.is_partial, &arguments)?, side))
        };
        let spans = |report: &Report, is_doubtful: fn(&Finding) -> bool| {
            report.findings.iter().any(|finding| finding.ops > 1 && is_doubtful(finding))
        };
        let is_blamed = |finding: &Finding| !finding.is_lost && finding.verdict != Verdict::Passed;
        let mut best = walk(places, None, chips.as_ref())?;
        let admits_ideal = chips.as_ref().is_none_or(|chips| chips.admits_ideal);
        if admits_ideal && !self.tolerance.is_custom() && spans(&best.0, is_blamed) {
            places.rewind();
            let is_narrow =
                element_types(entry.function().module()).any(|dtype| dtype.is_float() && dtype.size() < 4);
            let probe = Rounding::Never(if is_narrow { Scalar::F32 } else { Scalar::F64 });
            best = walk(places, Some(probe), chips.as_ref())?;
        }
        let Some(chips) = &mut chips else { return Ok(best) };
        // Weights are guessed first, since a wrong guess there drowns the differences between the setups.
        let (setups, guesses) = (chips.replays(), chips.weight_guesses());
        let (mut counts, mut closest) = (admits_ideal, None::<(Guess, Misfit)>);
        for attempt in 0..guesses.len() + setups.len() - 1 {
            let is_hopeless =
                attempt >= guesses.len() && closest.is_some_and(|(_, misfit)| misfit.is_gross());
            if is_hopeless || !spans(&best.0, if counts { is_blamed } else { |_| true }) {
                break;
            }
            let guess = guesses.get(attempt).copied().or(closest.map(|(guess, _)| guess)).unwrap_or_default();
            let setup = Setup { guess, ..setups[(attempt + 1).saturating_sub(guesses.len())] };
            places.rewind();
            chips.replaying = Some(setup);
            let tried = walk(places, Some(Rounding::Chip(setup.jittering(Jitter::All))), Some(chips))?;
            let misfit = Misfit::of(&tried.0);
            if closest.is_none_or(|(_, closest)| misfit.is_less_than(closest)) {
                closest = Some((guess, misfit));
            }
            if !counts || misfit.is_less_than(Misfit::of(&best.0)) {
                (best, counts) = (tried, true);
            }
        }
        Ok(best)
    }
}

pub(super) fn element_types(module: &Module) -> impl Iterator<Item = DType> {
    let values = module.root().walk().flat_map(OpRef::defined_values);
    values.filter_map(|value| crate::dtype_of(value.tensor_type()?.element()))
}
