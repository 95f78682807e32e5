//! Comparing one module with others that should compute the same.

use std::cell::Cell;

use ttir_golden::check::{Against, Baseline, CheckError, Checker, Report, Verdict};
use ttir_golden::compare::Tolerance;
use ttir_golden::files::TensorSet;
use ttir_golden::{Entry, Evaluator, InputSources};

use super::completed::Completed;
use super::failure::Failure;
use super::load::Load;
use super::options::Options;
use super::parting::{Found, find};
use crate::stages::refuse_unpaired;

const UNPAIRED: &str = "nothing says which of the other module's elided constants is which; \
                        a dump with their data or their locations would settle it";
const EXPLICABLE: &str = "the modules differ where they use elided constants, whose data a pass may have changed; \
                          a dump with that data would settle it";

pub(super) struct Comparison<'a> {
    pub(super) options: &'a Options,
    pub(super) first: &'a Completed<'a>,
    function: Option<&'a str>,
    sources: InputSources<'a>,
    pub(super) tolerance: Tolerance,
    pub(super) how: Against,
    pub(super) baseline: Option<&'a Baseline>,
    pub(super) progress: &'a dyn Fn(usize, usize),
    is_rehearsed: Cell<bool>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(
        options: &'a Options,
        first: &'a Completed<'a>,
        function: Option<&'a str>,
        inputs: Option<&'a TensorSet>,
    ) -> Self {
        Self {
            options,
            first,
            function,
            // Both sides get the same arguments, so generating some misleads nobody.
            sources: InputSources::new(inputs, options.seed.or(Some(0))),
            tolerance: Tolerance::default(),
            how: Against::default(),
            baseline: None,
            progress: &|_, _| (),
            is_rehearsed: Cell::new(false),
        }
    }

    pub(super) fn checker<'e>(&'e self, evaluator: &'e Evaluator) -> Checker<'e> {
        Checker::new(evaluator)
            .with_tolerance(self.tolerance)
            .with_inputs(self.sources)
            .with_progress(self.progress)
    }

    /// Checks `other`, whose constants have been paired with the first module's.
    pub(super) fn report(&self, other: &Completed<'_>) -> Result<Report, Failure> {
        let entries = self.first.program().functions(self.function)?;
        let job = |evaluator: &Evaluator| self.compare(&entries, other, evaluator);
        let blames = |report: &Report| report.verdict() == Verdict::Failed;
        let report = self.options.with_confirmation(Load::many_times(&entries), job, blames);
        let mut report = report.map_err(|failure| failure.located(self.first.source))?;
        if report.verdict() == Verdict::Failed && self.may_lie_in_elided_data(other, &report) {
            report.findings.retain(|finding| finding.decides);
            for finding in report.findings.iter_mut().filter(|finding| finding.verdict == Verdict::Failed) {
                (finding.verdict, finding.is_lost) = (Verdict::Inconclusive, false);
                finding.notes.push(EXPLICABLE.into());
            }
        } else if other.elided.is_ambiguous() {
            report.doubts.push(UNPAIRED.into());
        }
        Ok(report)
    }

    fn compare(
        &self,
        entries: &[Entry<'_>],
        other: &Completed<'_>,
        evaluator: &Evaluator,
    ) -> Result<Report, Failure> {
        let (options, module) = (self.options, &*other.module);
        for giver in Checker::givers(entries, module).iter().filter(|_| !self.is_rehearsed.get()) {
            let is_twin = std::ptr::eq(giver.function().module(), module);
            let own = |failure: Failure| if is_twin { failure.located(other.source) } else { failure };
            options.arguments(giver, evaluator, self.sources).map_err(own)?;
        }
        self.is_rehearsed.set(true);
        refuse_unpaired(entries, other.source.name(), module)?;
        let checker = self.checker(evaluator);
        let report = match self.baseline {
            Some(baseline) => checker.against_one_of_several(entries, module, self.how, baseline),
            None => checker.against(entries, module, self.how),
        };
        let report = report.map_err(|error| match error {
            CheckError::OtherModule(error) => Failure::elsewhere(&error, other.source),
            error => error.into(),
        })?;
        let telling = |entry: &Entry<'_>, _: &Evaluator| {
            Ok(checker.drawn_arguments(entry, module, report.failed_draw(entry.name()))?)
        };
        options.save_inputs(entries, telling).map(|()| report)
    }

    /// Where two `stages` part, of which the second failed with `report`.
    pub(super) fn parting<'m>(
        &'m self,
        stages: [&'m Completed<'_>; 2],
        report: &Report,
    ) -> Option<Found<'m>> {
        let name = report.failed_function()?;
        let entry =
            |stage: &'m Completed<'_>| Entry::all(&stage.module).into_iter().find(|it| it.name() == name);
        let (reference, right, wrong) = (entry(self.first)?, entry(stages[0])?, entry(stages[1])?);
        let evaluator = self.options.host_evaluator();
        let checker = self.checker(&evaluator);
        let partings = checker.partings(&reference, [&right, &wrong], report).ok()?;
        find(partings.flatten(), &evaluator, self.tolerance)
    }

    /// A pass that folds an op into a constant leaves no trace of that in a dump without the constant's data.
    fn may_lie_in_elided_data(&self, other: &Completed<'_>, report: &Report) -> bool {
        if self.first.elided.is_empty() && other.elided.is_empty() {
            return false;
        }
        let found = self.parting([self.first, other], report);
        found.filter(|found| found.isolated.is_some()).is_none_or(|Found { parting, .. }| {
            let [ours, theirs] = &parting.groups;
            let is_foldable = ours.can_be_folded || theirs.can_be_folded;
            self.first.elided.could_explain(&other.elided, [&ours.constants, &theirs.constants], is_foldable)
        })
    }
}
