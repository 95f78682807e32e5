//! `ttir run`.

use std::io::Write;
use std::path::PathBuf;

use ttir_golden::files::{InputFiles, TensorWriter};

use super::options::Context;
use super::summary::{SUMMARY_COLUMNS, summary};
use crate::job::{self, Failure, Sink};
use crate::paths::{refuse_clashes, tensor_file};
use crate::table::write_table;

#[derive(clap::Args)]
pub(super) struct Run {
    /// The module, or - for standard input
    file: PathBuf,
    /// A tensor file or a folder with arguments, which may be repeated; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Vec<PathBuf>,
    /// Write the results to this safetensors or .npz file, in place of a summary
    #[arg(short, long, value_name = "OUT", value_parser = tensor_file())]
    output: Option<PathBuf>,
    /// Give the value of every op, not only the results
    #[arg(long)]
    all_values: bool,
    /// Run only this function, which may be private
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
}

impl Run {
    pub(super) fn execute(&self, context: &Context<'_>, out: &mut dyn Write) -> Result<(), Failure> {
        let tensors = InputFiles::at(&self.inputs);
        refuse_clashes(self.output.iter().chain(context.shared_outputs()), [&self.file], &tensors)?;
        let (loaded, inputs) = (context.load(&self.file)?, context.open_inputs(&self.inputs)?);
        let sink = |count: Option<usize>| {
            Ok(match (self.output.as_ref().map(TensorWriter::create).transpose()?, count) {
                (Some(writer), Some(count)) => Sink::File(writer.expecting(count)),
                (Some(writer), None) => Sink::File(writer),
                (None, _) => Sink::Digests(vec![SUMMARY_COLUMNS.map(String::from).to_vec()], summary),
            })
        };
        let what = (self.function.as_deref(), inputs.as_ref(), self.all_values);
        let sink = job::record(context.options, loaded.program(), what, sink)?;
        tensors.refuse_shrunk()?;
        match sink {
            Sink::File(writer) => Ok(writer.finish()?),
            Sink::Digests(rows, _) => Ok(write_table(out, &rows)?),
        }
    }
}
