//! Checking one module.

use std::num::NonZeroUsize;
use std::sync::Arc;

use ttir_golden::check::{Against, CheckError, Checker, Report, Verdict};
use ttir_golden::compare::Tolerance;
use ttir_golden::files::TensorSet;
use ttir_golden::{Cpu, Entry, Evaluator, InputSources, Reference};

use super::failure::Failure;
use super::options::Options;
use super::program::Program;
use crate::BackendChoice;
use crate::stages::{refuse_undumped, refuse_unpaired};

/// What is compared with the goldens.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub enum Other<'a> {
    /// The chosen backend. The goldens then come from the reference.
    #[default]
    Backend,
    /// Tensors that a device or another runtime left.
    Dump(&'a TensorSet),
    /// A module that should compute the same.
    Module(Program<'a>),
}

/// The options of [`check`]. All but `other` and `progress` are the flags of the same names.
#[derive(Default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Check<'a> {
    pub function: Option<&'a str>,
    pub inputs: Option<&'a TensorSet>,
    pub other: Other<'a>,
    pub tolerance: Tolerance,
    pub narrower: bool,
    pub partial: bool,
    pub draws: Option<NonZeroUsize>,
    /// Is told how many of the current function's ops are done, and how many it has.
    pub progress: Option<&'a dyn Fn(usize, usize)>,
}

/// Compares something with the goldens of `program`.
pub fn check(options: &Options, program: Program<'_>, how: &Check<'_>) -> Result<Report, Failure> {
    if !matches!(how.other, Other::Dump(_)) {
        options.refuse_chip("a check of a backend or of another module")?;
    }
    let entries = program.functions(how.function)?;
    let job = |evaluator: &Evaluator| compare(options, &entries, how, evaluator);
    let blames = |report: &Report| report.verdict() == Verdict::Failed;
    let report = match how.other {
        Other::Backend => options.with_evaluator(job),
        _ => options.with_confirmation(job, blames),
    };
    report.map_err(|failure| failure.located(program.source))
}

/// Refuses a `program` that has an op without values, or needs too much memory. It computes nothing.
pub(crate) fn rehearse(
    options: &Options,
    program: Program<'_>,
    function: Option<&str>,
) -> Result<(), Failure> {
    let evaluator = options.evaluator(Arc::new(Cpu));
    let rehearse = |entry| options.arguments(entry, &evaluator, InputSources::default()).map(drop);
    let entries = program.functions(function)?;
    entries.iter().try_for_each(rehearse).map_err(|failure| failure.located(program.source))
}

fn compare(
    options: &Options,
    entries: &[Entry<'_>],
    how: &Check<'_>,
    evaluator: &Evaluator,
) -> Result<Report, Failure> {
    let sources = match how.other {
        Other::Dump(dump) => {
            refuse_undumped(entries, dump)?;
            InputSources::new(how.inputs, options.seed).with_dump(Some(dump))
        }
        // Both sides get the same arguments, so generating some misleads nobody.
        _ => InputSources::new(how.inputs, options.seed.or(Some(0))),
    };
    for entry in entries {
        match how.other {
            Other::Module(twin) => {
                let giver = Checker::giver(entry, twin.module);
                let is_twin = std::ptr::eq(giver.function().module(), twin.module);
                let own = |failure: Failure| if is_twin { failure.located(twin.source) } else { failure };
                options.arguments(&giver, evaluator, sources).map_err(own)?
            }
            _ => options.arguments(entry, evaluator, sources)?,
        };
    }
    let checker = |evaluator| {
        let checker = Checker::new(evaluator).with_tolerance(how.tolerance).with_inputs(sources);
        checker.with_partial(how.partial).with_progress(how.progress.unwrap_or(&|_, _| ()))
    };
    let save_first_draw =
        || options.save_inputs(entries, |entry, evaluator| Ok(entry.inputs(evaluator, sources)?.values));
    let reference = options.evaluator(Arc::new(Reference));
    match how.other {
        Other::Backend => {
            if options.backend == BackendChoice::Reference {
                options.notice("note: the reference backend is compared with itself, which shows only that the module runs");
            }
            save_first_draw()?;
            Ok(checker(&reference).backend(entries, evaluator)?)
        }
        Other::Dump(dump) => {
            save_first_draw()?;
            Ok(checker(evaluator).with_chips(options.chip, options.chip_settings).dump(entries, dump)?)
        }
        Other::Module(twin) => {
            refuse_unpaired(entries, twin.source.name(), twin.module)?;
            let (checker, against) =
                (checker(evaluator), Against::default().with_narrower(how.narrower).with_draws(how.draws));
            let report = checker.against(entries, twin.module, against).map_err(|error| match error {
                CheckError::OtherModule(error) => Failure::elsewhere(&error, twin.source),
                error => error.into(),
            })?;
            let telling = |entry: &Entry<'_>, _: &Evaluator| {
                Ok(checker.drawn_arguments(entry, twin.module, report.failed_draw(entry.name()))?)
            };
            options.save_inputs(entries, telling).map(|()| report)
        }
    }
}
