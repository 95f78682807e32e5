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

fn avg_pool2d<'g>(g: &'g Graph, op: AvgPool2d<'_>) -> Result<Expr<'g>, OpError> {
    let sliding = op.sliding()?;
    let images = channels_last(g.promoted(op.input()), &sliding.images);
    let counted = op.count_include_pad().then(|| [0, 1].map(|axis| sliding.slides[axis].after));
    Ok(as_result(average_pool(images, windows(&sliding), counted), &sliding.images))
}

fn max_pool2d<'g>(g: &'g Graph, op: MaxPool2d<'_>) -> Result<Expr<'g>, OpError> {
    let sliding = op.sliding()?;
    let images = channels_last(g.operand(op.input()), &sliding.images);
    Ok(as_result(max_pool(images, windows(&sliding)), &sliding.images))
}

fn max_pool2d_with_indices<'g>(g: &'g Graph, op: MaxPool2dWithIndices<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    let sliding = op.sliding()?;
    let images = channels_last(g.operand(op.input()), &sliding.images);
    Ok(max_pool_with_positions(images, windows(&sliding)).map(|x| as_result(x, &sliding.images)).into())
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
