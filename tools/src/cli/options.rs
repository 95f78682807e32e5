//! The options that all commands share, and what they decide.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ttir_dialect::Mesh;
use ttir_golden::files::{Key, TensorSet, TensorWriter};
use ttir_golden::{Backend, BackendError, Cpu, Entry, EvalError, Evaluator, InputSources, Inputs, Value};
use ttir_ir::text::UnknownOps;
use ttir_ir::{Module, Registry, View};

use super::embedded::Host;
use super::numbers::{parse_size, parse_threads};
use super::paths::tensor_file;
use super::{Failure, notice};
use crate::machine::{join_global_pool, machine_memory, thread_pool};
use crate::source::Source;
use crate::specs::Specs;
use crate::{BackendChoice, Runner};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Shared options")]
pub(super) struct Options {
    /// Where goldens are computed
    #[arg(long, global = true, value_parser = BackendChoice::parser(), default_value_t)]
    pub(super) backend: BackendChoice,
    /// Refuse an op that would leave the GPU for the CPU, unless it has an f64 operand or result
    #[arg(long, global = true)]
    pub(super) no_fallback: bool,
    /// The seed of generated arguments [default: 0]
    #[arg(long, global = true, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Write the arguments, given or generated, to this safetensors or .npz file
    #[arg(long, global = true, value_name = "FILE", value_parser = tensor_file())]
    pub(super) save_inputs: Option<PathBuf>,
    /// The device mesh of a module that declares none [default: 1x1]
    #[arg(long, global = true, value_name = "RxC")]
    pub(super) mesh: Option<Mesh>,
    /// The number of CPU threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// Refuse a job whose tensors need more than this at once, such as 512M or 8GiB [default: the machine's memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    pub(super) max_memory: Option<u64>,
    #[command(flatten)]
    pub(super) specs: Specs,
    /// Accept a dump in an older form of TTIR, and rewrite it to today's
    #[arg(long, global = true)]
    upgrade: bool,
    #[arg(skip)]
    pub(super) runner: OnceLock<Result<Runner, BackendError>>,
    /// The program that embeds the command, if one does.
    #[arg(skip)]
    host: Option<Arc<dyn Host>>,
}

impl Options {
    /// The defaults, for a job that `host` runs.
    pub(super) fn hosted(host: Arc<dyn Host>) -> Self {
        Self { host: Some(host), ..Self::default() }
    }

    /// Tells the user of something that does not stop the job.
    pub(super) fn notice(&self, line: impl std::fmt::Display) {
        match &self.host {
            Some(host) => host.notice(line.to_string().trim_end()),
            None => notice(line),
        }
    }

    pub(super) fn in_thread_pool<T: Send>(
        &self,
        job: impl FnOnce() -> Result<T, Failure> + Send,
    ) -> Result<T, Failure> {
        let Some(threads) = self.threads else {
            join_global_pool();
            return job();
        };
        thread_pool(threads).map_err(Failure::Message)?.install(job)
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
            self.notice(source.render(&warning));
        }
        Ok((source, module))
    }

    /// An evaluator on `backend`, with the mesh and the rule for fallbacks of these options.
    pub(super) fn evaluator(&self, backend: Arc<dyn Backend>) -> Evaluator {
        let mut evaluator = Evaluator::new(backend).with_default_mesh(self.mesh.unwrap_or(Mesh::SINGLE));
        if let Some(host) = self.host.clone() {
            evaluator = evaluator.with_interruption(move || host.is_interrupted());
        }
        if self.no_fallback { evaluator.without_fallback() } else { evaluator }
    }

    /// Runs `job` on the chosen backend. Under `auto`, a job that the GPU fails runs again on the CPU.
    pub(super) fn with_evaluator<T>(
        &self,
        mut job: impl FnMut(&Evaluator) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let open = || {
            let opened =
                self.host.as_ref().map_or_else(|| self.backend.open(), |host| host.open(self.backend));
            if self.no_fallback { opened.map(Runner::new) } else { Runner::over(self.backend, opened) }
        };
        let runner =
            self.runner.get_or_init(open).as_ref().map_err(|why| Failure::Message(why.to_string()))?;
        let job = |backend| {
            let evaluator = self.evaluator(backend);
            job(&evaluator).map(|outcome| (outcome, evaluator.fallbacks()))
        };
        let (outcome, fallbacks) = runner.run(job, |why| self.notice(format_args!("note: {why}")))?;
        if !fallbacks.is_empty() {
            self.notice(format_args!("note: these ops ran on the CPU: {}", fallbacks.join(", ")));
        }
        Ok(outcome)
    }

    /// `files`, and the seed of these options.
    pub(super) fn sources<'a>(&self, files: Option<&'a TensorSet>) -> InputSources<'a> {
        InputSources::new(files, self.seed)
    }

    /// The arguments of `entry`, once it is known that the function can run and fits in memory.
    pub(super) fn arguments(
        &self,
        entry: &Entry<'_>,
        evaluator: &Evaluator,
        sources: InputSources<'_>,
    ) -> Result<Vec<Value>, Failure> {
        let Inputs { values, generated, .. } = entry.inputs(evaluator, sources)?;
        if !generated.is_empty() && generated.len() < values.len() {
            let names: Vec<_> = generated.iter().map(|index| format!("arg{index}")).collect();
            self.notice(format_args!(
                "note: generated these arguments of @{}: {}",
                entry.name(),
                names.join(", ")
            ));
        }
        evaluator.peak_memory(entry.function(), &values, self.max_memory.unwrap_or_else(machine_memory))?;
        Ok(values)
    }

    /// Carries out `--save-inputs`. One argument at a time is in memory.
    pub(super) fn save_inputs(
        &self,
        entries: &[Entry<'_>],
        sources: InputSources<'_>,
    ) -> Result<(), Failure> {
        let Some(path) = &self.save_inputs else { return Ok(()) };
        let (evaluator, mut writer) = (self.evaluator(Arc::new(Cpu)), TensorWriter::create(path)?);
        for entry in entries {
            let inputs = entry.inputs(&evaluator, sources)?;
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
