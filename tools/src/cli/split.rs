//! `ttir split`.

use std::io::Write;
use std::path::PathBuf;

use ttir_golden::files::InputFiles;

use super::options::{Context, open_tensors};
use crate::job::{self, Failure};
use crate::paths::refuse_clashes;

#[derive(clap::Args)]
pub(super) struct Split {
    /// The module, or - for standard input
    file: PathBuf,
    /// The folder for NNNN-OP.mlir and NNNN-OP.safetensors, which is made if it is missing
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
    /// A tensor file or a folder with arguments, which may be repeated; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Vec<PathBuf>,
    /// Split only this function, which may be private
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Write only the op that defines or writes this value, such as %7, %cache.1 or callee/%3; may be repeated
    #[arg(long = "value", value_name = "%NAME")]
    values: Vec<String>,
    /// Take each op's operands from this dump, where it has them under their keys or locations
    #[arg(long, value_name = "PATH")]
    actual: Option<PathBuf>,
}

impl Split {
    pub(super) fn execute(&self, context: &Context<'_>, out: &mut dyn Write) -> Result<(), Failure> {
        let tensors = InputFiles::at(self.inputs.iter().chain(&self.actual));
        refuse_clashes(context.shared_outputs(), [&self.file], &tensors)?;
        let loaded = context.load(&self.file)?;
        let (inputs, actual) = (context.open_inputs(&self.inputs)?, open_tensors(&self.actual)?);
        let how = job::Split {
            function: self.function.as_deref(),
            inputs: inputs.as_ref(),
            actual: actual.as_ref(),
            values: &self.values,
            folder: &self.output,
            spared: &tensors,
        };
        let count = job::split(context.options, loaded.program(), &how)?;
        tensors.refuse_shrunk()?;
        let plural = if count == 1 { "" } else { "s" };
        Ok(writeln!(out, "wrote {count} piece{plural} to {}", self.output.display())?)
    }
}
