//! Builders that give an edit's values the types of the op that they replace.

use ttir_ir::rewrite::Rewriter;
use ttir_ir::{Dims, OpError, OpId, OpRef, ValueId};

use super::movement::{cast_to, reshape_to, type_of};
use super::query::is_static;
use crate::prelude::*;

/// Whether `op` [is static](is_static) and has no encodings, which would not suit tensors of other shapes.
pub(crate) fn is_plain(op: OpRef<'_>) -> bool {
    let mut values = op.operands().tensors().iter().chain(op.results().tensors());
    is_static(op) && values.all(|value| value.ty().encoding().is_none())
}

/// `x`, reshaped and converted to the type of the root's result `index`.
pub(crate) fn as_result(b: &mut Rewriter<'_>, x: ValueId, index: usize) -> Result<ValueId, OpError> {
    let ty = type_of(b, b.module().op(b.root()).result(index).id())?;
    let x = reshape_to(b, x, ty.shape())?;
    cast_to(b, x, ty.element())
}

/// [`as_result`] for each result of `op`.
pub(crate) fn as_results(b: &mut Rewriter<'_>, op: OpId) -> Result<Vec<ValueId>, OpError> {
    let results = b.module().op(op).results().to_vec();
    results.into_iter().enumerate().map(|(index, x)| as_result(b, x, index)).collect()
}

/// A copy of the root on `operands`, whose results have `shapes` and their old element types.
pub(crate) fn reshaped_root(
    b: &mut Rewriter<'_>,
    operands: &[ValueId],
    shapes: &[Dims],
) -> Result<OpId, OpError> {
    let (root, mut types) = (b.root(), Vec::new());
    for (index, shape) in shapes.iter().enumerate() {
        let ty = b.module().op(root).result_type(index).with_shape(shape.iter().copied());
        types.push(b.context_mut().tensor_type(&ty));
    }
    b.clone_op(root, operands, &types)
}
