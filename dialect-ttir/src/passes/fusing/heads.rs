//! The moves of heads around an attention.

use ttir_ir::TensorRef;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};

use super::matching::*;
use crate::ops::{Permute, RepeatInterleave, Reshape, ScaledDotProductAttention, Typecast};
use crate::passes::support::{as_result, cast_to, copy_op};
use crate::prelude::*;

const HEADS_DIM: usize = 1;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(share_key_heads).add(fuse_concatenate_heads)
}

/// Attention lets each key head serve a run of query heads, so the heads need not be repeated for it.
fn share_key_heads(op: ScaledDotProductAttention<'_>) -> Option<impl Edit + use<>> {
    let repeated_heads = |value: TensorRef<'_>| {
        let repeat = made_by::<RepeatInterleave<'_>>(value.producer().map_or(value, Typecast::input))?;
        (repeat.input().ty().axis(repeat.dim())? == HEADS_DIM)
            .then(|| ((repeat.input().id(), value.element()), repeat.repeats()))
    };
    let ((key, repeats), (value, value_repeats)) = (repeated_heads(op.key())?, repeated_heads(op.value())?);
    let (mut operands, ty) = (op.operands().to_vec(), op.result(0).type_id());
    (repeats == value_repeats).then_some(move |b: &mut Rewriter<'_>| {
        for (operand, (heads, element)) in operands[1..].iter_mut().zip([key, value]) {
            *operand = cast_to(b, heads, element)?;
        }
        copy_op(b, b.root(), &operands, ty)
    })
}

/// reshape(permute(x, [0, 2, 1, 3])) = concatenate_heads(x), where the reshape merges the heads with the width.
/// It may also merge the batch with the positions.
fn fuse_concatenate_heads(op: Reshape<'_>) -> Option<impl Edit + use<>> {
    let x = made_by::<Permute<'_>>(op.input()).filter(|it| it.permutation() == [0, 2, 1, 3])?.input();
    let [batch, heads, positions, width] =
        <[i64; 4]>::try_from(x.shape()).ok().filter(|_| is_uniform(*op))?;
    let (columns, shape) = (heads.checked_mul(width)?, output(*op).shape());
    let merges = shape == [batch, positions, columns] || shape == [batch.checked_mul(positions)?, columns];
    let x = x.id();
    merges.then_some(move |b: &mut Rewriter<'_>| b.concatenate_heads(x).and_then(|y| as_result(b, y, 0)))
}
