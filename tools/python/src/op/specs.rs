//! Ops from `.tc` specs.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::Op;
use crate::error::{OrRaise, shielded};
use crate::registry::registry;
use crate::source::{Source, source_at, source_of_text};

/// Registers and exposes each `def` of the `.tc` file at `path` as the op `NAMESPACE.NAME`, and returns
/// those ops. After an error, none of them is registered.
#[pyfunction]
#[pyo3(signature = (path, namespace = "tc"))]
pub(super) fn load_ops<'py>(
    py: Python<'py>,
    path: PathBuf,
    namespace: &str,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    register(py, &py.detach(|| source_at(&path))?, namespace)
}

/// As `load_ops`, for the text of a spec.
#[pyfunction]
#[pyo3(signature = (text, namespace = "tc"))]
pub(super) fn parse_ops<'py>(text: &Bound<'py, PyAny>, namespace: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    register(text.py(), &source_of_text("<string>", text)?, namespace)
}

fn register<'py>(py: Python<'py>, source: &Source, namespace: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let ops =
        shielded(|| ttir_golden::tc::load(registry(), namespace, source.to_vec()).or_raise_in(Some(source)))?;
    ops.iter().map(|op| Op::of(py, op)).collect()
}
