//! `ttir reduce`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use ttir_golden::files::InputFiles;
use ttir_ir::pass::{Passes, Pipeline, PipelineError};

use super::numbers::parse_seconds;
use super::options::Context;
use crate::job::{self, Failure, Options};
use crate::output::{Output, notice};
use crate::paths::{is_same_file, is_stream, refuse_clashes};
use crate::reduce::{Compiler, ShellCommand};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("fault").required(true))]
pub(super) struct Reduce {
    /// The module, or - for standard input
    file: PathBuf,
    /// The reduced module. The arguments that show a miscompile go beside it, as a .safetensors file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Keep what makes this shell command succeed; it gets a candidate's path as its last argument
    #[arg(long, value_name = "COMMAND", group = "fault", conflicts_with = "save_inputs")]
    test: Option<String>,
    /// Keep what these passes miscompile, given as ttir-opt's flags or as a pipeline
    #[arg(long, value_name = "PASSES", group = "fault", allow_hyphen_values = true)]
    passes: Option<String>,
    /// Keep what this shell command miscompiles; it gets a candidate's path, and prints the new module
    #[arg(long, value_name = "COMMAND", group = "fault")]
    pass_command: Option<String>,
    /// A tensor file or a folder with arguments, which may be repeated; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH", conflicts_with = "test")]
    inputs: Vec<PathBuf>,
    /// Look for the fault in this many sets of generated arguments [default: 8, or 64 of very small ones]
    #[arg(long, value_name = "N", conflicts_with = "test")]
    draws: Option<NonZeroUsize>,
    /// Stop a command after this long, and take the candidate not to show the fault
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
}

impl Reduce {
    pub(super) fn execute(&self, context: &Context<'_>, passes: &Passes) -> Result<(), Failure> {
        let (loaded, options) = (context.load(&self.file)?, context.options);
        let tensors = InputFiles::at(&self.inputs);
        refuse_clashes(context.flags.profile.iter().chain([&self.output]), None, &tensors)?;
        refuse_clashes(&context.flags.profile, [&self.file], &tensors)?;
        let mut output = Output::create(&self.output)?;
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let progress = |left, before| {
            spinner.set_message(format!("{left} of {before} ops are left"));
            spinner.tick();
        };
        let command = |line: &str| ShellCommand::new(line, self.timeout);
        let compiler = match (&self.passes, &self.pass_command, &self.test) {
            (Some(text), ..) => Compiler::Passes(pipeline(passes, text)?),
            (_, Some(line), _) => Compiler::Command(command(line)),
            (.., line) => {
                let test = command(line.as_deref().expect("one of the three is required"));
                output.fill(job::reduce_by_test(options, loaded.program(), &test, &progress)?)?;
                return Ok(output.commit()?);
            }
        };
        let path = self.inputs_path(options, &tensors)?;
        let inputs = context.open_inputs(&self.inputs)?;
        let fault = (&compiler, inputs.as_ref(), self.draws);
        let (text, arguments) = job::reduce_miscompile(options, loaded.program(), fault, &path, &progress)?;
        spinner.finish_and_clear();
        tensors.refuse_shrunk()?;
        // Both files are written before the module appears, so a full disk cannot leave half of a pair.
        output.fill(text)?;
        arguments.finish()?;
        notice(format_args!("its arguments are in {}", path.display()));
        Ok(output.commit()?)
    }

    /// Where the arguments of the reduced module go.
    fn inputs_path(&self, options: &Options, tensors: &InputFiles) -> Result<PathBuf, Failure> {
        let is_free = |path: &PathBuf| {
            !is_stream(&self.output)
                && !is_same_file(&self.output, path)
                && tensors.refuse_as_output(path).is_ok()
        };
        let beside = || Some(self.output.with_extension("safetensors")).filter(is_free);
        let path = options
            .save_inputs
            .clone()
            .or_else(beside)
            .ok_or_else(|| Failure::new("the arguments cannot go beside this OUT; give --save-inputs"))?;
        refuse_clashes([&path, &self.output], None, tensors)?;
        refuse_clashes([&path], [&self.file], tensors)?;
        Ok(path)
    }
}

/// Reads `--cse --my-pass="a=1 b=2"`, or `cse,my-pass{a=1 b=2}`.
fn pipeline(passes: &Passes, text: &str) -> Result<Pipeline, Failure> {
    let refuse = |error: PipelineError| Failure::new(error.to_string());
    if !text.trim_start().starts_with('-') {
        return passes.pipeline(text).map_err(refuse);
    }
    let flags = shlex::split(text).ok_or_else(|| Failure::new("--passes has an unclosed quote"))?;
    let mut pipeline = Pipeline::default();
    for flag in flags.iter().map(|flag| flag.trim_start_matches('-')) {
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("pass-pipeline", text) => pipeline.steps.extend(passes.pipeline(text).map_err(refuse)?.steps),
            (name, options) => pipeline.steps.push(passes.invocation(name, options).map_err(refuse)?),
        }
    }
    Ok(pipeline)
}
