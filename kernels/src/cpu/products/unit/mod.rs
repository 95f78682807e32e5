//! Products as a chip's [`MatrixUnit`] computes them.
//!
//! The unit rounds every product to a place that differs for each eight of them. A float sum does just
//! that to its terms if it starts from a large *anchor*, whose last bit has that place. So a product costs
//! one multiplication and one addition, as in an ideal matmul. Floats round ties to even, and the unit does
//! not, so terms are *nudged* off their ties first. See [`real`].
//!
//! Products are `f32`. A block that meets a tiny, huge or non-finite operand starts again in `f64`.

mod factors;
mod real;
mod row;

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::blocks::Block;
use super::matrix::{Elements, Matrix};
use super::plan::Size;
use super::routines::Routines;
use crate::BackendError;
use crate::cpu::level::Level;
use crate::kernel::{Matmul, MatrixUnit, View, unravel};
use factors::Factors;
use real::Real;
use row::{Row, Scratch};

const TILE: usize = MatrixUnit::TILE;
/// The columns of a block. A tile of them, once split, takes 20 KiB of the first-level cache.
const WIDTH: usize = 64;
/// The most rows of a block, which share the work of splitting that tile.
const HEIGHT: usize = 128;

/// Fills `out` with the kernel's result.
pub(in crate::cpu) fn matmul(
    level: Level,
    kernel: &Matmul,
    unit: &MatrixUnit,
    out: &mut [u8],
) -> Result<(), BackendError> {
    unit.validate()?;
    let Matmul { ref batch, m, k, n, ref a, ref b, .. } = *kernel;
    let (routines, rank) = (&Routines::best(false), batch.len());
    let (a_elements, b_elements) = (Elements::of(a)?, Elements::of(b)?);
    let size = Size { matrices: 1, groups: 1, m, k, n };
    out.par_chunks_mut(m * n * size_of::<f32>()).enumerate().for_each(|(matrix, out)| {
        let position = unravel(matrix, batch);
        let matrix = |View { layout, .. }: &View, elements| {
            let (stride, step) = (layout.strides[rank], layout.strides[rank + 1]);
            Matrix { elements, offset: layout.at(&position), stride, step }
        };
        let task = Task { routines, unit, k, a: matrix(a, a_elements), b: matrix(b, b_elements) };
        let blocks = Block::cut(out, size, size_of::<f32>(), HEIGHT, WIDTH);
        blocks.into_par_iter().with_max_len(1).for_each(|block| task.run(level, block));
    });
    Ok(())
}

/// One matrix of the result. The lines of both operands are their rows.
struct Task<'a> {
    routines: &'a Routines,
    unit: &'a MatrixUnit,
    k: usize,
    a: Matrix<'a>,
    b: Matrix<'a>,
}

impl Task<'_> {
    fn run(&self, level: Level, block: Block<'_>) {
        let place = [&block.rows, &block.columns];
        let totals = match self.unit.is_wide {
            true => (self.totals::<f32, f64, true>(level, place))
                .or_else(|| self.totals::<f64, f64, true>(level, place)),
            false => (self.totals::<f32, f32, false>(level, place))
                .or_else(|| self.totals::<f64, f64, false>(level, place)),
        };
        for (out, totals) in block.into_rows().zip(totals.expect("`f64` has room for any operand")) {
            out.copy_from_slice(&cast_slice(&totals)[..out.len()]);
        }
    }

    /// The rows of a block, with products in `P` and accumulators in `A`, unless `P` lacks the range.
    fn totals<P: Real + Into<A>, A: Real, const IS_WIDE: bool>(
        &self,
        level: Level,
        [rows, columns]: [&Range<usize>; 2],
    ) -> Option<Vec<[f32; WIDTH]>> {
        let (&MatrixUnit { phases, depth, blocks_apart, .. }, bits) =
            (self.unit, Row::<A, IS_WIDE>::OPERAND_BITS);
        let mut totals = vec![Row::<A, IS_WIDE>::zeros(); rows.len()];
        let mut stored = if blocks_apart > 1 { totals.clone() } else { Vec::new() };
        let (mut left, mut right, mut scratch) =
            (Factors::new(), [Factors::new(); TILE], Scratch::<P>::new());
        let mut tile = [[0.0; WIDTH]; TILE];
        for start in (0..self.k).step_by(TILE) {
            let terms = start..self.k.min(start + TILE);
            // The first block starts from zero, and has nothing to be added to.
            let (is_first, is_apart) = (start < depth, start / depth < blocks_apart);
            let begins = !is_first && start.is_multiple_of(depth);
            let ends = !is_first && (terms.end == self.k || terms.end.is_multiple_of(depth));
            self.read_right(&terms, columns, &mut tile);
            level.run(
                #[inline(always)]
                || {
                    for (factors, elements) in right.iter_mut().zip(&tile) {
                        factors.set_right(elements, bits).then_some(())?;
                    }
                    for (at, total) in totals.iter_mut().enumerate() {
                        left.set_left(&self.read_left(rows.start + at, &terms), bits).then_some(())?;
                        if begins && is_apart {
                            stored[at] = std::mem::replace(total, Row::zeros());
                        } else if begins {
                            total.spill(self.unit.spill);
                        }
                        total.add_tile(&left, &right, phases, &mut scratch);
                        if ends && is_apart {
                            total.add_stored(&stored[at]);
                        }
                    }
                    Some(())
                },
            )?;
        }
        Some(totals.iter().map(|row| row.0.map(A::to_f32)).collect())
    }

    #[inline(always)]
    fn read_left(&self, row: usize, terms: &Range<usize>) -> [f32; TILE] {
        let mut elements = [0.0; TILE];
        self.read(&self.a, [row, terms.start], self.a.step, &mut elements[..terms.len()]);
        elements
    }

    /// Reads along the axis whose elements lie closer. The columns past the last stay as they are: zero.
    fn read_right(&self, terms: &Range<usize>, columns: &Range<usize>, tile: &mut [[f32; WIDTH]; TILE]) {
        let (b, (tile, padding)) = (&self.b, tile.split_at_mut(terms.len()));
        padding.fill([0.0; WIDTH]);
        if b.step.abs() <= b.stride.abs() {
            for (term, row) in terms.clone().zip(tile) {
                self.read(b, [term, columns.start], b.step, &mut row[..columns.len()]);
            }
            return;
        }
        let mut turned = [[0.0; TILE]; WIDTH];
        for (column, line) in columns.clone().zip(&mut turned) {
            self.read(b, [terms.start, column], b.stride, &mut line[..terms.len()]);
        }
        for (term, row) in (0..TILE).zip(tile) {
            *row = std::array::from_fn(|column| turned[column][term]);
        }
    }

    #[inline(always)]
    fn read(&self, matrix: &Matrix<'_>, [row, column]: [usize; 2], step: i64, to: &mut [f32]) {
        matrix.elements.read(self.routines, matrix.index(row, column), step, cast_slice_mut(to));
    }
}
