//! Arrays whose memory belongs to another library.

use std::sync::Arc;

use pyo3::exceptions::PyBufferError;
use pyo3::prelude::*;
use ttir_golden::{DType, Storage, Tensor};

use super::tensor_error;

/// Whether a tensor may use the memory of the array that it comes from.
#[derive(Clone, Copy)]
pub(crate) enum Sharing {
    /// For a tensor that is kept, since the array can be written to later.
    Copy,
    /// For a tensor that is dropped before the call returns.
    Borrow,
}

/// Where the elements of an array lie.
pub(super) struct Layout {
    pub(super) dtype: DType,
    pub(super) shape: Vec<usize>,
    /// In bytes. They may be zero or negative.
    pub(super) strides: Vec<isize>,
}

/// An array, and what keeps its memory alive.
pub(super) struct Foreign {
    layout: Layout,
    memory: Arc<Memory>,
    /// The place in `memory` of the element whose indices are all 0.
    origin: usize,
}

struct Memory {
    start: *const u8,
    len: usize,
    _owner: Box<dyn Send + Sync>,
}

// SAFETY: the bytes are only read, and stay for as long as the owner, which is `Send`.
unsafe impl Send for Memory {}
// SAFETY: as for `Send`.
unsafe impl Sync for Memory {}

impl AsRef<[u8]> for Memory {
    fn as_ref(&self) -> &[u8] {
        // SAFETY: the caller of `Foreign::new` vouched for these bytes. That no other thread writes to
        // an array during a call is a documented condition of use.
        if self.len == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.start, self.len) } }
    }
}

impl Layout {
    /// The strides of a dense, row-major array whose elements each take `unit`.
    pub(super) fn dense_strides(shape: &[usize], unit: usize) -> Vec<isize> {
        let stride = |dim: usize| shape[dim + 1..].iter().fold(unit, |inner, &size| inner.wrapping_mul(size));
        (0..shape.len()).map(|dim| stride(dim) as isize).collect()
    }

    fn byte_size(&self) -> Option<usize> {
        self.shape.iter().try_fold(self.dtype.size(), |bytes, &size| bytes.checked_mul(size))
    }

    /// The size and stride of each dimension that has a second element.
    fn dims(&self) -> impl Iterator<Item = (usize, isize)> {
        self.shape.iter().copied().zip(self.strides.iter().copied()).filter(|&(size, _)| size > 1)
    }

    /// How many bytes the elements take before the origin, and in all.
    fn reach(&self) -> Option<(usize, usize)> {
        if self.byte_size()? == 0 {
            return Some((0, 0));
        }
        self.dims().try_fold((0, self.dtype.size()), |(before, all), (size, stride)| {
            let span = (size - 1).checked_mul(stride.unsigned_abs())?;
            let all = all.checked_add(span).filter(|&all| isize::try_from(all).is_ok())?;
            Some((before + if stride < 0 { span } else { 0 }, all))
        })
    }

    fn is_dense(&self) -> bool {
        let dense = Self::dense_strides(&self.shape, self.dtype.size());
        self.shape.iter().zip(self.strides.iter().zip(&dense)).all(|(&size, (a, b))| size == 1 || a == b)
    }
}

impl Foreign {
    /// # Safety
    ///
    /// All elements that `layout` places around `origin` must lie in one allocation that lives as long as `owner`.
    pub(super) unsafe fn new(
        origin: *const u8,
        layout: Layout,
        owner: impl Send + Sync + 'static,
    ) -> PyResult<Self> {
        let (before, len) =
            layout.reach().ok_or_else(|| PyBufferError::new_err("the array's size overflows"))?;
        let memory = Memory { start: origin.wrapping_sub(before), len, _owner: Box::new(owner) };
        Ok(Self { layout, memory: Arc::new(memory), origin: before })
    }

    pub(super) fn to_tensor(&self, sharing: Sharing) -> PyResult<Tensor> {
        let (Layout { dtype, shape, .. }, bytes) = (&self.layout, (*self.memory).as_ref());
        let storage = match (bytes.is_empty() || self.layout.is_dense(), sharing) {
            (true, Sharing::Borrow) => {
                Storage::borrowed(self.memory.clone(), 0..bytes.len()).expect("that is all of it")
            }
            (true, Sharing::Copy) => Storage::copied(bytes).map_err(tensor_error)?,
            (false, _) => self.gathered()?,
        };
        Tensor::new(*dtype, shape, storage).map_err(tensor_error)
    }

    fn gathered(&self) -> PyResult<Storage> {
        let size = self.layout.byte_size().expect("`new` has measured the array");
        let mut storage = Storage::allocate(size).map_err(tensor_error)?;
        let gather = match self.layout.dtype.size() {
            1 => gather::<1>,
            2 => gather::<2>,
            4 => gather::<4>,
            _ => gather::<8>,
        };
        let dims: Vec<_> = self.layout.dims().collect();
        gather((*self.memory).as_ref(), self.origin, &dims, storage.bytes_mut().map_err(tensor_error)?);
        Ok(storage)
    }
}

/// Fills `to` with the elements, each `N` bytes long, that `dims` place around `origin`. There is a dimension.
fn gather<const N: usize>(from: &[u8], origin: usize, dims: &[(usize, isize)], to: &mut [u8]) {
    let ((size, stride), inner) = (dims[0], &dims[1..]);
    let place = |index: usize| origin.wrapping_add_signed(index as isize * stride);
    if inner.is_empty() {
        for (index, slot) in to.as_chunks_mut::<N>().0.iter_mut().enumerate() {
            slot.copy_from_slice(&from[place(index)..][..N]);
        }
    } else {
        let part = to.len() / size;
        to.chunks_mut(part).enumerate().for_each(|(index, to)| gather::<N>(from, place(index), inner, to));
    }
}
