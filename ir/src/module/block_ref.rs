//! Reading blocks and regions.

use std::iter::successors;

use super::storage::*;
use super::value_list::Source;
use super::{BlockRef, OpRef, RegionRef, ValueRef, Values};
use crate::Traits;

impl<'m> BlockRef<'m> {
    /// The arguments.
    pub fn arguments(self) -> Values<'m> {
        Values::new(self.module, Source::Arguments(self.id), 0..self.data().arguments.len())
    }

    /// Argument `index`.
    pub fn argument(self, index: usize) -> ValueRef<'m> {
        self.arguments().at(index)
    }

    /// The ops directly inside, in order.
    pub fn ops(self) -> impl Iterator<Item = OpRef<'m>> + Clone {
        successors(self.first_op(), |op| op.next())
    }

    /// The ops directly inside, last first.
    pub fn ops_reversed(self) -> impl Iterator<Item = OpRef<'m>> + Clone {
        successors(self.last_op(), |op| op.prev())
    }

    /// Whether it holds no op.
    pub fn is_empty(self) -> bool {
        self.data().first_op.is_none()
    }

    /// The first op.
    pub fn first_op(self) -> Option<OpRef<'m>> {
        self.data().first_op.map(|id| OpRef { module: self.module, id })
    }

    /// The last op.
    pub fn last_op(self) -> Option<OpRef<'m>> {
        self.data().last_op.map(|id| OpRef { module: self.module, id })
    }

    /// The last op, if it is registered as a terminator.
    pub fn terminator(self) -> Option<OpRef<'m>> {
        self.last_op().filter(|op| op.has(Traits::TERMINATOR))
    }

    /// The next block of the same region.
    pub fn next(self) -> Option<BlockRef<'m>> {
        self.data().next.map(|id| BlockRef { id, ..self })
    }

    /// Whether it is the first block of a region.
    pub fn is_entry(self) -> bool {
        self.data().region.is_some() && self.data().prev.is_none()
    }

    /// The region that holds it.
    pub fn region(self) -> Option<RegionRef<'m>> {
        self.data().region.map(|id| RegionRef { module: self.module, id })
    }

    /// The op that holds its region.
    pub fn parent_op(self) -> Option<OpRef<'m>> {
        self.region()?.parent_op()
    }

    fn data(self) -> &'m BlockData {
        &self.module.blocks[self.id]
    }
}

impl<'m> RegionRef<'m> {
    /// The blocks, in order.
    pub fn blocks(self) -> impl Iterator<Item = BlockRef<'m>> + Clone {
        successors(self.entry(), |block| block.next())
    }

    /// The first block.
    pub fn entry(self) -> Option<BlockRef<'m>> {
        self.module.regions[self.id].first_block.map(|id| BlockRef { module: self.module, id })
    }

    /// Whether it holds no block.
    pub fn is_empty(self) -> bool {
        self.entry().is_none()
    }

    /// Whether it holds more than one block.
    pub(crate) fn has_several_blocks(self) -> bool {
        self.blocks().nth(1).is_some()
    }

    /// The op that holds it.
    pub fn parent_op(self) -> Option<OpRef<'m>> {
        self.module.regions[self.id].owner.map(|id| OpRef { module: self.module, id })
    }
}
