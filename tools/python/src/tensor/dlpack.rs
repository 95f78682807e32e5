//! DLPack 1 and its unversioned forerunner, which is how tensors reach PyTorch and leave it.

use dlpark::ffi::{DLDataType, DLDataTypeCode, DLDevice, DLManagedTensor, DLManagedTensorVersioned};
use dlpark::metadata::Dynamic;
use dlpark::python::from_dlpack;
use dlpark::{DlpackFlags, Managed, ManagedTensorBase, TensorRef};
use pyo3::exceptions::{PyBufferError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};
use ttir_golden::{DType, Tensor};

use super::dtype::dlpack_code;
use super::foreign::{Foreign, Layout};
use super::tensor_error;

/// The type and the number of the device that is the host.
pub(super) const CPU: (i32, i32) = (1, 0);

/// The elements of `data`, which has `__dlpack__`.
pub(super) fn import(data: &Bound<'_, PyAny>) -> PyResult<Foreign> {
    let imported = from_dlpack(capsule_of(data)?.as_borrowed(), None, None)?;
    let tensor = imported.validate().map_err(buffer_error)?;
    let origin = tensor.data_ptr().cast::<u8>().wrapping_add(tensor.byte_offset() as usize);
    let layout = layout_of(&tensor)?;
    // SAFETY: the producer vouches for its description, and keeps the elements until `imported` is dropped.
    unsafe { Foreign::new(origin, layout, imported) }
}

/// Given `data` itself, `dlpark` would neither ask for a copy on the CPU nor take a producer from before version 1.
fn capsule_of<'py>(data: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, mut data) = (data.py(), data.clone());
    // PyTorch refuses a tensor that wants gradients, and exports a lazily negated one without its sign.
    for settle in ["detach", "resolve_neg"] {
        if data.hasattr(settle)? {
            data = data.call_method0(settle)?;
        }
    }
    let options = PyDict::new(py);
    options.set_item("max_version", (1, 0))?;
    if data.call_method0("__dlpack_device__")?.get_item(0)?.ne(CPU.0)? {
        options.set_item("dl_device", CPU)?;
    }
    match data.call_method("__dlpack__", (), Some(&options)) {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => data.call_method0("__dlpack__"),
        outcome => outcome,
    }
}

fn layout_of(tensor: &TensorRef<'_>) -> PyResult<Layout> {
    if tensor.device().device_type != DLDevice::CPU.device_type {
        return Err(PyBufferError::new_err("the tensor is not on the CPU; move it there first"));
    }
    let dtype = DType::all().find(|&dtype| data_type(dtype).matches(tensor.dtype())).ok_or_else(|| {
        let DLDataType { code: DLDataTypeCode(code), bits, .. } = tensor.dtype();
        PyTypeError::new_err(format!(
            "a tensor cannot have elements of DLPack's type {code} with {bits} bits"
        ))
    })?;
    let shape: Vec<_> = tensor.shape().iter().map(|&size| size as usize).collect();
    let in_bytes = |&stride: &i64| (stride as isize).saturating_mul(dtype.size() as isize);
    let strides = match tensor.strides() {
        Some(strides) => strides.iter().map(in_bytes).collect(),
        None => Layout::dense_strides(&shape, dtype.size()),
    };
    Ok(Layout { dtype, shape, strides })
}

/// A capsule with `tensor`, or with a copy that the consumer may write to.
pub(super) fn export<'py>(
    py: Python<'py>,
    tensor: &Tensor,
    is_versioned: bool,
    copies: bool,
) -> PyResult<Bound<'py, PyCapsule>> {
    if !copies && !is_versioned {
        return Err(PyBufferError::new_err("before version 1, DLPack cannot mark a tensor as read-only"));
    }
    let capsule = match is_versioned {
        true => managed::<DLManagedTensorVersioned>(py, tensor, copies)?.into_pyobject(py),
        false => managed::<DLManagedTensor>(py, tensor, copies)?.into_pyobject(py),
    };
    Ok(capsule?.cast_into()?)
}

fn managed<M: ManagedTensorBase>(py: Python<'_>, tensor: &Tensor, copies: bool) -> PyResult<Managed<M>> {
    let mut storage = Box::new(tensor.storage().clone());
    let (data, flags) = match copies {
        true => {
            (py.detach(|| storage.bytes_mut()).map_err(tensor_error)?.as_mut_ptr(), DlpackFlags::IS_COPIED)
        }
        false => (storage.bytes().as_ptr().cast_mut(), DlpackFlags::READ_ONLY),
    };
    let mut export = Dynamic::compact(tensor.shape()).initialize_as::<M>(storage).map_err(buffer_error)?;
    export.set_data(data.cast()).set_dtype(data_type(tensor.dtype())).set_device(DLDevice::CPU);
    // SAFETY: the export owns the storage that `data` lies in. That is a copy of its own, or is marked read-only.
    unsafe {
        export.set_flags_unchecked(flags);
        Ok(export.finish())
    }
}

fn data_type(dtype: DType) -> DLDataType {
    DLDataType::scalar(DLDataTypeCode(dlpack_code(dtype)), dtype.size() as u8 * 8)
}

fn buffer_error(cause: impl std::fmt::Display) -> PyErr {
    PyBufferError::new_err(cause.to_string())
}
