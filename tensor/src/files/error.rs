//! What can go wrong with a file.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written. It prints as `PATH: CAUSE`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub(super) fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }

    /// Says which part of the file, or which use of it, the cause concerns.
    pub(super) fn about(self, subject: impl Display) -> Self {
        Self { cause: format!("{subject}: {}", self.cause), ..self }
    }

    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A cause, from code that does not know the file's name.
#[derive(Debug, Clone)]
pub(super) struct Fault(pub(super) String);

pub(super) type Parsed<T> = Result<T, Fault>;

impl Fault {
    pub(super) fn in_file(self, path: &Path) -> FileError {
        FileError::new(path, self.0)
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// A [`Fault`] with a formatted message.
macro_rules! fault {
    ($($message:tt)*) => { $crate::files::error::Fault(format!($($message)*)) };
}

/// Returns a [`Fault`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::files::error::fault!($($message)*));
        }
    };
}

pub(super) use {ensure, fault};

/// Why a file can no longer become whole.
pub(super) const EARLIER_FAILURE: &str = "an earlier write failed";

pub(super) fn cannot_write(path: &Path, cause: impl Display) -> FileError {
    FileError::new(path, cause).about("cannot write")
}
