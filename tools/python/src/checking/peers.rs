//! The other processes of a job, which a Python object reaches: `ttir.distributed` has one for each kind of job.

use std::sync::{Arc, OnceLock};

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use ttir_golden::check::Report;
use ttir_golden::precision::Team;
use ttir_tools::job::{Failure, Workers};

use crate::any::Any;
use crate::error::error;

#[derive(Clone)]
pub(super) struct Peers(Arc<Link>);

struct Link {
    object: Py<PyAny>,
    /// The first exception of a method. It stops the job.
    failure: OnceLock<PyErr>,
}

impl FromPyObject<'_, '_> for Peers {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(Arc::new(Link { object: given.to_owned().unbind(), failure: OnceLock::new() })))
    }
}

impl Peers {
    pub(super) fn failure(&self) -> Option<&PyErr> {
        self.0.failure.get()
    }

    /// What `read` makes of a method's result; `None` once any call has failed.
    pub(super) fn call<T>(
        &self,
        method: &str,
        arguments: impl for<'py> PyCallArgs<'py>,
        read: impl FnOnce(&Any<'_>) -> PyResult<T>,
    ) -> Option<T> {
        if self.failure().is_some() {
            return None;
        }
        let outcome =
            Python::try_attach(|py| read(&self.0.object.bind(py).call_method1(method, arguments)?))?;
        outcome.map_err(|failure| self.0.failure.set(failure)).ok()
    }
}

/// A stage's report as it travels, or else its error.
#[derive(FromPyObject, IntoPyObject)]
pub(super) enum Answer {
    Error(String),
    Report(Vec<u8>),
}

impl Answer {
    pub(super) fn of(outcome: Result<Report, Failure>) -> PyResult<Self> {
        let mut bytes = Vec::new();
        match outcome {
            Ok(report) => {
                ciborium::into_writer(&report, &mut bytes).map(|()| Self::Report(bytes)).map_err(error)
            }
            Err(why) => Ok(Self::Error(why.to_string())),
        }
    }
}

impl Workers for Peers {
    fn count(&self) -> usize {
        self.call("count", (), |count| count.extract()).unwrap_or(1)
    }

    fn try_stage(&self, first: usize, stage: usize, next: &[usize]) -> Result<Report, String> {
        let read = |answer: &Any<'_>| match answer.extract()? {
            Answer::Report(bytes) => ciborium::from_reader(&bytes[..])
                .map(Ok)
                .map_err(|_| error("a worker has another version of ttir")),
            Answer::Error(why) => Ok(Err(why)),
        };
        self.call("try_stage", (first, stage, next.to_vec()), read).unwrap_or(Err("interrupted".into()))
    }
}

impl Team for Peers {
    fn claim(&self, run: &str) -> bool {
        self.call("claim", (run,), |is_ours| is_ours.extract()).unwrap_or(true)
    }

    fn publish(&self, run: &str, figures: &[f64]) {
        self.call("publish", (run, figures.to_vec()), |_| Ok(()));
    }

    fn wait_for(&self, run: &str) -> Option<Vec<f64>> {
        self.call("wait_for", (run,), |figures| figures.extract())?
    }
}
