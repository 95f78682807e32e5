//! Convolutions. The layout attributes place the dimensions of the input, the bias and the result,
//! never those of the weight.

use ttir_ir::{OpError, OpRef, TensorRef, TensorType, ensure, ops};

use crate::kinds::*;
use crate::shapes::{broadcasts_to, product};
use crate::window::{Images, Slide, Sliding, per_axis};

ops! {
    /// Builders of convolutions.
    pub trait ConvolutionOps in "ttir";

    /// Slides `weight`, `[outputs, inputs / groups, taps]`, along each sequence, and adds `bias`.
    ///
    /// `padding` adds zeros: one amount, or left and right. The `_dim` attributes give the layout of the
    /// input, the bias and the result.
    Conv1d = conv1d(input, weight, bias: optional) {
        stride: I32OrArray, padding: I32OrArray, dilation: I32OrArray, groups: I32,
        batch_dim: I64 = 0, length_dim: I64 = 1, channel_dim: I64 = 2,
    } [PURE] => shape(convolved_1d);

    /// Slides `weight`, `[outputs, inputs / groups, height, width]`, over each image, and adds `bias`.
    /// The weight is not flipped.
    ///
    /// `padding` adds zeros: one amount, height and width, or top, left, bottom and right. The `_dim`
    /// attributes give the layout of the input, the bias and the result. With `flattened_compat_info`,
    /// the input and the result are `[1, 1, N * H * W, C]`.
    Conv2d = conv2d(input, weight, bias: optional) {
        stride: I32OrArray, padding: I32OrArray, dilation: I32OrArray, groups: I32,
        batch_dim: I64 = 0, height_dim: I64 = 1, width_dim: I64 = 2, channel_dim: I64 = 3,
        flattened_compat_info: Option<FlattenedCompat>,
    } [PURE] => shape(convolved_2d);

    /// Slides `weight`, `[outputs, inputs / groups, depth, height, width]`, through each volume, and
    /// adds `bias`.
    ///
    /// `padding` adds zeros, or repeats the edge if `padding_mode` is `"replicate"`. The `_dim`
    /// attributes give the layout of the input, the bias and the result.
    Conv3d = conv3d(input, weight, bias: optional) {
        stride: I32OrArray, padding: I32OrArray, groups: I32,
        batch_dim: I64 = 0, depth_dim: I64 = 1, height_dim: I64 = 2, width_dim: I64 = 3, channel_dim: I64 = 4,
        padding_mode: Str = "zeros",
    } [PURE] => shape(convolved_3d);

    /// Spreads each pixel through `weight`, `[inputs, outputs / groups, height, width]`, and adds `bias`.
    ///
    /// Pixel `i` adds its tap `k` to result pixel `i * stride + k * dilation - padding`, so `padding`
    /// crops the result. `output_padding` extends it at the bottom and the right. Layouts are as for
    /// `conv2d`.
    ConvTranspose2d = conv_transpose2d(input, weight, bias: optional) {
        stride: I32OrArray, padding: I32OrArray, output_padding: I32OrArray, dilation: I32OrArray, groups: I32,
        batch_dim: I64 = 0, height_dim: I64 = 1, width_dim: I64 = 2, channel_dim: I64 = 3,
        flattened_compat_info: Option<FlattenedCompat>,
    } [PURE] => shape(spread);
}

impl Conv1d<'_> {
    /// The layout, and the window along the length.
    pub fn sliding(self) -> Result<Sliding, OpError> {
        forward(*self, &[self.batch_dim(), self.length_dim(), self.channel_dim()], self.weight())
    }
}

impl Conv2d<'_> {
    /// The layout, and the window along the height and the width.
    pub fn sliding(self) -> Result<Sliding, OpError> {
        let dims = [self.batch_dim(), self.height_dim(), self.width_dim(), self.channel_dim()];
        forward(*self, &dims, self.weight())
    }
}

impl Conv3d<'_> {
    /// The layout, and the window along the depth, the height and the width.
    pub fn sliding(self) -> Result<Sliding, OpError> {
        let dims =
            [self.batch_dim(), self.depth_dim(), self.height_dim(), self.width_dim(), self.channel_dim()];
        forward(*self, &dims, self.weight())
    }

    /// Whether the padding repeats the edge, rather than being zeros.
    pub fn replicates_edges(self) -> bool {
        self.padding_mode() == "replicate"
    }
}

impl ConvTranspose2d<'_> {
    /// The layout, and the window along the height and the width, which here slides over the result.
    pub fn sliding(self) -> Result<Sliding, OpError> {
        let dims = [self.batch_dim(), self.height_dim(), self.width_dim(), self.channel_dim()];
        let (images, extra) = (Images::of(*self, &dims)?, per_axis(*self, "output_padding", &[2], 0)?);
        Sliding::of(*self, images, kernel(self.weight(), 4)?, |axis, slide| {
            slide.reached_positions(extra[axis])
        })
    }
}

fn forward(op: OpRef<'_>, dims: &[i64], weight: TensorRef<'_>) -> Result<Sliding, OpError> {
    Sliding::of(op, Images::of(op, dims)?, kernel(weight, dims.len())?, |_, slide: &Slide| {
        slide.whole_windows()
    })
}

fn kernel(weight: TensorRef<'_>, rank: usize) -> Result<&[i64], OpError> {
    ensure!(weight.ty().rank() == rank, "needs rank {rank} for its weight, but has {}", weight.ty());
    Ok(&weight.shape()[2..])
}

fn convolved_1d(op: Conv1d<'_>) -> Result<TensorType, OpError> {
    convolved(*op, &op.sliding()?, op.weight(), op.groups())
}

fn convolved_2d(op: Conv2d<'_>) -> Result<TensorType, OpError> {
    convolved(*op, &op.sliding()?, op.weight(), op.groups())
}

fn convolved_3d(op: Conv3d<'_>) -> Result<TensorType, OpError> {
    let (mode, sliding) = (op.padding_mode(), op.sliding()?);
    ensure!(
        matches!(mode, "zeros" | "replicate"),
        "needs the padding mode \"zeros\" or \"replicate\", but has {mode:?}"
    );
    ensure!(
        !(op.replicates_edges() && sliding.images.spatial().contains(&0)),
        "cannot repeat the edge of an empty volume"
    );
    convolved(*op, &sliding, op.weight(), op.groups())
}

fn convolved(
    op: OpRef<'_>,
    sliding: &Sliding,
    weight: TensorRef<'_>,
    groups: i64,
) -> Result<TensorType, OpError> {
    let (outputs, taken) = (weight.ty().dim(0), weight.ty().dim(1));
    let given = channels_per_group(sliding.images.channels(), groups, "input")?;
    channels_per_group(outputs, groups, "output")?;
    ensure!(given == taken, "has {given} input channels per group, but a weight for {taken}");
    biased(op, sliding, outputs)
}

fn spread(op: ConvTranspose2d<'_>) -> Result<TensorType, OpError> {
    let (sliding, weight) = (op.sliding()?, op.weight().ty());
    let (given, taken) = (sliding.images.channels(), weight.dim(0));
    channels_per_group(given, op.groups(), "input")?;
    ensure!(given == taken, "has {given} input channels, but a weight for {taken}");
    biased(*op, &sliding, product([weight.dim(1), op.groups()])?)
}

/// The number of `channels` in each of `groups`. `role` says in the error whose they are.
pub fn channels_per_group(channels: i64, groups: i64, role: &str) -> Result<i64, OpError> {
    ensure!(
        groups > 0 && channels % groups == 0,
        "cannot split {channels} {role} channels into {groups} groups"
    );
    Ok(channels / groups)
}

/// The result's type, which any bias must suit.
fn biased(op: OpRef<'_>, sliding: &Sliding, channels: i64) -> Result<TensorType, OpError> {
    let operands = op.operands().tensors();
    let result = operands.at(0).ty().with_shape(sliding.result_shape(channels)?);
    if let Some(bias) = operands.get(2).map(TensorRef::ty) {
        let dim = sliding.images.channel_dim();
        ensure!(bias.rank() == result.rank(), "needs rank {} for its bias, but has {bias}", result.rank());
        ensure!(
            bias.dim(dim) == channels,
            "needs {channels} channels in dimension {dim} of its bias, but has {bias}"
        );
        ensure!(broadcasts_to(bias.shape(), result.shape()), "cannot broadcast its bias {bias} to {result}");
    }
    Ok(result)
}
