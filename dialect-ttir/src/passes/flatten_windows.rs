//! `ttir-flatten-sliding-window`.

use ttir_ir::pass::Pass;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Dims, OpRef, TensorRef};

use super::support::{as_results, is_plain, reshape_to, reshaped_root};
use crate::Quantized;
use crate::kinds::FlattenedCompat;
use crate::ops::*;
use crate::shapes::product;
use crate::window::Images;

pub(super) fn pass() -> Pass {
    let summary = "Gives 2-D convolutions and pools with channels last their images as 1x1xNHWxC, and notes the true sizes on the op.";
    Pass::new("ttir-flatten-sliding-window", summary, |module, _| {
        Patterns::new().add(flatten).apply_once(module).map(drop)
    })
}

/// f(images) = reshape(f(reshape(images), flattened_compat_info))
fn flatten(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    op.def()?.find_attribute("flattened_compat_info").filter(|_| is_plain(op))?;
    let images = images_of(op).filter(|images| !images.is_flattened && images.order.is_sorted())?;
    let sizes = FlattenedCompat {
        batch_size: images.batch(),
        input_height: images.sizes[1],
        input_width: images.sizes[2],
    };
    op.operands().tensors().iter().take(1).chain(op.results().tensors()).all(can_flatten).then_some(())?;
    // A bias that differs from pixel to pixel would not broadcast to the flat result.
    let bias = op.operand_group("bias").and_then(|bias| bias.tensors().first());
    bias.is_none_or(|bias| bias.shape().starts_with(&[1, 1, 1])).then_some(())?;
    let (mut operands, input) = (op.operands().to_vec(), flat(&images.sizes)?);
    let results: Vec<_> = op.results().tensors().iter().map(|it| flat(it.shape())).collect::<Option<_>>()?;
    Some(move |b: &mut Rewriter<'_>| {
        operands[0] = reshape_to(b, operands[0], &input)?;
        let flattened = reshaped_root(b, &operands, &results)?;
        b.set_attr(flattened, "flattened_compat_info", sizes)?;
        as_results(b, flattened)
    })
}

fn images_of(op: OpRef<'_>) -> Option<Images> {
    let sliding = (op.cast().map(Conv2d::sliding))
        .or_else(|| op.cast().map(ConvTranspose2d::sliding))
        .or_else(|| op.cast().map(AvgPool2d::sliding))
        .or_else(|| op.cast().map(MaxPool2d::sliding))
        .or_else(|| op.cast().map(MaxPool2dWithIndices::sliding));
    Some(sliding?.ok()?.images)
}

/// Whether `images` are not quantized along one of the dimensions that merge.
fn can_flatten(images: TensorRef<'_>) -> bool {
    let quantized = Quantized::of(images.context(), images.element());
    quantized.is_ok_and(|quantized| quantized.and_then(|it| it.axis).is_none_or(|axis| axis == 3))
}

fn flat(shape: &[i64]) -> Option<Dims> {
    let (&channels, pixels) = shape.split_last()?;
    Some(Dims::from_slice(&[1, 1, product(pixels.iter().copied()).ok()?, channels]))
}
