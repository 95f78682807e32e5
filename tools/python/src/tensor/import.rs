//! Tensors from whatever a caller passes.

use std::path::PathBuf;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyTuple};
use ttir_golden::files::TensorSet;
use ttir_golden::{DType, Number, Tensor};
use ttir_tools::job::exit_if_an_input_shrinks;

use super::foreign::Sharing;
use super::{PyTensor, buffer, dlpack, tensor_error};
use crate::error::OrRaise;

/// The tensor for a `Tensor`, another library's array, or nested lists.
pub(crate) fn import(data: &Bound<'_, PyAny>, sharing: Sharing) -> PyResult<Tensor> {
    if let Ok(tensor) = data.cast::<PyTensor>() {
        return Ok(tensor.get().0.clone());
    }
    let is_numpy = data.is_instance(&data.py().import("numpy")?.getattr("ndarray")?)?;
    let foreign = match !is_numpy && data.hasattr("__dlpack__")? {
        // DLPack cannot describe an array that lies on several devices, but NumPy can gather it.
        true => dlpack::import(data).or_else(|refusal| buffer::import(data).map_err(|_| refusal)),
        false => buffer::import(data),
    }?;
    data.py().detach(|| foreign.to_tensor(sharing))
}

/// One tensor that all devices hold, or from a list of arrays one for each device.
pub(crate) fn import_shards(data: &Bound<'_, PyAny>, sharing: Sharing) -> PyResult<Vec<Tensor>> {
    if data.is_instance_of::<PyList>() || data.is_instance_of::<PyTuple>() {
        let items: Vec<Bound<'_, PyAny>> = data.extract()?;
        if !items.is_empty() && items.iter().all(|item| item.hasattr("__dlpack__").unwrap_or(false)) {
            return items.iter().map(|item| import(item, sharing)).collect();
        }
    }
    Ok(vec![import(data, sharing)?])
}

/// The tensors of a file or a folder, of a mapping from keys, of a list, or of a list of paths and mappings.
/// Errors call what is in memory `name`.
pub(crate) fn import_set(
    data: &Bound<'_, PyAny>,
    name: &str,
    mut shards: impl FnMut(&Bound<'_, PyAny>) -> PyResult<Vec<Tensor>>,
) -> PyResult<TensorSet> {
    let is_set =
        |item: &Bound<'_, PyAny>| item.extract::<PathBuf>().is_ok() || item.cast::<PyMapping>().is_ok();
    let is_list = data.is_instance_of::<PyList>() || data.is_instance_of::<PyTuple>();
    let items: Vec<Bound<'_, PyAny>> = if is_list { data.extract()? } else { Vec::new() };
    let parts = if items.iter().all(is_set) { &items[..] } else { &[] };
    let sets = parts.iter().map(|part| import_one_set(part, name, &mut shards)).collect::<PyResult<_>>()?;
    TensorSet::joined(sets).map_or_else(|| import_one_set(data, name, shards), Ok)
}

fn import_one_set(
    data: &Bound<'_, PyAny>,
    name: &str,
    mut shards: impl FnMut(&Bound<'_, PyAny>) -> PyResult<Vec<Tensor>>,
) -> PyResult<TensorSet> {
    if let Ok(path) = data.extract::<PathBuf>() {
        exit_if_an_input_shrinks(2);
        return data.py().detach(|| TensorSet::open(path)).or_raise();
    }
    if let Ok(mapping) = data.cast::<PyMapping>() {
        let entry = |item: Bound<'_, PyAny>| Ok((item.get_item(0)?.extract()?, shards(&item.get_item(1)?)?));
        return Ok(TensorSet::from_named(
            name,
            mapping.items()?.iter().map(entry).collect::<PyResult<Vec<_>>>()?,
        ));
    }
    if !data.is_instance_of::<PyList>() && !data.is_instance_of::<PyTuple>() {
        let found = data.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "{name} is a list of arrays, a dict or a path, but not a {found}"
        )));
    }
    Ok(TensorSet::from_list(name, data.try_iter()?.map(|item| shards(&item?)).collect::<PyResult<Vec<_>>>()?))
}

/// `tensor` as `dtype`. A float type takes the nearest values; any other must hold them exactly.
pub(crate) fn fitted(py: Python<'_>, tensor: &Tensor, dtype: DType) -> PyResult<Tensor> {
    py.detach(|| {
        let converted = tensor.cast(dtype).map_err(tensor_error)?;
        if dtype.is_float() || dtype.holds(tensor.dtype()) {
            return Ok(converted);
        }
        let is_changed =
            |(old, new): &(Number, Number)| old.to_f64() != new.to_f64() || old.to_i128() != new.to_i128();
        let changed = tensor.values().zip(converted.values()).find(is_changed);
        match changed {
            Some((lost, _)) => Err(PyValueError::new_err(format!("{dtype} cannot hold the element {lost}"))),
            None => Ok(converted),
        }
    })
}
