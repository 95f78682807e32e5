//! Bisecting the stages of one program.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;

use ttir_golden::Elided;
use ttir_golden::check::{Against, Baseline, Report, Verdict};
use ttir_golden::files::TensorSet;

use super::super::against::Comparison;
use super::super::check::rehearse;
use super::super::completed::Completed;
use super::super::failure::Failure;
use super::super::options::Options;
use super::reproducer;
use super::search::{Probe, excuses, search, steps, upcoming};
use crate::report::{Bisection, Checked, Groups, StageRow};
use crate::stages::{Reading, Stage, Stages, ends_before_ttnn};

/// The options of [`bisect`](super::bisect). All but `progress` and `workers` are the flags of the same names.
#[derive(Default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Bisect<'a> {
    pub function: Option<&'a str>,
    pub inputs: Option<&'a TensorSet>,
    pub draws: Option<NonZeroUsize>,
    pub output: Option<&'a Path>,
    /// Is told how many stages have been tried, about how many will be, and what is done next.
    pub progress: Option<Progress<'a>>,
    pub workers: Option<&'a dyn Workers>,
}

/// Other processes that try stages for a bisection. Each has all the stages, and the same options.
pub trait Workers {
    /// How many stages they can try at once.
    fn count(&self) -> usize;

    /// What [`try_stage`](super::try_stage) gives for `stage`, with an error as its text. The `next` stages may be
    /// asked for afterwards, the soonest first, so idle workers can start on them.
    fn try_stage(&self, first: usize, stage: usize, next: &[usize]) -> Result<Report, String>;
}

type Progress<'a> = &'a dyn Fn(usize, usize, &str);

pub(super) struct Compilation<'a> {
    pub(super) options: &'a Options,
    pub(super) stages: &'a Stages,
    pub(super) reading: &'a Reading<'a>,
    pub(super) how: &'a Bisect<'a>,
}

/// The report on each stage that was tried, or why there is none.
type Outcomes = BTreeMap<usize, Result<Report, Failure>>;

impl<'a> Compilation<'a> {
    /// Fills in the rows of a `program`, and gives the outcome of the stage that decides: the first that differs,
    /// or else the last.
    pub(super) fn bisect(
        &self,
        program: &[(usize, &Stage)],
        bisection: &mut Bisection,
    ) -> Result<Checked, Failure> {
        let mut open = Vec::new();
        for (&(number, _), excuse) in program.iter().zip(excuses(program)) {
            open.extend(excuse.is_none().then_some(number));
            bisection.stages[number].note = excuse;
        }
        let (last, mut outcomes, mut open) = (open.last().copied(), Outcomes::new(), open.into_iter());
        let first = open.find_map(|stage| {
            self.first(stage).map(|first| (stage, first)).map_err(|why| outcomes.insert(stage, Err(why))).ok()
        });
        let mut bad = None;
        if let Some((number, first)) = &first {
            let baseline = Baseline::default();
            let comparison = self.comparison(first, &baseline);
            self.search((*number, &comparison), open.collect(), &mut outcomes)?;
            bad = record(*number, &outcomes, &mut bisection.stages);
            if let Some(bad) = bad.filter(|_| bisection.first_bad.is_none()) {
                bisection.first_bad = Some(bad);
                self.explain(&comparison, (*number, bad), &outcomes, bisection)?;
            }
        } else {
            record(usize::MAX, &outcomes, &mut bisection.stages);
        }
        remark_on_gaps(program, bisection);
        if let Some((stage, why)) = first_with_last_error(&outcomes).filter(|_| bad.is_none()) {
            bisection.remark(stage, &format!("is the first that has this error: {}", headline(why)));
        }
        let start = first.as_ref().map(|&(number, _)| number);
        let end = bad.or(outcomes.iter().rfind(|(_, outcome)| outcome.is_ok()).map(|(&stage, _)| stage));
        bisection.compared.push(start.zip(end).map(Into::into));
        let unchecked =
            outcomes.keys().next().filter(|&&stage| Some(stage) < start && self.reading.stage.is_none());
        let doubt = unchecked.zip(start).filter(|_| bad.is_none()).map(|(stage, start)| {
            format!(
                "stage {stage} cannot be evaluated, so the steps up to stage {start} were not checked; \
                 `--stage {start}` would settle it for the rest"
            )
        });
        let outcome = match bad.or(last).and_then(|stage| outcomes.remove(&stage)) {
            Some(Ok(mut report)) => {
                report.doubts.extend(doubt);
                Ok(report)
            }
            Some(Err(why)) => Err(format!("the last stage cannot be evaluated:\n{why}")),
            None => Err("fewer than two stages can be evaluated".into()),
        };
        let file = self.stages.source(start.unwrap_or(program[0].0)).name();
        Ok(Checked::new(file, outcome))
    }

    /// The report on one `stage` against the `first`.
    pub(super) fn try_stage(&self, first: usize, stage: usize) -> Result<Report, Failure> {
        self.report(&self.comparison(&self.load(first, None)?, &Baseline::default()), stage)
    }

    fn comparison<'c>(&'c self, first: &'c Completed<'c>, baseline: &'c Baseline) -> Comparison<'c> {
        let mut comparison = Comparison::new(self.options, first, self.how.function, self.how.inputs);
        (comparison.how, comparison.baseline) =
            (Against::results_only().with_draws(self.how.draws), Some(baseline));
        comparison
    }

    fn report(&self, comparison: &Comparison<'_>, stage: usize) -> Result<Report, Failure> {
        comparison.report(&self.load(stage, Some(&comparison.first.elided))?)
    }

    fn load(&self, stage: usize, first: Option<&Elided>) -> Result<Completed<'a>, Failure> {
        let module =
            self.stages.load(stage, self.reading).map_err(|(why, source)| Failure::unread(why, source))?;
        Completed::new(self.options, self.stages.source(stage), Cow::Owned(module), first)
    }

    /// Reads a stage, and refuses one that cannot run.
    fn first(&self, stage: usize) -> Result<Completed<'a>, Failure> {
        let first = self.load(stage, None)?;
        rehearse(self.options, first.program(), self.how.function).map(|()| first)
    }

    fn search(
        &self,
        (first, comparison): (usize, &Comparison<'_>),
        open: Vec<usize>,
        outcomes: &mut Outcomes,
    ) -> Result<(), Failure> {
        let (expected, mut probes) = (steps(open.len()), BTreeMap::new());
        search(open.clone(), |stage| {
            self.options.refuse_if_interrupted()?;
            let tried = probes.len();
            self.progress(
                tried,
                expected.max(tried + 1),
                &format!("stage {stage}, {}", self.stages.all()[stage].name),
            );
            let outcome = match self.how.workers {
                Some(workers) => {
                    let soon = upcoming(&open, &probes, workers.count().max(1));
                    workers.try_stage(first, stage, &soon[1..]).map_err(Failure::rendered)
                }
                None => self.report(comparison, stage),
            };
            // An interrupted try says nothing about its stage.
            self.options.refuse_if_interrupted()?;
            let verdict = outcome.as_ref().map_or(Verdict::Inconclusive, Report::verdict);
            let error = outcome.as_ref().err().map(kind);
            let probe = Probe { verdict, rounding: outcome.as_ref().ok().and_then(rounding), error };
            outcomes.insert(stage, outcome);
            probes.insert(stage, probe.clone());
            Ok(probe)
        })
    }

    /// Finds where the `bad` stage parts from the last one that is right, or else from the `first`.
    fn explain(
        &self,
        comparison: &Comparison<'_>,
        (first, bad): (usize, usize),
        outcomes: &Outcomes,
        bisection: &mut Bisection,
    ) -> Result<(), Failure> {
        let Some(Ok(report)) = outcomes.get(&bad) else { return Ok(()) };
        self.progress(1, 1, "the ops at which the stages part");
        let elided = Some(&comparison.first.elided);
        let good =
            outcomes.range(..bad).rev().find(|(_, outcome)| outcome.as_ref().is_ok_and(Report::passed));
        let good =
            good.map(|(&stage, _)| self.load(stage, elided).map(|module| (stage, module))).transpose()?;
        let wrong = self.load(bad, elided)?;
        let mut rights =
            good.iter().map(|(stage, module)| (*stage, module)).chain([(first, comparison.first)]);
        let found =
            rights.find_map(|(stage, right)| Some((stage, comparison.parting([right, &wrong], report)?)));
        bisection.groups =
            found.as_ref().map(|(right, it)| Groups::new([*right, bad], &it.parting, it.report()));
        if let Some(folder) = self.how.output {
            let isolated = found.as_ref().and_then(|(_, it)| Some((&it.parting, &it.isolated.as_ref()?.0)));
            bisection.reproducer = Some(reproducer::write(folder, isolated, (comparison, &wrong, report))?);
        }
        Ok(())
    }

    fn progress(&self, done: usize, total: usize, next: &str) {
        self.how.progress.inspect(|progress| progress(done, total, next));
    }
}

/// Says where a `program`'s stages show that they are not the whole compilation.
fn remark_on_gaps(program: &[(usize, &Stage)], bisection: &mut Bisection) {
    for &(number, stage) in program {
        if stage.follows_a_fragment() {
            bisection.remark(
                number,
                "is the first that is whole: the log starts inside an earlier one, which was not compared",
            );
        }
        if stage.is_of_a_failed_pass() {
            bisection.remark(number, "is what a pass left when it failed, so the compilation did not finish");
        }
    }
    let ends_early = ends_before_ttnn(program.iter().map(|(_, stage)| &*stage.name));
    if let Some(&(last, _)) = program.last().filter(|_| ends_early) {
        bisection.remark(last, "is the last: tt-xla's stage `ttnn` is missing, and was not compared");
    }
}

/// The first line of an error, without its place.
fn headline(why: &Failure) -> String {
    let text = why.to_string();
    let line = text.lines().next().unwrap_or_default();
    line.split_once("error: ").map_or(line, |(_, cause)| cause).into()
}

/// What an error has in common with the same in another stage, whose lines and values have other numbers.
fn kind(why: &Failure) -> String {
    headline(why).replace(|letter: char| letter.is_ascii_digit(), "")
}

/// If the last stage has an error, the stage from which on all that were tried have it.
fn first_with_last_error(outcomes: &Outcomes) -> Option<(usize, &Failure)> {
    let last = kind(outcomes.values().next_back()?.as_ref().err()?);
    let errors = outcomes.iter().rev().map_while(|(&stage, outcome)| Some((stage, outcome.as_ref().err()?)));
    errors.take_while(|(_, why)| kind(why) == last).last()
}

/// The most that rounding costs an output of each module.
fn rounding(report: &Report) -> Option<[f64; 2]> {
    let costs =
        report.findings.iter().filter(|finding| finding.decides).filter_map(|finding| finding.rounding);
    costs.reduce(|most, costs| [most[0].max(costs[0]), most[1].max(costs[1])])
}

/// Writes the `outcomes` into their rows, and gives the first stage that differs for good.
fn record(first: usize, outcomes: &Outcomes, rows: &mut [StageRow]) -> Option<usize> {
    let is_right = |outcome: &Result<Report, Failure>| outcome.as_ref().is_ok_and(Report::passed);
    let last_right = outcomes.iter().rev().find(|(_, outcome)| is_right(outcome)).map(|(&stage, _)| stage);
    for (&stage, outcome) in outcomes {
        let row = &mut rows[stage];
        (row.verdict, row.note) = match outcome.as_ref().map(|report| (report.verdict(), report)) {
            Err(why) => (Some(Verdict::Inconclusive), why.to_string().lines().next().map(String::from)),
            Ok((Verdict::Failed, _)) if Some(stage) < last_right => {
                (Some(Verdict::Inconclusive), Some("it differs, but a later stage is right again".into()))
            }
            Ok((verdict, report)) => {
                (Some(verdict), report.open_questions().next().filter(|_| verdict != Verdict::Failed))
            }
        };
        let outputs = outcome.iter().flat_map(|report| &report.findings).filter(|finding| finding.decides);
        row.rel_l2 = outputs.map(|finding| finding.isolated.rel_l2).reduce(f64::max);
        // It is measured against the first stage's meaning, so for another meaning it says nothing.
        let means_the_same = |report: &&Report| report.failures().all(|finding| finding.is_lost);
        row.rounding =
            outcome.as_ref().ok().filter(means_the_same).and_then(rounding).map(|[_, theirs]| theirs);
    }
    if let Some(row) = rows.get_mut(first) {
        let mut reports = outcomes.values().flatten().collect::<Vec<_>>();
        reports.sort_by_key(|report| report.verdict());
        (row.verdict, row.note) =
            (Some(Verdict::Passed), Some("the others are compared with this one".into()));
        row.rounding = reports.into_iter().find_map(rounding).map(|[ours, _]| ours);
    }
    outcomes.keys().copied().find(|&stage| rows[stage].verdict == Some(Verdict::Failed))
}
