//! `ttir bisect`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueHint;
use ttir_golden::files::InputFiles;

use super::options::Context;
use super::reports::{Reports, exit_code, progress_bar};
use crate::job::{self, Failure, Stages};
use crate::paths::refuse_clashes;
use crate::table::printable;

#[derive(clap::Args)]
pub(super) struct Bisect {
    /// Modules, logs and folders of dumps, in the compiler's order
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
    /// Write the ops at which the stages part to this folder, as two modules and their inputs
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    reports: Reports,
}

impl Bisect {
    pub(super) fn execute(&self, context: &Context<'_>, out: &mut dyn Write) -> Result<ExitCode, Failure> {
        if context.options.save_inputs.is_some() {
            return Err(Failure::new(
                "--save-inputs takes one pair of modules; -o writes such a pair with its inputs",
            ));
        }
        let bar =
            progress_bar("stages").with_prefix("bisect").with_finish(indicatif::ProgressFinish::AndClear);
        let mut stages = Stages::default();
        for path in &self.paths {
            bar.set_message(printable(&format!("reading {}", path.display())));
            stages.add_path(path)?;
        }
        let (tensors, written) =
            (InputFiles::at(&self.inputs), self.output.as_deref().map(job::reproducer_files));
        let outputs = self.reports.paths().chain(written.iter().flatten()).chain(context.shared_outputs());
        refuse_clashes(outputs, stages.files(), &tensors)?;
        let (drafts, inputs) = (self.reports.drafts()?, context.open_inputs(&self.inputs)?);
        let progress = |done: usize, total: usize, next: &str| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message(printable(next));
        };
        let how = job::Bisect {
            function: self.function.as_deref(),
            inputs: inputs.as_ref(),
            draws: self.draws,
            output: self.output.as_deref(),
            progress: Some(&progress),
            workers: None,
        };
        let session = job::bisect(context.options, (&stages, &context.reading()), &how)?;
        bar.finish_and_clear();
        tensors.refuse_shrunk()?;
        drafts.commit(&session)?;
        writeln!(out, "{session}")?;
        Ok(exit_code(session.verdict()))
    }
}
