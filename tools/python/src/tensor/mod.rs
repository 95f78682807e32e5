//! `ttir.Tensor`, and the ways in which other libraries' arrays become one.

mod buffer;
mod dlpack;
mod dtype;
mod foreign;
mod import;

use std::ffi::c_int;

pub(crate) use dtype::dtype_of;
pub(crate) use foreign::Sharing;
pub(crate) use import::{fitted, import, import_set, import_shards};
use pyo3::exceptions::{PyBufferError, PyMemoryError, PyValueError};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict, PyList, PyTuple, PyType};
use ttir_golden::{DType, Tensor, TensorError};

/// An array that never changes: a golden, a result, or a copy of `data`.
///
/// `data` is a NumPy array, a PyTorch tensor, nested lists, or anything with a buffer or DLPack. `dtype`
/// converts it as `ttir.typecast` does.
///
/// `numpy.asarray(tensor)` is a read-only view, but for `bf16`, which NumPy lacks and gets as `float32`.
/// `torch.from_dlpack(tensor)` is an exact copy.
#[pyclass(module = "ttir", name = "Tensor", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct PyTensor(pub(crate) Tensor);

#[pymethods]
impl PyTensor {
    #[new]
    #[pyo3(signature = (data, dtype=None))]
    fn new(data: &Bound<'_, PyAny>, dtype: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let tensor = import(data, Sharing::Copy)?;
        let dtype = dtype.map_or(Ok(tensor.dtype()), dtype_of)?;
        data.py().detach(|| tensor.cast(dtype)).map(Self).map_err(tensor_error)
    }

    /// The size of each dimension.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.shape())
    }

    /// The element type as MLIR spells it, such as `"bf16"`.
    #[getter]
    fn dtype(&self) -> &'static str {
        self.0.dtype().name()
    }

    /// The elements as nested lists, or as one number if there is no dimension.
    fn tolist<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_numpy(py)?.call_method0("tolist")
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) && self.0.dtype() == DType::BF16 {
            return Err(PyValueError::new_err("NumPy has no bf16, so the tensor must be copied to float32"));
        }
        let options = PyDict::new(py);
        options.set_item("dtype", dtype)?;
        let maker = if copy == Some(true) { "array" } else { "asarray" };
        py.import("numpy")?.call_method(maker, (self.to_numpy(py)?,), Some(&options))
    }

    /// Gives a copy unless `copy` is `False`, since PyTorch writes even to memory that is marked read-only.
    #[pyo3(signature = (*, stream=None, max_version=None, dl_device=None, copy=None))]
    fn __dlpack__<'py>(
        &self,
        py: Python<'py>,
        stream: Option<Bound<'py, PyAny>>,
        max_version: Option<(u32, u32)>,
        dl_device: Option<(i32, i32)>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        if stream.is_some() || dl_device.is_some_and(|device| device != dlpack::CPU) {
            return Err(PyBufferError::new_err("a tensor lives on the CPU, and has no stream"));
        }
        dlpack::export(py, &self.0, max_version.is_some_and(|(major, _)| major >= 1), copy != Some(false))
    }

    fn __dlpack_device__(&self) -> (i32, i32) {
        dlpack::CPU
    }

    unsafe fn __getbuffer__(slf: Bound<'_, Self>, view: *mut ffi::Py_buffer, flags: c_int) -> PyResult<()> {
        // SAFETY: Python passes a view that is to be filled.
        unsafe { buffer::fill(slf, view, flags) }
    }

    unsafe fn __releasebuffer__(&self, view: *mut ffi::Py_buffer) {
        // SAFETY: Python passes a view that `__getbuffer__` filled, once.
        unsafe { buffer::release(view) }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>(), (self.to_numpy(py)?, self.dtype()).into_pyobject(py)?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let options = PyDict::new(py);
        options.set_item("separator", ", ")?;
        options.set_item("prefix", "Tensor(")?;
        let elements =
            py.import("numpy")?.call_method("array2string", (self.to_numpy(py)?,), Some(&options))?;
        Ok(format!("Tensor({elements}, '{}')", self.dtype()))
    }
}

impl PyTensor {
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let dtype = if self.0.dtype() == DType::BF16 { DType::F32 } else { self.0.dtype() };
        let tensor = py.detach(|| self.0.cast(dtype)).map_err(tensor_error)?;
        py.import("numpy")?.call_method1("asarray", (Self(tensor),))
    }
}

/// A `Tensor` if all devices hold the same, or else a list with one for each.
pub(crate) fn export_shards(py: Python<'_>, mut shards: Vec<Tensor>) -> PyResult<Bound<'_, PyAny>> {
    Ok(match shards[1..].iter().all(|shard| *shard == shards[0]) {
        true => Bound::new(py, PyTensor(shards.swap_remove(0)))?.into_any(),
        false => PyList::new(py, shards.into_iter().map(PyTensor))?.into_any(),
    })
}

pub(crate) fn tensor_error(error: impl Into<TensorError>) -> PyErr {
    match error.into() {
        error @ TensorError::Memory(_) => PyMemoryError::new_err(error.to_string()),
        error => PyValueError::new_err(error.to_string()),
    }
}
