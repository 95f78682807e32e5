//! What can go wrong while computing.

use std::fmt::Display;

use ttir_ir::{Diagnostic, OpRef};

use crate::BackendError;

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

    /// The same, as a failure of `op`, for which the op that failed stood in.
    pub(crate) fn blaming(self, op: OpRef<'_>) -> Self {
        Self {
            diagnostic: op.error(format_args!("stands for an op that fails: {}", self.diagnostic.message)),
            ..self
        }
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
