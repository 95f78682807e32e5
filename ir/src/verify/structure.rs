//! Terminators, branches, the shape of regions, and symbol names.

use crate::{BlockRef, OpError, OpRef, RegionRef, Traits, ensure};

pub(super) fn check(op: OpRef<'_>) -> Result<(), OpError> {
    if op.has(Traits::TERMINATOR) || !op.successors().is_empty() {
        check_terminator(op)?;
    }
    op.regions().try_for_each(|region| check_region(op, region))?;
    if let Some(table) = op.parent().filter(|parent| parent.has(Traits::SYMBOL_TABLE))
        && let Some(name) = op.symbol_name()
    {
        ensure!(table.lookup_symbol(name).is_none_or(|first| first == op), "redefines the symbol '@{name}'");
    }
    Ok(())
}

fn check_terminator(op: OpRef<'_>) -> Result<(), OpError> {
    ensure!(op.next().is_none(), "must be the last op of its block");
    let region = op.block().and_then(BlockRef::region);
    for &successor in op.successors() {
        ensure!(op.module().is_block_live(successor), "branches to a block that has been erased");
        let successor = op.module().block(successor);
        ensure!(successor.region() == region, "branches to a block of another region");
        ensure!(!successor.is_entry(), "branches to the entry block of its region");
    }
    Ok(())
}

fn check_region(op: OpRef<'_>, region: RegionRef<'_>) -> Result<(), OpError> {
    let has_several = region.has_several_blocks();
    ensure!(!(has_several && op.has(Traits::SINGLE_BLOCK)), "needs regions of at most one block");
    let has_arguments = region.entry().is_some_and(|entry| !entry.arguments().is_empty());
    ensure!(!(has_arguments && op.has(Traits::NO_REGION_ARGUMENTS)), "needs regions without arguments");
    // Of an unregistered op nothing is known: it may need no terminator, or be one.
    if has_several || (op.def().is_some() && !op.has(Traits::NO_TERMINATOR)) {
        let may_terminate = |last: OpRef<'_>| last.has(Traits::TERMINATOR) || last.def().is_none();
        let all_end = region.blocks().all(|block| block.last_op().is_some_and(may_terminate));
        ensure!(all_end, "has a block that does not end with a terminator");
    }
    Ok(())
}
