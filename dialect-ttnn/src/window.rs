//! The geometry of convolutions and pools, which TTNN states in attributes.

use ttir_dialect::shapes::product;
use ttir_dialect::window::{Images, Slide, Sliding, per_axis};
use ttir_ir::{Dims, OpError, OpRef, TensorType, ensure};

/// The order in which an op lists the two amounts of padding of each dimension.
#[derive(Clone, Copy)]
pub(crate) enum Padding {
    /// Top, bottom, left and right.
    ByAxis,
    /// Top, left, bottom and right.
    BySide,
}

/// The geometry of `op` on images of `sizes`: the batch, each spatial dimension, and the channels.
pub(crate) fn sliding(
    op: OpRef<'_>,
    sizes: &[i64],
    order: Padding,
    output: impl Fn(usize, &Slide) -> Result<i64, OpError>,
) -> Result<Sliding, OpError> {
    ensure!(sizes.iter().all(|&size| size >= 0), "cannot have images of the sizes {sizes:?}");
    let axes = sizes.len() - 2;
    let (kernel, stride) = (per_axis(op, "kernel_size", &[axes], 1)?, per_axis(op, "stride", &[axes], 1)?);
    let dilation = match op.property("dilation") {
        Some(_) => per_axis(op, "dilation", &[axes], 1)?,
        None => Dims::from_elem(1, axes),
    };
    let padding = per_axis(op, "padding", &[axes, 2 * axes], 0)?;
    let amounts = |axis: usize| match order {
        Padding::ByAxis if padding.len() > axes => (padding[2 * axis], padding[2 * axis + 1]),
        _ => (padding[axis], padding[padding.len() - axes + axis]),
    };
    let (before, after): (Dims, Dims) = (0..axes).map(amounts).unzip();
    let is_flattened = op.operands().tensors().at(0).shape() != sizes;
    let images = Images::channels_last(sizes.into(), is_flattened);
    Sliding::new(images, [&kernel, &stride, &dilation, &before, &after], output)
}

/// The sizes of the result, as a batch of images with `channels` channels.
pub(crate) fn result_sizes(sliding: &Sliding, channels: i64) -> Dims {
    let spatial = sliding.slides.iter().map(|slide| slide.output);
    std::iter::once(sliding.images.sizes[0]).chain(spatial).chain([channels]).collect()
}

/// The shape `[1, 1, pixels, channels]` of images of `sizes`.
pub(crate) fn flattened(sizes: &[i64]) -> Result<[i64; 4], OpError> {
    let (&channels, pixels) = sizes.split_last().expect("images have channels");
    Ok([1, 1, product(pixels.iter().copied())?, channels])
}

/// Refuses a type that has neither the shape `sizes` nor that shape flattened. `role` names it in the error.
pub(crate) fn holds_images(ty: &TensorType, sizes: &[i64], role: &str) -> Result<(), OpError> {
    let (flat, shape) = (flattened(sizes)?, ty.shape());
    ensure!(
        shape == sizes || shape == flat,
        "needs the shape {flat:?} or {sizes:?} for {role}, but has {shape:?}"
    );
    Ok(())
}
