//! Pools and upsampling.

use ttir_dialect::ops::{AvgPool2d, GlobalAvgPool2d, MaxPool2d, MaxPool2dWithIndices, Upsample2d};
use ttir_dialect::window::Sliding;
use ttir_ir::{OpError, ensure};

use super::convolution::{as_result, channels_last, window};
use crate::formulas::pooling::{
    average_pool, global_average_pool, max_pool, max_pool_with_positions, upsample,
};
use crate::kernel::Window;
use crate::{Expr, Graph, Picks, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(avg_pool2d).adds(Terms::Mean);
    table.define(max_pool2d).exact();
    table.define(max_pool2d_with_indices).picks(pixels);
    table.define(global_avg_pool2d).adds(Terms::Mean);
    table.define(upsample2d);
}

fn windows(sliding: &Sliding) -> [Window; 2] {
    [0, 1].map(|axis| window(&sliding.slides[axis]))
}

pub(in crate::semantics) fn averaged<'g>(
    input: Expr<'g>,
    sliding: &Sliding,
    counts_padding: bool,
) -> Expr<'g> {
    let counted = counts_padding.then(|| [0, 1].map(|axis| sliding.slides[axis].after));
    as_result(average_pool(channels_last(input, &sliding.images), windows(sliding), counted), &sliding.images)
}

pub(in crate::semantics) fn largest<'g>(input: Expr<'g>, sliding: &Sliding) -> Expr<'g> {
    as_result(max_pool(channels_last(input, &sliding.images), windows(sliding)), &sliding.images)
}

pub(in crate::semantics) fn largest_with_positions<'g>(input: Expr<'g>, sliding: &Sliding) -> Vec<Expr<'g>> {
    let images = channels_last(input, &sliding.images);
    max_pool_with_positions(images, windows(sliding)).map(|x| as_result(x, &sliding.images)).into()
}

fn avg_pool2d<'g>(g: &'g Graph, op: AvgPool2d<'_>) -> Result<Expr<'g>, OpError> {
    Ok(averaged(g.promoted(op.input()), &op.sliding()?, op.count_include_pad()))
}

fn max_pool2d<'g>(g: &'g Graph, op: MaxPool2d<'_>) -> Result<Expr<'g>, OpError> {
    Ok(largest(g.operand(op.input()), &op.sliding()?))
}

fn max_pool2d_with_indices<'g>(g: &'g Graph, op: MaxPool2dWithIndices<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    Ok(largest_with_positions(g.operand(op.input()), &op.sliding()?))
}

/// Positions count through an image's pixels, which a flattened input has no dimensions for.
fn pixels(op: MaxPool2dWithIndices<'_>) -> Picks {
    let images = op.sliding().ok().map(|sliding| sliding.images).filter(|images| !images.is_flattened);
    Picks::along(images.into_iter().flat_map(|images| [images.order[1], images.order[2]]))
}

fn global_avg_pool2d<'g>(g: &'g Graph, op: GlobalAvgPool2d<'_>) -> Expr<'g> {
    global_average_pool(g.promoted(op.input()))
}

fn upsample2d<'g>(g: &'g Graph, op: Upsample2d<'_>) -> Result<Expr<'g>, OpError> {
    let ([rows, columns], x) = (op.factors()?, g.promoted(op.input()));
    ensure!(x.scalar().is_float() || !op.is_bilinear(), "cannot interpolate between integers");
    Ok(upsample(x, [rows as usize, columns as usize], op.is_bilinear()))
}
