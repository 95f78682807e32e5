//! The keywords of `ttir.run` and `ttir.check` that the commands have as flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use ttir_golden::chip::{Choice, Fidelity, Settings};
use ttir_golden::compare::Tolerance;
use ttir_golden::{Backend, BackendError};
use ttir_tools::job::{self, Host};
use ttir_tools::{BackendChoice, Profile};

use super::peers::Peers;
use crate::error::error;
use crate::loading::StageName;
use crate::runtime::{backend_named, mesh_of, open, warn};
use crate::work::{Cancellation, STACK_SIZE, interruptible};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Limits {
    low_fidelity: bool,
    pcc: Option<f64>,
    rel_l2: Option<f64>,
    atol: Option<f64>,
    rtol: Option<f64>,
}

impl Limits {
    pub(super) fn tolerance(&self) -> PyResult<Tolerance> {
        let &Self { low_fidelity, pcc, rel_l2, atol, rtol } = self;
        if pcc.is_some_and(|pcc| !(0.0..=1.0).contains(&pcc)) {
            return Err(PyValueError::new_err("pcc must be from 0 to 1"));
        }
        if [rel_l2, atol, rtol].iter().flatten().any(|limit| !(0.0..=f64::MAX).contains(limit)) {
            return Err(PyValueError::new_err("rel_l2, atol and rtol must be finite, and not negative"));
        }
        let mut tolerance = Tolerance::isolated();
        (tolerance.low_fidelity, tolerance.pcc, tolerance.rel_l2) = (low_fidelity, pcc, rel_l2);
        (tolerance.atol, tolerance.rtol) = (atol, rtol);
        Ok(tolerance)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct How {
    pub(super) narrower: bool,
    pub(super) partial: bool,
    pub(super) draws: Option<NonZeroUsize>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Options {
    backend: String,
    adapter: Option<String>,
    profile: Option<PathBuf>,
    no_fallback: bool,
    seed: Option<u64>,
    mesh: Option<[usize; 2]>,
    max_memory: Option<u64>,
    function: Option<String>,
    pub(super) stage: Option<StageName>,
    #[pyo3(default)]
    pub(super) round_inputs: bool,
    #[pyo3(default)]
    chip: Option<ChipKeywords>,
    threads: Option<NonZeroUsize>,
    #[pyo3(default)]
    pub(super) peers: Option<Peers>,
}

/// `chip`, `fidelity`, `fp32_acc` and `optimization_level`.
type ChipKeywords = (String, Option<String>, Option<bool>, Option<u8>);

fn chip_of((chip, fidelity, fp32_acc, level): ChipKeywords) -> PyResult<(Choice, Settings)> {
    if level.is_some_and(|level| level > 2) {
        return Err(PyValueError::new_err("optimization_level must be 0, 1 or 2"));
    }
    let unknown = || PyValueError::new_err("fidelity must be lofi, hifi2, hifi3 or hifi4");
    let mut settings = Settings::default();
    settings.fidelity =
        fidelity.map(|name| Fidelity::from_case(&name.to_lowercase()).ok_or_else(unknown)).transpose()?;
    (settings.fp32_acc, settings.optimization_level) = (fp32_acc, level);
    Ok((chip.parse().map_err(PyValueError::new_err)?, settings))
}

impl Options {
    /// Runs `job` without the GIL, and then turns its notices into warnings.
    pub(super) fn perform<T: Send + 'static>(
        self,
        py: Python<'_>,
        job: impl FnOnce(&job::Options, Option<&str>) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let Self {
            backend,
            adapter,
            profile,
            no_fallback,
            seed,
            mesh,
            max_memory,
            function,
            chip,
            threads,
            peers,
            ..
        } = self;
        let chip = chip.map(chip_of).transpose()?.unwrap_or_default();
        let (backend, mesh) = (backend_named(&backend)?, mesh.map(mesh_of).transpose()?);
        if profile.as_deref().is_some_and(|path| !Profile::fits(path)) {
            return Err(PyValueError::new_err("a profile's name must end in .json"));
        }
        let (outcome, notices) = interruptible(py, move |cancellation| {
            let caller =
                Arc::new(Caller { cancellation: cancellation.clone(), peers, notices: Mutex::default() });
            let mut options = job::Options::hosted(caller.clone());
            (options.backend, options.no_fallback, options.seed) = (backend, no_fallback, seed);
            (options.adapter, options.mesh, options.max_memory) = (adapter, mesh, max_memory);
            let profile = profile.as_deref().map(Profile::start).transpose()?;
            (options.chip, options.chip_settings) = chip;
            let outcome = on_threads(threads, move || job(&options, function.as_deref()));
            if let Some(failure) = caller.peers.as_ref().and_then(Peers::failure) {
                return Err(Python::attach(|py| failure.clone_ref(py)));
            }
            let outcome = outcome?;
            profile.map(Profile::commit).transpose()?;
            let notices = std::mem::take(&mut *caller.notices.lock().unwrap_or_else(PoisonError::into_inner));
            Ok((outcome, notices))
        })?;
        notices.iter().try_for_each(|notice| warn(py, notice.strip_prefix("note: ").unwrap_or(notice), 2))?;
        Ok(outcome)
    }
}

/// Runs `job` on a pool of so many `threads`, or else on the process's own, which has one for each core.
fn on_threads<T: Send>(
    threads: Option<NonZeroUsize>,
    job: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    let Some(threads) = threads else { return job() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).stack_size(STACK_SIZE);
    let pool = pool.thread_name(|_| "ttir".into()).build();
    pool.map_err(|why| error(format_args!("cannot start {threads} threads: {why}")))?.install(job)
}

struct Caller {
    cancellation: Cancellation,
    peers: Option<Peers>,
    notices: Mutex<Vec<String>>,
}

impl Host for Caller {
    fn open(&self, backend: BackendChoice, adapter: Option<&str>) -> Result<Arc<dyn Backend>, BackendError> {
        open(backend, adapter)
    }

    fn notice(&self, line: &str) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).push(line.to_owned());
    }

    fn is_interrupted(&self) -> bool {
        self.cancellation.check().is_err() || self.peers.as_ref().and_then(Peers::failure).is_some()
    }
}
