//! `ttir check`.

mod limits;
mod reproducer;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueHint;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use limits::Limits;
use ttir_golden::check::{Report, Verdict};
use ttir_golden::files::InputFiles;

use super::options::{Context, open_tensors};
use crate::job::{self, Failure, Found, Other, Shard};
use crate::output::{Output, notice};
use crate::paths::refuse_clashes;
use crate::report::{Checked, Format, Session, terminal};

#[derive(clap::Args)]
pub(super) struct Check {
    /// Modules, folders of .mlir files, or - for standard input
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// A tensor file or a folder with arguments, which may be repeated; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Vec<PathBuf>,
    /// Check the tensors that a device or another runtime dumped, in place of the backend
    #[arg(long, value_name = "PATH", conflicts_with = "against")]
    actual: Option<PathBuf>,
    /// Check another module with the same arguments and results, or a folder of such, in place of the backend
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Accept a dump that lacks results, and judge what it holds
    #[arg(long)]
    partial: bool,
    /// Compare with --against on this many sets of generated arguments [default: 8, or 64 of very small ones]
    #[arg(long, value_name = "N", requires = "against")]
    draws: Option<NonZeroUsize>,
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
    pub(super) fn execute(&self, context: &Context<'_>, out: &mut dyn Write) -> Result<ExitCode, Failure> {
        let (modules, options) = (job::find_shard(&self.paths, self.shard)?, context.options);
        if modules.len() > 1 && options.save_inputs.is_some() {
            return Err(Failure::new("--save-inputs takes the arguments of one module, not of several"));
        }
        // A report that cannot be written is better known before a long run than after it.
        let reports = self.report.iter().map(|(path, _)| path);
        let kept = modules.iter().map(|module| &module.path).chain(&self.against);
        let tensors = InputFiles::at(self.inputs.iter().chain(&self.actual));
        refuse_clashes(reports.clone().chain(&options.save_inputs), kept, &tensors)?;
        let mut drafts = reports.map(|path| Output::create(path)).collect::<Result<Vec<_>, _>>()?;
        let (mut files, mut printed) = (Vec::new(), Ok(()));
        for (position, module) in modules.iter().enumerate() {
            let bar = progress_bar(position, modules.len(), &module.path);
            let outcome = self.check(module, context, &bar);
            let outcome =
                tensors.refuse_shrunk().map_err(Failure::from).and(outcome).map_err(|it| it.to_string());
            bar.finish_and_clear();
            let reproducer =
                outcome.as_ref().ok().and_then(|report| self.reproducer(module, report, context));
            let checked = Checked { file: module.path.display().to_string(), outcome, reproducer };
            printed = printed.and_then(|()| print(out, &checked, modules.len() == 1));
            files.push(checked);
        }
        let other = self.actual.as_ref().or(self.against.as_ref()).map(|path| path.to_string_lossy());
        let session = Session::of(other.as_deref(), files);
        for ((_, format), draft) in self.report.iter().zip(&mut drafts) {
            draft.fill(session.render(*format))?;
        }
        drafts.into_iter().try_for_each(Output::commit)?;
        printed?;
        conclude(out, &session)
    }

    fn check(&self, found: &Found, context: &Context<'_>, bar: &ProgressBar) -> Result<Report, Failure> {
        let loaded = context.load(&found.path)?;
        let (inputs, actual) = (context.open_inputs(&self.inputs)?, open_tensors(&self.actual)?);
        let twin = self
            .against
            .as_ref()
            .map(|path| if path.is_dir() { path.join(&found.relative) } else { path.clone() });
        let twin = twin.map(|path| context.load(&path)).transpose()?;
        let progress = |done: usize, total: usize| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };
        let other =
            actual.as_ref().map(Other::Dump).or(twin.as_ref().map(|twin| Other::Module(twin.program())));
        let how = job::Check {
            function: self.function.as_deref(),
            inputs: inputs.as_ref(),
            other: other.unwrap_or_default(),
            tolerance: self.limits.tolerance(),
            narrower: self.limits.narrower,
            partial: self.partial,
            draws: self.draws,
            progress: Some(&progress),
        };
        job::check(context.options, loaded.program(), &how)
    }
}

fn print(out: &mut dyn Write, checked: &Checked, is_alone: bool) -> std::io::Result<()> {
    match terminal::refusal(checked, is_alone) {
        Some(why) => notice(why),
        None => terminal::write_outcome(out, checked, is_alone)?,
    }
    out.flush()
}

fn conclude(out: &mut dyn Write, session: &Session) -> Result<ExitCode, Failure> {
    terminal::write_totals(out, session)?;
    Ok(exit_code(session))
}

pub(super) fn exit_code(session: &Session) -> ExitCode {
    ExitCode::from(match session.verdict() {
        _ if session.files.iter().any(|checked| checked.outcome.is_err()) => 2,
        Verdict::Passed => 0,
        Verdict::Failed => 1,
        Verdict::Inconclusive => 2,
    })
}

/// It draws only on a terminal.
fn progress_bar(position: usize, modules: usize, path: &Path) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {pos}/{len} ops  {wide_msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(0).with_style(style.progress_chars("=> "));
    bar.with_prefix(format!("{}/{modules}", position + 1))
        .with_message(crate::table::printable(&path.to_string_lossy()))
}

/// Reads the name of a report, and the format that it asks for.
pub(super) fn report_file() -> impl TypedValueParser<Value = (PathBuf, Format)> {
    PathBufValueParser::new().try_map(|path| {
        let format = Format::of(&path).ok_or("expected a name that ends in .json, .xml or .html");
        format.map(|format| (path, format))
    })
}
