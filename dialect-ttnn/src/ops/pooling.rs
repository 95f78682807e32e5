//! Pooling and upsampling of images whose channels come last.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of pools and upsampling.
    pub trait PoolingOps in "ttnn" on crate::Ttnn;

    /// The largest element of each window. The input and the result are `[1, 1, N * H * W, C]`.
    ///
    /// `padding` is height and width, or top, bottom, left and right. `ceil_mode` keeps a last window that hangs
    /// beyond it.
    MaxPool2d = max_pool2d(input) {
        batch_size: Si32, input_height: Si32, input_width: Si32, channels: Si32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, dilation: I32Array, applied_shard_scheme: Option<TensorMemoryLayout>,
        ceil_mode: Bool, reallocate_halo_output: Bool = true, config_tensors_in_dram: Option<Bool>,
    } [PURE];

    /// As `max_pool2d`, and also where in its image each largest element is.
    MaxPool2dWithIndices = max_pool2d_with_indices(input) -> (result, result_indices) {
        batch_size: Si32, input_height: Si32, input_width: Si32, channels: Si32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, dilation: I32Array, applied_shard_scheme: Option<TensorMemoryLayout>,
        ceil_mode: Bool, reallocate_halo_output: Bool = true, config_tensors_in_dram: Option<Bool>,
    } [PURE];

    /// The mean of each window, with windows as for `max_pool2d`. The divisor counts the padding if
    /// `count_include_pad` is set.
    AvgPool2d = avg_pool2d(input) {
        batch_size: Si32, input_height: Si32, input_width: Si32, channels: Si32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, dilation: I32Array, applied_shard_scheme: Option<TensorMemoryLayout>,
        ceil_mode: Bool, reallocate_halo_output: Bool = true, count_include_pad: Bool = true,
        config_tensors_in_dram: Option<Bool>,
    } [PURE];

    /// The mean of each channel over a whole image: `[N, H, W, C]` gives `[N, 1, 1, C]`.
    GlobalAvgPool2d = global_avg_pool2d(input) {} [PURE];

    /// Enlarges `[N, H, W, C]` images by `scale_factor`: one factor, or height and width. The mode is `"nearest"`
    /// or `"bilinear"`.
    Upsample = upsample(input) { scale_factor: Si32OrArray, mode: Str = "nearest" } [PURE];
}
