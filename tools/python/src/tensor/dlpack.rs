//! DLPack 1.0 and its unversioned forerunner, which is how tensors reach PyTorch and leave it.

use std::ffi::{CStr, c_void};
use std::ptr::{NonNull, null_mut};

use pyo3::exceptions::{PyBufferError, PyTypeError};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};
use ttir_golden::{DType, Storage, Tensor};

use super::dtype::dlpack_code;
use super::foreign::{Foreign, Layout};
use super::tensor_error;

/// The type and the number of the device that is the host.
pub(super) const CPU: (i32, i32) = (1, 0);
const READ_ONLY: u64 = 1;
const IS_COPIED: u64 = 2;

/// `DLTensor`.
#[repr(C)]
struct Description {
    data: *mut c_void,
    device_type: i32,
    device_id: i32,
    rank: i32,
    code: u8,
    bits: u8,
    lanes: u16,
    shape: *const i64,
    /// In elements. Null for a dense, row-major array.
    strides: *const i64,
    byte_offset: u64,
}

/// `DLManagedTensor`.
#[repr(C)]
struct Unversioned {
    description: Description,
    context: *mut c_void,
    deleter: Option<unsafe extern "C" fn(*mut Self)>,
}

/// `DLManagedTensorVersioned`.
#[repr(C)]
struct Versioned {
    version: [u32; 2],
    context: *mut c_void,
    deleter: Option<unsafe extern "C" fn(*mut Self)>,
    flags: u64,
    description: Description,
}

/// What a capsule holds.
trait Managed {
    /// The capsule's name until a consumer takes the tensor.
    const NAME: &'static CStr;
}

impl Managed for Unversioned {
    const NAME: &'static CStr = c"dltensor";
}

impl Managed for Versioned {
    const NAME: &'static CStr = c"dltensor_versioned";
}

/// The elements of `data`, which has `__dlpack__`.
pub(super) fn import(data: &Bound<'_, PyAny>) -> PyResult<Foreign> {
    let capsule = capsule_of(data)?;
    let description = if capsule.is_valid_checked(Some(Versioned::NAME)) {
        let managed = capsule.pointer_checked(Some(Versioned::NAME))?.cast::<Versioned>();
        // SAFETY: a capsule of this name holds a struct that starts with its version.
        if unsafe { managed.cast::<u32>().read() } != 1 {
            return Err(PyBufferError::new_err("only version 1 of DLPack is understood"));
        }
        // SAFETY: in version 1, it is this struct.
        unsafe { &managed.as_ref().description }
    } else {
        // SAFETY: a capsule of this name holds this struct.
        unsafe {
            &capsule.pointer_checked(Some(Unversioned::NAME))?.cast::<Unversioned>().as_ref().description
        }
    };
    let origin = description.data.cast::<u8>().wrapping_add(description.byte_offset as usize);
    // SAFETY: the producer vouches for its description. A capsule that is not renamed keeps the tensor,
    // and deletes it when it is freed.
    unsafe { Foreign::new(origin, description.layout()?, capsule.unbind()) }
}

fn capsule_of<'py>(data: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyCapsule>> {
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
    let capsule = match data.call_method("__dlpack__", (), Some(&options)) {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => data.call_method0("__dlpack__"),
        outcome => outcome,
    };
    Ok(capsule?.cast_into()?)
}

impl Description {
    /// # Safety
    ///
    /// `shape` and `strides` must each be null or hold `rank` numbers.
    unsafe fn layout(&self) -> PyResult<Layout> {
        let &Self { code, bits, lanes, rank, .. } = self;
        if self.device_type != CPU.0 {
            return Err(PyBufferError::new_err("the tensor is not on the CPU; move it there first"));
        }
        let is_it =
            |dtype: &DType| (dlpack_code(*dtype), dtype.size() * 8, 1) == (code, usize::from(bits), lanes);
        let dtype = DType::all().find(is_it).ok_or_else(|| {
            PyTypeError::new_err(format!(
                "a tensor cannot have elements of DLPack's type {code} with {bits} bits"
            ))
        })?;
        let list = |start: *const i64| match usize::try_from(rank) {
            // SAFETY: by the caller's promise.
            Ok(rank @ 1..) if !start.is_null() => Some(unsafe { std::slice::from_raw_parts(start, rank) }),
            _ => None,
        };
        let shape: Vec<_> = list(self.shape).unwrap_or_default().iter().map(|&size| size as usize).collect();
        let in_bytes = |&stride: &i64| (stride as isize).saturating_mul(dtype.size() as isize);
        let strides = match list(self.strides) {
            Some(strides) => strides.iter().map(in_bytes).collect(),
            None => Layout::dense_strides(&shape, dtype.size()),
        };
        Ok(Layout { dtype, shape, strides })
    }
}

/// A tensor that a consumer holds. It starts with the struct that the consumer sees.
#[repr(C)]
struct Export<M> {
    managed: M,
    _storage: Storage,
    /// The shape and then the strides.
    _extents: Vec<i64>,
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
    let (dtype, shape, mut storage) = (tensor.dtype(), tensor.shape(), tensor.storage().clone());
    let data = match copies {
        true => py.detach(|| storage.bytes_mut()).map_err(tensor_error)?.as_mut_ptr(),
        false => storage.bytes().as_ptr().cast_mut(),
    };
    let strides = Layout::dense_strides(shape, 1).into_iter().map(|stride| stride as i64);
    let extents: Vec<_> = shape.iter().map(|&size| size as i64).chain(strides).collect();
    let description = Description {
        data: data.cast(),
        device_type: CPU.0,
        device_id: CPU.1,
        rank: shape.len() as i32,
        code: dlpack_code(dtype),
        bits: dtype.size() as u8 * 8,
        lanes: 1,
        shape: extents.as_ptr(),
        strides: extents[shape.len()..].as_ptr(),
        byte_offset: 0,
    };
    let (context, flags) = (null_mut(), if copies { IS_COPIED } else { READ_ONLY });
    if is_versioned {
        let managed = Versioned { version: [1, 0], context, deleter: Some(delete), flags, description };
        enclose(py, Export { managed, _storage: storage, _extents: extents })
    } else {
        let managed = Unversioned { description, context, deleter: Some(delete) };
        enclose(py, Export { managed, _storage: storage, _extents: extents })
    }
}

fn enclose<M: Managed>(py: Python<'_>, export: Export<M>) -> PyResult<Bound<'_, PyCapsule>> {
    let pointer = NonNull::from(Box::leak(Box::new(export))).cast();
    // SAFETY: the box lives until either the consumer or the destructor deletes it.
    unsafe {
        PyCapsule::new_with_pointer_and_destructor(py, pointer, M::NAME, Some(delete_unless_taken::<M>))
    }
}

unsafe extern "C" fn delete<M>(managed: *mut M) {
    // SAFETY: DLPack calls this once, with the first field of the box that `enclose` made.
    drop(unsafe { Box::from_raw(managed.cast::<Export<M>>()) });
}

unsafe extern "C" fn delete_unless_taken<M: Managed>(capsule: *mut ffi::PyObject) {
    // SAFETY: Python passes the capsule. A consumer renames it, and then deletes the tensor itself.
    unsafe {
        if ffi::PyCapsule_IsValid(capsule, M::NAME.as_ptr()) == 1 {
            delete(ffi::PyCapsule_GetPointer(capsule, M::NAME.as_ptr()).cast::<M>());
        }
    }
}
