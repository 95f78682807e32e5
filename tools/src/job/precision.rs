//! Where a module's accuracy goes on a chip, and which formats of its weights keep it.

use ttir_golden::chip::{Chip, Choice};
use ttir_golden::files::TensorSet;
use ttir_golden::precision::{Progress, Study, Target, Team};
use ttir_golden::{Entry, Evaluator, InputSources, Rounding};
use ttir_ir::{Module, View};

use super::completed::Completed;
use super::failure::Failure;
use super::load::Load;
use super::options::Options;
use super::program::Program;
use crate::report::PrecisionReport;

/// The options of [`precision`]. All but `progress` and `team` are the flags of the same names.
#[derive(Default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Precision<'a> {
    pub function: Option<&'a str>,
    pub inputs: Option<&'a TensorSet>,
    pub target: Option<Target>,
    pub progress: Option<Progress<'a>>,
    pub team: Option<&'a dyn Team>,
}

/// Predicts the error of a function on a chip, and says where it comes from. If a plan meets the target, the module
/// with that plan's formats is given too.
pub fn precision(
    options: &Options,
    program: Program<'_>,
    how: &Precision<'_>,
) -> Result<(PrecisionReport, Option<Module>), Failure> {
    if how.target.is_some_and(|target| !target.is_valid()) {
        return Err(Failure::new("a target is a rel L2 of 0 or more, or a PCC above 0 and up to 1"));
    }
    let completed = Completed::of(options, program)?;
    let entry = main_of(options, completed.program().functions(how.function)?);
    let (choice, sources) = (chip_for(options, &entry), InputSources::new(how.inputs, options.seed));
    if choice == Choice::Ideal && how.target.is_some() {
        return Err(Failure::new(
            "the ideal machine converts no weights; a plan needs --chip wormhole or --chip blackhole",
        ));
    }
    let job = |evaluator: &Evaluator| {
        let machine = match choice {
            Choice::Only(chip) => {
                evaluator.clone().with_rounding(Rounding::Chip(chip.with(options.chip_settings)))
            }
            _ => options.on_chip(evaluator)?,
        };
        let arguments = options.arguments(&entry, &machine, sources)?;
        if how.inputs.is_none() && !arguments.is_empty() {
            options.notice("note: the arguments are generated; a model's own weights, given with --inputs, lose precision in other places");
        }
        options.save_inputs(std::slice::from_ref(&entry), |entry, evaluator| {
            Ok(entry.inputs(evaluator, sources)?.values)
        })?;
        let study =
            Study::new(&machine).with_target(how.target).with_spare_memory(options.memory_limit() / 4);
        let found = study
            .with_team(how.team)
            .with_progress(how.progress.unwrap_or(&|_, _, _| ()))
            .run(&entry, arguments)?;
        Ok((found, entry.parameter_patterns(&machine, sources)?))
    };
    let load = Load::many_times(std::slice::from_ref(&entry));
    let (found, patterns) =
        options.with_evaluator(load, job).map_err(|failure| failure.located(program.source))?;
    let planned = found.marks.as_ref().map(|marks| marks.on_copy(program.module));
    Ok((
        PrecisionReport::new([program.source.name(), entry.name(), choice.name()], found, &patterns),
        planned,
    ))
}

/// `@main`, or else the first of `entries`.
fn main_of<'m>(options: &Options, mut entries: Vec<Entry<'m>>) -> Entry<'m> {
    let entry = entries.swap_remove(entries.iter().position(|entry| entry.name() == "main").unwrap_or(0));
    if !entries.is_empty() {
        options.notice(format_args!("note: only @{} is studied; --function takes another", entry.name()));
    }
    entry
}

fn chip_for(options: &Options, entry: &Entry<'_>) -> Choice {
    if options.chip != Choice::Auto {
        return options.chip;
    }
    let (chip, why) = match Chip::declared_for(entry.function().op()) {
        Some(chip) => (chip, "as the module's system_desc says"),
        None => (Chip::BLACKHOLE, "since the module names none; --chip takes another"),
    };
    options.notice(format_args!("note: the chip is {}, {why}", chip.name()));
    Choice::Only(chip)
}
