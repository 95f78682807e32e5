//! `ttir run`.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use ttir_golden::files::{InputFiles, Key, TensorSet, TensorWriter};
use ttir_golden::{Entry, EvalError, Evaluator, Execution, Outputs, Value, ValueNames, WriteError};
use ttir_ir::dialects::Func;
use ttir_ir::{Module, OpId, OpRef, Registry, View};

use super::Failure;
use super::options::{Options, select_functions};
use super::paths::{refuse_clashes, tensor_file};
use super::summary::{SUMMARY_COLUMNS, summary};
use super::table::write_table;

#[derive(clap::Args)]
pub(super) struct Run {
    /// The module, or - for standard input
    file: PathBuf,
    /// A tensor file or a folder with the arguments; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Option<PathBuf>,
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
    pub(super) fn execute(
        &self,
        registry: &Registry,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let tensors = InputFiles::at(&self.inputs);
        refuse_clashes(self.output.iter().chain(&options.save_inputs), [&self.file], &tensors)?;
        let (source, module) = options.load(&self.file, registry)?;
        let files = self.inputs.as_ref().map(TensorSet::open).transpose()?;
        let job = |evaluator: &Evaluator| {
            self.run(&module, files.as_ref(), options, evaluator).map_err(|failure| failure.located(&source))
        };
        let sink = options.with_evaluator(job)?;
        tensors.refuse_shrunk()?;
        match sink {
            Sink::File(writer) => Ok(writer.finish()?),
            Sink::Summary(rows) => Ok(write_table(out, &rows)?),
        }
    }

    fn run(
        &self,
        module: &Module,
        files: Option<&TensorSet>,
        options: &Options,
        evaluator: &Evaluator,
    ) -> Result<Sink, Failure> {
        let entries = select_functions(module, self.function.as_deref())?;
        let arguments =
            entries.iter().map(|entry| options.arguments(entry, evaluator, options.sources(files)));
        let arguments = rayon::in_place_scope(|scope| {
            scope.spawn(|_| files.into_iter().for_each(TensorSet::preload));
            arguments.collect::<Result<Vec<_>, _>>()
        })?;
        let sink = match &self.output {
            Some(path) if self.all_values => Sink::File(TensorWriter::create(path)?),
            Some(path) => {
                let results = entries.iter().map(|entry| entry.function().result_types().len()).sum();
                Sink::File(TensorWriter::create(path)?.expecting(results))
            }
            None => Sink::Summary(vec![SUMMARY_COLUMNS.map(String::from).to_vec()]),
        };
        options.save_inputs(&entries, options.sources(files))?;
        let mut unrecorded: HashMap<_, _> =
            Entry::all(module).into_iter().map(|entry| (entry.function().id(), entry)).collect();
        entries.iter().for_each(|entry| _ = unrecorded.remove(&entry.function().id()));
        let mut recorder = Recorder { evaluator, sink, unrecorded };
        for (entry, arguments) in entries.iter().zip(arguments) {
            let execution = evaluator.start(entry.function(), arguments)?;
            let outputs =
                if self.all_values { recorder.trace(entry, execution)? } else { execution.finish()? };
            for (index, result) in outputs.results.into_iter().enumerate() {
                recorder.record(
                    Key::result(entry.name(), index),
                    &result,
                    producer(entry.function(), index),
                )?;
            }
        }
        Ok(recorder.sink)
    }
}

/// The op to name if result `index` cannot be computed: its last step may be left until it is fetched.
pub(super) fn producer(function: Func<'_>, index: usize) -> OpRef<'_> {
    function.return_op().and_then(|op| op.operand(index).defining_op()).unwrap_or(function.op())
}

enum Sink {
    File(TensorWriter),
    Summary(Vec<Vec<String>>),
}

struct Recorder<'a> {
    evaluator: &'a Evaluator,
    sink: Sink,
    /// The functions whose values have no keys yet. A callee's are those of its first call.
    unrecorded: HashMap<OpId, Entry<'a>>,
}

impl<'a> Recorder<'a> {
    fn record(&mut self, key: Key, value: &Value, op: OpRef<'_>) -> Result<(), Failure> {
        let rows = match &mut self.sink {
            Sink::File(writer) => {
                return self.evaluator.write(value, &key, writer).map_err(|error| match error {
                    WriteError::Backend(error) => EvalError::backend(op, error).into(),
                    other => Failure::Message(other.to_string()),
                });
            }
            Sink::Summary(rows) => rows,
        };
        let shards = self.evaluator.fetch(value).map_err(|error| EvalError::backend(op, error))?;
        if shards.iter().all(|shard| *shard == shards[0]) {
            rows.push(summary(&key, &shards[0]));
        } else {
            rows.extend(
                shards.iter().enumerate().map(|(device, shard)| summary(&key.on_device(device), shard)),
            );
        }
        Ok(())
    }

    /// Finishes `execution`, and records every value on the way.
    fn trace(&mut self, entry: &Entry<'a>, mut execution: Execution<'_, 'a>) -> Result<Outputs, Failure> {
        let mut names = ValueNames::new(entry.function());
        loop {
            let callee = execution.callee().and_then(|callee| self.unrecorded.remove(&callee.id()));
            let (op, outputs) = match callee.zip(execution.next_op()) {
                Some((callee, call)) => {
                    let outputs = self.trace(&callee, execution.enter_callee()?)?;
                    execution.step_with(outputs.clone())?;
                    (call, outputs)
                }
                None => match execution.step()? {
                    Some(step) => step,
                    None => return Ok(execution.finish()?),
                },
            };
            for (result, value) in op.results().iter().zip(&outputs.results) {
                self.record(Key::value(entry.name(), &names.name(result)), value, op)?;
            }
            for (position, value) in &outputs.written {
                self.record(Key::value(entry.name(), &names.write(op.operand(*position))), value, op)?;
            }
        }
    }
}
