//! Attention that was spelled out.
//!
//! The fused op gives zeros for a query that sees no key, where a bare softmax gives NaN. So unless the
//! softmax is guarded in the same way, as PyTorch's is, a `where` after the fused op puts those NaNs back.
//! It finds such queries by the mask. So it misses those whose products all overflow, which takes factors of 10^19,
//! except in `f16`. That is only fused if it is guarded.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter, decline, require};
use ttir_ir::{ElementType, OpError, OpRef, TensorRef, TensorType, ValueId};

use super::attention_scores::Scores;
use super::attention_weights::{Guard, KEYS_DIM, RANK, Weights};
use super::matching::*;
use super::product::Product;
use crate::passes::support::{filled, raise_rank, type_of};
use crate::prelude::*;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(fuse_attention)
}

/// softmax(scale * q @ kᵀ + mask) @ v = scaled_dot_product_attention(q, k, v, mask)
fn fuse_attention(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let mix = Product::of(op).filter(|mix| mix.bias.is_none() && is_uniform_float(op))?;
    (!mix.left.is_transposed && !mix.right.is_transposed).then_some(())?;
    let Weights { scores, sink, guard } = Weights::of(mix.left.value)?;
    let Scores { query, key, scale, mask } = Scores::of(scores)
        .or_else(|| decline("the scores are not a scaled product, with one mask at most"))?;
    let value = mix.right.value;
    let ([batch, heads, ..], is_4d) =
        (<[i64; RANK]>::try_from(scores.shape()).ok()?, |it: &TensorRef<'_>| it.ty().rank() == RANK);
    require([query, key.value, value].iter().all(is_4d), "the query, key and value are not all 4-D")?;
    let has_heads = query.shape()[..2] == [batch, heads] && key.value.shape()[..2] == value.shape()[..2];
    require(
        has_heads && value.shape()[0] == batch && output(op).shape()[1] == heads,
        "the query, key and value do not have the batch and heads of the scores",
    )?;
    require(query.element() == value.element(), "the query and the value have different element types")?;
    let is_guarded = guard == Guard::AgainstBlindQueries;
    require(is_guarded || scores.element() != ElementType::F16, "f16 scores may overflow, and give NaN")?;
    require(fits_attribute(scale, query.element()), format_args!("an f32 cannot hold the scale {scale}"))?;

    let options = Options::new().attr("is_causal", false).attr("scale", scale);
    let [mask, sink] = [mask, sink].map(|it| it.map(|it| before_broadcasts(it).id()));
    let (query, value, is_key_upright, key) = (query.id(), value.id(), key.is_transposed, key.value.id());
    Some(move |b: &mut Rewriter<'_>| {
        let key = if is_key_upright { key } else { b.permute(key, &[0, 1, 3, 2])? };
        let mask = mask.map(|mask| raise_rank(b, mask, RANK)).transpose()?;
        let mut y = b.with(options).scaled_dot_product_attention(query, key, value, mask, sink)?;
        if let Some(mask) = mask.filter(|_| !is_guarded) {
            y = with_nan_for_blind_queries(b, y, mask, sink)?;
        }
        let Guard::Rows { condition, zeroes_if } = guard else { return Ok(y) };
        let (condition, zero) = (raise_rank(b, condition, RANK)?, scalar(b, y, 0.0)?);
        if zeroes_if { b.where_(condition, zero, y) } else { b.where_(condition, y, zero) }
    })
}

fn with_nan_for_blind_queries(
    b: &mut Rewriter<'_>,
    y: ValueId,
    mask: ValueId,
    sink: Option<ValueId>,
) -> Result<ValueId, OpError> {
    let best = b.with(Options::new().attr("dim_arg", [KEYS_DIM as i64])).max(mask, true)?;
    let best = sink.map_or(Ok(best), |sink| b.maximum(best, sink))?;
    let (hidden, nan) = (scalar(b, y, f64::NEG_INFINITY)?, scalar(b, y, f64::NAN)?);
    let like_y = Options::new().output(type_of(b, y)?.element());
    let is_blind = b.with(like_y).eq(best, hidden)?;
    b.where_(is_blind, nan, y)
}

fn scalar(b: &mut Rewriter<'_>, like: ValueId, value: f64) -> Result<ValueId, OpError> {
    let ty = TensorType::new([1; RANK], type_of(b, like)?.element());
    filled(b, &ty, value)
}
