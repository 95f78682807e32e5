//! The operand whose lines become vector lanes, packed into the panels that tiles read.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::blocks::parts;
use super::lines::Lines;
use super::matrix::Matrix;
use super::micro::WORD;
use super::routines::Routines;
use super::simd::MAX_LANES;
use super::spare::Spare;

/// Splits `lines` lines into panels, as ranges of lines that are whole vectors wide.
pub(super) fn panels(
    routines: &Routines,
    lines: usize,
) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let Routines { lanes, widest, .. } = *routines;
    let (vectors, mut next) = ((lines + lanes - 1) >> lanes.trailing_zeros(), 0);
    std::iter::from_fn(move || {
        let (first, left) = (next, vectors - next);
        // A panel of one vector is slow, so the last two share what is left.
        next += if left == widest + 1 { widest - 1 } else { left.min(widest) };
        (left > 0).then_some(first * lanes..next * lanes)
    })
}

/// Packs the `span` of `lines` into `to`: each panel in turn, and in it each word's vectors.
/// Lanes past the last line are filled too, but their sums are never stored.
pub(super) fn pack(
    routines: &Routines,
    source: &Lines<'_>,
    lines: &Range<usize>,
    span: &Range<usize>,
    to: &mut [u8],
    spare: &mut Spare,
) {
    if let Some(matrix) = source.across() {
        return pack_across(routines, matrix, lines, span, to);
    }
    let words = routines.words(span.len());
    let filters = match source {
        Lines::Patches(patches, origin) => patches.as_filters(routines, *origin),
        Lines::Matrix(_) => None,
    };
    for panel in panels(routines, lines.len()) {
        let to = &mut to[panel.start * words * WORD..];
        for lane in (0..panel.len()).step_by(routines.lanes) {
            let first = lines.start + panel.start + lane;
            let vector = first..lines.end.min(first + routines.lanes);
            let (to, stride) = (&mut to[lane * WORD..], panel.len() * WORD);
            match &filters {
                Some(filters) => filters.transpose(routines, vector, span, (to, stride), spare),
                None => (routines.transpose)(&source.get(routines, vector, span, words, spare), to, stride),
            }
        }
    }
}

/// Each column of a matrix of words, whose rows are `stride` bytes apart. A column may end in padding.
pub(super) fn transposed<'s>(
    routines: &Routines,
    matrix: &'s [u8],
    stride: usize,
    [height, width]: [usize; 2],
    spare: &'s mut Spare,
) -> std::slice::ChunksExact<'s, u8> {
    if stride == WORD {
        return matrix.chunks_exact(height * WORD);
    }
    let column_bytes = height.next_multiple_of(routines.lanes) * WORD;
    let columns = spare.bytes(width * column_bytes);
    for rows in parts(0..height, routines.lanes) {
        let mut lines = [[].as_slice(); MAX_LANES];
        for (row, line) in (rows.start..).zip(&mut lines) {
            *line = &matrix[row.min(height - 1) * stride..][..width * WORD];
        }
        (routines.transpose)(&lines, &mut columns[rows.start * WORD..], column_bytes);
    }
    columns.chunks_exact(column_bytes)
}

/// Packs a matrix whose lines are neighbours already.
fn pack_across(
    routines: &Routines,
    matrix: &Matrix<'_>,
    lines: &Range<usize>,
    span: &Range<usize>,
    to: &mut [u8],
) {
    /// Memory is read along the lines, this many words deep at a time.
    const DEPTH: usize = 8;
    let words = routines.words(span.len());
    for (word, positions) in (0..).step_by(DEPTH).zip(parts(span.clone(), DEPTH * routines.per_word)) {
        for panel in panels(routines, lines.len()) {
            let (first, len) = (lines.start + panel.start, panel.end.min(lines.len()) - panel.start);
            let row_bytes = panel.len() * WORD;
            let to = &mut to[panel.start * words * WORD + word * row_bytes..]
                [..routines.words(positions.len()) * row_bytes];
            if len < panel.len() {
                to.fill(0);
            }
            if routines.per_word == 2 {
                let (from, place) =
                    (cast_slice(matrix.elements.bytes), [matrix.index(first, positions.start), matrix.step]);
                (routines.pair)(from, place, [positions.len(), len], cast_slice_mut(to), panel.len());
            } else {
                for (position, to) in positions.clone().zip(to.chunks_exact_mut(row_bytes)) {
                    matrix.elements.read(routines, matrix.index(first, position), 1, &mut to[..len * WORD]);
                }
            }
        }
    }
}
