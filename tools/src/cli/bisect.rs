//! `ttir bisect`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueHint;
use ttir_golden::check::{Report, Verdict};
use ttir_golden::files::{InputFiles, TensorSet};
use ttir_ir::Module;

use super::check::{exit_code, report_file};
use super::options::Context;
use crate::job::{self, Failure, Fate, Other, Program, Source, Stages};
use crate::logs::{Stage, stages};
use crate::output::Output;
use crate::paths::refuse_clashes;
use crate::report::{Bisection, Checked, Format, Session, StageRow, terminal};

/// tt-xla makes this stage for XLA to read, and its body may be a dummy.
const SIDE_BRANCH: &str = "shlo_compiler_cleaned";

#[derive(clap::Args)]
pub(super) struct Bisect {
    /// Modules and logs, in the compiler's order
    #[arg(required = true, value_name = "STAGE")]
    paths: Vec<PathBuf>,
    /// A tensor file or a folder with arguments, which may be repeated; those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Vec<PathBuf>,
    /// Compare on this many sets of generated arguments [default: 8, or 64 of very small ones]
    #[arg(long, value_name = "N")]
    draws: Option<NonZeroUsize>,
    /// Compare only this function, which may be private
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Write a .json, JUnit .xml or .html report; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = report_file())]
    report: Vec<(PathBuf, Format)>,
}

struct Compilation<'a> {
    command: &'a Bisect,
    context: &'a Context<'a>,
    inputs: Option<&'a TensorSet>,
    stages: Vec<(&'a Source, Stage)>,
}

impl Bisect {
    pub(super) fn execute(&self, context: &Context<'_>, out: &mut dyn Write) -> Result<ExitCode, Failure> {
        if context.options.save_inputs.is_some() {
            return Err(Failure::new(
                "--save-inputs takes one pair of modules; give it to `ttir check --against`",
            ));
        }
        let (reports, tensors) = (self.report.iter().map(|(path, _)| path), InputFiles::at(&self.inputs));
        refuse_clashes(reports.clone(), &self.paths, &tensors)?;
        let mut drafts = reports.map(|path| Output::create(path)).collect::<Result<Vec<_>, _>>()?;
        let sources = self.paths.iter().map(|path| Source::read(path)).collect::<Result<Vec<_>, _>>()?;
        let (stages, inputs) =
            (sources.iter().flat_map(stages_of).collect(), context.open_inputs(&self.inputs)?);
        let compilation = Compilation { command: self, context, inputs: inputs.as_ref(), stages };
        if compilation.stages.len() < 2 {
            return Err(Failure::new("nothing was compared: there is only one stage"));
        }
        let session = compilation.bisect();
        tensors.refuse_shrunk()?;
        for ((_, format), draft) in self.report.iter().zip(&mut drafts) {
            draft.fill(session.render(*format))?;
        }
        drafts.into_iter().try_for_each(Output::commit)?;
        session.bisection.iter().try_for_each(|bisection| bisection.write(out))?;
        match &session.files[0].outcome {
            Ok(_) => terminal::write_outcome(out, &session.files[0], false)?,
            Err(why) => writeln!(out, "inconclusive: {why}")?,
        }
        Ok(exit_code(&session))
    }
}

/// A plain module is one stage, under its file's name.
fn stages_of(source: &Source) -> impl Iterator<Item = (&Source, Stage)> {
    let text = source.text();
    let mut found = stages(&text);
    if found.is_empty() {
        found.push(Stage { name: source.name().into(), line: 0, bytes: 0..text.len() });
    }
    found.into_iter().map(move |stage| (source, stage))
}

impl Compilation<'_> {
    fn bisect(&self) -> Session {
        let (mut candidates, mut notes) = (Vec::new(), Vec::new());
        let end = self.stages.iter().rposition(|(_, stage)| !stage.name.contains(SIDE_BRANCH));
        for (number, (_, stage)) in self.stages.iter().enumerate() {
            notes.push(match candidates.last() {
                _ if stage.name.contains(SIDE_BRANCH) => Some("a side branch".to_owned()),
                // The last stage decides, so it is tried in any case.
                Some(&last) if Some(number) != end && self.is_same(last, number) => {
                    Some(format!("as stage {last}"))
                }
                _ => None,
            });
            candidates.extend(notes[number].is_none().then_some(number));
        }
        let fates = job::bisect(self, self.stages.len(), &candidates);
        let rows =
            self.stages.iter().zip(&fates).zip(notes).map(|((stage, fate), note)| row(stage, fate, note));
        let bisection = Bisection::new(rows.collect());
        let first = fates.iter().position(|fate| matches!(fate, Fate::First));
        let telling = bisection.first_bad.or(candidates.last().copied()).unwrap_or(0);
        let outcome = match fates.into_iter().nth(telling) {
            Some(Fate::Compared(report)) => Ok(report),
            Some(Fate::SteppedOver(why)) => {
                Err(format!("the last stage cannot be evaluated:\n{}", why.trim_end()))
            }
            _ => Err("fewer than two stages can be evaluated".into()),
        };
        let checked = Checked::new(self.stages[first.unwrap_or(0)].0.name(), outcome);
        let mut session = Session::of(Some(&self.stages[telling].1.name), vec![checked]);
        session.bisection = Some(bisection);
        session
    }

    fn is_same(&self, first: usize, second: usize) -> bool {
        let [(ours, first), (theirs, second)] = [first, second].map(|number| &self.stages[number]);
        ours.text()[first.bytes.clone()].trim_ascii() == theirs.text()[second.bytes.clone()].trim_ascii()
    }

    fn load(&self, number: usize) -> Result<(usize, Module), Failure> {
        let (source, stage) = &self.stages[number];
        Ok((number, source.load_stage(self.context.registry, stage, self.context.flags.upgrade)?))
    }

    fn program<'m>(&'m self, (number, module): &'m (usize, Module)) -> Program<'m> {
        Program { source: self.stages[*number].0, module }
    }
}

impl Stages for Compilation<'_> {
    type Module = (usize, Module);

    fn first(&self, stage: usize) -> Result<Self::Module, Failure> {
        let loaded = self.load(stage)?;
        job::rehearse(self.context.options, self.program(&loaded), self.command.function.as_deref())?;
        Ok(loaded)
    }

    fn compare(&self, first: &Self::Module, stage: usize) -> Result<Report, Failure> {
        let other = self.load(stage)?;
        let how = job::Check {
            function: self.command.function.as_deref(),
            inputs: self.inputs,
            other: Other::Module(self.program(&other)),
            draws: self.command.draws,
            ..job::Check::default()
        };
        job::check(self.context.options, self.program(first), &how)
    }
}

fn row((source, stage): &(&Source, Stage), fate: &Fate, note: Option<String>) -> StageRow {
    let report = if let Fate::Compared(report) = fate { Some(report) } else { None };
    let outputs = || report.into_iter().flat_map(|report| &report.findings).filter(|finding| finding.decides);
    let why = match fate {
        Fate::SteppedOver(why) => why.lines().next().map(String::from),
        Fate::First => Some("the others are compared with this one".into()),
        _ => report
            .filter(|it| it.verdict() == Verdict::Inconclusive)
            .and_then(|it| it.open_questions().next()),
    };
    StageRow {
        name: stage.name.clone(),
        file: source.name().into(),
        verdict: fate.verdict(),
        rel_l2: outputs().map(|finding| finding.isolated.rel_l2).reduce(f64::max),
        rounding: outputs().filter_map(|finding| Some(finding.rounding?[1])).reduce(f64::max),
        note: why.or(note),
    }
}
