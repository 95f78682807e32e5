//! A failed file operation as Python's exception.

use std::io;
use std::path::Path;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

/// The subclass of `OSError` that fits `cause`.
pub(crate) fn os_error(cause: &io::Error, path: &Path) -> PyErr {
    match cause.raw_os_error() {
        Some(code) if cfg!(unix) => {
            let text = cause.to_string().replace(&format!(" (os error {code})"), "");
            PyOSError::new_err((code, text, path.as_os_str().to_owned()))
        }
        _ => io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into(),
    }
}
