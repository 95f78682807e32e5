//! The text that a module or a spec was read from, for the source lines of errors.

use std::path::Path;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
pub(crate) use ttir_tools::job::Source;

use crate::os_error::os_error;

/// Text that Python holds, as `str` or `bytes`.
pub(crate) fn source_of_text(name: &str, text: &Bound<'_, PyAny>) -> PyResult<Source> {
    match (text.cast::<PyString>(), text.cast::<PyBytes>()) {
        (Ok(text), _) => Ok(Source::from_text(name, text.to_str()?)),
        (_, Ok(bytes)) => Ok(Source::from_text(name, bytes.as_bytes())),
        _ => Err(PyTypeError::new_err(format!("expected str or bytes, but got {}", text.get_type().name()?))),
    }
}

pub(crate) fn source_at(path: &Path) -> PyResult<Source> {
    Source::open(path).map_err(|cause| os_error(&cause, path))
}
