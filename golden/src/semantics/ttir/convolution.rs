//! Convolutions.

use ttir_dialect::ops::{Conv1d, Conv2d, Conv3d, ConvTranspose2d};
use ttir_dialect::window::{Images, Slide, Sliding};
use ttir_ir::{OpError, TensorRef};

use crate::formulas::convolution::Convolution;
use crate::kernel::{Shape, Window};
use crate::{Draw, Expr, Graph, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(conv1d).adds(Terms::Sum).draws("weight", |op| filters(op.weight()));
    table.define(conv2d).adds(Terms::Sum).draws("weight", |op| filters(op.weight()));
    table.define(conv3d).adds(Terms::Sum).draws("weight", |op| filters(op.weight()));
    table.define(conv_transpose2d).adds(Terms::Sum).draws("weight", spreading_filters);
}

fn conv1d<'g>(g: &'g Graph, op: Conv1d<'_>) -> Result<Expr<'g>, OpError> {
    let sliding = op.sliding()?;
    Ok(biased(convolution(g, &sliding, [op.input(), op.weight()], op.groups()), &sliding, op.bias()))
}

fn conv2d<'g>(g: &'g Graph, op: Conv2d<'_>) -> Result<Expr<'g>, OpError> {
    let sliding = op.sliding()?;
    Ok(biased(convolution(g, &sliding, [op.input(), op.weight()], op.groups()), &sliding, op.bias()))
}

fn conv3d<'g>(g: &'g Graph, op: Conv3d<'_>) -> Result<Expr<'g>, OpError> {
    let sliding = op.sliding()?;
    let mut convolution = convolution(g, &sliding, [op.input(), op.weight()], op.groups());
    if op.replicates_edges() {
        convolution = convolution.with_edges_repeated(sliding.slides.iter().map(|slide| slide.after));
    }
    Ok(biased(convolution, &sliding, op.bias()))
}

fn conv_transpose2d<'g>(g: &'g Graph, op: ConvTranspose2d<'_>) -> Result<Expr<'g>, OpError> {
    let sliding = op.sliding()?;
    let convolution = convolution(g, &sliding, [op.input(), op.weight()], op.groups());
    Ok(biased(convolution.transposed(), &sliding, op.bias()))
}

fn convolution<'g>(
    g: &'g Graph,
    sliding: &Sliding,
    [input, weight]: [TensorRef<'_>; 2],
    groups: i64,
) -> Convolution<'g> {
    let (input, weight) = (channels_last(g.promoted(input), &sliding.images), g.promoted(weight));
    let windows = sliding.slides.iter().map(window).collect();
    Convolution { input, weight: weight.move_dim(1, weight.rank() - 1), windows, groups: groups as usize }
}

fn biased<'g>(convolution: Convolution<'g>, sliding: &Sliding, bias: Option<TensorRef<'_>>) -> Expr<'g> {
    let sums = as_result(convolution.sums(bias.is_none()), &sliding.images);
    bias.map_or(sums, |bias| sums.plus(sums.graph().operand(bias)))
}

pub(in crate::semantics) fn window(slide: &Slide) -> Window {
    Window {
        input: slide.input as usize,
        output: slide.output as usize,
        taps: slide.kernel as usize,
        stride: slide.stride as usize,
        dilation: slide.dilation as usize,
        input_dilation: 1,
        padding: slide.before,
    }
}

/// An op's input as `[batch, positions.., channels]`.
pub(in crate::semantics) fn channels_last<'g>(input: Expr<'g>, images: &Images) -> Expr<'g> {
    let ordered = if images.is_flattened { input } else { input.permute(&images.order) };
    ordered.reshape(&images.sizes.iter().map(|&size| size as usize).collect::<Shape>())
}

/// Undoes [`channels_last`] for the op's result.
pub(super) fn as_result<'g>(output: Expr<'g>, images: &Images) -> Expr<'g> {
    output.unpermute(&images.order).reshape(output.graph().result_shape(0))
}

fn filters(weight: TensorRef<'_>) -> Draw {
    let elements = weight.ty().element_count().unwrap_or(1);
    Draw::Weights((elements / weight.ty().dim(0).max(1)) as usize)
}

/// A result pixel meets only one tap in each stride.
fn spreading_filters(op: ConvTranspose2d<'_>) -> Draw {
    let Ok(Sliding { images, slides }) = op.sliding() else { return Draw::Any };
    let taps = slides.iter().map(|slide| (slide.kernel / slide.stride).max(1));
    Draw::Weights(taps.fold(images.channels() / op.groups().max(1), i64::saturating_mul) as usize)
}
