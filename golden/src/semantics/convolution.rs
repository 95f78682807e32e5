//! Convolutions, computed with channels last.

use ttir_dialect::ops::{Conv1d, Conv2d, Conv3d, ConvTranspose2d};
use ttir_dialect::window::{Images, Slide, Sliding};
use ttir_ir::{OpError, TensorRef};

use crate::kernel::{Shape, Window};
use crate::{Draw, Expr, Graph, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(conv1d).adds(Terms::Sum).draws("weight", |op| filters(op.weight()));
    table.define(conv2d).adds(Terms::Sum).draws("weight", |op| filters(op.weight()));
    table.define(conv3d).adds(Terms::Sum).draws("weight", |op| filters(op.weight()));
    table.define(conv_transpose2d).adds(Terms::Sum).draws("weight", spreading_filters);
}

fn conv1d<'g>(g: &'g Graph, op: Conv1d<'_>) -> Result<Expr<'g>, OpError> {
    Ok(Convolution::new(g, op.sliding()?, op.input(), op.weight()).apply(op.groups(), op.bias()))
}

fn conv2d<'g>(g: &'g Graph, op: Conv2d<'_>) -> Result<Expr<'g>, OpError> {
    Ok(Convolution::new(g, op.sliding()?, op.input(), op.weight()).apply(op.groups(), op.bias()))
}

fn conv3d<'g>(g: &'g Graph, op: Conv3d<'_>) -> Result<Expr<'g>, OpError> {
    let convolution = Convolution::new(g, op.sliding()?, op.input(), op.weight());
    let convolution = if op.replicates_edges() { convolution.with_edges_repeated() } else { convolution };
    Ok(convolution.apply(op.groups(), op.bias()))
}

fn conv_transpose2d<'g>(g: &'g Graph, op: ConvTranspose2d<'_>) -> Result<Expr<'g>, OpError> {
    let convolution = Convolution::new(g, op.sliding()?, op.input(), op.weight());
    Ok(convolution.transposed(op.groups() as usize).apply(op.groups(), op.bias()))
}

struct Convolution<'g> {
    sliding: Sliding,
    /// `[batch, positions.., inputs]`.
    input: Expr<'g>,
    /// `[outputs, taps.., inputs / groups]`.
    weight: Expr<'g>,
    windows: Vec<Window>,
}

impl<'g> Convolution<'g> {
    fn new(g: &'g Graph, sliding: Sliding, input: TensorRef<'_>, weight: TensorRef<'_>) -> Self {
        let (input, weight) = (channels_last(g.promoted(input), &sliding.images), g.promoted(weight));
        let windows = sliding.slides.iter().map(window).collect();
        Self { sliding, input, weight: weight.move_dim(1, weight.rank() - 1), windows }
    }

    /// Writes the padding out, by reading beyond the input, where positions are clamped.
    fn with_edges_repeated(mut self) -> Self {
        for (axis, (window, slide)) in self.windows.iter_mut().zip(&self.sliding.slides).enumerate() {
            let padded = (slide.before + slide.input + slide.after) as usize;
            if padded > window.input {
                self.input =
                    self.input.take(axis + 1, self.input.graph().positions(&[padded]) - slide.before);
                *window = Window { input: padded, padding: 0, ..*window };
            }
        }
        self
    }

    /// Spreading pixels through a weight is sliding its mirror image over pixels with zeros between them.
    fn transposed(mut self, groups: usize) -> Self {
        let grouped = self.weight.reshape_dims(0..1, &[groups, self.weight.dim(0) / groups]);
        self.weight = grouped.transpose(1, 4).reverse(2).reverse(3).flatten(0..2);
        for (window, slide) in self.windows.iter_mut().zip(&self.sliding.slides) {
            let padding = slide.span() - 1 - slide.before;
            *window = Window { stride: 1, input_dilation: window.stride, padding, ..*window };
        }
        self
    }

    fn apply(self, groups: i64, bias: Option<TensorRef<'_>>) -> Expr<'g> {
        let g = self.input.graph();
        let stored_as = bias.is_none().then(|| g.result_dtype(0));
        let sums = self.input.conv(self.weight, &self.windows, groups as usize, stored_as);
        let sums = as_result(sums, &self.sliding.images);
        bias.map_or(sums, |bias| sums + g.operand(bias))
    }
}

fn window(slide: &Slide) -> Window {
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
pub(super) fn channels_last<'g>(input: Expr<'g>, images: &Images) -> Expr<'g> {
    input.permute(&images.order).reshape(&images.sizes.iter().map(|&size| size as usize).collect::<Shape>())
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
