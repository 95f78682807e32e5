//! Softmax and the norms.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{Dims, ElementType, OpError, OpRef, ValueId};

use super::parts::{over, scalar_like, working_type};
use crate::kinds::{F32, I64Array};
use crate::ops::{LayerNorm, RmsNorm, Softmax};
use crate::passes::support::{as_result, cast_to};
use crate::prelude::*;

/// softmax(x) = e / sum(e), where e = exp(x - max(x))
///
/// The maximum is taken off whatever `numericStable` says, since the op itself never overflows.
pub(super) fn softmax(op: Softmax<'_>) -> Option<impl Edit + use<>> {
    let (element, x) = (working_type(*op)?, op.input().id());
    let dims = [op.input().ty().axis(op.dimension())? as i64];
    Some(move |b: &mut Rewriter<'_>| {
        let x = cast_to(b, x, element)?;
        let largest = over(b, &dims).max(x, true)?;
        let weights = exp_of_difference(b, x, largest)?;
        let total = over(b, &dims).sum(weights, true)?;
        let shares = b.div(weights, total)?;
        as_result(b, shares, 0)
    })
}

pub(super) fn exp_of_difference(b: &mut Rewriter<'_>, x: ValueId, y: ValueId) -> Result<ValueId, OpError> {
    let difference = b.subtract(x, y)?;
    b.exp(difference)
}

/// rms_norm(x) = x * rsqrt(mean(x * x) + epsilon) * weight + bias
pub(super) fn rms_norm(op: RmsNorm<'_>) -> Option<impl Edit + use<>> {
    let (norm, x) = (Norm::of(*op)?, op.input().id());
    Some(move |b: &mut Rewriter<'_>| {
        let x = cast_to(b, x, norm.element)?;
        norm.apply(b, x)
    })
}

/// layer_norm(x) = rms_norm(x - mean(x))
pub(super) fn layer_norm(op: LayerNorm<'_>) -> Option<impl Edit + use<>> {
    let (norm, x) = (Norm::of(*op)?, op.input().id());
    Some(move |b: &mut Rewriter<'_>| {
        let x = cast_to(b, x, norm.element)?;
        let mean = over(b, &norm.dims).mean(x, true)?;
        let centered = b.subtract(x, mean)?;
        norm.apply(b, centered)
    })
}

/// What `rms_norm` and `layer_norm` share.
struct Norm {
    element: ElementType,
    dims: Dims,
    epsilon: f64,
    weight: Option<ValueId>,
    bias: Option<ValueId>,
}

impl Norm {
    fn of(op: OpRef<'_>) -> Option<Self> {
        let (element, rank) = (working_type(op)?, op.result_type(0).rank() as i64);
        let dims = (rank - op.read::<I64Array>("normalized_shape")?.len() as i64..rank).collect();
        let [weight, bias] = ["weight", "bias"].map(|name| op.operand_group(name)?.ids().next());
        Some(Self { element, dims, epsilon: op.read::<F32>("epsilon")?, weight, bias })
    }

    fn apply(&self, b: &mut Rewriter<'_>, x: ValueId) -> Result<ValueId, OpError> {
        let squares = b.multiply(x, x)?;
        let (mean, epsilon) = (over(b, &self.dims).mean(squares, true)?, scalar_like(b, x, self.epsilon)?);
        let padded = b.add(mean, epsilon)?;
        let factor = b.rsqrt(padded)?;
        let mut y = b.multiply(x, factor)?;
        if let Some(weight) = self.weight {
            let weight = cast_to(b, weight, self.element)?;
            y = b.multiply(y, weight)?;
        }
        if let Some(bias) = self.bias {
            let bias = cast_to(b, bias, self.element)?;
            y = b.add(y, bias)?;
        }
        as_result(b, y, 0)
    }
}
