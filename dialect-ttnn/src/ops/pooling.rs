//! Pooling and upsampling of images whose channels come last.

use ttir_dialect::window::Sliding;
use ttir_ir::{ElementType, OpError, OpRef, TensorType, ops};

use crate::kinds::*;
use crate::window::{Padding, flattened, holds_images, result_sizes, sliding};

ops! {
    /// Builders of pools and upsampling.
    pub trait PoolingOps in "ttnn" on crate::Ttnn;

    /// The largest element of each window. The input and the result are `[1, 1, N * H * W, C]`.
    ///
    /// `padding` is height and width, or top, left, bottom and right. `ceil_mode` keeps a last window that hangs
    /// beyond it.
    MaxPool2d = max_pool2d(input) {
        batch_size: Si32, input_height: Si32, input_width: Si32, channels: Si32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, dilation: I32Array, applied_shard_scheme: Option<TensorMemoryLayout>,
        ceil_mode: Bool, reallocate_halo_output: Bool = true, config_tensors_in_dram: Option<Bool>,
    } [PURE] => suggest(pooled), check(fits_its_attributes);

    /// As `max_pool2d`, and also where in its image each largest element is.
    MaxPool2dWithIndices = max_pool2d_with_indices(input) -> (result, result_indices) {
        batch_size: Si32, input_height: Si32, input_width: Si32, channels: Si32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, dilation: I32Array, applied_shard_scheme: Option<TensorMemoryLayout>,
        ceil_mode: Bool, reallocate_halo_output: Bool = true, config_tensors_in_dram: Option<Bool>,
    } [PURE] => suggest(pooled_with_indices), check(fits_its_attributes);

    /// The mean of each window, with windows as for `max_pool2d`. The divisor counts the padding if
    /// `count_include_pad` is set.
    AvgPool2d = avg_pool2d(input) {
        batch_size: Si32, input_height: Si32, input_width: Si32, channels: Si32, kernel_size: I32Array,
        stride: I32Array, padding: I32Array, dilation: I32Array, applied_shard_scheme: Option<TensorMemoryLayout>,
        ceil_mode: Bool, reallocate_halo_output: Bool = true, count_include_pad: Bool = true,
        config_tensors_in_dram: Option<Bool>,
    } [PURE] => suggest(pooled), check(fits_its_attributes);

    /// The mean of each channel over a whole image: `[N, H, W, C]` gives `[N, 1, 1, C]`.
    GlobalAvgPool2d = global_avg_pool2d(input) {} [PURE] => like("ttir.global_avg_pool2d");

    /// Enlarges `[N, H, W, C]` images by `scale_factor`: one factor, or height and width. The mode is `"nearest"`
    /// or `"bilinear"`.
    Upsample = upsample(input) { scale_factor: Si32OrArray, mode: Str = "nearest" } [PURE] => like("ttir.upsample2d");
}

/// The images of a `max_pool2d`, a `max_pool2d_with_indices` or an `avg_pool2d`, and the window along their height
/// and their width.
pub fn pool_geometry(op: OpRef<'_>) -> Result<Sliding, OpError> {
    let sizes = ["batch_size", "input_height", "input_width", "channels"]
        .map(|name| op.read::<Si32>(name).unwrap_or_default());
    let rounds_up = op.read::<Bool>("ceil_mode") == Some(true);
    sliding(op, &sizes, Padding::BySide, |_, slide| {
        if rounds_up { slide.started_windows() } else { slide.whole_windows() }
    })
}

fn pooled(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let sliding = pool_geometry(op)?;
    Ok(op
        .operands()
        .tensors()
        .at(0)
        .ty()
        .with_shape(flattened(&result_sizes(&sliding, sliding.images.channels()))?))
}

fn pooled_with_indices(op: OpRef<'_>) -> Result<[TensorType; 2], OpError> {
    let values = pooled(op)?;
    let indices = values.with_element(ElementType::UI32);
    Ok([values, indices])
}

fn fits_its_attributes(op: OpRef<'_>) -> Result<(), OpError> {
    let sliding = pool_geometry(op)?;
    holds_images(op.operands().tensors().at(0).ty(), &sliding.images.sizes, "its input")?;
    let sizes = result_sizes(&sliding, sliding.images.channels());
    op.results().tensors().iter().try_for_each(|result| holds_images(result.ty(), &sizes, "its result"))
}
