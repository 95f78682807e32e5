//! What can go wrong while building and splitting.

use std::io;
use std::path::PathBuf;

use ttir_golden::files::FileError;
use ttir_golden::{EvalError, InputError, TensorError};
use ttir_ir::{Diagnostic, EditError, OpError};

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a builder or a split could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An op was refused. The builder is as it was.
    #[error(transparent)]
    Op(#[from] OpError),
    /// A module does not parse or verify.
    #[error(transparent)]
    Invalid(#[from] Diagnostic),
    /// A golden cannot be computed. The error names the op at fault.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// A folder or a module's file cannot be written.
    #[error("{}: cannot write: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The folder or file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A tensor file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A tensor cannot be made.
    #[error(transparent)]
    Tensor(#[from] TensorError),
    /// A request does not fit the module, such as a tensor of the wrong shape.
    #[error("{0}")]
    Usage(String),
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Self {
        Self::Op(error.into())
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        match error {
            InputError::File(error) => Self::File(error),
            InputError::Eval(error) => Self::Eval(error),
            other => Self::Usage(other.to_string()),
        }
    }
}

/// Makes an [`Error::Usage`] from a format string.
macro_rules! misuse {
    ($($message:tt)+) => {
        $crate::Error::Usage(format!($($message)+))
    };
}
pub(crate) use misuse;
