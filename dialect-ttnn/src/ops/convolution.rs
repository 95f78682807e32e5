//! Convolutions, and the ops that prepare their parameters. Channels come last, and attributes give the sizes.

use ttir_dialect::ops::channels_per_group;
use ttir_dialect::shapes::{dims_of, has_shape};
use ttir_dialect::window::{Sliding, per_axis};
use ttir_ir::{Dims, OpError, OpRef, TensorRef, TensorType, ensure, ops};

use crate::kinds::*;
use crate::window::{Padding, flattened, holds_images, result_sizes, sliding};

ops! {
    /// Builders of convolutions.
    pub trait ConvolutionOps in "ttnn" on crate::Ttnn;

    /// Slides `weight`, `[outputs, inputs / groups, taps]`, along each sequence, adds `bias`, and applies the
    /// config's activation.
    Conv1d = conv1d(input, weight, bias: optional, device: any<Device>) {
        in_channels: I32, out_channels: I32, batch_size: I32, input_length: I32, kernel_size: I32, stride: I32,
        padding: I32Array, dilation: I32, groups: I32, conv2d_config: Option<Conv2dConfig>,
        compute_config: Option<ComputeConfig>, conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE] => suggest(convolved), check(fits_its_attributes);

    /// Slides `weight`, `[outputs, inputs / groups, height, width]` unless it is prepared, over each image, adds
    /// `bias`, and applies the config's activation. The input and the result are `[1, 1, N * H * W, C]`.
    ///
    /// `padding` is height and width, or top, bottom, left and right.
    Conv2d = conv2d(input, weight, bias: optional, device: any<Device>) {
        in_channels: I32, out_channels: I32, batch_size: I32, input_height: I32, input_width: I32,
        kernel_size: I32Array, stride: I32Array, padding: I32Array, dilation: I32Array, groups: I32,
        conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE] => suggest(convolved), check(fits_its_attributes);

    /// Slides `weight` through each volume `[N, D, H, W, C]`, and adds `bias`. `padding` adds zeros, or repeats the
    /// edge if `padding_mode` is `"replicate"`.
    Conv3d = conv3d(input, weight, bias: optional, device: any<Device>) {
        in_channels: I32, out_channels: I32, batch_size: I32, input_depth: I32, input_height: I32, input_width: I32,
        kernel_size: I32Array, stride: I32Array, padding: I32Array, padding_mode: Str = "zeros", groups: I32,
        conv3d_config: Option<Conv3dConfig>, compute_config: Option<ComputeConfig>,
    } [PURE] => suggest(convolved), check(fits_its_attributes), check(has_a_padding_mode);

    /// Spreads each pixel through `weight`, `[inputs, outputs / groups, height, width]` unless it is prepared, and
    /// adds `bias`. `padding` crops the result, and `output_padding` extends it.
    ConvTranspose2d = conv_transpose2d(input, weight, bias: optional, device: any<Device>) {
        in_channels: I32, out_channels: I32, batch_size: I32, input_height: I32, input_width: I32,
        kernel_size: I32Array, stride: I32Array, padding: I32Array, output_padding: I32Array, dilation: I32Array,
        groups: I32, conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE] => suggest(convolved), check(fits_its_attributes);

    /// The weight of a `conv2d` with these attributes, in the order and the data type that its kernel reads.
    PrepareConv2dWeights = prepare_conv2d_weights(weight_tensor, device: any<Device>) {
        input_memory_config: AnyMemoryConfig, input_tensor_layout: Layout, weights_format: Str, in_channels: I32,
        out_channels: I32, batch_size: I32, input_height: I32, input_width: I32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, dilation: I32Array, has_bias: Bool, groups: I32, input_dtype: DataType,
        output_dtype: Option<DataType>, conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE] => check(takes_a_plain_weight);

    /// The bias of a `conv2d` with these attributes, as its kernel reads it.
    PrepareConv2dBias = prepare_conv2d_bias(bias_tensor, device: any<Device>) {
        input_memory_config: AnyMemoryConfig, input_tensor_layout: Layout, in_channels: I32, out_channels: I32,
        batch_size: I32, input_height: I32, input_width: I32, kernel_size: I32Array, stride: I32Array,
        padding: I32Array, dilation: I32Array, groups: I32, input_dtype: DataType, output_dtype: Option<DataType>,
        conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE] => check(takes_a_bias);

    /// The weight of a `conv_transpose2d` with these attributes, as its kernel reads it.
    PrepareConvTranspose2dWeights = prepare_conv_transpose2d_weights(weight_tensor, device: any<Device>) {
        input_memory_config: AnyMemoryConfig, input_tensor_layout: Layout, weights_format: Str, in_channels: I32,
        out_channels: I32, batch_size: I32, input_height: I32, input_width: I32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, output_padding: I32Array = [0, 0], dilation: I32Array, has_bias: Bool,
        groups: I32, input_dtype: DataType, output_dtype: Option<DataType>, conv2d_config: Option<Conv2dConfig>,
        compute_config: Option<ComputeConfig>, conv2d_slice_config: Option<AnySliceConfig>,
        mirror_kernel: Bool = true,
    } [PURE] => check(takes_a_plain_weight);

    /// The bias of a `conv_transpose2d` with these attributes, as its kernel reads it.
    PrepareConvTranspose2dBias = prepare_conv_transpose2d_bias(bias_tensor, device: any<Device>) {
        input_memory_config: AnyMemoryConfig, input_tensor_layout: Layout, in_channels: I32, out_channels: I32,
        batch_size: I32, input_height: I32, input_width: I32, kernel_size: I32Array, stride: I32Array,
        padding: I32Array, dilation: I32Array, groups: I32, input_dtype: DataType, output_dtype: Option<DataType>,
        conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE] => check(takes_a_bias);

    /// The weight of a `conv3d` as a matrix with a column for each output channel. The input channels are padded to
    /// a multiple of `alignment`, and come in blocks of `c_in_block`.
    PrepareConv3dWeights = prepare_conv3d_weights(weight_tensor, device: any<Device>) {
        groups: I32, c_in_block: I32, alignment: I32,
    } [PURE] => check(takes_a_volume_weight);
}

/// What the attributes of a convolution say, or those of an op that prepares the weight or the bias of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConvGeometry {
    /// The images, and the window along each spatial dimension.
    pub sliding: Sliding,
    /// The sizes of the result before it is flattened: the batch, each spatial dimension, and the channels.
    pub result_sizes: Dims,
    /// The shape of a weight that is not prepared.
    pub weight_shape: Dims,
}

impl ConvGeometry {
    /// That of any op of this family but `prepare_conv3d_weights`.
    pub fn of(op: OpRef<'_>) -> Result<Self, OpError> {
        let number = |name| op.read::<I32>(name).unwrap_or_default();
        let spatial: &[&str] = match () {
            () if op.is::<Conv1d<'_>>() => &["input_length"],
            () if op.is::<Conv3d<'_>>() => &["input_depth", "input_height", "input_width"],
            () => &["input_height", "input_width"],
        };
        let (inputs, outputs, groups) = (number("in_channels"), number("out_channels"), number("groups"));
        ensure!(outputs >= 0, "cannot have {outputs} output channels");
        let sizes: Dims =
            ["batch_size"].iter().chain(spatial).map(|name| number(name)).chain([inputs]).collect();
        let per_group =
            [channels_per_group(inputs, groups, "input")?, channels_per_group(outputs, groups, "output")?];
        let is_transposed = op.is::<ConvTranspose2d<'_>>()
            || op.is::<PrepareConvTranspose2dWeights<'_>>()
            || op.is::<PrepareConvTranspose2dBias<'_>>();
        let (sliding, channels) = if is_transposed {
            let extra =
                op.property("output_padding").map(|_| per_axis(op, "output_padding", &[2], 0)).transpose()?;
            let extra = extra.unwrap_or_else(|| Dims::from_elem(0, 2));
            (
                sliding(op, &sizes, Padding::ByAxis, |axis, slide| slide.reached_positions(extra[axis]))?,
                [inputs, per_group[1]],
            )
        } else {
            (sliding(op, &sizes, Padding::ByAxis, |_, slide| slide.whole_windows())?, [outputs, per_group[0]])
        };
        let weight_shape =
            channels.into_iter().chain(sliding.slides.iter().map(|slide| slide.kernel)).collect();
        Ok(Self { result_sizes: result_sizes(&sliding, outputs), weight_shape, sliding })
    }

    /// A prepared bias may be padded, and repeated over the rows of a tile.
    fn fits_bias(&self, bias: TensorRef<'_>) -> Result<(), OpError> {
        let channels = self.result_sizes[self.result_sizes.len() - 1];
        let fits = bias.shape().last().is_some_and(|&size| size >= channels) && !bias.shape().contains(&0);
        ensure!(fits, "needs {channels} channels in the last dimension of its bias, but has {}", bias.ty());
        Ok(())
    }
}

fn convolved(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let (input, sizes) = (op.operands().tensors().at(0).ty(), ConvGeometry::of(op)?.result_sizes);
    Ok(if op.is::<Conv3d<'_>>() { input.with_shape(sizes) } else { input.with_shape(flattened(&sizes)?) })
}

fn fits_its_attributes(op: OpRef<'_>) -> Result<(), OpError> {
    let (geometry, operands) = (ConvGeometry::of(op)?, op.operands().tensors());
    holds_images(operands.at(0).ty(), &geometry.sliding.images.sizes, "its input")?;
    if op.is::<ConvTranspose2d<'_>>() {
        // The compiler lets this result have any number of pixels, so those are checked when the op runs.
        let ([.., given], wanted) =
            (dims_of::<4>(op.result_type(0), "its result")?, geometry.result_sizes[3]);
        ensure!(given == wanted, "needs {wanted} channels in its result, but has {given}");
    } else {
        holds_images(op.result_type(0), &geometry.result_sizes, "its result")?;
    }
    // How a prepared weight is padded depends on the chip, so only its form is known.
    let weight = operands.at(1);
    let may_be_prepared = match weight.shape() {
        [_, _] => op.is::<Conv3d<'_>>(),
        [1, 1, _, _] => !op.is::<Conv3d<'_>>(),
        _ => false,
    };
    if !may_be_prepared {
        has_shape(weight, &geometry.weight_shape, "a weight that is not prepared")?;
    }
    let bias = op.operand_group("bias").and_then(|group| group.tensors().first());
    bias.map_or(Ok(()), |bias| geometry.fits_bias(bias))
}

fn has_a_padding_mode(op: Conv3d<'_>) -> Result<(), OpError> {
    let (mode, is_empty) =
        (op.padding_mode(), [op.input_depth(), op.input_height(), op.input_width()].contains(&0));
    ensure!(
        matches!(mode, "zeros" | "replicate"),
        "needs the padding mode \"zeros\" or \"replicate\", but has {mode:?}"
    );
    ensure!(mode == "zeros" || !is_empty, "cannot repeat the edge of an empty volume");
    Ok(())
}

fn takes_a_plain_weight(op: OpRef<'_>) -> Result<(), OpError> {
    has_shape(op.operands().tensors().at(0), &ConvGeometry::of(op)?.weight_shape, "its weight")
}

fn takes_a_bias(op: OpRef<'_>) -> Result<(), OpError> {
    ConvGeometry::of(op)?.fits_bias(op.operands().tensors().at(0))
}

fn takes_a_volume_weight(op: PrepareConv3dWeights<'_>) -> Result<(), OpError> {
    let [outputs, ..] = dims_of::<5>(op.weight_tensor().ty(), "its weight")?;
    channels_per_group(outputs, op.groups(), "output")?;
    let (alignment, block) = (op.alignment(), op.c_in_block());
    ensure!(alignment > 0 && block >= 0, "cannot align channels to {alignment} in blocks of {block}");
    dims_of::<2>(op.result_type(0), "its result").map(drop)
}
