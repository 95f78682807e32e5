//! The text that a module or a spec was read from, for the source lines of errors.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use ttir_ir::Diagnostic;

use crate::os_error::os_error;

pub(crate) struct Source {
    name: String,
    text: Option<Vec<u8>>,
    /// Set if the text can be read again.
    path: Option<PathBuf>,
}

impl Source {
    pub(crate) fn from_text(name: &str, text: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), text: Some(text.into()), path: None }
    }

    /// Text that Python holds, as `str` or `bytes`.
    pub(crate) fn from_python(name: &str, text: &Bound<'_, PyAny>) -> PyResult<Self> {
        match (text.cast::<PyString>(), text.cast::<PyBytes>()) {
            (Ok(text), _) => Ok(Self::from_text(name, text.to_str()?)),
            (_, Ok(bytes)) => Ok(Self::from_text(name, bytes.as_bytes())),
            _ => Err(PyTypeError::new_err(format!(
                "expected str or bytes, but got {}",
                text.get_type().name()?
            ))),
        }
    }

    pub(crate) fn read(path: &Path) -> PyResult<Self> {
        let text = std::fs::read(path).map_err(|cause| os_error(&cause, path))?;
        let again = std::path::absolute(path).ok().filter(|path| path.is_file());
        Ok(Self { name: path.display().to_string(), text: Some(text), path: again })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The text. After [`release`](Self::release) it is read again, and is empty if that fails.
    pub(crate) fn text(&self) -> Cow<'_, [u8]> {
        let read_again = || self.path.as_ref().and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
        self.text.as_deref().map_or_else(|| read_again().into(), Cow::Borrowed)
    }

    /// Frees the text of a file, which can be as large as the module.
    pub(crate) fn release(&mut self) {
        self.text.take_if(|_| self.path.is_some());
    }

    pub(crate) fn render(&self, diagnostic: &Diagnostic) -> String {
        diagnostic.render(&self.name, &self.text())
    }
}
