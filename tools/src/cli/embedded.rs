//! `ttir run` and `ttir check` on modules and tensors that are in memory.
//!
//! This is how the Python package shares the commands' code. It is no part of the stable API.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ttir_dialect::Mesh;
use ttir_golden::files::TensorSet;
use ttir_golden::{Backend, BackendError, EvalError, Evaluator, Tensor};
use ttir_ir::{Diagnostic, Module};

use super::Failure;
pub use super::check::job::Job;
use super::check::{job, modules, terminal};
use super::options::{Options, select_functions};
use super::run::producer;
use crate::BackendChoice;
pub use crate::bus_error::exit_if_an_input_shrinks;
use crate::output::Output;
use crate::report::{Checked, Format, Session};
pub use crate::source::Source;
pub use crate::stages::refuse_headed_stages;

/// The program in which a job runs.
pub trait Host: Send + Sync {
    /// Opens a backend, or gives one that is open already.
    fn open(&self, backend: BackendChoice) -> Result<Arc<dyn Backend>, BackendError>;

    /// Takes what the command would write to stderr.
    fn notice(&self, line: &str);

    /// Whether the job should stop. It is asked before each op.
    fn is_interrupted(&self) -> bool;
}

/// The commands' options of the same names.
#[allow(missing_docs)]
pub struct Settings {
    pub backend: BackendChoice,
    pub no_fallback: bool,
    pub seed: Option<u64>,
    pub mesh: Option<Mesh>,
    pub max_memory: Option<u64>,
    pub function: Option<String>,
    pub host: Arc<dyn Host>,
}

/// Why a job could not be done.
#[derive(Debug)]
pub struct Refusal {
    /// What the command would print.
    pub text: String,
    /// The same as data, if an op of the module is at fault.
    pub diagnostic: Option<Diagnostic>,
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self { text: failure.to_string().trim_end().into(), diagnostic: None }
    }
}

impl Settings {
    /// The results of the chosen function of a verified module, or else of the first public one. Each is
    /// one tensor that all devices hold, or one for each.
    pub fn run(
        &self,
        source: &Source,
        module: &Module,
        inputs: Option<&TensorSet>,
    ) -> Result<Vec<Vec<Tensor>>, Refusal> {
        let (options, entry) =
            (self.options(), select_functions(module, self.function.as_deref())?.swap_remove(0));
        attempt(&options, source, |evaluator| {
            let arguments = options.arguments(&entry, evaluator, options.sources(inputs))?;
            let results = evaluator.run(entry.function(), arguments)?;
            let fetch = |(index, result)| {
                let blame = |error| EvalError::backend(producer(entry.function(), index), error);
                Ok(evaluator.fetch(result).map_err(blame)?)
            };
            results.iter().enumerate().map(fetch).collect()
        })
    }

    /// Checks a verified module.
    pub fn check(&self, source: &Source, module: &Module, job: &Job<'_>) -> Result<Session, Refusal> {
        let (options, entries) = (self.options(), select_functions(module, self.function.as_deref())?);
        let against = job.against.map(|(source, _)| Path::new(source.name()));
        let comparison = job::comparison(job.actual.map(TensorSet::path).or(against), &options);
        let report =
            attempt(&options, source, |evaluator| job.run(&entries, &options, evaluator, &|_, _| ()))?;
        let checked = Checked::new(source.name(), Ok(report));
        Ok(Session { comparison, files: vec![checked] })
    }

    fn options(&self) -> Options {
        let mut options = Options::hosted(self.host.clone());
        (options.backend, options.no_fallback, options.seed) = (self.backend, self.no_fallback, self.seed);
        (options.mesh, options.max_memory) = (self.mesh, self.max_memory);
        options
    }
}

fn attempt<T>(
    options: &Options,
    source: &Source,
    job: impl Fn(&Evaluator) -> Result<T, Failure>,
) -> Result<T, Refusal> {
    let mut diagnostic = None;
    let outcome = options.with_evaluator(|evaluator| {
        job(evaluator).map_err(|failure| {
            diagnostic =
                if let Failure::Eval(error) = &failure { Some(error.diagnostic().clone()) } else { None };
            failure.located(source)
        })
    });
    outcome.map_err(|failure| Refusal { diagnostic, ..failure.into() })
}

/// The modules that `ttir check PATHS` takes: the path of each, and its path within the folder that was named.
pub fn find_modules(paths: &[PathBuf]) -> Result<Vec<(PathBuf, PathBuf)>, Refusal> {
    Ok(modules::find(paths, None)?.into_iter().map(|found| (found.path, found.relative)).collect())
}

/// Writes what `ttir check` prints, its errors too.
pub fn write_session(out: &mut dyn Write, session: &Session) -> io::Result<()> {
    for checked in &session.files {
        match &checked.outcome {
            Ok(_) => terminal::write_outcome(out, checked, session.files.len() == 1)?,
            Err(why) if why.contains(&checked.file) => writeln!(out, "{why}")?,
            Err(why) => writeln!(out, "{}: {why}", checked.file)?,
        }
    }
    terminal::write_totals(out, session)
}

/// Writes a report file, whole or not at all.
pub fn save_session(path: &Path, session: &Session, format: Format) -> io::Result<()> {
    let mut draft = Output::create(path)?;
    draft.fill(session.render(format))?;
    draft.commit()
}
