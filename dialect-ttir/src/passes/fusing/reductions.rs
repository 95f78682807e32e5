//! Reductions, and the reshapes and scales that follow them.

use ttir_ir::kinds::Bool;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{OpError, OpRef, View};

use super::matching::*;
use super::reuse::Template;
use crate::ops::*;
use crate::passes::support::{is_static, reshape_to};
use crate::prelude::*;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(keep_reduced_dims).add(fuse_mean).add(flatten_spatial_mean)
}

/// A reshape that puts the reduced dimensions back is `keep_dim`.
fn keep_reduced_dims(op: Reshape<'_>) -> Option<impl Edit + use<>> {
    let reduction = op.input().defining_op().filter(|op| op.read::<Bool>("keep_dim") == Some(false))?;
    let is_own = reduction.def()?.dialect() == "ttir" && is_static(reduction) && op.input().has_one_use();
    (is_own && is_uniform(*op) && kept_shape(reduction)?[..] == *output(*op).shape()).then_some(())?;
    let (reduction, x, ty) = (reduction.id(), reduction.operand(0).id(), output(*op).type_id());
    Some(move |b: &mut Rewriter<'_>| -> Result<_, OpError> {
        let kept = b.clone_op(reduction, &[x], &[ty])?;
        b.set_attr(kept, "keep_dim", true)?;
        Ok(b.module().op(kept).result(0).id())
    })
}

/// sum(x) / n = mean(x), where n elements go into each sum.
fn fuse_mean(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let total = dividend(op).filter(|&total| is_unshared(total))?;
    let sum = made_by::<Sum<'_>>(before_reshapes(total))?;
    divided_by(op, (sum.input().ty().element_count()? / total.ty().element_count()?) as f64)?;
    let (mean, x, shape) = (Template::of(*sum).named(Mean::NAME), sum.input().id(), total.shape().to_vec());
    Some(move |b: &mut Rewriter<'_>| mean.build(b, &[x]).and_then(|mean| reshape_to(b, mean, &shape)))
}

/// The mean over the height and the width of `[N, H, W, C]` is that over the rows of `[N, 1, H * W, C]`,
/// which is how convolutions leave their results.
fn flatten_spatial_mean(op: Mean<'_>) -> Option<impl Edit + use<>> {
    (is_uniform(*op) && reduced_dims(*op).ok()? == [1, 2]).then_some(())?;
    let &[batch, height, width, channels] = op.input().shape() else { return None };
    let (x, flat) = (op.input().id(), [batch, 1, height.checked_mul(width)?, channels]);
    let mean = Template::of(*op).attr("dim_arg", [2_i64]).attr("keep_dim", true);
    let shape = output(*op).shape().to_vec();
    Some(move |b: &mut Rewriter<'_>| {
        let rows = reshape_to(b, x, &flat)?;
        let mean = mean.build(b, &[rows])?;
        reshape_to(b, mean, &shape)
    })
}
