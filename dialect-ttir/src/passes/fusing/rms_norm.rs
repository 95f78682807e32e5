//! RMS norms that were spelled out. The norm is fused first, then the casts around it, then its weight.
//!
//! `x / max(norm(x), floor)` stays: no epsilon gives its values for an `x` whose norm is near the floor.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter, decline, require};
use ttir_ir::{ElementType, OpRef, TensorRef, View};

use super::matching::*;
use super::reuse::absorb_operand;
use crate::ops::*;
use crate::passes::support::{cast_to, reshape_to};
use crate::prelude::*;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(fuse_rms_norm).add(absorb_casts).add(absorb_weight)
}

/// x * rsqrt(mean(x²) + ε) = x / sqrt(mean(x²) + ε) = rms_norm(x)
fn fuse_rms_norm(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let (x, (first, epsilon)) = match op.cast::<Div<'_>>() {
        Some(quotient) if is_uniform_float(op) => {
            (quotient.lhs(), root_mean_square::<Sqrt<'_>>(quotient.rhs(), quotient.lhs())?)
        }
        None if op.is::<Multiply<'_>>() && is_uniform_float(op) => {
            either_order(op, |x, scale| Some((x, root_mean_square::<Rsqrt<'_>>(scale, x)?)))?
        }
        _ => return None,
    };
    // The hardware's norm has one element type, so a model that changes type across it keeps its own ops.
    let cast = output(op).sole_user().and_then(OpRef::cast::<Typecast<'_>>);
    let keeps_type = cast.is_none_or(|cast| was_widened_from(x, output(*cast).element()));
    require(keeps_type, "the norm is cast to a type that its input was not widened from")?;
    let (shape, x) = (x.shape()[first..].to_vec(), x.id());
    Some(move |b: &mut Rewriter<'_>| {
        b.with(Options::new().attr("epsilon", epsilon)).rms_norm(x, None, None, &shape)
    })
}

/// The first normalized dimension and ε, if `scale` is `Root(mean(x²) + ε)` over the last ones of `x`.
fn root_mean_square<'m, Root: View<'m>>(scale: TensorRef<'m>, x: TensorRef<'m>) -> Option<(usize, f64)> {
    let root = made_by::<Root>(before_reshapes(before_broadcasts(scale)))?.op();
    let radicand = made_by::<Add<'_>>(before_reshapes(root.operands().tensors().first()?))?;
    let (mean, epsilon) = tensor_and_number(*radicand)?;
    let mean = made_by::<Mean<'_>>(before_reshapes(mean))?;
    spread_from(scale, &kept_shape(*mean)?)?;
    let dims = reduced_dims(*mean).ok()?;
    require(is_square_of(mean.input(), x), "the mean is not of the squares of the tensor that is scaled")?;
    let first = dims.first().copied().filter(|first| first + dims.len() == x.ty().rank());
    let first =
        first.or_else(|| decline(format_args!("the mean is over {dims:?}, not the last dimensions")))?;
    require(
        fits_attribute(epsilon, x.element()),
        format_args!("an f32 cannot hold the epsilon {epsilon:e}"),
    )?;
    Some((first, epsilon))
}

fn is_square_of<'m>(value: TensorRef<'m>, x: TensorRef<'m>) -> bool {
    let squares = made_by::<Pow<'_>>(value).is_some_and(|op| op.lhs() == x && is_number(op.rhs(), 2.0))
        || made_by::<Multiply<'_>>(value).is_some_and(|op| op.lhs() == x && op.rhs() == x)
        || made_by::<Square<'_>>(value).is_some_and(|op| op.input() == x);
    squares && value.shape() == x.shape()
}

/// Whether `x` was widened from `narrow`, or is the sum of two such `bf16` tensors. That type has the
/// range of `f32`, so rounding the sum to it costs no more than rounding its norm.
fn was_widened_from(x: TensorRef<'_>, narrow: ElementType) -> bool {
    let was_widened = |x| before_widening(before_reshapes(x)).element() == narrow;
    let sum = made_by::<Add<'_>>(before_reshapes(x)).filter(|_| narrow == ElementType::BF16);
    was_widened(x) || sum.is_some_and(|sum| was_widened(sum.lhs()) && was_widened(sum.rhs()))
}

/// The norm that makes `value` for one user, if it has neither a weight nor a bias.
fn bare_norm(value: TensorRef<'_>) -> Option<RmsNorm<'_>> {
    solely_made_by::<RmsNorm<'_>>(value).filter(|norm| norm.operands().len() == 1 && is_uniform_float(**norm))
}

/// narrow(rms_norm(widen(x))) = rms_norm(x), which computes in a wide type by itself.
fn absorb_casts(op: Typecast<'_>) -> Option<impl Edit + use<>> {
    let (norm, narrow) = (bare_norm(op.input())?, output(*op).element());
    (was_widened_from(norm.input(), narrow) && !op.conservative_folding()).then_some(())?;
    let source = Some(before_widening(norm.input())).filter(|source| source.element() == narrow);
    let (x, shape, epsilon) =
        (source.unwrap_or(norm.input()).id(), norm.normalized_shape().to_vec(), norm.epsilon());
    Some(move |b: &mut Rewriter<'_>| {
        let x = cast_to(b, x, narrow)?;
        b.with(Options::new().attr("epsilon", epsilon)).rms_norm(x, None, None, &shape)
    })
}

/// rms_norm(x) * w = rms_norm(x, w), where w varies only along the normalized dimensions.
fn absorb_weight(op: Multiply<'_>) -> Option<impl Edit + use<>> {
    is_uniform_float(*op).then_some(())?;
    let (norm, weight) = either_order(*op, |normalized, weight| {
        let norm = bare_norm(normalized).filter(|_| normalized.shape() == output(*op).shape())?;
        let first = normalized.ty().rank() - norm.normalized_shape().len();
        Some((norm, spread_from(weight, &only_along(normalized.shape(), |dim| dim >= first))?))
    })?;
    let (norm, weight, shape) = (norm.id(), weight.id(), norm.normalized_shape().to_vec());
    Some(move |b: &mut Rewriter<'_>| {
        let weight = reshape_to(b, weight, &shape)?;
        absorb_operand(b, norm, "weight", weight)
    })
}
