//! Checking one module.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::sync::Arc;

use ttir_golden::check::{Against, Checker, Report, Verdict};
use ttir_golden::compare::Tolerance;
use ttir_golden::files::TensorSet;
use ttir_golden::{Entry, Evaluator, InputSources, Reference};

use super::against::Comparison;
use super::completed::Completed;
use super::failure::Failure;
use super::load::Load;
use super::options::Options;
use super::program::Program;
use crate::BackendChoice;
use crate::stages::refuse_undumped;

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
    // Made-up constants would differ from those that a device had.
    let completed =
        (!matches!(how.other, Other::Dump(_))).then(|| Completed::of(options, program)).transpose()?;
    if let (Some(first), Other::Module(twin)) = (&completed, how.other) {
        let twin = Completed::new(options, twin.source, Cow::Borrowed(twin.module), Some(&first.elided))?;
        let mut comparison = Comparison::new(options, first, how.function, how.inputs);
        comparison.how = Against::default().with_narrower(how.narrower).with_draws(how.draws);
        (comparison.tolerance, comparison.progress) = (how.tolerance, how.progress.unwrap_or(&|_, _| ()));
        return comparison.report(&twin);
    }
    let entries = completed.as_ref().map_or(program, Completed::program).functions(how.function)?;
    let job = |evaluator: &Evaluator| compare(options, &entries, how, evaluator);
    let blames = |report: &Report| report.verdict() == Verdict::Failed;
    let report = match how.other {
        Other::Backend => options.with_evaluator(Load::once(&entries), job),
        _ => options.with_confirmation(Load::once(&entries), job, blames),
    };
    report.map_err(|failure| failure.located(program.source))
}

/// Refuses a `program` that has an op without values, or needs too much memory. It computes nothing.
pub(super) fn rehearse(
    options: &Options,
    program: Program<'_>,
    function: Option<&str>,
) -> Result<(), Failure> {
    let evaluator = options.host_evaluator();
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
        options.arguments(entry, evaluator, sources)?;
    }
    let checker = |evaluator| {
        let checker = Checker::new(evaluator).with_tolerance(how.tolerance).with_inputs(sources);
        checker.with_partial(how.partial).with_progress(how.progress.unwrap_or(&|_, _| ()))
    };
    let save_first_draw =
        || options.save_inputs(entries, |entry, evaluator| Ok(entry.inputs(evaluator, sources)?.values));
    let reference = options.evaluator(Arc::new(Reference));
    match how.other {
        Other::Dump(dump) => {
            save_first_draw()?;
            Ok(checker(evaluator).with_chips(options.chip, options.chip_settings).dump(entries, dump)?)
        }
        _ => {
            if options.backend == BackendChoice::Reference {
                options.notice("note: the reference backend is compared with itself, which shows only that the module runs");
            }
            save_first_draw()?;
            Ok(checker(&reference).backend(entries, evaluator)?)
        }
    }
}
