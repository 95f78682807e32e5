//! Softmax that was spelled out.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter, decline, require};

use super::matching::*;
use super::reuse::Template;
use crate::ops::*;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(fuse_softmax).add(absorb_maximum)
}

/// exp(x) / sum(exp(x)) = softmax(x)
fn fuse_softmax(op: Div<'_>) -> Option<impl Edit + use<>> {
    let (powers, total) = is_uniform_float(*op).then(|| (op.lhs(), op.rhs()))?;
    let x = made_by::<Exp<'_>>(powers)?.input().id();
    let dim = reduction_along::<Sum<'_>>(total, powers)
        .or_else(|| decline("the divisor is not the sum of the exponentials along one dimension"))?;
    require(is_unshared(total), "another op uses the sum")?;
    require(powers.uses().nth(2).is_none(), "another op uses the exponentials")?;
    Some(move |b: &mut Rewriter<'_>| b.softmax(x, dim as i64))
}

/// softmax(x - max(x)) is the numerically stable softmax(x).
fn absorb_maximum(op: Softmax<'_>) -> Option<impl Edit + use<>> {
    let shifted = made_by::<Subtract<'_>>(op.input()).filter(|_| is_uniform_float(*op))?;
    let dim = reduction_along::<Max<'_>>(shifted.rhs(), shifted.lhs())?;
    let own = op.input().ty().axis(op.dimension())?;
    require(own == dim, format_args!("the maximum is along dimension {dim}, but the softmax along {own}"))?;
    let (stable, x) = (Template::of(*op).attr("numericStable", true), shifted.lhs().id());
    Some(move |b: &mut Rewriter<'_>| stable.build(b, &[x]))
}
