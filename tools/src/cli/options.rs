//! The options that all commands share, and what they decide.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use clap::builder::{PathBufValueParser, TypedValueParser};
use ttir_dialect::Mesh;
use ttir_golden::files::{Key, TensorSet, TensorWriter};
use ttir_golden::{Backend, BackendError, Cpu, Entry, EvalError, Evaluator, Inputs, Value};
use ttir_ir::dialects::Func;
use ttir_ir::text::UnknownOps;
use ttir_ir::{Module, Registry, View};

use super::{Failure, notice};
use crate::BackendChoice;
use crate::backend::machine_memory;
use crate::source::Source;
use crate::specs::Specs;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub(super) struct Options {
    /// Where goldens are computed
    #[arg(long, global = true, value_enum, default_value_t)]
    pub(super) backend: BackendChoice,
    /// Refuse an op that would leave the GPU for the CPU, unless it has an f64 operand or result
    #[arg(long, global = true)]
    no_fallback: bool,
    /// The seed of generated arguments [default: 0]
    #[arg(long, global = true, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Write the arguments, given or generated, to this safetensors or .npz file
    #[arg(long, global = true, value_name = "FILE", value_parser = tensor_output())]
    pub(super) save_inputs: Option<PathBuf>,
    /// The device mesh of a module that declares none [default: 1x1]
    #[arg(long, global = true, value_name = "RxC")]
    pub(super) mesh: Option<Mesh>,
    /// The number of CPU threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// Refuse a job whose tensors need more than this at once, such as 512M or 8GiB [default: the machine's memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,
    #[command(flatten)]
    pub(super) specs: Specs,
    /// Accept a dump in an older form of TTIR, and rewrite it to today's
    #[arg(long, global = true)]
    upgrade: bool,
    #[arg(skip)]
    opened: OnceLock<Result<Arc<dyn Backend>, BackendError>>,
}

impl Options {
    pub(super) fn in_thread_pool<T: Send>(
        &self,
        job: impl FnOnce() -> Result<T, Failure> + Send,
    ) -> Result<T, Failure> {
        let builder = rayon::ThreadPoolBuilder::new().stack_size(8 << 20);
        let Some(threads) = self.threads else {
            // As one of the workers, this thread need not sleep and wake for every kernel. A pool
            // that exists already serves too.
            _ = builder.use_current_thread().build_global();
            return job();
        };
        let pool = builder.num_threads(threads.get()).build();
        pool.map_err(|error| Failure::Message(format!("cannot start {threads} threads: {error}")))?
            .install(job)
    }

    /// Reads and verifies the module at `path`.
    pub(super) fn load(&self, path: &Path, registry: &Registry) -> Result<(Source, Module), Failure> {
        let mut source = Source::read(path)?;
        let module = if self.upgrade {
            source.load_upgraded(registry)
        } else {
            source.load(registry, UnknownOps::default())
        }?;
        if let Some(warning) = crate::outdated::warning(&module) {
            notice(source.render(&warning));
        }
        Ok((source, module))
    }

    /// An evaluator on `backend`, with the mesh and the rule for fallbacks of these options.
    pub(super) fn evaluator(&self, backend: Arc<dyn Backend>) -> Evaluator {
        let evaluator = Evaluator::new(backend).with_default_mesh(self.mesh.unwrap_or(Mesh::SINGLE));
        if self.no_fallback { evaluator.without_fallback() } else { evaluator }
    }

    /// Runs `job` on the chosen backend. Under `auto`, a job that the GPU fails runs again on the CPU.
    pub(super) fn with_evaluator<T>(
        &self,
        mut job: impl FnMut(&Evaluator) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let opened = self.opened.get_or_init(|| self.backend.open()).clone();
        let is_cpu = opened.as_ref().is_ok_and(|backend| backend.name() == Cpu.name());
        let outcome =
            opened.map_err(|error| Failure::Backend(format!("error: {error}"))).and_then(|backend| {
                let evaluator = self.evaluator(backend);
                let outcome = job(&evaluator)?;
                if !evaluator.fallbacks().is_empty() {
                    notice(format_args!(
                        "note: these ops ran on the CPU: {}",
                        evaluator.fallbacks().join(", ")
                    ));
                }
                Ok(outcome)
            });
        match outcome {
            Err(Failure::Backend(why))
                if self.backend == BackendChoice::Auto && !is_cpu && !self.no_fallback =>
            {
                notice(format_args!("note: the GPU failed, so the job goes on with the CPU:\n{why}"));
                job(&self.evaluator(Arc::new(Cpu)))
            }
            outcome => outcome,
        }
    }

    /// The arguments of `entry`, from `files` or generated, once it is known that the function can run
    /// and fits in memory.
    pub(super) fn arguments(
        &self,
        entry: &Entry<'_>,
        evaluator: &Evaluator,
        files: Option<&TensorSet>,
    ) -> Result<Vec<Value>, Failure> {
        let Inputs { values, generated, .. } = entry.inputs(evaluator, files, self.seed.unwrap_or(0))?;
        if let Some(files) = files.filter(|_| !generated.is_empty()) {
            if self.seed.is_none() && !is_whole_kind(entry.function(), &generated) {
                let missing = files.arguments(&entry.signature(evaluator)?)?.require_all();
                missing.map_err(|error| {
                    Failure::Message(format!("{error}\nnote: with --seed N, missing arguments are generated"))
                })?;
            }
            let names: Vec<_> = generated.iter().map(|index| format!("arg{index}")).collect();
            notice(format_args!(
                "note: generated these arguments of @{}: {}",
                entry.name(),
                names.join(", ")
            ));
        }
        self.check_memory(entry, evaluator, &values)?;
        Ok(values)
    }

    /// Refuses a function that cannot run on `arguments`, or that does not fit in memory.
    pub(super) fn check_memory(
        &self,
        entry: &Entry<'_>,
        evaluator: &Evaluator,
        arguments: &[Value],
    ) -> Result<(), EvalError> {
        let limit = self.max_memory.unwrap_or_else(machine_memory);
        evaluator.peak_memory(entry.function(), arguments, limit).map(drop)
    }

    /// Carries out `--save-inputs`. One argument at a time is in memory.
    pub(super) fn save_inputs(
        &self,
        entries: &[Entry<'_>],
        files: Option<&TensorSet>,
    ) -> Result<(), Failure> {
        let Some(path) = &self.save_inputs else { return Ok(()) };
        let (evaluator, mut writer) = (self.evaluator(Arc::new(Cpu)), TensorWriter::create(path)?);
        for entry in entries {
            let inputs = entry.inputs(&evaluator, files, self.seed.unwrap_or(0))?;
            for (index, value) in inputs.values.into_iter().enumerate() {
                let tensors = evaluator
                    .fetch(&value)
                    .map_err(|error| EvalError::backend(entry.function().op(), error))?;
                writer.add_shards(&Key::argument(entry.name(), index), &tensors)?;
            }
        }
        Ok(writer.finish()?)
    }
}

/// Whether the `missing` arguments share no `ttcore.argument_type` with the others, as when a file holds
/// a model's inputs but not its parameters. Any other gap is more likely a mistake.
fn is_whole_kind(function: Func<'_>, missing: &[usize]) -> bool {
    let kind = |index| function.context().dict_get(function.argument_attrs(index), "ttcore.argument_type");
    let missing_kinds: HashSet<_> = missing.iter().map(|&index| kind(index)).collect();
    (0..function.input_types().len()).filter(|&index| missing_kinds.contains(&kind(index))).count()
        == missing.len()
}

/// The function called `name`, or without a name every public one.
pub(super) fn select_functions<'m>(
    module: &'m Module,
    name: Option<&str>,
) -> Result<Vec<Entry<'m>>, Failure> {
    let name = name.map(|name| name.strip_prefix('@').unwrap_or(name));
    let is_wanted =
        |entry: &Entry<'_>| name.map_or(entry.function().is_public(), |name| entry.name() == name);
    let (wanted, others): (Vec<_>, Vec<_>) = Entry::all(module).into_iter().partition(is_wanted);
    if !wanted.is_empty() {
        return Ok(wanted);
    }
    let missing = name.map_or("public function".into(), |name| format!("function @{name}"));
    let others: Vec<_> = others.iter().take(8).map(|entry| format!("@{}", entry.name())).collect();
    let hint =
        if others.is_empty() { String::new() } else { format!("; --function takes {}", others.join(", ")) };
    Err(Failure::Message(format!("the module has no {missing}{hint}")))
}

/// The path of a tensor file to write. Its extension must not promise a format that the file will not have.
pub(super) fn tensor_output() -> impl TypedValueParser<Value = PathBuf> {
    const OTHER_FORMATS: [&str; 9] = ["npy", "pt", "pth", "tensorbin", "mlir", "tc", "json", "csv", "txt"];
    PathBufValueParser::new().try_map(|path| {
        let extension = path.extension().unwrap_or_default();
        match OTHER_FORMATS.iter().find(|other| extension.eq_ignore_ascii_case(other)) {
            Some(other) => Err(format!("tensors are written as .safetensors or .npz, not as .{other}")),
            None => Ok(path),
        }
    })
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    const MOST: usize = 1024;
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= MOST)
        .ok_or(format!("expected a number from 1 to {MOST}"))
}

/// Reads `512M`, `1.5GiB` or `2gb`. Every unit is a power of 1024.
fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let is_unit =
        |prefix: &&str| ["", "b", "ib"].iter().any(|suffix| unit.strip_prefix(prefix) == Some(suffix));
    match (number.trim().parse::<f64>(), ["", "k", "m", "g", "t"].iter().position(is_unit)) {
        (Ok(number), Some(power)) if number >= 0.0 => Ok((number * 1024f64.powi(power as i32)) as u64),
        _ => Err("expected a size such as 512M or 8GiB".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_take_the_usual_units() {
        assert_eq!(["12", "2k", "1.5 GiB", "3MB"].map(parse_size), [12, 2048, 3 << 29, 3 << 20].map(Ok));
        assert!(["", "G", "-1M", "5X"].iter().all(|text| parse_size(text).is_err()));
    }
}
