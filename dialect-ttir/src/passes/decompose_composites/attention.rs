//! Attention as two matmuls around a softmax.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{ElementType, OpError, TensorType, ValueId};

use super::normalization::exp_of_difference;
use super::parts::{over, scalar_like, working_type};
use crate::ops::ScaledDotProductAttention;
use crate::passes::support::{as_result, cast_to, reshape_to, type_of};
use crate::prelude::*;

/// The dimensions of the scores, `[batch, heads, queries, keys]`.
const QUERIES: i64 = 2;
const KEYS: i64 = 3;

/// attention(q, k, v) = softmax(scale * q @ k^T + mask, over the visible keys) @ v
pub(super) fn attention(op: ScaledDotProductAttention<'_>) -> Option<impl Edit + use<>> {
    // A mask of booleans has no defined meaning, and must not gain one.
    let element =
        working_type(*op).filter(|_| op.attention_mask().is_none_or(|mask| !mask.element().is_bool()))?;
    let ([batch, heads, queries, width], key) = (op.query().shape().try_into().ok()?, op.key().ty());
    let scores = [batch, heads, queries, key.dim(2)];
    // Each key head serves a run of query heads, whose rows it takes as one matrix.
    let grouped = move |columns| [batch, key.dim(1), heads / key.dim(1) * queries, columns];
    let (grouped_query, grouped_scores) = (grouped(width), grouped(key.dim(2)));

    let (scale, sight) = (op.scale().unwrap_or((width as f64).sqrt().recip()), Sight::of(op));
    let [query, key, value] = [op.query(), op.key(), op.value()].map(|x| x.id());
    let [mask, sink] = [op.attention_mask(), op.attention_sink()].map(|x| x.map(|x| x.id()));
    Some(move |b: &mut Rewriter<'_>| {
        let query = reshape_to(b, query, &grouped_query)?;
        let key = b.permute(key, &[0, 1, 3, 2])?;
        let products = matmul_in(b, element, query, key)?;
        let products = reshape_to(b, products, &scores)?;
        let scale = scalar_like(b, products, scale)?;
        let scaled = b.multiply(products, scale)?;
        let [mask, sink] = [mask, sink].map(|x| x.map(|x| cast_to(b, x, element)).transpose());
        let masked = sight.hide(b, scaled, mask?)?;
        let shares = shares(b, masked, sink?)?;
        let shares = reshape_to(b, shares, &grouped_scores)?;
        let attended = matmul_in(b, element, shares, value)?;
        as_result(b, attended, 0)
    })
}

fn matmul_in(b: &mut Rewriter<'_>, element: ElementType, x: ValueId, y: ValueId) -> Result<ValueId, OpError> {
    let (x, y) = (cast_to(b, x, element)?, cast_to(b, y, element)?);
    b.matmul(x, y)
}

/// How many keys before and after its own position a query sees, where that is limited.
struct Sight {
    behind: Option<i64>,
    ahead: Option<i64>,
}

impl Sight {
    fn of(op: ScaledDotProductAttention<'_>) -> Self {
        match (op.is_causal(), op.sliding_window_size()) {
            (true, window) => Self { behind: window.map(|size| size - 1), ahead: Some(0) },
            (false, window) => {
                Self { behind: window.map(|size| size / 2), ahead: window.map(|size| size / 2) }
            }
        }
    }

    /// `scores + mask` where a key is seen, and minus infinity elsewhere, even in place of a NaN.
    fn hide(&self, b: &mut Rewriter<'_>, scores: ValueId, mask: Option<ValueId>) -> Result<ValueId, OpError> {
        let Some(is_seen) = self.visibility(b, scores)? else {
            return mask.map_or(Ok(scores), |mask| b.add(scores, mask));
        };
        let (zero, never) = (scalar_like(b, scores, 0.0)?, scalar_like(b, scores, f64::NEG_INFINITY)?);
        let (seen, bias) =
            (b.where_(is_seen, scores, zero)?, b.where_(is_seen, mask.unwrap_or(zero), never)?);
        b.add(seen, bias)
    }

    fn visibility(&self, b: &mut Rewriter<'_>, scores: ValueId) -> Result<Option<ValueId>, OpError> {
        let Some(ahead) = self.ahead else { return Ok(None) };
        let scores = type_of(b, scores)?;
        let positions = |b: &mut Rewriter<'_>, dim: i64, offset: i64| {
            let (mut shape, count) = ([1; 4], scores.dim(dim));
            shape[dim as usize] = count;
            let start = offset.clamp(-count, scores.dim(KEYS));
            b.with(Options::new().output(TensorType::new(shape, ElementType::I32))).arange(
                start,
                start + count,
                1,
                dim,
            )
        };
        let (last, keys) = (positions(b, QUERIES, ahead)?, positions(b, KEYS, 0)?);
        let is_early_enough = b.ge(last, keys)?;
        let Some(behind) = self.behind else { return Ok(Some(is_early_enough)) };
        let first = positions(b, QUERIES, -behind)?;
        let is_late_enough = b.ge(keys, first)?;
        b.logical_and(is_early_enough, is_late_enough).map(Some)
    }
}

/// The softmax over the keys and the sink. A query that sees no key gets zeros.
fn shares(b: &mut Rewriter<'_>, scores: ValueId, sink: Option<ValueId>) -> Result<ValueId, OpError> {
    let lowest = if type_of(b, scores)?.element() == ElementType::F64 { f64::MIN } else { f32::MIN.into() };
    let (largest, lowest) = (over(b, &[KEYS]).max(scores, true)?, scalar_like(b, scores, lowest)?);
    let largest = sink.into_iter().chain([lowest]).try_fold(largest, |x, y| b.maximum(x, y))?;
    let weights = exp_of_difference(b, scores, largest)?;
    let mut total = over(b, &[KEYS]).sum(weights, true)?;
    if let Some(sink) = sink {
        let weight = exp_of_difference(b, sink, largest)?;
        total = b.add(total, weight)?;
    }
    // The largest weight is 1, so a smaller total means that all are 0.
    let one = scalar_like(b, scores, 1.0)?;
    let total = b.maximum(total, one)?;
    b.div(weights, total)
}
