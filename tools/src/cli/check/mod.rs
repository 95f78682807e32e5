//! `ttir check`.

pub(super) mod job;
mod limits;
pub(super) mod modules;
mod reproducer;
pub(super) mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueHint;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use job::Job;
use limits::Limits;
use modules::{Found, Shard};
use ttir_golden::check::Report;
use ttir_golden::files::{InputFiles, TensorSet};
use ttir_ir::Registry;

use super::options::{Options, select_functions};
use super::paths::refuse_clashes;
use super::{Failure, notice};
use crate::output::Output;
use crate::report::{Checked, Format, Session};

#[derive(clap::Args)]
pub(super) struct Check {
    /// Modules, folders of .mlir files, or - for standard input
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// A tensor file or a folder with the arguments; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Option<PathBuf>,
    /// Check the tensors that a device or another runtime dumped, in place of the backend
    #[arg(long, value_name = "PATH", conflicts_with = "against")]
    actual: Option<PathBuf>,
    /// Check another module with the same arguments and results, or a folder of such, in place of the backend
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Check only this function, which may be private
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Write a .json, JUnit .xml or .html report; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = report_file())]
    report: Vec<(PathBuf, Format)>,
    /// Take every Nth file, from the Ith on
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    limits: Limits,
}

impl Check {
    pub(super) fn execute(
        &self,
        registry: &Registry,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<ExitCode, Failure> {
        let modules = modules::find(&self.paths, self.shard)?;
        if modules.len() > 1 && options.save_inputs.is_some() {
            return Err(Failure::Message(
                "--save-inputs takes the arguments of one module, not of several".into(),
            ));
        }
        // A report that cannot be written is better known before a long run than after it.
        let reports = self.report.iter().map(|(path, _)| path);
        let kept = modules.iter().map(|module| &module.path).chain(&self.against);
        let tensors = InputFiles::at(self.inputs.iter().chain(&self.actual));
        refuse_clashes(reports.clone().chain(&options.save_inputs), kept, &tensors)?;
        let mut drafts = reports.map(|path| Output::create(path)).collect::<Result<Vec<_>, _>>()?;
        let mut session =
            Session::new(job::comparison(self.actual.as_deref().or(self.against.as_deref()), options));
        let mut printed = Ok(());
        for (position, module) in modules.iter().enumerate() {
            let bar = progress_bar(position, modules.len(), &module.path);
            let outcome = self.check(module, registry, options, &bar);
            let outcome =
                tensors.refuse_shrunk().map_err(Failure::from).and(outcome).map_err(|it| it.to_string());
            bar.finish_and_clear();
            let reproducer =
                outcome.as_ref().ok().and_then(|report| self.reproducer(module, report, options));
            let checked = Checked { file: module.path.display().to_string(), outcome, reproducer };
            printed = printed.and_then(|()| print(out, &checked, modules.len() == 1));
            session.files.push(checked);
        }
        for ((_, format), draft) in self.report.iter().zip(&mut drafts) {
            draft.fill(session.render(*format))?;
        }
        drafts.into_iter().try_for_each(Output::commit)?;
        printed?;
        conclude(out, &session)
    }

    fn check(
        &self,
        found: &Found,
        registry: &Registry,
        options: &Options,
        bar: &ProgressBar,
    ) -> Result<Report, Failure> {
        let (source, module) = options.load(&found.path, registry)?;
        let entries = select_functions(&module, self.function.as_deref())?;
        let [inputs, actual] =
            [&self.inputs, &self.actual].map(|path| path.as_ref().map(TensorSet::open).transpose());
        let (inputs, actual) = (inputs?, actual?);
        let twin = self
            .against
            .as_ref()
            .map(|path| if path.is_dir() { path.join(&found.relative) } else { path.clone() });
        let twin = twin.map(|path| options.load(&path, registry)).transpose()?;
        let job = Job {
            inputs: inputs.as_ref(),
            actual: actual.as_ref(),
            against: twin.as_ref().map(|(source, module)| (source, module)),
            tolerance: self.limits.tolerance(),
            narrower: self.limits.narrower,
        };
        let progress = |done: usize, total: usize| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };
        options.with_evaluator(|evaluator| {
            job.run(&entries, options, evaluator, &progress).map_err(|failure| failure.located(&source))
        })
    }
}

fn print(out: &mut dyn Write, checked: &Checked, is_alone: bool) -> std::io::Result<()> {
    match &checked.outcome {
        Err(why) if is_alone || why.contains(&checked.file) => notice(why),
        Err(why) => notice(format_args!("{}: {why}", checked.file)),
        Ok(_) => terminal::write_outcome(out, checked, is_alone)?,
    }
    out.flush()
}

fn conclude(out: &mut dyn Write, session: &Session) -> Result<ExitCode, Failure> {
    terminal::write_totals(out, session)?;
    let has_errors = session.files.iter().any(|checked| checked.outcome.is_err());
    Ok(ExitCode::from(if has_errors { 2 } else { u8::from(!session.passed()) }))
}

/// It draws only on a terminal.
fn progress_bar(position: usize, modules: usize, path: &Path) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {pos}/{len} ops  {wide_msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(0).with_style(style.progress_chars("=> "));
    bar.with_prefix(format!("{}/{modules}", position + 1))
        .with_message(super::table::printable(&path.to_string_lossy()))
}

/// Reads the name of a report, and the format that it asks for.
fn report_file() -> impl TypedValueParser<Value = (PathBuf, Format)> {
    PathBufValueParser::new().try_map(|path| {
        let format = Format::of(&path).ok_or("expected a name that ends in .json, .xml or .html");
        format.map(|format| (path, format))
    })
}
