//! The plainest spelling of a clamp.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{DenseElements, Dims, TensorRef, TensorType};

use crate::kinds::Number;
use crate::ops::{ClampScalar, ClampTensor};
use crate::passes::support::{broadcast_to, fill_value, is_static, keeps_element, splat_elements};
use crate::prelude::*;

pub(super) fn rewrites() -> Patterns {
    Patterns::new().add(use_scalar_bounds).add(broadcast_bounds).add(merge_clamps).add(clamp_to_relu6)
}

fn bounds(op: ClampScalar<'_>) -> [f64; 2] {
    [op.min().to_f64(), op.max().to_f64()]
}

/// clamp_tensor(x, splat a, splat b) = clamp_scalar(x, a, b)
fn use_scalar_bounds(op: ClampTensor<'_>) -> Option<impl Edit + use<>> {
    let scalar = |bound: TensorRef<'_>| fill_value(&splat_elements(*bound)?);
    let (x, min, max) = (op.input().id(), scalar(op.min())?, scalar(op.max())?);
    keeps_element(*op).then_some(move |b: &mut Rewriter<'_>| b.clamp_scalar(x, min, max))
}

/// clamp_tensor(x, a, b) = clamp_tensor(x, broadcast(a), broadcast(b))
fn broadcast_bounds(op: ClampTensor<'_>) -> Option<impl Edit + use<>> {
    let shape = Dims::from(op.input().shape());
    let is_implicit = is_static(*op) && [op.min(), op.max()].iter().any(|bound| bound.shape() != &shape[..]);
    let ([x, min, max], ty) = ([op.input(), op.min(), op.max()].map(|it| it.id()), op.result(0).type_id());
    is_implicit.then_some(move |b: &mut Rewriter<'_>| {
        let (min, max) = (broadcast_to(b, min, &shape)?, broadcast_to(b, max, &shape)?);
        b.with(Options::new().output(ty)).clamp_tensor(x, min, max)
    })
}

/// clamp(clamp(x, a, b), c, d) = clamp(x, max(a, c), min(b, d)), for ranges that overlap
fn merge_clamps(outer: ClampScalar<'_>) -> Option<impl Edit + use<>> {
    let inner: ClampScalar<'_> = outer.input().producer().filter(|_| outer.input().has_one_use())?;
    let ([a, b], [c, d], x) = (bounds(inner), bounds(outer), inner.input().id());
    let overlap = a <= b && c <= d && a <= d && c <= b;
    let element = outer.input().element();
    // A bound that an integer type cannot hold has no agreed meaning.
    let is_held = |bound: f64| {
        element.is_float()
            || DenseElements::from_f64s(TensorType::new([], element), [bound])
                .is_some_and(|it| it.f64_at(0) == bound)
    };
    let is_exact = keeps_element(*inner) && keeps_element(*outer) && [a, b, c, d].into_iter().all(is_held);
    let as_number =
        |bound: f64| if element.is_float() { Number::Float(bound) } else { Number::Int(bound as i64) };
    let [min, max] = [a.max(c), b.min(d)].map(as_number);
    (overlap && is_exact).then_some(move |b: &mut Rewriter<'_>| b.clamp_scalar(x, min, max))
}

/// clamp(x, 0, 6) = relu6(x)
fn clamp_to_relu6(op: ClampScalar<'_>) -> Option<impl Edit + use<>> {
    let x = op.input().id();
    (bounds(op) == [0.0, 6.0] && keeps_element(*op)).then_some(move |b: &mut Rewriter<'_>| b.relu6(x))
}
