//! The ways to make a case smaller inside the regions of its ops.

use ttir_ir::{BlockId, InsertPoint, Mapping, OpId, OpRef, ValueRef};

use super::signature::Signature;
use super::{Case, edits};

/// The ops at any depth inside those of `function`, without the last of each block.
pub(super) fn nested_ops(case: &Case<'_>, function: OpId) -> Vec<OpId> {
    let inside = edits::ops(case, function).into_iter().flat_map(|op| case.module.op(op).walk().skip(1));
    inside.filter(|op| op.next().is_some()).map(OpRef::id).collect()
}

/// Each op of `function` that has regions, with the only block of each.
pub(super) fn blocks(case: &Case<'_>, function: OpId) -> Vec<(OpId, BlockId)> {
    let of = |op: OpId| {
        let entries = case.module.op(op).regions().filter_map(|region| region.entry());
        entries.filter(|block| block.next().is_none()).map(move |block| (op, block.id()))
    };
    edits::ops(case, function).into_iter().flat_map(of).collect()
}

/// Erases those of `run` whose results nothing else needs.
pub(super) fn drop_unused(case: &mut Case<'_>, _: OpId, run: &[OpId]) -> Option<()> {
    let erased = run.iter().rev().filter(|&&op| case.module.erase_op(op).is_ok()).count();
    (erased > 0).then_some(())
}

/// Cuts `op`, and leaves the ops of its `block` in its place. What they took from the block's arguments becomes
/// an argument, and what they gave becomes a result.
pub(super) fn enter(case: &mut Case<'_>, function: OpId, (op, block): (OpId, BlockId)) -> Option<()> {
    let (block, next) = (case.module.block(block), case.module.op(op).next()?.id());
    let used: Vec<_> = block.arguments().iter().filter(|it| !it.is_unused()).map(ValueRef::id).collect();
    let ops: Vec<_> = block.ops().map(OpRef::id).collect();
    let (&end, ops) = ops.split_last()?;

    let mut values = case.values_at(function, next, &used);
    let (mut signature, mut mapping) = (Signature::read(case.function(function))?, Mapping::new());
    for inner in used {
        let argument = signature.add_argument(&mut case.module, inner);
        mapping.insert(inner, argument);
        case.set_input(argument, values.remove(&inner));
    }
    for &inner in ops {
        let copy = case.module.clone_op(inner, &mut mapping);
        case.module.insert_op(copy, InsertPoint::Before(op)).ok()?;
    }
    signature.add_results(mapping.operands_of(case.module.op(end)));
    signature.write(&mut case.module)?;
    edits::cut(case, function, &[op])
}
