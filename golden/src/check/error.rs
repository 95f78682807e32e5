//! What stops a check.

use crate::files::FileError;
use crate::{EvalError, InputError};

/// Why a check could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A tensor file is at fault.
    #[error(transparent)]
    File(#[from] FileError),
    /// An op of the module cannot be evaluated.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// An op of the module that it is compared with cannot be evaluated.
    #[error(transparent)]
    OtherModule(EvalError),
    /// The two sides do not fit together, or have no value in common.
    #[error("{0}")]
    Mismatch(String),
}

impl From<InputError> for CheckError {
    fn from(error: InputError) -> Self {
        match error {
            InputError::File(error) => error.into(),
            InputError::Eval(error) => error.into(),
        }
    }
}
