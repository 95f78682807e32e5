//! Where an op may go.

use ttir_ir::dialects::Func;
use ttir_ir::{
    BlockId, BlockRef, Cursor, InsertPoint, Module, OpError, OpId, OpRef, Traits, ValueId, ValueRef, ensure,
};

/// A region that is being built.
#[derive(Clone, Copy)]
pub(crate) struct OpenRegion {
    pub(crate) function: OpId,
    pub(crate) block: BlockId,
    /// The op that holds it meanwhile.
    pub(crate) stand_in: OpId,
    /// Where building goes on after it.
    pub(crate) outside: Cursor,
}

/// The block that `point` lies in and the op before it, if there is such a point.
pub(crate) fn place(module: &Module, point: InsertPoint) -> Option<(BlockRef<'_>, Option<OpRef<'_>>)> {
    let op = |op| module.is_live(op).then(|| module.op(op));
    let block = |block| module.is_block_live(block).then(|| module.block(block));
    Some(match point {
        InsertPoint::Before(next) => (op(next)?.block()?, op(next)?.prev()),
        InsertPoint::After(previous) => (op(previous)?.block()?, op(previous)),
        InsertPoint::Start(id) => (block(id)?, None),
        InsertPoint::End(id) => (block(id)?, block(id)?.last_op()),
    })
}

/// Refuses at once what the verifier would find only at the end, when no op can be taken back.
pub(crate) fn check_place(
    block: BlockRef<'_>,
    previous: Option<OpRef<'_>>,
    operands: impl Iterator<Item = ValueId>,
) -> Result<(), OpError> {
    ensure!(!previous.is_some_and(|op| op.has(Traits::TERMINATOR)), "cannot follow the end of its block");
    let module = block.module();
    let is_isolated =
        block.is_entry() && block.parent_op().is_some_and(|op| op.has(Traits::ISOLATED_FROM_ABOVE));
    for (index, operand) in operands.enumerate() {
        ensure!(module.is_value_live(operand), "has no value of this module for operand {index}");
        let operand = module.value(operand);
        if operand.block() == Some(block) {
            let is_earlier = |producer| previous.is_some_and(|previous| !previous.is_before(producer));
            ensure!(operand.defining_op().is_none_or(is_earlier), "would come before its operand {index}");
        } else {
            ensure!(!is_isolated, "takes operand {index} from another function or region");
        }
    }
    Ok(())
}

/// The same for the values that an op's regions take from around it.
pub(crate) fn check_captured(
    block: BlockRef<'_>,
    previous: Option<OpRef<'_>>,
    captured: &[ValueRef<'_>],
) -> Result<(), OpError> {
    let are_known = check_place(block, previous, captured.iter().map(|value| value.id())).is_ok();
    ensure!(are_known, "has a region that uses a later value, or one of another function or region");
    Ok(())
}

/// The function whose entry block is `block`. Only the values of such blocks have goldens.
pub(crate) fn function_of(block: BlockRef<'_>) -> Option<Func<'_>> {
    block.parent_op().filter(|_| block.is_entry())?.cast()
}

/// The place for new ops in `function`, which has a body.
pub(crate) fn end_of(module: &Module, function: OpId) -> Cursor {
    let body = module.op(function).body().expect("the function has a body");
    Cursor::new(body.terminator().map_or(InsertPoint::End(body.id()), |op| InsertPoint::Before(op.id())))
}
