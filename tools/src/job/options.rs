//! What all jobs share: the backend, the arguments, and the program in which they run.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ttir_dialect::Mesh;
use ttir_golden::chip::{Choice, Settings};
use ttir_golden::files::{Key, TensorWriter};
use ttir_golden::{
    Backend, BackendError, Cpu, Entry, EvalError, Evaluator, InputSources, Inputs, Reference, Rounding,
    Value, WriteError,
};
use ttir_ir::View;

use super::failure::Failure;
use super::load::Load;
use crate::machine::machine_memory;
use crate::output::notice;
use crate::table::printable;
use crate::{BackendChoice, Runner};

/// The program in which a job runs. By default, it is a command on a terminal.
pub trait Host: Send + Sync {
    /// Opens a backend, or gives one that is open already.
    fn open(&self, backend: BackendChoice, adapter: Option<&str>) -> Result<Arc<dyn Backend>, BackendError> {
        backend.open_on(adapter)
    }

    /// Tells the user of something that does not stop the job.
    fn notice(&self, line: &str) {
        notice(line);
    }

    /// Whether the job should stop. It is asked before each op.
    fn is_interrupted(&self) -> bool {
        false
    }
}

struct Terminal;

impl Host for Terminal {}

/// The options of every job. Each field is the flag of the same name.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Options {
    pub backend: BackendChoice,
    /// The GPU that `gpu` takes, and that `auto` takes for a large job.
    pub adapter: Option<String>,
    pub no_fallback: bool,
    pub seed: Option<u64>,
    pub mesh: Option<Mesh>,
    pub max_memory: Option<u64>,
    pub save_inputs: Option<PathBuf>,
    pub chip: Choice,
    /// `--fidelity`, `--fp32-acc` and `--optimization-level`.
    pub chip_settings: Settings,
    host: Option<Arc<dyn Host>>,
    /// The backend stays open from one job to the next.
    pub(crate) runner: OnceLock<Result<Runner, BackendError>>,
}

impl Options {
    /// The defaults, for jobs that `host` runs.
    pub fn hosted(host: Arc<dyn Host>) -> Self {
        Self { host: Some(host), ..Self::default() }
    }

    fn host(&self) -> &dyn Host {
        self.host.as_deref().unwrap_or(&Terminal)
    }

    pub(crate) fn notice(&self, line: impl Display) {
        self.host().notice(line.to_string().trim_end());
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.max_memory.unwrap_or_else(machine_memory)
    }

    /// An evaluator on `backend`, with the mesh and the rule for fallbacks of these options.
    pub(super) fn evaluator(&self, backend: Arc<dyn Backend>) -> Evaluator {
        let mut evaluator = Evaluator::new(backend).with_default_mesh(self.mesh.unwrap_or(Mesh::SINGLE));
        if let Some(host) = self.host.clone() {
            evaluator = evaluator.with_interruption(move || host.is_interrupted());
        }
        if self.no_fallback { evaluator.without_fallback() } else { evaluator }
    }

    /// `evaluator`, computing as the chosen chip does if there is one.
    pub(super) fn on_chip(&self, evaluator: &Evaluator) -> Result<Evaluator, Failure> {
        match self.chip {
            Choice::Only(chip) => {
                Ok(evaluator.clone().with_rounding(Rounding::Chip(chip.with(self.chip_settings))))
            }
            _ if self.chip_settings == Settings::default() => Ok(evaluator.clone()),
            _ => Err(Failure::new("a chip's settings need a chip: give --chip wormhole or --chip blackhole")),
        }
    }

    /// Refuses a chip for a `job` that computes as the ideal machine alone.
    pub(crate) fn refuse_chip(&self, job: &str) -> Result<(), Failure> {
        if matches!(self.chip, Choice::Only(_)) || self.chip_settings != Settings::default() {
            return Err(Failure::new(format!(
                "{job} takes no chip; `ttir run` and `ttir check --actual` do"
            )));
        }
        Ok(())
    }

    /// The same on the CPU.
    pub(super) fn host_evaluator(&self) -> Evaluator {
        self.evaluator(Arc::new(Cpu))
    }

    pub(super) fn refuse_if_interrupted(&self) -> Result<(), Failure> {
        if self.host().is_interrupted() { Err(Failure::new(BackendError::Interrupted)) } else { Ok(()) }
    }

    /// Whether `auto` has a reason to look for a GPU.
    fn wants_gpu(&self, load: Load<'_>) -> bool {
        let host = self.host_evaluator();
        (self.adapter.is_some() || ttir_wgpu::hardware_may_exist())
            && load.pays_for_a_gpu(&self.on_chip(&host).unwrap_or(host))
    }

    fn runner(&self, load: Load<'_>) -> Result<Runner, Failure> {
        if self.backend == BackendChoice::Auto && !self.wants_gpu(load) {
            return Ok(Runner::new(Arc::new(Cpu)));
        }
        let open = || match self.host().open(self.backend, self.adapter.as_deref()) {
            // The CPU would hide a misspelled adapter.
            Err(why) if self.adapter.is_some() => Err(why),
            opened if self.no_fallback => opened.map(Runner::new),
            opened => Runner::over(self.backend, opened),
        };
        self.runner.get_or_init(open).clone().map_err(Failure::new)
    }

    /// Runs `job` on the chosen backend. Under `auto`, that depends on its `load`, and a job that the GPU fails runs
    /// again on the CPU.
    pub(crate) fn with_evaluator<T>(
        &self,
        load: Load<'_>,
        mut job: impl FnMut(&Evaluator) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let runner = self.runner(load)?;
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

    /// As [`with_evaluator`](Self::with_evaluator). But a GPU's driver may be what is wrong, so if its
    /// outcome `blames` anything, the CPU has the last word.
    pub(crate) fn with_confirmation<T>(
        &self,
        load: Load<'_>,
        mut job: impl FnMut(&Evaluator) -> Result<T, Failure>,
        blames: impl Fn(&T) -> bool,
    ) -> Result<T, Failure> {
        let is_host =
            |evaluator: &Evaluator| [Cpu.name(), Reference.name()].contains(&evaluator.backend().name());
        let (outcome, is_final) =
            self.with_evaluator(load, |evaluator| Ok((job(evaluator)?, is_host(evaluator))))?;
        if is_final || !blames(&outcome) {
            return Ok(outcome);
        }
        drop(outcome);
        let outcome = job(&self.host_evaluator())?;
        if !blames(&outcome) {
            self.notice("note: the GPU's goldens showed a fault that the CPU's do not; `ttir check --backend gpu` tests the GPU");
        }
        Ok(outcome)
    }

    /// The arguments of `entry`, once it is known that the function can run and fits in memory.
    pub(super) fn arguments(
        &self,
        entry: &Entry<'_>,
        evaluator: &Evaluator,
        sources: InputSources<'_>,
    ) -> Result<Vec<Value>, Failure> {
        let Inputs { values, generated, .. } = entry.inputs(evaluator, sources)?;
        for note in entry.input_notes(evaluator, sources)? {
            self.notice(format_args!("note: {}", printable(&note)));
        }
        if !generated.is_empty() && generated.len() < values.len() {
            let names: Vec<_> = generated.iter().map(|index| format!("arg{index}")).collect();
            self.notice(format_args!(
                "note: generated these arguments of @{}: {}",
                entry.name(),
                names.join(", ")
            ));
        }
        evaluator.peak_memory(entry.function(), &values, self.memory_limit())?;
        Ok(values)
    }

    /// Carries out `--save-inputs`. The values must be made anew, so that one at a time is in memory.
    pub(super) fn save_inputs(
        &self,
        entries: &[Entry<'_>],
        arguments: impl Fn(&Entry<'_>, &Evaluator) -> Result<Vec<Value>, Failure>,
    ) -> Result<(), Failure> {
        let Some(path) = &self.save_inputs else { return Ok(()) };
        let evaluator = self.host_evaluator();
        let arguments = entries.iter().map(|entry| Ok((entry.clone(), arguments(entry, &evaluator)?)));
        Ok(write_arguments(path, &evaluator, arguments)?.finish()?)
    }
}

/// A file at `path` with the arguments of each function, which is yet to be finished.
pub(crate) fn write_arguments<'m>(
    path: &Path,
    evaluator: &Evaluator,
    functions: impl IntoIterator<Item = Result<(Entry<'m>, Vec<Value>), Failure>>,
) -> Result<TensorWriter, Failure> {
    let mut writer = TensorWriter::create(path)?;
    for function in functions {
        let (entry, arguments) = function?;
        for (index, value) in arguments.into_iter().enumerate() {
            write_value(
                evaluator,
                (&Key::argument(entry.name(), index), &value),
                entry.function().op(),
                &mut writer,
            )?;
        }
    }
    Ok(writer)
}

/// A failure to compute the value is blamed on `op`.
pub(super) fn write_value(
    evaluator: &Evaluator,
    (key, value): (&Key, &Value),
    op: ttir_ir::OpRef<'_>,
    writer: &mut TensorWriter,
) -> Result<(), Failure> {
    evaluator.write(value, key, writer).map_err(|error| match error {
        WriteError::Backend(error) => EvalError::backend(op, error).into(),
        other => other.into(),
    })
}
