//! Pools, as reductions over views of windows, and upsampling.

use ttir_dialect::ops::{AvgPool2d, GlobalAvgPool2d, MaxPool2d, MaxPool2dWithIndices, Upsample2d};
use ttir_dialect::window::{Slide, Sliding};
use ttir_ir::{OpError, ensure};

use super::convolution::{as_result, channels_last};
use crate::kernel::Combiner;
use crate::{Expr, Graph, IntoExpr, Picks, Scalar, SemanticsTable, Terms};

/// The dimensions of [`patches`] that hold one window.
const TAPS: &[usize] = &[4, 5];

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(avg_pool2d).adds(Terms::Mean);
    table.define(max_pool2d).exact();
    table.define(max_pool2d_with_indices).picks(pixels);
    table.define(global_avg_pool2d).adds(Terms::Mean);
    table.define(upsample2d);
}

fn avg_pool2d<'g>(g: &'g Graph, op: AvgPool2d<'_>) -> Result<Expr<'g>, OpError> {
    let sliding = op.sliding()?;
    let sums = patches(channels_last(g.promoted(op.input()), &sliding.images), &sliding, 0).sum(TAPS);
    let [rows, columns] = [0, 1].map(|axis| counted_taps(g, sliding.slides[axis], op.count_include_pad()));
    let divisors = rows.reshape_dims(1..2, &[1; 4]) * columns.reshape_dims(1..2, &[1; 3]);
    Ok(as_result((sums / divisors).reshape_dims(4..6, &[]), &sliding.images))
}

/// How many taps of each window lie on the input, or on it and its padding, as `[windows, 1]`.
fn counted_taps(g: &Graph, slide: Slide, counts_padding: bool) -> Expr<'_> {
    let padded = Slide { input: slide.before + slide.input + slide.after, before: 0, after: 0, ..slide };
    let slide = if counts_padding { padded } else { slide };
    let line = g.full(&[slide.input as usize], 1, Scalar::I32).pad(&[reach(&slide)], 0);
    windows(line, 0, &slide).sum(&[1])
}

fn max_pool2d<'g>(g: &'g Graph, op: MaxPool2d<'_>) -> Result<Expr<'g>, OpError> {
    let sliding = op.sliding()?;
    let largest = candidates(g.operand(op.input()), &sliding).max(TAPS);
    Ok(as_result(largest.reshape_dims(4..6, &[]), &sliding.images))
}

fn max_pool2d_with_indices<'g>(
    g: &'g Graph,
    op: MaxPool2dWithIndices<'_>,
) -> Result<(Expr<'g>, Expr<'g>), OpError> {
    let sliding = op.sliding()?;
    let values = candidates(g.operand(op.input()), &sliding);
    let largest = values.max(TAPS);
    // Not an argmax, which would pick the padding where it ties with the lowest value.
    let [height, width] = [0, 1].map(|axis| sliding.slides[axis].input as usize);
    let positions = g.positions(&[1, height, width, 1]);
    let nowhere = positions.count();
    let wins = values.eq(largest) | values.ne(values);
    let first = wins.select(patches(positions, &sliding, nowhere), nowhere).min(TAPS);
    Ok([largest, first].map(|pooled| as_result(pooled.reshape_dims(4..6, &[]), &sliding.images)).into())
}

/// Positions count through an image's pixels, which a flattened input has no dimensions for.
fn pixels(op: MaxPool2dWithIndices<'_>) -> Picks {
    let images = op.sliding().ok().map(|sliding| sliding.images).filter(|images| !images.is_flattened);
    Picks::along(images.into_iter().flat_map(|images| [images.order[1], images.order[2]]))
}

/// The [`patches`] of an input, padded with a value that never wins.
fn candidates<'g>(input: Expr<'g>, sliding: &Sliding) -> Expr<'g> {
    patches(channels_last(input, &sliding.images), sliding, Combiner::Max.identity(input.scalar()))
}

/// `[N, H, W, C]` images as `[N, result rows, result columns, C, window rows, window columns]`.
fn patches<'g>(images: Expr<'g>, sliding: &Sliding, fill: impl IntoExpr<'g>) -> Expr<'g> {
    let (rows, columns) = (&sliding.slides[0], &sliding.slides[1]);
    let padded = images.pad(&[(0, 0), reach(rows), reach(columns), (0, 0)], fill);
    windows(windows(padded, 1, rows), 2, columns)
}

/// How far the windows reach before and after the input.
fn reach(slide: &Slide) -> (i64, i64) {
    (slide.before, slide.overhang().max(0))
}

fn windows<'g>(padded: Expr<'g>, dim: usize, slide: &Slide) -> Expr<'g> {
    padded.windows(
        dim,
        slide.output as usize,
        slide.stride as usize,
        slide.kernel as usize,
        slide.dilation as usize,
    )
}

fn global_avg_pool2d<'g>(g: &'g Graph, op: GlobalAvgPool2d<'_>) -> Expr<'g> {
    let x = g.promoted(op.input());
    let (rows, columns) = (x.axis(-3), x.axis(-2));
    x.sum(&[rows, columns]) / x.dim(rows).saturating_mul(x.dim(columns))
}

fn upsample2d<'g>(g: &'g Graph, op: Upsample2d<'_>) -> Result<Expr<'g>, OpError> {
    let ([rows, columns], x) = (op.factors()?, g.promoted(op.input()));
    ensure!(x.scalar().is_float() || !op.is_bilinear(), "cannot interpolate between integers");
    let enlarged = if op.is_bilinear() { interpolated } else { repeated };
    Ok(enlarged(enlarged(x, 1, rows as usize), 2, columns as usize))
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
