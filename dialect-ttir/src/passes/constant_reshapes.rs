//! Passes that move the cost of reshapes and broadcasts onto constants.

use ttir_ir::pass::{Pass, hoist_constants};
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{DenseElements, Dims, OpRef, TensorRef, Traits, ValueRef};

use super::canonicalize::{apply_with_folds, movement};
use super::support::*;
use crate::prelude::*;

pub(super) fn fold_pass() -> Pass {
    let summary = "Replaces reshapes and broadcasts of a constant by a constant of the final shape.";
    Pass::new("ttir-fold-constant-reshape-broadcast", summary, |module, _| {
        Patterns::new().add(collapse_chain).apply_once(module)?;
        apply_with_folds(module, Patterns::new())
    })
}

pub(super) fn move_pass() -> Pass {
    let summary = "Where an elementwise op combines a reshaped value with a constant, reshapes the constant and the result instead.";
    Pass::new("ttir-move-reshape-to-constant", summary, |module, _| {
        hoist_constants(module);
        movement::folds().add(reshape_the_constant).apply(module)?;
        apply_with_folds(module, Patterns::new())
    })
}

fn is_binary(op: OpRef<'_>) -> bool {
    op.operands().len() == 2 && broadcasts_operands(op)
}

/// move(move(splat a)) = constant(a) in one step, in front of a binary op. A lone move is left to the folds.
fn collapse_chain(last: OpRef<'_>) -> Option<impl Edit + use<>> {
    let is_chain = only_moves(last) && last.operand(0).defining_op().is_some_and(only_moves);
    (is_chain && last.result(0).users().any(is_binary)).then_some(())?;
    let ty = Some(last.result_type(0)).filter(|ty| ty.encoding().is_none())?;
    let elements = DenseElements::from_bytes(ty.clone(), splat_elements(last.result(0))?.bytes().clone())?;
    Some(move |b: &mut Rewriter<'_>| b.constant(&elements))
}

fn is_from_constant(value: ValueRef<'_>) -> bool {
    origin(value).defining_op().is_some_and(|op| op.has(Traits::CONSTANT))
}

/// f(reshape(x), c) = reshape(f(x, reshape(c))), with the operands in either order
fn reshape_the_constant(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let operands = is_binary(op).then(|| op.operands().tensors())?;
    let side = operands.iter().position(|operand| !is_from_constant(*operand))?;
    let (reshaped, known, result) = (operands.at(side), operands.at(1 - side), op.result_type(0));
    let x = before_reshape(reshaped).filter(|_| reshaped.has_one_use() && is_from_constant(*known))?;
    let is_full_size = |operand: TensorRef<'_>| operand.shape() == result.shape();
    (is_full_size(reshaped) && is_full_size(known) && result.encoding().is_none()).then_some(())?;

    let known = before_reshape(known).filter(|source| source.shape() == x.shape()).unwrap_or(known).id();
    let (mut operands, inner, shape) =
        ([x.id(); 2], result.with_shape(x.shape().iter().copied()), Dims::from(result.shape()));
    Some(move |b: &mut Rewriter<'_>| {
        operands[1 - side] = reshape_to(b, known, inner.shape())?;
        let inner = b.context_mut().tensor_type(&inner);
        let combined = copy_op(b, b.root(), &operands, inner)?;
        reshape_to(b, combined, &shape)
    })
}
