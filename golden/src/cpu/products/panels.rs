//! The operand whose lines become vector lanes, packed into the panels that tiles read.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::lines::{CACHE_LINE, Lines, Matrix, Spare};
use super::micro::WORD;
use super::routines::Routines;
use super::simd::prefetch;

/// Splits `lines` lines into panels, as ranges of lines that are whole vectors wide.
pub(super) fn panels(
    routines: &Routines,
    lines: usize,
) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let Routines { lanes, widest, .. } = *routines;
    let (vectors, mut next) = (lines.div_ceil(lanes), 0);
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
    for panel in panels(routines, lines.len()) {
        let to = &mut to[panel.start * words * WORD..];
        for lane in (0..panel.len()).step_by(routines.lanes) {
            let first = lines.start + panel.start + lane;
            let vector =
                source.get(routines, first..lines.end.min(first + routines.lanes), span, words, spare);
            (routines.transpose)(&vector, &mut to[lane * WORD..], panel.len() * WORD);
        }
    }
}

/// Packs a matrix whose lines are neighbours already.
fn pack_across(
    routines: &Routines,
    matrix: &Matrix<'_>,
    lines: &Range<usize>,
    span: &Range<usize>,
    to: &mut [u8],
) {
    /// How many positions early memory is asked for: the CPU does not foresee steps this long.
    const LEAD: usize = 8;
    let (words, size) = (routines.words(span.len()), matrix.elements.dtype.size());
    let panels = panels(routines, lines.len());
    for word in 0..words {
        let position = span.start + word * routines.per_word;
        for early in position + LEAD..position + LEAD + routines.per_word {
            let first = matrix.address(lines.start, early);
            (0..lines.len() * size).step_by(CACHE_LINE).for_each(|byte| prefetch(first.wrapping_add(byte)));
        }
        for panel in panels.clone() {
            let (first, len) = (lines.start + panel.start, panel.end.min(lines.len()) - panel.start);
            let to = &mut to[(panel.start * words + word * panel.len()) * WORD..][..panel.len() * WORD];
            let (to, padding) = to.split_at_mut(len * WORD);
            let halves = |position| cast_slice(&matrix.bytes_from(first, position)[..len * size]);
            match routines.per_word {
                1 => matrix.elements.read(routines, matrix.index(first, position), 1, to),
                _ if position + 1 < span.end => {
                    (routines.pair)(halves(position), halves(position + 1), cast_slice_mut(to))
                }
                _ => (routines.pair)(halves(position), &[0; 64], cast_slice_mut(to)),
            }
            if !padding.is_empty() {
                padding.fill(0);
            }
        }
    }
}
