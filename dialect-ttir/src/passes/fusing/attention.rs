//! Attention that was spelled out.
//!
//! The fused op gives zeros for a query that sees no key, where a bare softmax gives NaN. So only a
//! softmax that is guarded in the same way, as PyTorch's is, can be fused.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter, decline, require};
use ttir_ir::{OpRef, TensorRef};

use super::matching::*;
use super::product::{Product, before_transpose};
use crate::ops::*;
use crate::passes::support::{copy_op, raise_rank, splat};
use crate::prelude::*;

const RANK: usize = 4;
const HEADS_DIM: usize = 1;
const KEYS_DIM: usize = 3;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(fuse_attention).add(share_key_heads)
}

/// softmax(scale * q @ kᵀ + mask) @ v = scaled_dot_product_attention(q, k, v, mask)
fn fuse_attention(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let mix = Product::of(op).filter(|mix| mix.bias.is_none() && is_plain_float(op))?;
    (!mix.left.is_transposed && !mix.right.is_transposed).then_some(())?;
    require(
        mix.left.value.producer::<Softmax<'_>>().is_none(),
        "the softmax gives NaN for a query that sees no key, where the fused op gives zeros",
    )?;
    let scores = guarded_softmax_input(mix.left.value)?;
    let Scores { query, key, scale, mask } = Scores::of(scores)
        .or_else(|| decline("the scores are not a scaled product, with one mask at most"))?;
    let has_all_heads = |it: &TensorRef<'_>| it.ty().rank() == RANK && it.shape()[..2] == scores.shape()[..2];
    let are_whole = [query, key.value, mix.right.value].iter().all(has_all_heads);
    require(are_whole, "the query, key and value are not all 4-D with the batch and heads of the scores")?;
    require(fits_attribute(scale, query.element()), format_args!("an f32 cannot hold the scale {scale}"))?;

    let options = Options::new().attr("is_causal", false).attr("scale", scale);
    let mask = mask.map(|mask| before_broadcasts(mask).id());
    let (query, value, is_key_upright, key) =
        (query.id(), mix.right.value.id(), key.is_transposed, key.value.id());
    Some(move |b: &mut Rewriter<'_>| {
        let key = if is_key_upright { key } else { b.permute(key, &[0, 1, 3, 2])? };
        let mask = mask.map(|mask| raise_rank(b, mask, RANK)).transpose()?;
        b.with(options).scaled_dot_product_attention(query, key, value, mask, None)
    })
}

/// `scale * query @ key + mask`.
struct Scores<'m> {
    query: TensorRef<'m>,
    key: Factor<'m>,
    scale: f64,
    mask: Option<TensorRef<'m>>,
}

impl<'m> Scores<'m> {
    fn of(value: TensorRef<'m>) -> Option<Self> {
        let Some(sum) = made_by::<Add<'_>>(value) else { return Self::of_product(value) };
        either_order(*sum, |term, mask| {
            let scores =
                Self::of_product(term).filter(|it| it.mask.is_none() && term.shape() == value.shape())?;
            Some(Self { mask: Some(mask), ..scores })
        })
    }

    /// A mask may already have become the bias of the product.
    fn of_product(value: TensorRef<'m>) -> Option<Self> {
        let (value, outer) = unscaled(value);
        let product = Product::of(value.defining_op()?)?;
        (!product.left.is_transposed && (product.bias.is_none() || outer == 1.0)).then_some(())?;
        let ((query, left), (key, right)) = (unscaled(product.left.value), unscaled(product.right.value));
        let key = Factor { value: key, ..product.right };
        let (key, scale) = (before_transpose(key).unwrap_or(key), outer * left * right);
        (scale as f32).is_normal().then_some(Self { query, key, scale, mask: product.bias })
    }
}

/// `value` as a tensor and the number that multiplies it.
fn unscaled(value: TensorRef<'_>) -> (TensorRef<'_>, f64) {
    let scaled = value.defining_op().filter(|&op| dividend(op).is_some());
    match scaled.and_then(tensor_and_number) {
        Some((x, divisor)) if value.producer::<Div<'_>>().is_some() => (x, divisor.recip()),
        split => split.unwrap_or((value, 1.0)),
    }
}

/// The scores, if `weights` is their softmax along the keys, with zeros in rows that are all -∞.
fn guarded_softmax_input(weights: TensorRef<'_>) -> Option<TensorRef<'_>> {
    let choice =
        weights.producer::<Where<'_>>().filter(|_| weights.has_one_use() && weights.ty().rank() == RANK)?;
    let condition = before_reshapes(before_broadcasts(choice.first()));
    let (sees_key, softmax, fallback) = match made_by::<LogicalNot<'_>>(condition) {
        Some(not) => (before_reshapes(not.input()), choice.third(), choice.second()),
        None => (condition, choice.second(), choice.third()),
    };
    let softmax = solely_made_by::<Softmax<'_>>(softmax)?;
    let (scores, any) = (softmax.input(), made_by::<ReduceOr<'_>>(sees_key)?);
    spread_from(choice.first(), &only_along(scores.shape(), |dim| dim != KEYS_DIM))?;
    let runs_along_keys =
        scores.ty().axis(softmax.dimension()) == Some(KEYS_DIM) && reduced_dims(*any).ok()? == [KEYS_DIM];
    let is_guard = tests_for_visible_keys(any.input(), scores)? && splat(*fallback) == Some(0.0);
    (runs_along_keys && is_guard && scores.ty() == weights.ty()).then_some(scores)
}

/// Whether `test` is `scores != -∞`.
fn tests_for_visible_keys<'m>(test: TensorRef<'m>, scores: TensorRef<'m>) -> Option<bool> {
    let comparison = match made_by::<LogicalNot<'_>>(test) {
        Some(not) => *not.input().producer::<Eq<'_>>()?,
        None => *test.producer::<Ne<'_>>()?,
    };
    let compared = beside(comparison, f64::NEG_INFINITY)?;
    Some(compared == scores || before_widening(compared) == scores)
}

/// Attention lets each key head serve a run of query heads, so the heads need not be repeated for it.
fn share_key_heads(op: ScaledDotProductAttention<'_>) -> Option<impl Edit + use<>> {
    let repeated_heads = |value| {
        let repeat = made_by::<RepeatInterleave<'_>>(value)?;
        (repeat.input().ty().axis(repeat.dim())? == HEADS_DIM)
            .then(|| (repeat.input().id(), repeat.repeats()))
    };
    let ((key, repeats), (value, value_repeats)) = (repeated_heads(op.key())?, repeated_heads(op.value())?);
    let (mut operands, ty) = (op.operands().to_vec(), op.result(0).type_id());
    operands[1..3].copy_from_slice(&[key, value]);
    (repeats == value_repeats).then_some(move |b: &mut Rewriter<'_>| copy_op(b, b.root(), &operands, ty))
}
