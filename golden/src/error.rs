//! What can go wrong while computing.

use std::fmt::Display;

use ttir_ir::{Diagnostic, OpRef};

/// Why a backend could not run a kernel.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// An allocation failed.
    #[error("cannot allocate {bytes} bytes")]
    OutOfMemory {
        /// The size that was asked for.
        bytes: u64,
    },
    /// A limit on memory would be passed.
    #[error("it needs {needed} bytes of memory at once, but the limit is {limit}")]
    OverBudget {
        /// The bytes that would be in use.
        needed: u64,
        /// The most bytes that may be.
        limit: u64,
    },
    /// A tensor that was to be loaded when first needed could not be.
    #[error("{0}")]
    Input(String),
    /// This backend cannot do the job, though another may.
    #[error("{0}")]
    Unsupported(String),
    /// The device is missing, was lost, or reported a fault.
    #[error("{0}")]
    Device(String),
    /// The job was [asked to stop](crate::Evaluator::with_interruption).
    #[error("it was interrupted")]
    Interrupted,
}

/// Why an op or a function could not be evaluated.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{diagnostic}")]
pub struct EvalError {
    diagnostic: Diagnostic,
    backend: Option<BackendError>,
}

impl EvalError {
    /// An error that names `op` and has its position.
    pub fn at(op: OpRef<'_>, why: impl Display) -> Self {
        Self { diagnostic: op.error(format_args!("cannot be evaluated: {why}")), backend: None }
    }

    /// A backend's failure while `op` was running, or while one of its values was fetched.
    pub fn backend(op: OpRef<'_>, error: BackendError) -> Self {
        Self { backend: Some(error.clone()), ..Self::at(op, error) }
    }

    /// The message, with the op's position.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// The backend's failure, if that is the cause.
    pub fn backend_error(&self) -> Option<&BackendError> {
        self.backend.as_ref()
    }

    pub(crate) fn with_note(self, note: &str) -> Self {
        Self { diagnostic: self.diagnostic.with_note(note), ..self }
    }
}

impl From<EvalError> for Diagnostic {
    fn from(error: EvalError) -> Self {
        error.diagnostic
    }
}
