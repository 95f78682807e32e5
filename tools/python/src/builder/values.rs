//! Python's values as operands, and results as Python's values.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use ttir_ir::{Module, ValueId};

use crate::any::Any;
use crate::ir::Value;
use crate::owner::Owner;

pub(super) fn value_of<'a>(given: &'a Any<'_>) -> PyResult<&'a Value> {
    given.cast::<Value>().map(Bound::get).map_err(|_| {
        let found = given.get_type().name().map_or(String::new(), |name| name.to_string());
        PyTypeError::new_err(format!(
            "expected a ttir.Value, but got {found}; input() and constant() make one from an array"
        ))
    })
}

/// A value, a list of them, or `None` for none.
pub(super) fn group(given: &Any<'_>, owner: &Owner, module: &Module) -> PyResult<Vec<ValueId>> {
    if given.is_none() {
        return Ok(Vec::new());
    }
    let id = |given: &Any<'_>| value_of(given)?.id_in(owner, module);
    match (!given.is_instance_of::<Value>()).then(|| given.try_iter().ok()).flatten() {
        Some(items) => items.map(|item| id(&item?)).collect(),
        None => Ok(vec![id(given)?]),
    }
}

/// `None`, the one result, or a tuple of them.
pub(super) fn unpacked<'py>(py: Python<'py>, owner: &Arc<Owner>, results: &[ValueId]) -> PyResult<Any<'py>> {
    match results {
        [] => Ok(py.None().into_bound(py)),
        &[result] => Value::new(owner, result).into_bound_py_any(py),
        _ => Ok(PyTuple::new(py, results.iter().map(|&result| Value::new(owner, result)))?.into_any()),
    }
}
