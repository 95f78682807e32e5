//! `ttir reduce`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;
use ttir_golden::files::{InputFiles, Key, TensorSet, TensorWriter};
use ttir_golden::{Entry, EvalError, Evaluator};
use ttir_ir::pass::{Passes, Pipeline, PipelineError};
use ttir_ir::{Module, Registry, View};

use super::numbers::parse_seconds;
use super::options::Options;
use super::paths::{is_same_file, is_stream, refuse_clashes};
use super::{Failure, notice};
use crate::output::Output;
use crate::reduce::{Case, Compiler, ReduceError, Reduced, ShellCommand, Verdict, reduce};
use crate::source::Source;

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
    /// A tensor file or a folder with the arguments; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH", conflicts_with = "test")]
    inputs: Option<PathBuf>,
    /// Stop a command after this long, and take the candidate not to show the fault
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
}

impl Reduce {
    pub(super) fn execute(
        &self,
        registry: &Registry,
        passes: &Passes,
        options: &Options,
    ) -> Result<(), Failure> {
        let (source, module) = options.load(&self.file, registry)?;
        let tensors = InputFiles::at(&self.inputs);
        tensors.refuse_as_output(&self.output)?;
        let mut output = Output::create(&self.output)?;
        let command = |line: &str| ShellCommand::new(line, self.timeout);
        let compiler = match (&self.passes, &self.pass_command, &self.test) {
            (Some(text), ..) => Compiler::Passes(pipeline(passes, text)?),
            (_, Some(line), _) => Compiler::Command(command(line)),
            (.., line) => {
                let test = command(line.as_deref().expect("one of the three is required"));
                output.fill(shrink(Case::new(module), &source, |case| test.succeeds(case))?.case.text())?;
                return Ok(output.commit()?);
            }
        };
        let path = self.inputs_path(options, &tensors)?;
        let (text, arguments) = self.miscompile(&compiler, &source, &module, options, &path)?;
        tensors.refuse_shrunk()?;
        // Both files are written before the module appears, so a full disk cannot leave half of a pair.
        output.fill(text)?;
        arguments.finish()?;
        notice(format_args!("its arguments are in {}", path.display()));
        Ok(output.commit()?)
    }

    /// The reduced module's text, and its arguments in a file at `path` that is yet to be finished.
    fn miscompile(
        &self,
        compiler: &Compiler,
        source: &Source,
        module: &Module,
        options: &Options,
        path: &Path,
    ) -> Result<(String, TensorWriter), Failure> {
        let files = self.inputs.as_ref().map(TensorSet::open).transpose()?;
        let sources = options.sources(files.as_ref());
        options.with_evaluator(|evaluator| {
            let arguments = |entry: &Entry<'_>| match options.arguments(entry, evaluator, sources) {
                Err(Failure::Eval(why)) => {
                    notice(format_args!(
                        "note: @{} is not checked: {}",
                        entry.name(),
                        why.diagnostic().message
                    ));
                    Ok(None)
                }
                arguments => arguments.map(Some),
            };
            let case = Case::with_inputs(module.clone(), evaluator, arguments)?;
            let mut writer = TensorWriter::create(path)?;
            let case = shrink(case, source, |case| compiler.miscompiles(case, evaluator))?.case;
            add_arguments(&case, evaluator, &mut writer)?;
            Ok((case.text(), writer))
        })
    }

    /// Where the arguments of the reduced module go.
    fn inputs_path(&self, options: &Options, tensors: &InputFiles) -> Result<PathBuf, Failure> {
        let is_free = |path: &PathBuf| {
            !is_stream(&self.output)
                && !is_same_file(&self.output, path)
                && tensors.refuse_as_output(path).is_ok()
        };
        let beside = || Some(self.output.with_extension("safetensors")).filter(is_free);
        let path = options.save_inputs.clone().or_else(beside).ok_or_else(|| {
            Failure::Message("the arguments cannot go beside this OUT; give --save-inputs".into())
        })?;
        refuse_clashes([&path, &self.output], None, tensors)?;
        refuse_clashes([&path], [&self.file], tensors)?;
        Ok(path)
    }
}

fn shrink<'a>(
    case: Case<'a>,
    source: &Source,
    mut test: impl FnMut(&Case<'a>) -> Result<Verdict, ReduceError>,
) -> Result<Reduced<'a>, Failure> {
    let has_locations = source.text().windows(4).any(|word| word == b"loc(");
    let (before, spinner) = (case.op_count(), ProgressBar::new_spinner());
    let reduced = reduce(case.with_locations(has_locations), |case| {
        let verdict = test(case)?;
        if let Verdict::Interesting(_) = verdict {
            spinner.set_message(format!("{} of {before} ops are left", case.op_count()));
        }
        spinner.tick();
        Ok(verdict)
    });
    spinner.finish_and_clear();
    let reduced = reduced.map_err(|error| Failure::Message(error.to_string()))?;
    let Reduced { case, evidence, tests } = &reduced;
    notice(format_args!("kept {} of {before} ops after {tests} tests: {evidence}", case.op_count()));
    Ok(reduced)
}

fn add_arguments(case: &Case<'_>, evaluator: &Evaluator, writer: &mut TensorWriter) -> Result<(), Failure> {
    for entry in Entry::public(case.module()) {
        for (index, value) in case.arguments(entry.function()).iter().flatten().enumerate() {
            let tensors =
                evaluator.fetch(value).map_err(|why| EvalError::backend(entry.function().op(), why))?;
            writer.add_shards(&Key::argument(entry.name(), index), &tensors)?;
        }
    }
    Ok(())
}

/// Reads `--cse --my-pass="a=1 b=2"`, or `cse,my-pass{a=1 b=2}`.
fn pipeline(passes: &Passes, text: &str) -> Result<Pipeline, Failure> {
    let refuse = |error: PipelineError| Failure::Message(error.to_string());
    if !text.trim_start().starts_with('-') {
        return passes.pipeline(text).map_err(refuse);
    }
    let flags =
        shlex::split(text).ok_or_else(|| Failure::Message("--passes has an unclosed quote".into()))?;
    let mut pipeline = Pipeline::default();
    for flag in flags.iter().map(|flag| flag.trim_start_matches('-')) {
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("pass-pipeline", text) => pipeline.steps.extend(passes.pipeline(text).map_err(refuse)?.steps),
            (name, options) => pipeline.steps.push(passes.invocation(name, options).map_err(refuse)?),
        }
    }
    Ok(pipeline)
}
