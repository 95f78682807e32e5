//! An operand's elements, as they lie in its buffer.

use bytemuck::{cast_slice, cast_slice_mut};
use half::f16;
use half::slice::HalfFloatSliceExt;
use ttir_tensor::{DType, Storage};

use super::micro::WORD;
use super::routines::Routines;
use crate::BackendError;
use crate::kernel::View;

/// A buffer of `f32`, `bf16` or `f16`.
#[derive(Clone, Copy)]
pub(super) struct Elements<'a> {
    pub bytes: &'a [u8],
    pub dtype: DType,
}

impl<'a> Elements<'a> {
    pub(super) fn of(view: &'a View) -> Result<Self, BackendError> {
        Ok(Self { bytes: view.buffer.memory::<Storage>()?.bytes(), dtype: view.buffer.dtype() })
    }

    /// Whether the routines multiply these elements as they are stored.
    pub(super) fn are_factors(&self, routines: &Routines) -> bool {
        self.dtype.size() == routines.factor_size()
    }

    /// Fills `to` with factors: the elements at `first`, `first + step` and so on.
    #[inline]
    pub(super) fn read(&self, routines: &Routines, first: i64, step: i64, to: &mut [u8]) {
        let (start, len) = (first as usize, to.len() / WORD);
        match (self.dtype, step) {
            (dtype, 1) if self.are_factors(routines) => {
                to.copy_from_slice(&self.bytes[start * dtype.size()..][..to.len()]);
            }
            (DType::BF16, 1) => (routines.widen)(&cast_slice(self.bytes)[start..][..len], cast_slice_mut(to)),
            (DType::F16, 1) => {
                cast_slice::<_, f16>(self.bytes)[start..][..len].convert_to_f32_slice(cast_slice_mut(to));
            }
            (DType::BF16, _) if self.are_factors(routines) => self.gather(first, step, to, |bits: u16| bits),
            (DType::BF16, _) => self.gather(first, step, to, |bits: u16| u32::from(bits) << 16),
            (DType::F16, _) => self.gather(first, step, to, f16::to_f32),
            _ => self.gather(first, step, to, |bits: u32| bits),
        }
    }

    fn gather<T: bytemuck::Pod, U: bytemuck::Pod>(
        &self,
        first: i64,
        step: i64,
        to: &mut [u8],
        convert: impl Fn(T) -> U,
    ) {
        let from: &[T] = cast_slice(self.bytes);
        let (to, mut done) = (cast_slice_mut(to), 0);
        // Filters are read this way, so it pays to check the bounds of many elements at once.
        if let Ok(step @ 1..) = usize::try_from(step) {
            for (to, from) in
                to.as_chunks_mut().0.iter_mut().zip(from[first as usize..].chunks_exact(4 * step))
            {
                *to = [from[0], from[step], from[2 * step], from[3 * step]].map(&convert);
                done += 4;
            }
        }
        for (index, to) in to.iter_mut().enumerate().skip(done) {
            *to = convert(from[(first + index as i64 * step) as usize]);
        }
    }
}

/// Lines that start `stride` elements apart, in which elements lie `step` apart.
#[derive(Clone, Copy)]
pub(super) struct Matrix<'a> {
    pub elements: Elements<'a>,
    pub offset: i64,
    pub stride: i64,
    pub step: i64,
}

impl<'a> Matrix<'a> {
    pub(super) fn index(&self, line: usize, position: usize) -> i64 {
        self.offset + line as i64 * self.stride + position as i64 * self.step
    }

    /// The bytes from an element to the end of the buffer.
    pub(super) fn bytes_from(&self, line: usize, position: usize) -> &'a [u8] {
        &self.elements.bytes[self.index(line, position) as usize * self.elements.dtype.size()..]
    }

    /// The address of an element, which may lie outside the buffer.
    pub(super) fn address(&self, line: usize, position: usize) -> *const u8 {
        let offset = self.index(line, position).wrapping_mul(self.elements.dtype.size() as i64);
        self.elements.bytes.as_ptr().wrapping_offset(offset as isize)
    }
}
