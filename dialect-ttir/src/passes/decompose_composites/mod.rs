//! `ttir-decompose-composites`: spells out ops that are made of simpler ones.
//!
//! A composite op computes in at least `f32` and rounds once, so its parts do too.

mod attention;
mod normalization;
mod repeat;

use ttir_ir::pass::Pass;
use ttir_ir::rewrite::{Patterns, Rewriter};
use ttir_ir::{ElementType, OpError, OpRef, TensorType, ValueId, With};

use super::support::{filled, is_plain, type_of};
use crate::prelude::*;

pub(super) fn pass() -> Pass {
    let summary = "Expands rms_norm, layer_norm, softmax and attention into elementwise ops, reductions and \
                   matmuls, and repeat into concats.";
    Pass::new("ttir-decompose-composites", summary, |module, _| {
        let patterns = Patterns::new()
            .add(attention::attention)
            .add(normalization::layer_norm)
            .add(normalization::rms_norm)
            .add(normalization::softmax)
            .add(repeat::repeat);
        patterns.apply_once(module).map(drop)
    })
}

fn elements(op: OpRef<'_>) -> impl Iterator<Item = ElementType> {
    op.operands().tensors().iter().chain(op.results().tensors()).map(|value| value.element())
}

/// The type that the parts of `op` compute in, if it is an op on real numbers that can be expanded.
fn working_type(op: OpRef<'_>) -> Option<ElementType> {
    let is_real = is_plain(op) && elements(op).all(|element| element.is_float() || element.is_int());
    is_real.then(|| elements(op).find(|&element| element == ElementType::F64).unwrap_or(ElementType::F32))
}

/// `value`, with the rank and the element type of `x` and one element.
fn scalar_like(b: &mut Rewriter<'_>, x: ValueId, value: f64) -> Result<ValueId, OpError> {
    let ty = type_of(b, x)?;
    filled(b, &TensorType::new(vec![1; ty.rank()], ty.element()), value)
}

/// A builder of reductions over `dims`.
fn over<'b, 'm>(b: &'b mut Rewriter<'m>, dims: &[i64]) -> With<'b, Rewriter<'m>> {
    b.with(Options::new().attr("dim_arg", dims))
}
