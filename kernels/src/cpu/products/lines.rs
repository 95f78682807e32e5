//! Operands as lines of factors along the summed axis, and results on their way out.

use std::ops::Range;

use bytemuck::cast_slice;
use half::f16;
use half::slice::HalfFloatSliceExt;
use ttir_tensor::{DType, Number};

use super::matrix::Matrix;
use super::micro::WORD;
use super::patches::Patches;
use super::routines::Routines;
use super::spare::Spare;
use crate::cpu::ahead::{Ahead, CACHE_LINE};

/// One operand of a product.
#[derive(Clone, Copy)]
pub(super) enum Lines<'a> {
    Matrix(Matrix<'a>),
    /// The patches of a convolution, with this added to each element's index.
    Patches(&'a Patches<'a>, i64),
}

impl<'a> Lines<'a> {
    /// The `patches` that start at position `first` of `axis`.
    pub(super) fn of_patches(patches: &'a Patches<'a>, axis: usize, first: usize) -> Self {
        let origin = patches.origin_at(axis, first);
        patches.as_matrix(origin).map_or(Self::Patches(patches, origin), Self::Matrix)
    }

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
