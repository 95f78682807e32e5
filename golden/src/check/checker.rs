//! The settings that all checks share, and the walk that each makes.

use ttir_ir::{Module, OpRef, View};

use super::chips::{Chips, Misfit};
use super::ending::Ending;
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
        let chips = side().is_foreign().then(|| self.chips(entry)).flatten();
        let mut is_first = true;
        let mut walk = |probe, chips: Option<&Chips>| {
            if !std::mem::take(&mut is_first) {
                places.rewind();
            }
            let (mut side, Inputs { values, generated }) = (side(), (self.arguments)(entry)?);
            let watches_indices = side.is_foreign() || generated.len() < values.len();
            let course = Course { probe, chips, watches_indices, ..self.course() };
            let mut walk = Walk::new(course, entry, &mut side, places)?;
            let outputs = walk.run(values)?;
            Ok::<_, CheckError>((walk.conclude(outputs, self.is_partial)?, side))
        };
        let mut best = walk(None, chips.as_ref())?;
        let admits_ideal = chips.as_ref().is_none_or(|chips| chips.admits_ideal);
        if admits_ideal && !self.tolerance.is_custom() && has_span(&best.0.report, is_blamed) {
            let is_narrow =
                element_types(entry.function().module()).any(|dtype| dtype.is_float() && dtype.size() < 4);
            let probe = Rounding::Never(if is_narrow { Scalar::F32 } else { Scalar::F64 });
            best = walk(Some(probe), chips.as_ref())?;
        }
        if let Some(chips) = chips {
            best = best_replay(chips, best, |chips, probe| walk(Some(probe), Some(chips)))?;
        }
        let ((ending, side), arguments) = (best, || Ok((self.arguments)(entry)?.values));
        Ok((ending.accounted(&self.evaluator, entry.function(), arguments)?, side))
    }
}

/// Has the `chips` compute the replay in each way, until no span of ops is blamed. Gives the `walk` that explains
/// the dump best, which may be the `ideal` machine's if that counts.
fn best_replay<S>(
    mut chips: Chips,
    ideal: (Ending, S),
    mut walk: impl FnMut(&Chips, Rounding) -> Result<(Ending, S), CheckError>,
) -> Result<(Ending, S), CheckError> {
    // Weights are guessed first, since a wrong guess there drowns the differences between the setups.
    let setups = chips.replays();
    let guessed = chips.weight_guesses().into_iter().map(|guess| (Some(guess), setups[0]));
    let (mut best, mut counts, mut closest) = (ideal, chips.admits_ideal, None::<(Guess, Misfit)>);
    for (guess, setup) in guessed.chain(setups[1..].iter().map(|&setup| (None, setup))) {
        let is_hopeless = guess.is_none() && closest.is_some_and(|(_, misfit)| misfit.is_gross());
        if is_hopeless || !has_span(&best.0.report, if counts { is_blamed } else { |_| true }) {
            break;
        }
        let guess = guess.or(closest.map(|(guess, _)| guess)).unwrap_or_default();
        let setup = *chips.replaying.insert(Setup { guess, ..setup });
        let tried = walk(&chips, Rounding::Chip(setup.jittering(Jitter::All)))?;
        let misfit = Misfit::of(&tried.0.report);
        if closest.is_none_or(|(_, closest)| misfit.is_less_than(closest)) {
            closest = Some((guess, misfit));
        }
        if !counts || misfit.is_less_than(Misfit::of(&best.0.report)) {
            (best, counts) = (tried, true);
        }
    }
    Ok(best)
}

/// Whether a finding that `is_doubtful` judges several ops as one.
fn has_span(report: &Report, is_doubtful: fn(&Finding) -> bool) -> bool {
    report.findings.iter().any(|finding| finding.ops > 1 && is_doubtful(finding))
}

fn is_blamed(finding: &Finding) -> bool {
    !finding.is_lost && finding.verdict != Verdict::Passed
}

pub(super) fn element_types(module: &Module) -> impl Iterator<Item = DType> {
    let values = module.root().walk().flat_map(OpRef::defined_values);
    values.filter_map(|value| crate::dtype_of(value.tensor_type()?.element()))
}
