//! Why a command could not do its job.

use std::io;

use ttir_golden::check::CheckError;
use ttir_golden::files::FileError;
use ttir_golden::{EvalError, InputError};

use crate::source::{Source, SourceError};
use crate::stages::SeveralStages;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("error: {0}")]
    Message(String),
    /// Rendered already, with its place in a file.
    #[error("{0}")]
    Diagnostic(String),
    /// An error at an op, which [`located`](Self::located) renders.
    #[error("error: {0}")]
    Eval(#[from] EvalError),
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("error: {0}")]
    File(#[from] FileError),
    #[error("error: {0}")]
    Output(#[from] io::Error),
    #[error("error: {0}")]
    Stages(#[from] SeveralStages),
}

impl Failure {
    /// Renders an error at an op with its line of `source`.
    pub(crate) fn located(self, source: &Source) -> Self {
        match self {
            Self::Eval(error) => Self::Diagnostic(source.render(error.diagnostic())),
            other => other,
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        match error {
            InputError::File(error) => error.into(),
            InputError::Eval(error) => error.into(),
            other => Self::Message(other.to_string()),
        }
    }
}

impl From<ttir_builder::Error> for Failure {
    fn from(error: ttir_builder::Error) -> Self {
        match error {
            ttir_builder::Error::Eval(error) => error.into(),
            ttir_builder::Error::File(error) => error.into(),
            ttir_builder::Error::Invalid(diagnostic) => Self::Diagnostic(diagnostic.to_string()),
            other => Self::Message(other.to_string()),
        }
    }
}

impl From<CheckError> for Failure {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::File(error) => error.into(),
            CheckError::Eval(error) => error.into(),
            other => Self::Message(other.to_string()),
        }
    }
}
