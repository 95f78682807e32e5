//! Rectangles of a result, each of which one task writes.

use std::ops::Range;

use smallvec::SmallVec;

use super::plan::Size;
use crate::cpu::ahead::Ahead;

/// Part of one matrix of the result.
pub(super) struct Block<'a> {
    pub group: usize,
    pub rows: Range<usize>,
    /// Counted within the group.
    pub columns: Range<usize>,
    row_bytes: usize,
    /// The bytes in a row of the whole matrix.
    full_row: usize,
    /// Each is one row, or all of them if nothing lies between.
    pieces: SmallVec<[&'a mut [u8]; 1]>,
}

impl<'a> Block<'a> {
    /// Cuts one matrix into blocks of at most `height` by `width`. Neighbours in the list share columns.
    pub(super) fn cut(
        matrix: &'a mut [u8],
        size: Size,
        element: usize,
        height: usize,
        width: usize,
    ) -> Vec<Self> {
        let full_row = size.groups * size.n * element;
        let piece_rows = if size.groups == 1 && width >= size.n { height } else { 1 };
        let mut uncut: SmallVec<[_; 4]> = matrix.chunks_mut(piece_rows * full_row).collect();
        let mut blocks = Vec::new();
        for group in 0..size.groups {
            for columns in parts(0..size.n, width) {
                let row_bytes = columns.len() * element;
                for (rows, uncut) in parts(0..size.m, height).zip(uncut.chunks_mut(height / piece_rows)) {
                    let front = ..piece_rows.min(rows.len()) * row_bytes;
                    let pieces = uncut
                        .iter_mut()
                        .map(|rest| rest.split_off_mut(front).expect("the columns fit the row"));
                    blocks.push(Self {
                        group,
                        rows,
                        columns: columns.clone(),
                        row_bytes,
                        full_row,
                        pieces: pieces.collect(),
                    });
                }
            }
        }
        blocks
    }

    /// Gives the memory of some rows, counted from the block's first.
    pub(super) fn target(&self) -> impl Fn(Range<usize>) -> Ahead + use<> {
        let (first, row_bytes, full_row) = (self.pieces[0].as_ptr(), self.row_bytes, self.full_row);
        move |rows| {
            Ahead::new(first.wrapping_add(rows.start * full_row), rows.len(), row_bytes, full_row as isize)
        }
    }

    /// The bytes of each row in turn.
    pub(super) fn into_rows(self) -> impl Iterator<Item = &'a mut [u8]> {
        self.pieces.into_iter().flat_map(move |piece| piece.chunks_mut(self.row_bytes))
    }
}

/// `range` in parts of `len`, of which the last may be shorter.
pub(super) fn parts(range: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    let Range { mut start, end } = range;
    std::iter::from_fn(move || {
        let part = start..end.min(start + len);
        start = part.end;
        (!part.is_empty()).then_some(part)
    })
}
