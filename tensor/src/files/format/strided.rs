//! Tensors whose elements lie in another order than row-major.

use rayon::prelude::*;

use crate::files::error::{Parsed, ensure, fault};
use crate::files::stored::{check_expansion, checked_size};
use crate::{DType, Storage};

/// Element `[i, j, ..]` is number `i * strides[0] + j * strides[1] + ..` of the data.
pub(super) struct Strided {
    /// The size and the stride of each dimension that is longer than 1.
    dims: Vec<(usize, usize)>,
    element: usize,
    bytes: usize,
    span: usize,
}

impl Strided {
    pub(super) fn new(dtype: DType, shape: &[usize], strides: &[usize]) -> Parsed<Self> {
        ensure!(shape.len() == strides.len(), "{} strides are given for rank {}", strides.len(), shape.len());
        let (bytes, element) = (checked_size(dtype, shape)?, dtype.size());
        let dims = shape.iter().copied().zip(strides.iter().copied());
        let dims: Vec<_> = dims.filter(|&(size, _)| size > 1 && bytes > 0).collect();
        let span = dims.iter().try_fold(element.min(bytes), |span, &(size, stride)| {
            span.checked_add((size - 1).checked_mul(stride)?.checked_mul(element)?)
        });
        let span = span.ok_or_else(|| fault!("the strides {strides:?} overflow"))?;
        if bytes > span {
            check_expansion(bytes as u64)?;
        }
        Ok(Self { dims, element, bytes, span })
    }

    /// The bytes from the first element to the end of the last.
    pub(super) fn span(&self) -> usize {
        self.span
    }

    /// The elements in row-major order: `data` itself, if they lie so. It must be [`span`](Self::span) long.
    pub(super) fn gather(&self, data: Storage) -> Parsed<Storage> {
        let dense = |inner, &(size, stride): &(usize, usize)| (stride == inner).then(|| inner * size);
        if self.dims.iter().rev().try_fold(1, dense).is_some() {
            return Ok(data);
        }
        let mut gathered = Storage::allocate(self.bytes)?;
        let copy = match self.element {
            1 => Self::copy::<1>,
            2 => Self::copy::<2>,
            4 => Self::copy::<4>,
            _ => Self::copy::<8>,
        };
        copy(self, data.bytes(), gathered.bytes_mut()?);
        Ok(gathered)
    }

    fn copy<const N: usize>(&self, from: &[u8], to: &mut [u8]) {
        let (from, to) = (from.as_chunks::<N>().0, to.as_chunks_mut::<N>().0);
        let Some((&(width, step), outer)) = self.dims.split_last() else { return };
        to.par_chunks_mut(width).enumerate().for_each(|(row, slots)| {
            let place = |(rest, start), &(size, stride)| (rest / size, start + rest % size * stride);
            let (_, start): (usize, usize) = outer.iter().rfold((row, 0), place);
            slots.iter_mut().enumerate().for_each(|(column, slot)| *slot = from[start + column * step]);
        });
    }
}
