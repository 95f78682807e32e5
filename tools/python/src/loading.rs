//! The keywords that say how a module's text is read.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use ttir_ir::text::UnknownOps;
use ttir_tools::job::{ReadError, Reading};

use crate::error::{Raise, error};
use crate::registry::registry;
use crate::source::Source;

/// A stage's number or name.
#[derive(Clone)]
pub(crate) struct StageName(String);

impl FromPyObject<'_, '_> for StageName {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match given.is_instance_of::<PyInt>() || given.is_instance_of::<PyString>() {
            true => Ok(Self(given.str()?.to_string())),
            false => Err(PyTypeError::new_err("a stage is a number or a name")),
        }
    }
}

pub(crate) struct Loading {
    pub(crate) stage: Option<StageName>,
    pub(crate) upgrade: bool,
    pub(crate) verify: bool,
    pub(crate) needs_function: bool,
}

impl Loading {
    /// For a module that is to be run.
    pub(crate) fn to_run(stage: Option<StageName>) -> Self {
        Self { stage, upgrade: false, verify: true, needs_function: true }
    }

    pub(crate) fn reading(&self) -> Reading<'_> {
        let mut reading = Reading::new(registry());
        (reading.stage, reading.upgrades) = (self.stage.as_ref().map(|stage| stage.0.as_str()), self.upgrade);
        (reading.verifies, reading.needs_function) = (self.verify, self.needs_function);
        reading.unknown_ops = UnknownOps::AllowInOpenDialects;
        reading
    }
}

impl Raise for ReadError {
    fn raise(self, source: Option<&Source>) -> PyErr {
        match self {
            Self::Invalid { error, is_outdated: true } => error
                .with_note("this is an older form of TTIR; upgrade=True rewrites it to today's")
                .raise(source),
            Self::Invalid { error, .. } => error.raise(source),
            Self::Stages(several) => error(several),
        }
    }
}
