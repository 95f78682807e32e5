//! Tensors whose elements are known without running anything.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{Dims, OpRef, TensorType};

use crate::kinds::Number;
use crate::ops::{Arange, AvgPool2d, Full, GetDimensionSize, MaxPool2d};
use crate::passes::support::{broadcast_to, is_plain, keeps_element, reshape_to};
use crate::prelude::*;
use crate::window::Slide;

/// An arange of several dimensions = broadcast(reshape(an arange of one))
pub(super) fn arange(op: Arange<'_>) -> Option<impl Edit + use<>> {
    let result = (is_plain(*op) && op.result_type(0).rank() > 1).then(|| op.result_type(0).clone())?;
    let (dim, start, end, step) = (result.axis(op.arange_dimension())?, op.start(), op.end(), op.step());
    let mut upright = Dims::from_elem(1, result.rank());
    upright[dim] = result.dim(dim);
    Some(move |b: &mut Rewriter<'_>| {
        let line =
            b.with(Options::new().output(result.with_shape([upright[dim]]))).arange(start, end, step, 0)?;
        let line = reshape_to(b, line, &upright)?;
        broadcast_to(b, line, result.shape())
    })
}

/// get_dimension_size(x, dim) = full(the size)
pub(super) fn dimension_size(op: GetDimensionSize<'_>) -> Option<impl Edit + use<>> {
    is_plain(*op).then(|| full(op.result_type(0).clone(), op.operand().ty().dim(op.dimension()).into()))
}

/// max_pool2d(full(c)) = full(c), if no window lies wholly on the padding
pub(super) fn max_pool_of_full(op: MaxPool2d<'_>) -> Option<impl Edit + use<>> {
    let value = pooled_value(*op)?;
    op.sliding()
        .ok()?
        .slides
        .iter()
        .all(always_meets_the_image)
        .then(|| full(op.result_type(0).clone(), value))
}

/// avg_pool2d(full(c)) = full(c), if no padding is counted. A sum of integers could wrap.
pub(super) fn avg_pool_of_full(op: AvgPool2d<'_>) -> Option<impl Edit + use<>> {
    let value = pooled_value(*op).filter(|_| op.input().element().is_float())?;
    let fits =
        |slide: &Slide| always_meets_the_image(slide) && (is_unpadded(slide) || !op.count_include_pad());
    op.sliding().ok()?.slides.iter().all(fits).then(|| full(op.result_type(0).clone(), value))
}

fn pooled_value(pool: OpRef<'_>) -> Option<Number> {
    Some(pool.operand(0).producer::<Full<'_>>().filter(|_| keeps_element(pool))?.fill_value())
}

fn is_unpadded(slide: &Slide) -> bool {
    slide.before == 0 && slide.after == 0
}

fn always_meets_the_image(slide: &Slide) -> bool {
    let outreaches_padding = slide.dilation == 1 && slide.before.max(slide.after) < slide.kernel;
    slide.input > 0 && (is_unpadded(slide) || outreaches_padding)
}

fn full(ty: TensorType, value: Number) -> impl Edit {
    move |b: &mut Rewriter<'_>| b.with(Options::new().output(&ty)).full(ty.shape(), value)
}
