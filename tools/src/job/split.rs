//! Writing each op as a module of its own.

use std::path::Path;

use ttir_golden::check::Checker;
use ttir_golden::files::{InputFiles, TensorSet};
use ttir_golden::{Entry, Evaluator, InputSources};

use super::completed::Completed;
use super::failure::Failure;
use super::load::Load;
use super::options::Options;
use super::program::Program;

/// The flags of `ttir split`.
pub(crate) struct Split<'a> {
    pub(crate) function: Option<&'a str>,
    pub(crate) inputs: Option<&'a TensorSet>,
    pub(crate) actual: Option<&'a TensorSet>,
    pub(crate) values: &'a [String],
    pub(crate) folder: &'a Path,
    /// The files that no piece may replace.
    pub(crate) spared: &'a InputFiles,
}

/// Writes the pieces, and gives their number.
pub(crate) fn split(options: &Options, program: Program<'_>, how: &Split<'_>) -> Result<usize, Failure> {
    let completed = Completed::of(options, program)?;
    let entries = completed.program().functions(how.function)?;
    // Operands from a dump are worth having without its arguments, so only --inputs must be complete.
    let seed = options.seed.or(how.inputs.is_none().then_some(0));
    let sources = InputSources::new(how.inputs, seed).with_dump(how.actual);
    let job = |evaluator: &Evaluator| {
        let run = |entry: &Entry<'_>| options.arguments(entry, evaluator, sources);
        let arguments = entries.iter().map(run).collect::<Result<Vec<_>, _>>()?;
        options.save_inputs(&entries, |entry, evaluator| Ok(entry.inputs(evaluator, sources)?.values))?;

        let checker = Checker::new(evaluator).with_inputs(sources);
        let dump = how.actual.map(|dump| checker.keyed(&entries, dump)).transpose()?;
        let runs = entries.iter().cloned().zip(arguments).collect();
        let mut pieces = ttir_builder::Split::new(evaluator, runs).sparing(how.spared.clone());
        if !how.values.is_empty() {
            pieces = pieces.only(how.values);
        }
        if let Some(dump) = &dump {
            pieces = pieces.operands_from(dump);
        }
        let count = pieces.try_fold(0, |count, piece| piece?.save(how.folder).map(|()| count + 1))?;
        if let Some(dump) = dump.as_ref().filter(|&dump| dump.unclaimed().count() == dump.names().len()) {
            options.notice(format_args!("note: no operand was found in {}", dump.path().display()));
        }
        Ok(count)
    };
    options.with_evaluator(Load::once(&entries), job).map_err(|failure| failure.located(program.source))
}
