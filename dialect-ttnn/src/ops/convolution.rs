//! Convolutions, and the ops that prepare their parameters. Channels come last, and attributes give the sizes.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of convolutions.
    pub trait ConvolutionOps in "ttnn" on crate::Ttnn;

    /// Slides `weight`, `[outputs, inputs / groups, taps]`, along each sequence, adds `bias`, and applies the
    /// config's activation.
    Conv1d = conv1d(input, weight, bias: optional, device: any<Device>) {
        in_channels: I32, out_channels: I32, batch_size: I32, input_length: I32, kernel_size: I32, stride: I32,
        padding: I32Array, dilation: I32, groups: I32, conv2d_config: Option<Conv2dConfig>,
        compute_config: Option<ComputeConfig>, conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE];

    /// Slides `weight`, `[outputs, inputs / groups, height, width]` unless it is prepared, over each image, adds
    /// `bias`, and applies the config's activation. The input and the result are `[1, 1, N * H * W, C]`.
    ///
    /// `padding` is height and width, or top, bottom, left and right.
    Conv2d = conv2d(input, weight, bias: optional, device: any<Device>) {
        in_channels: I32, out_channels: I32, batch_size: I32, input_height: I32, input_width: I32,
        kernel_size: I32Array, stride: I32Array, padding: I32Array, dilation: I32Array, groups: I32,
        conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE];

    /// Slides `weight` through each volume `[N, D, H, W, C]`, and adds `bias`. `padding` adds zeros, or repeats the
    /// edge if `padding_mode` is `"replicate"`.
    Conv3d = conv3d(input, weight, bias: optional, device: any<Device>) {
        in_channels: I32, out_channels: I32, batch_size: I32, input_depth: I32, input_height: I32, input_width: I32,
        kernel_size: I32Array, stride: I32Array, padding: I32Array, padding_mode: Str = "zeros", groups: I32,
        conv3d_config: Option<Conv3dConfig>, compute_config: Option<ComputeConfig>,
    } [PURE];

    /// Spreads each pixel through `weight`, `[inputs, outputs / groups, height, width]` unless it is prepared, and
    /// adds `bias`. `padding` crops the result, and `output_padding` extends it.
    ConvTranspose2d = conv_transpose2d(input, weight, bias: optional, device: any<Device>) {
        in_channels: I32, out_channels: I32, batch_size: I32, input_height: I32, input_width: I32,
        kernel_size: I32Array, stride: I32Array, padding: I32Array, output_padding: I32Array, dilation: I32Array,
        groups: I32, conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE];

    /// The weight of a `conv2d` with these attributes, in the order and the data type that its kernel reads.
    PrepareConv2dWeights = prepare_conv2d_weights(weight_tensor, device: any<Device>) {
        input_memory_config: AnyMemoryConfig, input_tensor_layout: Layout, weights_format: Str, in_channels: I32,
        out_channels: I32, batch_size: I32, input_height: I32, input_width: I32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, dilation: I32Array, has_bias: Bool, groups: I32, input_dtype: DataType,
        output_dtype: Option<DataType>, conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE];

    /// The bias of a `conv2d` with these attributes, as its kernel reads it.
    PrepareConv2dBias = prepare_conv2d_bias(bias_tensor, device: any<Device>) {
        input_memory_config: AnyMemoryConfig, input_tensor_layout: Layout, in_channels: I32, out_channels: I32,
        batch_size: I32, input_height: I32, input_width: I32, kernel_size: I32Array, stride: I32Array,
        padding: I32Array, dilation: I32Array, groups: I32, input_dtype: DataType, output_dtype: Option<DataType>,
        conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE];

    /// The weight of a `conv_transpose2d` with these attributes, as its kernel reads it.
    PrepareConvTranspose2dWeights = prepare_conv_transpose2d_weights(weight_tensor, device: any<Device>) {
        input_memory_config: AnyMemoryConfig, input_tensor_layout: Layout, weights_format: Str, in_channels: I32,
        out_channels: I32, batch_size: I32, input_height: I32, input_width: I32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, output_padding: I32Array = [0, 0], dilation: I32Array, has_bias: Bool,
        groups: I32, input_dtype: DataType, output_dtype: Option<DataType>, conv2d_config: Option<Conv2dConfig>,
        compute_config: Option<ComputeConfig>, conv2d_slice_config: Option<AnySliceConfig>,
        mirror_kernel: Bool = true,
    } [PURE];

    /// The bias of a `conv_transpose2d` with these attributes, as its kernel reads it.
    PrepareConvTranspose2dBias = prepare_conv_transpose2d_bias(bias_tensor, device: any<Device>) {
        input_memory_config: AnyMemoryConfig, input_tensor_layout: Layout, in_channels: I32, out_channels: I32,
        batch_size: I32, input_height: I32, input_width: I32, kernel_size: I32Array, stride: I32Array,
        padding: I32Array, dilation: I32Array, groups: I32, input_dtype: DataType, output_dtype: Option<DataType>,
        conv2d_config: Option<Conv2dConfig>, compute_config: Option<ComputeConfig>,
        conv2d_slice_config: Option<AnySliceConfig>,
    } [PURE];

    /// The weight of a `conv3d` as a matrix with a column for each output channel. The input channels are padded to
    /// a multiple of `alignment`, and come in blocks of `c_in_block`.
    PrepareConv3dWeights = prepare_conv3d_weights(weight_tensor, device: any<Device>) {
        groups: I32, c_in_block: I32, alignment: I32,
    } [PURE];
}
