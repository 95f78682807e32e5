//! Shrinking a module that shows a fault.

use std::num::NonZeroUsize;
use std::path::Path;

use ttir_golden::check::{CheckError, Checker};
use ttir_golden::files::{TensorSet, TensorWriter};
use ttir_golden::{Entry, Evaluator, InputSources};

use super::failure::Failure;
use super::load::Load;
use super::options::{Options, write_arguments};
use super::program::Program;
use crate::reduce::{Case, Compiler, ReduceError, Reduced, ShellCommand, Verdict, reduce};

/// Is told, after each test, how many ops are left and how many there were.
type Progress<'a> = &'a dyn Fn(usize, usize);

/// The text of the smallest module for which `test` succeeds.
pub(crate) fn reduce_by_test(
    options: &Options,
    program: Program<'_>,
    test: &ShellCommand,
    progress: Progress<'_>,
) -> Result<String, Failure> {
    Ok(shrink(options, program, Case::new(program.module.clone()), progress, |case| test.succeeds(case))?
        .text())
}

/// The text of the smallest module that `compiler` miscompiles, and the arguments that show it, in a file
/// at `path` that is yet to be finished.
pub(crate) fn reduce_miscompile(
    options: &Options,
    program: Program<'_>,
    (compiler, inputs, draws): (&Compiler, Option<&TensorSet>, Option<NonZeroUsize>),
    path: &Path,
    progress: Progress<'_>,
) -> Result<(String, TensorWriter), Failure> {
    let sources = InputSources::new(inputs, options.seed);
    let whole = Case::new(program.module.clone()).with_locations(has_locations(program));
    let compiled = compiler.compile(&whole).map_err(Failure::new)?.ok();
    let job = |evaluator: &Evaluator| {
        let checker = Checker::new(evaluator).with_inputs(sources);
        let telling = |entry: &Entry<'_>| {
            let first = match options.arguments(entry, evaluator, sources) {
                Err(ref failure) if let Some(why) = failure.diagnostic() => {
                    options.notice(format_args!("note: @{} is not checked: {}", entry.name(), why.message));
                    return Ok(None);
                }
                first => first?,
            };
            let Some(compiled) = &compiled else { return Ok(Some(first)) };
            let report =
                checker.against(std::slice::from_ref(entry), compiled, compiler.rigour().with_draws(draws));
            let draw = match report {
                Err(CheckError::Eval(why) | CheckError::OtherModule(why))
                    if why.backend_error().is_some() =>
                {
                    return Err(why.into());
                }
                // The search reports any other error when it tests the whole module.
                report => report.map_or(0, |report| report.failed_draw(entry.name())),
            };
            if draw > 0 {
                options.notice(format_args!("note: @{} shows the fault on draw {draw}", entry.name()));
            }
            Ok::<_, Failure>(Some(checker.drawn_arguments(entry, compiled, draw)?))
        };
        let case = Case::with_inputs(program.module.clone(), evaluator, telling)?;
        // A file that cannot be written is better known before a long search than after it.
        drop(TensorWriter::create(path)?);
        let case = shrink(options, program, case, progress, |case| compiler.miscompiles(case, evaluator))?;
        let entries = Entry::public(case.module()).into_iter();
        let arguments =
            entries.filter_map(|entry| case.arguments(entry.function()).map(|values| Ok((entry, values))));
        Ok((case.text(), write_arguments(path, evaluator, arguments)?))
    };
    options.with_evaluator(Load::many_times(&Entry::public(program.module)), job)
}

fn shrink<'a>(
    options: &Options,
    program: Program<'_>,
    case: Case<'a>,
    progress: Progress<'_>,
    mut test: impl FnMut(&Case<'a>) -> Result<Verdict, ReduceError>,
) -> Result<Case<'a>, Failure> {
    let before = case.op_count();
    let mut left = before;
    let reduced = reduce(case.with_locations(has_locations(program)), |case| {
        let verdict = test(case)?;
        if let Verdict::Interesting(_) = verdict {
            left = case.op_count();
        }
        progress(left, before);
        Ok(verdict)
    });
    let Reduced { case, evidence, tests } = reduced.map_err(Failure::new)?;
    options.notice(format_args!("kept {} of {before} ops after {tests} tests: {evidence}", case.op_count()));
    Ok(case)
}

fn has_locations(program: Program<'_>) -> bool {
    program.source.text().windows(4).any(|word| word == b"loc(")
}
