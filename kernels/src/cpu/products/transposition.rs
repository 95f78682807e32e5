//! Operands whose lines are stored across one another, copied once so that each can be read in place.

use rayon::prelude::*;
use ttir_tensor::{DType, Storage};

use super::blocks::parts;
use super::lines::Lines;
use super::matrix::{Elements, Matrix};
use super::micro::WORD;
use super::panels::{pack, transposed};
use super::plan::{MAX_SWAPPED, TASK_COST};
use super::routines::Routines;
use super::spare::Spare;
use crate::kernel::{Layout, Matmul, Shape, View, unravel};
use crate::{BackendError, Buffer};

/// A row-major copy of a transposed left operand, as that of a weight's gradient is. Without one, its rows would
/// be gathered an element at a time for each block of columns.
pub(super) fn upright(routines: &Routines, kernel: &Matmul) -> Result<Option<View>, BackendError> {
    const SHORTEST_SIDE: usize = 16;
    const MOST_ELEMENTS: usize = 1 << 26;
    let Matmul { ref batch, m, k, n, ref a, ref b, .. } = *kernel;
    let (rank, strides) = (batch.len(), &a.layout.strides);
    let is_transposed = strides[rank] == 1 && strides[rank + 1] != 1;
    let may_swap = m <= MAX_SWAPPED && b.layout.strides[rank] == 1;
    if !is_transposed || may_swap || m.min(k).min(n) < SHORTEST_SIDE {
        return Ok(None);
    }
    let distinct = batch.iter().zip(strides).map(|(&size, &stride)| if stride == 0 { 1 } else { size });
    let shape: Shape = distinct.chain([m, k]).collect();
    if shape.iter().copied().fold(1, usize::saturating_mul) > MOST_ELEMENTS {
        return Ok(None);
    }
    let mut copy = row_major(routines, a, &shape)?;
    (0..rank).filter(|&axis| strides[axis] == 0).for_each(|axis| copy.layout.strides[axis] = 0);
    Ok(Some(copy))
}

/// A row-major copy of `view`, as factors. Its neighbours in memory lie along the last axis but one.
pub(super) fn row_major(routines: &Routines, view: &View, shape: &[usize]) -> Result<View, BackendError> {
    /// So many elements of each line keep a panel and its transpose in the cache.
    const DEPTH: usize = 256;
    let (elements, layout) = (Elements::of(view)?, &view.layout);
    let (outer, &[lines, len]) = shape.split_last_chunk().expect("the view has lines");
    let (step, size, height) =
        (layout.strides[shape.len() - 1], routines.factor_size(), routines.widest * routines.lanes);
    let mut copy = Storage::allocate(shape.iter().copied().fold(size, usize::saturating_mul))?;
    let matrices = copy.bytes_mut()?.chunks_mut(lines * len * size).enumerate();
    let tasks = matrices.flat_map(|(matrix, out)| {
        let source = Matrix { elements, offset: layout.at(&unravel(matrix, outer)), stride: 1, step };
        parts(0..lines, height).zip(out.chunks_mut(height * len * size)).map(move |part| (source, part))
    });
    let together = TASK_COST.div_ceil(height.min(lines) * len);
    tasks.collect::<Vec<_>>().into_par_iter().with_min_len(together).for_each_init(
        <[Spare; 2]>::default,
        |[panel, spare], (source, (lines, out))| {
            let stride = lines.len().next_multiple_of(routines.lanes) * WORD;
            for span in parts(0..len, DEPTH) {
                let (words, bytes) = (routines.words(span.len()), span.len() * size);
                let panel = panel.bytes(words * stride);
                pack(routines, &Lines::Matrix(source), &lines, &span, panel, spare);
                let pieces = transposed(routines, panel, stride, [words, lines.len()], spare);
                for (piece, line) in pieces.zip(out.chunks_exact_mut(len * size)) {
                    line[span.start * size..][..bytes].copy_from_slice(&piece[..bytes]);
                }
            }
        },
    );
    Ok(factors(routines, copy, shape))
}

pub(super) fn factors(routines: &Routines, elements: Storage, shape: &[usize]) -> View {
    let dtype = if routines.per_word == 2 { DType::BF16 } else { DType::F32 };
    View { buffer: Buffer::on_host(dtype, elements), layout: Layout::contiguous(shape) }
}
