//! The keywords of `ttir.run` and `ttir.check` that the commands have as flags.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use ttir_golden::chip::{Choice, Fidelity, Settings};
use ttir_golden::compare::Tolerance;
use ttir_golden::{Backend, BackendError};
use ttir_tools::BackendChoice;
use ttir_tools::job::{self, Host};

use crate::loading::StageName;
use crate::runtime::{backend_named, mesh_of, open, warn};
use crate::work::{Cancellation, interruptible};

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
        let Self { backend, no_fallback, seed, mesh, max_memory, function, chip, .. } = self;
        let chip = chip.map(chip_of).transpose()?.unwrap_or_default();
        let (backend, mesh) = (backend_named(&backend)?, mesh.map(mesh_of).transpose()?);
        let (outcome, notices) = interruptible(py, move |cancellation| {
            let caller = Arc::new(Caller { cancellation: cancellation.clone(), notices: Mutex::default() });
            let mut options = job::Options::hosted(caller.clone());
            (options.backend, options.no_fallback, options.seed) = (backend, no_fallback, seed);
            (options.mesh, options.max_memory) = (mesh, max_memory);
            (options.chip, options.chip_settings) = chip;
            let outcome = job(&options, function.as_deref())?;
            let notices = std::mem::take(&mut *caller.notices.lock().unwrap_or_else(PoisonError::into_inner));
            Ok((outcome, notices))
        })?;
        notices.iter().try_for_each(|notice| warn(py, notice.strip_prefix("note: ").unwrap_or(notice), 2))?;
        Ok(outcome)
    }
}

struct Caller {
    cancellation: Cancellation,
    notices: Mutex<Vec<String>>,
}

impl Host for Caller {
    fn open(&self, backend: BackendChoice, adapter: Option<&str>) -> Result<Arc<dyn Backend>, BackendError> {
        if adapter.is_some() { backend.open_on(adapter) } else { open(backend) }
    }

    fn notice(&self, line: &str) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).push(line.to_owned());
    }

    fn is_interrupted(&self) -> bool {
        self.cancellation.check().is_err()
    }
}
