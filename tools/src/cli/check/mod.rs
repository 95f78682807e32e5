//! `ttir check`.

mod limits;
mod reproducer;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::ProgressBar;
use limits::Limits;
use ttir_golden::check::{Report, Verdict};
use ttir_golden::files::InputFiles;

use super::options::{Context, open_tensors};
use super::reports::{Reports, exit_code, progress_bar};
use crate::job::{self, Failure, Found, Other, Shard};
use crate::output::notice;
use crate::paths::refuse_clashes;
use crate::report::{Checked, Session, terminal};
use crate::table::printable;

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
    #[command(flatten)]
    reports: Reports,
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
        let kept = modules.iter().map(|module| &module.path).chain(&self.against);
        let tensors = InputFiles::at(self.inputs.iter().chain(&self.actual));
        refuse_clashes(self.reports.paths().chain(context.shared_outputs()), kept, &tensors)?;
        let drafts = self.reports.drafts()?;
        let (mut files, mut printed) = (Vec::new(), Ok(()));
        for (position, module) in modules.iter().enumerate() {
            let bar = progress_bar("ops").with_prefix(format!("{}/{}", position + 1, modules.len()));
            bar.set_message(printable(&module.path.to_string_lossy()));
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
        drafts.commit(&session)?;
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
    let has_error = session.files.iter().any(|checked| checked.outcome.is_err());
    Ok(exit_code(if has_error { Verdict::Inconclusive } else { session.verdict() }))
}
