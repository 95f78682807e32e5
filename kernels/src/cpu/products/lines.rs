//! Operands as lines of factors along the summed axis, and results on their way out.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use half::f16;
use half::slice::HalfFloatSliceExt;
use ttir_tensor::Block;
use ttir_tensor::{DType, Number, Storage};

use super::micro::WORD;
use super::patches::Patches;
use super::routines::Routines;
use crate::BackendError;
use crate::cpu::ahead::{Ahead, CACHE_LINE};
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

/// One operand of a product.
#[derive(Clone, Copy)]
pub(super) enum Lines<'a> {
    Matrix(Matrix<'a>),
    /// The patches of a convolution, with this added to each element's index.
    Patches(&'a Patches<'a>, i64),
}

impl<'a> Lines<'a> {
    /// The matrix, if each line's elements are neighbours in memory.
    pub(super) fn along(&self) -> Option<&Matrix<'a>> {
        match self {
            Self::Matrix(matrix) if matrix.step == 1 => Some(matrix),
            _ => None,
        }
    }

    /// The matrix, if it is neighbouring lines that are neighbours in memory.
    pub(super) fn across(&self) -> Option<&Matrix<'a>> {
        match self {
            Self::Matrix(matrix) if matrix.stride == 1 && matrix.step != 1 => Some(matrix),
            _ => None,
        }
    }

    /// The `span` of each of `lines`, as `words` words that end in zeros: in place if they are stored
    /// so, and otherwise copied to `spare`. The last line is repeated to make up `N`.
    #[inline]
    pub(super) fn get<'s, const N: usize>(
        &'s self,
        routines: &Routines,
        lines: Range<usize>,
        span: &Range<usize>,
        words: usize,
        spare: &'s mut Spare,
    ) -> [&'s [u8]; N] {
        let (filled, len, last) = (span.len() * routines.factor_size(), words * WORD, lines.len() - 1);
        let mut found = [[].as_slice(); N];
        if let Some(matrix) =
            self.along().filter(|matrix| matrix.elements.are_factors(routines) && filled == len)
        {
            for (line, found) in found.iter_mut().enumerate() {
                *found = &matrix.bytes_from(lines.start + line.min(last), span.start)[..len];
            }
            return found;
        }
        // An odd number of cache lines keeps the copies out of each other's cache sets.
        let stride = (len.div_ceil(CACHE_LINE) | 1) * CACHE_LINE;
        let copies = spare.bytes(lines.len() * stride);
        let factors = copies.chunks_exact_mut(stride).map(|copy| {
            if filled < len {
                copy[filled..len].fill(0);
            }
            &mut copy[..filled]
        });
        match self {
            Self::Matrix(matrix) => lines.zip(factors).for_each(|(line, to)| {
                matrix.elements.read(routines, matrix.index(line, span.start), matrix.step, to);
            }),
            Self::Patches(patches, origin) => patches.read(routines, *origin, lines.start, span, factors),
        }
        for (line, found) in found.iter_mut().enumerate() {
            *found = &copies[line.min(last) * stride..][..len];
        }
        found
    }

    /// The memory that holds the `span` of `lines`, if it is runs of bytes. The lines need not exist.
    #[inline]
    pub(super) fn ahead(&self, lines: Range<usize>, span: &Range<usize>) -> Ahead {
        let (matrix, runs, run, stride) = match (self.along(), self.across()) {
            (Some(matrix), _) => (matrix, lines.len(), span.len(), matrix.stride),
            (_, Some(matrix)) => (matrix, span.len(), lines.len(), matrix.step),
            _ => return Ahead::default(),
        };
        let size = matrix.elements.dtype.size();
        Ahead::new(matrix.address(lines.start, span.start), runs, run * size, stride as isize * size as isize)
    }
}

/// Reusable memory that starts on a cache line.
#[derive(Default)]
pub(super) struct Spare(Option<Block>);

impl Spare {
    /// `len` bytes, which hold what was last put there unless there were fewer.
    #[inline]
    pub(super) fn bytes(&mut self, len: usize) -> &mut [u8] {
        self.0.take_if(|block| block.bytes().len() < len);
        &mut self.0.get_or_insert_with(|| Block::scratch(len)).bytes_mut()[..len]
    }

    pub(super) fn floats(&mut self, len: usize) -> &mut [f32] {
        cast_slice_mut(self.bytes(len * WORD))
    }
}

/// Fills `out` with the first of `sums`, each rounded to `dtype`.
#[inline]
pub(super) fn store(routines: &Routines, sums: &[f32], dtype: DType, out: &mut [u8]) {
    match dtype {
        DType::F32 => out.copy_from_slice(&cast_slice(sums)[..out.len()]),
        DType::BF16 => (routines.narrow)(sums, out.as_chunks_mut().0),
        DType::F16 if let Ok(out) = bytemuck::try_cast_slice_mut::<_, f16>(out) => {
            out.convert_from_f32_slice(&sums[..out.len()]);
        }
        _ => {
            (0..out.len() / dtype.size()).for_each(|index| Number::F32(sums[index]).write(dtype, out, index))
        }
    }
}
