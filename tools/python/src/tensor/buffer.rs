//! Python's buffer protocol, which is how tensors reach NumPy and leave it.

use std::ffi::c_int;
use std::ptr::null_mut;

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::PyBufferError;
use pyo3::ffi;
use pyo3::prelude::*;
use ttir_golden::DType;

use super::PyTensor;
use super::dtype::{buffer_format, dtype_of};
use super::foreign::{Foreign, Layout};

/// The elements of what `numpy.asarray` makes of `data`, which for a buffer is no copy.
pub(super) fn import(data: &Bound<'_, PyAny>) -> PyResult<Foreign> {
    let numpy = data.py().import("numpy")?;
    let mut array = numpy.call_method1("asarray", (data,))?;
    let (element, shape): (_, Vec<usize>) = (array.getattr("dtype")?, array.getattr("shape")?.extract()?);
    let dtype = dtype_of(&element)?;
    if !element.getattr("isnative")?.is_truthy()? {
        array = array.call_method1("astype", (element.call_method0("newbyteorder")?,))?;
    }
    if dtype == DType::BF16 {
        // Libraries that give NumPy this type give it no buffer format.
        array = array.call_method1("view", ("uint16",))?;
    }
    // A buffer without dimensions has no shape or strides to read.
    let buffer = PyUntypedBuffer::get(&numpy.call_method1("atleast_1d", (array,))?)?;
    if buffer.item_size() != dtype.size() || (buffer.shape() != shape && buffer.item_count() != 1) {
        return Err(PyBufferError::new_err("the array's buffer does not fit its shape and type"));
    }
    let layout = Layout { dtype, strides: buffer.strides()[..shape.len()].to_vec(), shape };
    // SAFETY: the layout is the buffer's own, and an exported buffer stays until it is released.
    unsafe { Foreign::new(buffer.buf_ptr().cast(), layout, buffer) }
}

/// The shape and then the strides of a view.
type Extents = Vec<isize>;

/// Fills `view` with a read-only view of `owner`.
///
/// # Safety
///
/// `view` must be valid for writes.
pub(super) unsafe fn fill(
    owner: Bound<'_, PyTensor>,
    view: *mut ffi::Py_buffer,
    flags: c_int,
) -> PyResult<()> {
    // SAFETY: by the caller's promise.
    let view = unsafe { &mut *view };
    view.obj = null_mut();
    let (tensor, wants) = (&owner.get().0, |flag: c_int| flags & flag == flag);
    let (dtype, shape) = (tensor.dtype(), tensor.shape());
    let format = buffer_format(dtype)
        .ok_or_else(|| PyBufferError::new_err(format!("{dtype} has no buffer format; use DLPack")))?;
    if wants(ffi::PyBUF_WRITABLE) || (wants(ffi::PyBUF_F_CONTIGUOUS) && shape.len() > 1) {
        return Err(PyBufferError::new_err("a tensor is read-only and row-major"));
    }
    let sizes = shape.iter().map(|&size| size as isize);
    let mut extents: Box<Extents> =
        Box::new(sizes.chain(Layout::dense_strides(shape, dtype.size())).collect());
    let (sizes, strides) = extents.split_at_mut(shape.len());
    let if_wanted = |flag, list: &mut [isize]| {
        if wants(flag) && !list.is_empty() { list.as_mut_ptr() } else { null_mut() }
    };

    (view.buf, view.len) = (tensor.bytes().as_ptr().cast_mut().cast(), tensor.bytes().len() as isize);
    (view.readonly, view.itemsize, view.suboffsets) = (1, dtype.size() as isize, null_mut());
    view.format = if wants(ffi::PyBUF_FORMAT) { format.as_ptr().cast_mut() } else { null_mut() };
    view.ndim = if wants(ffi::PyBUF_ND) { shape.len() as c_int } else { 1 };
    (view.shape, view.strides) = (if_wanted(ffi::PyBUF_ND, sizes), if_wanted(ffi::PyBUF_STRIDES, strides));
    view.internal = Box::into_raw(extents).cast();
    view.obj = owner.into_ptr();
    Ok(())
}

/// # Safety
///
/// [`fill`] must have filled `view`, which is not used again.
pub(super) unsafe fn release(view: *mut ffi::Py_buffer) {
    // SAFETY: `fill` left this box there.
    drop(unsafe { Box::from_raw((*view).internal.cast::<Extents>()) });
}
