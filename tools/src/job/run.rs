//! Computing a module's goldens.

use ttir_golden::files::{Key, TensorSet, TensorWriter};
use ttir_golden::{
    Entry, EvalError, Evaluator, Execution, InputSources, Outputs, Places, Step, Tensor, Value, is_handle,
};
use ttir_ir::dialects::Func;
use ttir_ir::{OpRef, View};

use super::completed::Completed;
use super::failure::Failure;
use super::load::Load;
use super::options::{Options, write_value};
use super::program::Program;

/// The results of `function`, or else of the first public one. Each is one tensor that all devices hold,
/// or one for each.
pub fn run(
    options: &Options,
    program: Program<'_>,
    function: Option<&str>,
    inputs: Option<&TensorSet>,
) -> Result<Vec<Vec<Tensor>>, Failure> {
    let completed = Completed::of(options, program)?;
    let entry = completed.program().functions(function)?.swap_remove(0);
    let job = |evaluator: &Evaluator| {
        let evaluator = &options.on_chip(evaluator)?;
        let arguments = options.arguments(&entry, evaluator, InputSources::new(inputs, options.seed))?;
        let results = evaluator.run(entry.function(), arguments)?;
        let fetch = |(index, result)| fetch(evaluator, result, producer(entry.function(), index));
        results.iter().enumerate().map(fetch).collect()
    };
    options
        .with_evaluator(Load::once(std::slice::from_ref(&entry)), job)
        .map_err(|failure| failure.located(program.source))
}

/// Where [`record`] puts values.
pub(crate) enum Sink<T> {
    /// A file that is yet to be finished.
    File(TensorWriter),
    /// What the function made of each tensor.
    Digests(Vec<T>, fn(&Key, &Tensor) -> T),
}

/// Runs `function` or every public one, and gives a `sink` with their results, or with `all_values`.
/// `sink` is told how many tensors will come, where that is known.
pub(crate) fn record<T>(
    options: &Options,
    program: Program<'_>,
    (function, inputs, all_values): (Option<&str>, Option<&TensorSet>, bool),
    sink: impl Fn(Option<usize>) -> Result<Sink<T>, Failure>,
) -> Result<Sink<T>, Failure> {
    let completed = Completed::of(options, program)?;
    let (entries, sources) =
        (completed.program().functions(function)?, InputSources::new(inputs, options.seed));
    let job = |evaluator: &Evaluator| {
        let evaluator = &options.on_chip(evaluator)?;
        let arguments = entries.iter().map(|entry| options.arguments(entry, evaluator, sources));
        let arguments = rayon::in_place_scope(|scope| {
            scope.spawn(|_| inputs.into_iter().for_each(TensorSet::preload));
            arguments.collect::<Result<Vec<_>, _>>()
        })?;
        let results = entries.iter().map(|entry| entry.function().result_types().len()).sum();
        let sink = sink((!all_values).then_some(results))?;
        options.save_inputs(&entries, |entry, evaluator| Ok(entry.inputs(evaluator, sources)?.values))?;
        let mut recorder = Recorder { evaluator, sink, places: Places::new(&entries) };
        for (entry, arguments) in entries.iter().zip(arguments) {
            let execution = evaluator.start(entry.function(), arguments)?;
            let outputs = if all_values { recorder.trace(entry, execution)? } else { execution.finish()? };
            for (index, result) in outputs.results.into_iter().enumerate() {
                recorder.record(
                    Key::result(entry.name(), index),
                    &result,
                    producer(entry.function(), index),
                )?;
            }
        }
        Ok(recorder.sink)
    };
    options.with_evaluator(Load::once(&entries), job).map_err(|failure| failure.located(program.source))
}

/// The op to name if result `index` cannot be computed: its last step may be left until it is fetched.
fn producer(function: Func<'_>, index: usize) -> OpRef<'_> {
    function.return_op().and_then(|op| op.operand(index).defining_op()).unwrap_or(function.op())
}

fn fetch(evaluator: &Evaluator, value: &Value, op: OpRef<'_>) -> Result<Vec<Tensor>, Failure> {
    Ok(evaluator.fetch(value).map_err(|error| EvalError::backend(op, error))?)
}

struct Recorder<'a, T> {
    evaluator: &'a Evaluator,
    sink: Sink<T>,
    places: Places<'a>,
}

impl<'a, T> Recorder<'a, T> {
    fn record(&mut self, key: Key, value: &Value, op: OpRef<'_>) -> Result<(), Failure> {
        let (digests, digest) = match &mut self.sink {
            Sink::File(writer) => return write_value(self.evaluator, (&key, value), op, writer),
            Sink::Digests(digests, digest) => (digests, digest),
        };
        let shards = fetch(self.evaluator, value, op)?;
        if shards.iter().all(|shard| *shard == shards[0]) {
            digests.push(digest(&key, &shards[0]));
        } else {
            digests.extend(
                shards.iter().enumerate().map(|(device, shard)| digest(&key.on_device(device), shard)),
            );
        }
        Ok(())
    }

    /// Finishes `execution`, and records every value on the way.
    fn trace(&mut self, entry: &Entry<'a>, mut execution: Execution<'_, 'a>) -> Result<Outputs, Failure> {
        self.places.start(entry);
        loop {
            let (op, outputs) = match execution.step()? {
                Step::Op(op, operands) => (op, execution.compute(op, operands)?),
                Step::Enter(op) => {
                    self.places.enter(op);
                    continue;
                }
                Step::Leave(op, outputs) => {
                    self.places.leave();
                    (op, outputs)
                }
                Step::Finish(outputs) => return Ok(outputs),
            };
            if self.places.has_keys() {
                let named = self.places.outputs(op, &outputs.written).into_iter().zip(outputs.values());
                for ((_, name), value) in named.filter(|((declared, _), _)| !is_handle(*declared)) {
                    self.record(Key::value(self.places.function(), &name), value, op)?;
                }
            }
            execution.resume(outputs)?;
        }
    }
}
