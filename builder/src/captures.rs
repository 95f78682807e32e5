//! The values that regions take from around them.

use hashbrown::HashSet;
use ttir_ir::{BlockRef, OpRef, RegionRef, ValueRef};

/// The distinct values that the ops inside `regions` use, and that are defined outside.
pub(crate) fn captured<'m>(regions: impl Iterator<Item = RegionRef<'m>> + Clone) -> Vec<ValueRef<'m>> {
    let blocks = regions.flat_map(RegionRef::blocks);
    let ops = blocks.clone().flat_map(BlockRef::ops).flat_map(OpRef::walk).collect::<Vec<_>>();
    let own = blocks.flat_map(BlockRef::arguments).chain(ops.iter().flat_map(|op| op.defined_values()));
    let mut known: HashSet<_> = own.map(ValueRef::id).collect();
    ops.iter().flat_map(|op| op.operands()).filter(|value| known.insert(value.id())).collect()
}
