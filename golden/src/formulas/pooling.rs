//! Pools, as reductions over views of windows, and upsampling. Images are `[batch, rows, columns, channels]`.

use super::windows::patches;
use crate::kernel::{Combiner, Window};
use crate::{Expr, Graph, Scalar};

/// The dimensions of [`patches`] that hold one window.
const TAPS: &[usize] = &[4, 5];

/// The mean of each window's taps that lie on the input. With `padding_after` the rows and the columns,
/// those on the padding count too.
pub(crate) fn average_pool(
    images: Expr<'_>,
    windows: [Window; 2],
    padding_after: Option<[i64; 2]>,
) -> Expr<'_> {
    let sums = patches(images, 1, &windows, 0).sum(TAPS);
    let [rows, columns] = [0, 1]
        .map(|axis| counted_taps(images.graph(), windows[axis], padding_after.map(|after| after[axis])));
    let divisors = rows.reshape_dims(1..2, &[1; 4]) * columns.reshape_dims(1..2, &[1; 3]);
    (sums / divisors).reshape_dims(4..6, &[])
}

/// How many taps of each window count, as `[windows, 1]`.
fn counted_taps(g: &Graph, window: Window, padding_after: Option<i64>) -> Expr<'_> {
    let padded = |after| Window {
        input: (window.padding + window.input as i64 + after) as usize,
        padding: 0,
        ..window
    };
    let window = padding_after.map_or(window, padded);
    patches(g.full(&[window.input], 1, Scalar::I32), 0, &[window], 0).sum(&[1])
}

pub(crate) fn max_pool(images: Expr<'_>, windows: [Window; 2]) -> Expr<'_> {
    candidates(images, windows).max(TAPS).reshape_dims(4..6, &[])
}

/// The largest of each window, and its position among the pixels of its image.
pub(crate) fn max_pool_with_positions(images: Expr<'_>, windows: [Window; 2]) -> [Expr<'_>; 2] {
    let values = candidates(images, windows);
    let largest = values.max(TAPS);
    // Not an argmax, which would pick the padding where it ties with the lowest value.
    let positions = images.graph().positions(&[1, windows[0].input, windows[1].input, 1]);
    let nowhere = positions.count();
    let wins = values.eq(largest) | values.ne(values);
    let first = wins.select(patches(positions, 1, &windows, nowhere), nowhere).min(TAPS);
    [largest, first].map(|pooled| pooled.reshape_dims(4..6, &[]))
}

/// The [`patches`] of images, padded with a value that never wins.
fn candidates(images: Expr<'_>, windows: [Window; 2]) -> Expr<'_> {
    patches(images, 1, &windows, Combiner::Max.identity(images.scalar()))
}

pub(crate) fn global_average_pool(x: Expr<'_>) -> Expr<'_> {
    let (rows, columns) = (x.axis(-3), x.axis(-2));
    x.sum(&[rows, columns]) / x.dim(rows).saturating_mul(x.dim(columns))
}

pub(crate) fn upsample(images: Expr<'_>, [rows, columns]: [usize; 2], is_bilinear: bool) -> Expr<'_> {
    let enlarged = if is_bilinear { interpolated } else { repeated };
    enlarged(enlarged(images, 1, rows), 2, columns)
}

fn repeated(x: Expr<'_>, dim: usize, factor: usize) -> Expr<'_> {
    x.replicate(dim + 1, factor).flatten(dim..dim + 2)
}

fn interpolated(x: Expr<'_>, dim: usize, factor: usize) -> Expr<'_> {
    if factor == 1 {
        return x;
    }
    let mut line = [1; 4];
    line[dim] = x.dim(dim) * factor;
    // Counted in halves of a result pixel, every source position is a whole number.
    let halves = (x.graph().positions(&line).cast(Scalar::I64) * 2 + 1 - factor).maximum(0);
    let (below, share) = (halves / (2 * factor), (halves % (2 * factor)).float() / (2 * factor));
    x.stored().gather(dim, below) * (1.0 - share) + x.gather(dim, below + 1) * share
}
