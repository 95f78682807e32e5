//! The work for one block of a result.

use std::cell::RefCell;
use std::ops::Range;

use bytemuck::cast_slice;
use ttir_tensor::DType;

use super::blocks::{Block, parts};
use super::lines::{Lines, store};
use super::micro::{DOT_ROWS, Rows, TILE_ROWS, Tile, WORD};
use super::panels::{pack, panels, transposed};
use super::plan::Plan;
use super::routines::Routines;
use super::spare::Spare;
use crate::cpu::ahead::Ahead;

/// Tells a product's operand for one matrix and group from all others.
pub(super) type OperandId = (u64, usize, usize);

#[derive(Default)]
struct Scratch {
    packed: Packed,
    lines: Spare,
    sums: Spare,
}

#[derive(Default)]
struct Packed {
    memory: Spare,
    /// The operand, first column and first position, which a thread's next task often shares.
    holds: Option<(OperandId, usize, usize)>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// A [`Block`]'s operands, in the roles that the [`Plan`] gave them.
pub(super) struct Task<'a> {
    pub routines: &'a Routines,
    pub plan: &'a Plan,
    pub k: usize,
    pub output: DType,
    pub operand: OperandId,
    pub row_source: Lines<'a>,
    pub rows: Range<usize>,
    pub column_source: Lines<'a>,
    pub columns: Range<usize>,
    /// The columns of the task that is likely to come next.
    pub successor: Option<Lines<'a>>,
}

/// The columns of one pass, ready to be multiplied.
enum Columns<'a> {
    Panels(Panels<'a>),
    Lines(Rows<'a>),
}

#[derive(Clone, Copy)]
enum Panels<'a> {
    Packed(&'a [u8]),
    /// With the bytes from one word's vectors to the next's.
    InPlace(&'a [u8], usize),
}

/// One part of the summed axis, multiplied for all rows and columns.
struct Pass<'a> {
    span: Range<usize>,
    words: usize,
    columns: Columns<'a>,
    /// How often one tile's rows prefetch, over all columns.
    bursts: usize,
    /// The next rows, the place of the result, and the next columns.
    ahead: [Ahead; 3],
}

impl<'a> Task<'a> {
    pub(super) fn run(&self, block: Block<'_>) {
        SCRATCH.with_borrow_mut(|scratch| self.run_in(scratch, block));
    }

    fn run_in(&self, Scratch { packed, lines, sums }: &mut Scratch, block: Block<'_>) {
        let (routines, plan, stride) = (self.routines, self.plan, self.sums_stride());
        let keeps_sums = plan.swapped || plan.depth < self.k;
        let height = plan.tile_rows;
        let sums =
            sums.floats(stride * if keeps_sums { self.rows.len().next_multiple_of(height) } else { height });
        let (target, mut segments) = (block.target(), Vec::new());
        let mut out = block.into_rows();
        for span in parts(0..self.k, plan.depth) {
            let stores = span.end == self.k && !plan.swapped;
            let mut pass = self.pass(span, packed, lines);
            for rows in parts(self.rows.clone(), height) {
                let done = rows.start - self.rows.start;
                let sums = &mut sums[if keeps_sums { done * stride } else { 0 }..];
                pass.ahead[0] =
                    self.row_source.ahead(rows.end..rows.end + height, &pass.span).over(pass.bursts);
                if stores {
                    pass.ahead[1] = target(done..done + rows.len()).over(pass.bursts);
                }
                self.multiply(&mut pass, rows.clone(), sums, &mut segments, lines);
                if stores {
                    for (row, out) in (0..rows.len()).zip(&mut out) {
                        store(routines, &sums[row * stride..], self.output, out);
                    }
                }
            }
        }
        if plan.swapped {
            let size = [self.rows.len(), self.columns.len()];
            for (sums, out) in transposed(routines, cast_slice(sums), stride * WORD, size, lines).zip(out) {
                store(routines, cast_slice(sums), self.output, out);
            }
        }
    }

    fn sums_stride(&self) -> usize {
        let lanes = if self.plan.dots { 1 } else { self.routines.lanes };
        (self.columns.len() + lanes - 1) & !(lanes - 1)
    }

    fn pass<'p>(&'p self, span: Range<usize>, packed: &'p mut Packed, spare: &mut Spare) -> Pass<'p> {
        let (routines, source) = (self.routines, &self.column_source);
        let (mut words, mut calls) =
            (routines.words(span.len()), panels(routines, self.columns.len()).count());
        let columns = if self.plan.dots {
            (words, calls, packed.holds) = (
                words.next_multiple_of(routines.lanes),
                self.columns.len() * routines.lanes / DOT_ROWS,
                None,
            );
            Columns::Lines(source.get(routines, self.columns.clone(), &span, words, &mut packed.memory))
        } else if let Some(panels) = self.panels_in_place(&span) {
            Columns::Panels(panels)
        } else {
            let memory = packed.memory.bytes(words * self.sums_stride() * WORD);
            let wanted = (self.operand, self.columns.start, span.start);
            if packed.holds.replace(wanted) != Some(wanted) {
                pack(routines, source, &self.columns, &span, memory, spare);
            }
            Columns::Panels(Panels::Packed(memory))
        };
        let bursts = calls * words.div_ceil(self.plan.burst);
        let next_columns =
            self.next_columns(&span).over(bursts * self.rows.len().div_ceil(self.plan.tile_rows));
        Pass { span, words, columns, bursts, ahead: [Ahead::default(), Ahead::default(), next_columns] }
    }

    /// The columns of the pass after this one, if they fit the cache beside its own.
    fn next_columns(&self, span: &Range<usize>) -> Ahead {
        const MAX_WORDS: usize = 64 << 10;
        let (source, start) = match span.end < self.k {
            true => (Some(self.column_source), span.end),
            false => (self.successor, 0),
        };
        let span = start..self.k.min(start + self.plan.depth);
        let source = source.filter(|_| self.routines.words(span.len()) * self.columns.len() <= MAX_WORDS);
        source.map_or_else(Ahead::default, |source| source.ahead(self.columns.clone(), &span))
    }

    /// The columns where they lie, if they need no conversion and packing would not repay its cost.
    fn panels_in_place(&self, span: &Range<usize>) -> Option<Panels<'a>> {
        const NEAR: usize = 512;
        let matrix = self.column_source.across().filter(|matrix| matrix.elements.dtype == DType::F32)?;
        let stride = usize::try_from(matrix.step).ok()? * WORD;
        let few_reads = self.rows.len() <= TILE_ROWS * if stride <= NEAR { 8 } else { 3 };
        (few_reads && self.columns.len().is_multiple_of(self.routines.lanes))
            .then(|| Panels::InPlace(matrix.bytes_from(self.columns.start, span.start), stride))
    }

    /// Multiplies one tile's rows by all columns.
    #[inline]
    fn multiply(
        &self,
        pass: &mut Pass<'_>,
        rows: Range<usize>,
        sums: &mut [f32],
        segments: &mut Vec<Rows<'a>>,
        spare: &mut Spare,
    ) {
        let (routines, height) = (self.routines, rows.len());
        match (&pass.columns, self.row_source) {
            (&Columns::Panels(panels), Lines::Patches(patches, origin)) if patches.suits_tiles(routines) => {
                segments.clear();
                patches.borrow(origin, rows, &pass.span, segments);
                self.tiles(pass, segments, height, panels, sums);
            }
            (&Columns::Panels(panels), source) => {
                let rows = source.get(routines, rows, &pass.span, pass.words, spare);
                self.tiles(pass, &[rows], height, panels, sums);
            }
            (Columns::Lines(lines), source) => {
                let rows = source.get(routines, rows, &pass.span, pass.words, spare);
                for (column, line) in lines[..self.columns.len()].iter().enumerate() {
                    for (row, dot) in
                        (routines.dots)(&rows, line, &mut pass.ahead).into_iter().take(height).enumerate()
                    {
                        let sum = &mut sums[row * self.sums_stride() + column];
                        *sum = if pass.span.start > 0 { *sum + dot } else { dot };
                    }
                }
            }
        }
    }

    #[inline]
    fn tiles(
        &self,
        pass: &mut Pass<'_>,
        segments: &[Rows<'_>],
        height: usize,
        source: Panels<'_>,
        sums: &mut [f32],
    ) {
        for lines in panels(self.routines, self.columns.len()) {
            let (panel, panel_stride) = match source {
                Panels::InPlace(bytes, stride) => (&bytes[lines.start * WORD..], stride),
                Panels::Packed(bytes) => (&bytes[lines.start * pass.words * WORD..], lines.len() * WORD),
            };
            (self.routines.tile)(Tile {
                segments,
                height,
                panel,
                panel_stride,
                width: lines.len(),
                sums: &mut sums[lines.start..],
                sums_stride: self.sums_stride(),
                accumulate: pass.span.start > 0,
                ahead: &mut pass.ahead,
                burst: self.plan.burst,
            });
        }
    }
}
