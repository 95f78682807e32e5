//! Activation functions that were spelled out.

use std::f64::consts::SQRT_2;

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{OpRef, TensorRef};

use super::matching::*;
use crate::ops::*;
use crate::passes::support::{cast_to, splat};

/// From here on, `tanh` is 1 in every float type.
const TANH_SATURATION: f64 = 20.0;

pub(super) fn patterns() -> Patterns {
    Patterns::new()
        .add(fuse_relu)
        .add(fuse_relu6)
        .add(fuse_hardsigmoid)
        .add(fuse_silu)
        .add(fuse_mish)
        .add(fuse_gelu)
}

/// maximum(x, 0) = relu(x)
fn fuse_relu(op: Maximum<'_>) -> Option<impl Edit + use<>> {
    let x = is_uniform(*op).then(|| beside(*op, 0.0))??.id();
    Some(move |b: &mut Rewriter<'_>| b.relu(x))
}

/// minimum(relu(x), 6) = relu6(x)
fn fuse_relu6(op: Minimum<'_>) -> Option<impl Edit + use<>> {
    let x = made_by::<Relu<'_>>(is_uniform(*op).then(|| beside(*op, 6.0))??)?.input().id();
    Some(move |b: &mut Rewriter<'_>| b.relu6(x))
}

/// relu6(x + 3) / 6 = hardsigmoid(x)
fn fuse_hardsigmoid(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let clamped = made_by::<Relu6<'_>>(divided_by(op, 6.0)?)?;
    let x = beside(*made_by::<Add<'_>>(clamped.input())?, 3.0)?.id();
    Some(move |b: &mut Rewriter<'_>| b.hardsigmoid(x))
}

/// x * sigmoid(x) = silu(x)
fn fuse_silu(op: Multiply<'_>) -> Option<impl Edit + use<>> {
    let x = gated(op, |gate| Some(made_by::<Sigmoid<'_>>(gate)?.input()))?.id();
    let element = output(*op).element();
    Some(move |b: &mut Rewriter<'_>| b.silu(x).and_then(|y| cast_to(b, y, element)))
}

/// x * tanh(softplus(x)) = mish(x)
fn fuse_mish(op: Multiply<'_>) -> Option<impl Edit + use<>> {
    let x = gated(op, |gate| softplus_input(made_by::<Tanh<'_>>(gate)?.input()))?.id();
    let element = output(*op).element();
    Some(move |b: &mut Rewriter<'_>| b.mish(x).and_then(|y| cast_to(b, y, element)))
}

/// `x`, if `op` is `x * gate(x)`, perhaps multiplied in a wider type. `gate_input` sees through the gate.
fn gated<'m>(
    op: Multiply<'m>,
    gate_input: impl Fn(TensorRef<'m>) -> Option<TensorRef<'m>>,
) -> Option<TensorRef<'m>> {
    is_uniform_float(*op).then_some(())?;
    either_order(*op, |x, gate| {
        gate_input(before_widening(gate)).filter(|&input| before_widening(input) == before_widening(x))
    })
}

/// `x`, if `value` is `log1p(exp(x))`, perhaps with `x` itself chosen where it is large.
fn softplus_input(value: TensorRef<'_>) -> Option<TensorRef<'_>> {
    let unguarded = |value| Some(made_by::<Exp<'_>>(made_by::<Log1p<'_>>(value)?.input())?.input());
    let Some(choice) = value.producer::<Where<'_>>() else { return unguarded(value) };
    let (x, test) = (unguarded(choice.third())?, choice.first().producer::<Gt<'_>>()?);
    let is_guard = test.lhs() == x && splat(*test.rhs())? >= TANH_SATURATION;
    (is_guard && choice.second() == x && value.ty() == x.ty()).then_some(x)
}

/// x * (1 + erf(x / √2)) / 2 = gelu(x), however the three factors are grouped.
///
/// The approximation by `tanh` is another function, and stays.
fn fuse_gelu(op: Multiply<'_>) -> Option<impl Edit + use<>> {
    is_uniform_float(*op).then_some(())?;
    let x = either_order(*op, |pair, third| {
        let pair = made_by::<Multiply<'_>>(pair)?;
        let factors = [pair.lhs(), pair.rhs(), third];
        let x = factors.into_iter().find_map(twice_normal_distribution_input)?;
        (factors.contains(&x) && factors.iter().any(|&factor| is_number(factor, 0.5))).then_some(x)
    })?;
    let x = (x.shape() == output(*op).shape()).then(|| x.id())?;
    Some(move |b: &mut Rewriter<'_>| b.gelu(x))
}

/// `x`, if `value` is `1 + erf(x / √2)`.
fn twice_normal_distribution_input(value: TensorRef<'_>) -> Option<TensorRef<'_>> {
    let scaled = made_by::<Erf<'_>>(beside(*made_by::<Add<'_>>(value)?, 1.0)?)?.input();
    divided_by(scaled.defining_op()?, SQRT_2)
}
