//! Building an op by its name, or again on other operands.

use ttir_ir::rewrite::Rewriter;
use ttir_ir::{Dims, OpError, OpId, OpRef, Type, ValueId, ensure};

use super::movement::{broadcast_to, type_of};
use crate::prelude::*;
use crate::shapes::broadcast;

/// Options that give a new op all the attributes of `op`.
pub(crate) fn attributes_of(op: OpRef<'_>) -> Options {
    let context = op.context();
    let entries = [op.properties(), op.attributes()].into_iter().flat_map(|list| context.dict_entries(list));
    entries
        .fold(Options::new(), |options, entry| options.attr(context.str(entry.name).to_owned(), entry.value))
}

/// The one result of a new op called `name`.
pub(crate) fn build_one(
    b: &mut impl Build<Error = OpError>,
    name: &str,
    operands: &[ValueId],
    options: Options,
) -> Result<ValueId, OpError> {
    let op = b.build_named(name, &[operands], options)?;
    Ok(b.module().op(op).result(0).id())
}

/// The one result, of type `ty`, of a copy of `op` on `operands`.
pub(crate) fn copy_op(
    b: &mut Rewriter<'_>,
    op: OpId,
    operands: &[ValueId],
    ty: Type,
) -> Result<ValueId, OpError> {
    let copy = b.clone_op(op, operands, &[ty])?;
    Ok(b.module().op(copy).result(0).id())
}

/// A copy of the elementwise root on smaller `operands`, broadcast to the shape that the root has.
pub(crate) fn shrink_to_operands(b: &mut Rewriter<'_>, operands: &[ValueId]) -> Result<ValueId, OpError> {
    let result = b.module().op(b.root()).result_type(0).clone();
    let shape =
        operands.iter().try_fold(Dims::new(), |shape, &x| broadcast(&shape, type_of(b, x)?.shape()))?;
    let is_same = result.shape() == &shape[..];
    ensure!(is_same || result.encoding().is_none(), "has a layout that is tied to its shape");
    let ty = b.context_mut().tensor_type(&result.with_shape(shape));
    let shrunk = copy_op(b, b.root(), operands, ty)?;
    broadcast_to(b, shrunk, result.shape())
}
