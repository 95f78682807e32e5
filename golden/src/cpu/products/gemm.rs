//! The blocked product of two sets of lines, which both matmul and convolution come down to.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::blocks::{Block, parts};
use super::lines::{Lines, Spare, store};
use super::micro::{TILE_ROWS, Tile, WORD};
use super::panels::{pack, panels};
use super::plan::{Plan, Size, TASK_COST};
use super::routines::Routines;
use crate::DType;

/// Gives the left operand's rows and the right one's columns, for a matrix and a group.
pub(super) type Operands<'a> = dyn Fn(usize, usize) -> [Lines<'a>; 2] + Sync + 'a;

/// Fills `out` with the dot product of each row with each column.
pub(super) fn multiply(
    routines: &Routines,
    size: Size,
    operands: &Operands<'_>,
    output: DType,
    out: &mut [u8],
) {
    static PRODUCTS: AtomicU64 = AtomicU64::new(0);
    let product = PRODUCTS.fetch_add(1, Ordering::Relaxed);
    let plan = &Plan::new(routines, size, &operands(0, 0));
    let (height, width) = if plan.swapped { (plan.columns, plan.rows) } else { (plan.rows, plan.columns) };
    let run_block = |matrix, block: Block<'_>| {
        let [a, b] = operands(matrix, block.group);
        let (a, b) = ((a, block.rows.clone()), (b, block.columns.clone()));
        let ((row_source, rows), (column_source, columns)) = if plan.swapped { (b, a) } else { (a, b) };
        let operand = (product, matrix, block.group);
        let task =
            Task { routines, plan, k: size.k, output, operand, row_source, rows, column_source, columns };
        SCRATCH.with_borrow_mut(|scratch| task.run(&mut block.into_rows(), scratch));
    };
    let run_matrix = |(matrix, out): (usize, &mut [u8])| {
        let blocks = Block::cut(out, size, output.size(), height, width);
        match plan.cost < 2 * TASK_COST {
            true => blocks.into_iter().for_each(|block| run_block(matrix, block)),
            false => blocks.into_par_iter().with_max_len(1).for_each(|block| run_block(matrix, block)),
        }
    };
    let (matrix_bytes, together) = (out.len() / size.matrices, TASK_COST.div_ceil(plan.cost.max(1)));
    if size.matrices < 2 * together {
        out.chunks_mut(matrix_bytes).enumerate().for_each(run_matrix);
    } else {
        let matrices = out.par_chunks_mut(matrix_bytes).enumerate();
        matrices.with_min_len(together).with_max_len(4 * together).for_each(run_matrix);
    }
}

/// Tells a product's operand for one matrix and group from all others.
type OperandId = (u64, usize, usize);

#[derive(Default)]
struct Scratch {
    packed: Spare,
    /// The operand, first column and first position in `packed`, which a thread's next task often shares.
    holds: Option<(OperandId, usize, usize)>,
    lines: Spare,
    sums: Spare,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// The work for one [`Block`], in the roles that the [`Plan`] gave the operands.
struct Task<'a> {
    routines: &'a Routines,
    plan: &'a Plan,
    k: usize,
    output: DType,
    operand: OperandId,
    row_source: Lines<'a>,
    rows: Range<usize>,
    column_source: Lines<'a>,
    columns: Range<usize>,
}

/// The columns of one pass, ready to be multiplied.
enum Columns<'a> {
    Packed(&'a [u8]),
    /// Stored as panels are, with this many bytes from one word's vectors to the next's.
    InPlace(&'a [u8], usize),
    Lines([&'a [u8]; TILE_ROWS]),
}

impl<'a> Task<'a> {
    fn run<'o>(&self, out: &mut impl Iterator<Item = &'o mut [u8]>, scratch: &mut Scratch) {
        let Self { routines, plan, .. } = *self;
        let Scratch { packed, holds, lines, sums } = scratch;
        let stride = self.columns.len().next_multiple_of(routines.lanes);
        let keeps_sums = plan.swapped || plan.depth < self.k;
        let height = if keeps_sums { self.rows.len().next_multiple_of(TILE_ROWS) } else { TILE_ROWS };
        let sums = sums.floats(height * stride);
        for span in parts(0..self.k, plan.depth) {
            let words = routines.words(span.len());
            let words = if plan.dots { words.next_multiple_of(routines.lanes) } else { words };
            let columns = if plan.dots {
                *holds = None;
                Columns::Lines(self.column_source.get(routines, self.columns.clone(), &span, words, packed))
            } else if let Some(columns) = self.columns_in_place(&span) {
                columns
            } else {
                let (packed, wanted) =
                    (packed.bytes(words * stride * WORD), (self.operand, self.columns.start, span.start));
                if holds.replace(wanted) != Some(wanted) {
                    pack(routines, &self.column_source, &self.columns, &span, packed, lines);
                }
                Columns::Packed(packed)
            };
            for rows in parts(self.rows.clone(), TILE_ROWS) {
                let sums = &mut sums[if keeps_sums { (rows.start - self.rows.start) * stride } else { 0 }..];
                let factors = self.row_source.get(routines, rows.clone(), &span, words, lines);
                self.multiply_rows(&rows, &factors, &columns, &span, sums, stride);
                if span.end == self.k && !plan.swapped {
                    for (row, out) in (0..rows.len()).zip(&mut *out) {
                        store(routines, &sums[row * stride..], self.output, out);
                    }
                }
            }
        }
        if plan.swapped {
            let (transposed, stride) = self.transposed(sums, stride, lines);
            transposed
                .chunks(stride)
                .zip(out)
                .for_each(|(sums, out)| store(routines, sums, self.output, out));
        }
    }

    /// The columns where they lie, if they need no conversion and packing would not repay its cost.
    fn columns_in_place(&self, span: &Range<usize>) -> Option<Columns<'a>> {
        const NEAR: usize = 512;
        let matrix = self.column_source.across().filter(|matrix| matrix.elements.dtype == DType::F32)?;
        let stride = usize::try_from(matrix.step).ok()? * WORD;
        let few_reads = stride <= NEAR && self.rows.len() <= 8 * TILE_ROWS;
        (few_reads && self.columns.len().is_multiple_of(self.routines.lanes))
            .then(|| Columns::InPlace(matrix.bytes_from(self.columns.start, span.start), stride))
    }

    /// Multiplies one tile's rows by all columns.
    #[inline]
    fn multiply_rows(
        &self,
        rows: &Range<usize>,
        factors: &[&[u8]; TILE_ROWS],
        columns: &Columns<'_>,
        span: &Range<usize>,
        sums: &mut [f32],
        sums_stride: usize,
    ) {
        let (routines, accumulate) = (self.routines, span.start > 0);
        let mut ahead = self.row_source.ahead(routines, rows.end, span.start);
        if let Columns::Lines(lines) = columns {
            for (column, line) in lines[..self.columns.len()].iter().enumerate() {
                for (row, dot) in (routines.dots)(factors, line, ahead.take()).into_iter().enumerate() {
                    let sum = &mut sums[row * sums_stride + column];
                    *sum = if accumulate { *sum + dot } else { dot };
                }
            }
            return;
        }
        for lines in panels(routines, self.columns.len()) {
            let (panel, panel_stride) = match *columns {
                Columns::InPlace(bytes, stride) => (&bytes[lines.start * WORD..], stride),
                Columns::Packed(bytes) => (&bytes[lines.start * factors[0].len()..], lines.len() * WORD),
                Columns::Lines(_) => unreachable!(),
            };
            (routines.tile)(Tile {
                rows: factors,
                height: rows.len(),
                panel,
                panel_stride,
                vectors: lines.len() >> routines.lanes.trailing_zeros(),
                sums: &mut sums[lines.start..],
                sums_stride,
                accumulate,
                ahead: ahead.take(),
            });
        }
    }

    /// The sums of each column in turn, and the distance from one column's to the next's.
    fn transposed<'s>(&self, sums: &[f32], stride: usize, spare: &'s mut Spare) -> (&'s [f32], usize) {
        let (lanes, height, width) = (self.routines.lanes, self.rows.len(), self.columns.len());
        let new_stride = height.next_multiple_of(lanes);
        let to = spare.floats(width * new_stride);
        for rows in parts(0..height, lanes) {
            let lines = std::array::from_fn(|lane| {
                cast_slice(&sums[(rows.start + lane).min(rows.end - 1) * stride..][..width])
            });
            (self.routines.transpose)(&lines, cast_slice_mut(&mut to[rows.start..]), new_stride * WORD);
        }
        (to, new_stride)
    }
}
