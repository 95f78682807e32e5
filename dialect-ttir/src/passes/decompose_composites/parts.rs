//! What the expansions share.

use ttir_ir::rewrite::Rewriter;
use ttir_ir::{ElementType, OpError, OpRef, TensorType, ValueId, With};

use crate::passes::support::{filled, is_plain, type_of};
use crate::prelude::*;

fn elements(op: OpRef<'_>) -> impl Iterator<Item = ElementType> {
    op.operands().tensors().iter().chain(op.results().tensors()).map(|value| value.element())
}

/// The type that the parts of `op` compute in, if it is an op on real numbers that can be expanded.
pub(super) fn working_type(op: OpRef<'_>) -> Option<ElementType> {
    let is_real = is_plain(op) && elements(op).all(|element| element.is_float() || element.is_int());
    is_real.then(|| elements(op).find(|&element| element == ElementType::F64).unwrap_or(ElementType::F32))
}

/// `value`, with the rank and the element type of `x` and one element.
pub(super) fn scalar_like(b: &mut Rewriter<'_>, x: ValueId, value: f64) -> Result<ValueId, OpError> {
    let ty = type_of(b, x)?;
    filled(b, &TensorType::new(vec![1; ty.rank()], ty.element()), value)
}

/// A builder of reductions over `dims`.
pub(super) fn over<'b, 'm>(b: &'b mut Rewriter<'m>, dims: &[i64]) -> With<'b, Rewriter<'m>> {
    b.with(Options::new().attr("dim_arg", dims))
}
