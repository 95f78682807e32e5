//! Making and arranging regions, blocks and block arguments.

use super::storage::*;
use super::{EditError, Module, OpRef};
use crate::{Loc, Type};

impl Module {
    /// An empty region, to be handed to an op when that is created.
    pub fn create_region(&mut self) -> RegionId {
        self.regions.push(RegionData::default())
    }

    /// A block that is in no region yet.
    pub fn create_block(&mut self, argument_types: &[Type]) -> BlockId {
        let block = self.blocks.push(BlockData::default());
        for &ty in argument_types {
            self.add_argument(block, ty, Loc::UNKNOWN);
        }
        block
    }

    /// A new region and its one block.
    pub fn create_region_with_block(&mut self, argument_types: &[Type]) -> (RegionId, BlockId) {
        let (region, block) = (self.create_region(), self.create_block(argument_types));
        self.place_block(block, region, None);
        (region, block)
    }

    /// Puts `block` at the end of `region`, taking it out of any region that it is in.
    pub fn append_block(&mut self, region: RegionId, block: BlockId) -> Result<(), EditError> {
        self.insert_block(region, block, None)
    }

    /// Puts `block` into `region` ahead of `before`, or at the end.
    ///
    /// # Panics
    /// If `before` is not in `region`.
    pub fn insert_block(
        &mut self,
        region: RegionId,
        block: BlockId,
        before: Option<BlockId>,
    ) -> Result<(), EditError> {
        if let Some(before) = before {
            assert!(self.block(before).region() == Some(self.region(region)), "{before} is not in {region}");
        }
        let moved = self.block(block);
        let lies_in_moved = |op: OpRef<'_>| op.self_and_ancestors().any(|op| op.block() == Some(moved));
        if !moved.is_empty() && self.region(region).parent_op().is_some_and(lies_in_moved) {
            return Err(EditError::Cycle);
        }
        if before != Some(block) {
            self.detach_block(block);
            self.place_block(block, region, before);
        }
        Ok(())
    }

    /// Takes `block` out of its region, if it is in one.
    pub fn detach_block(&mut self, block: BlockId) {
        self.block(block);
        let data = &mut self.blocks[block];
        if let Some(region) = data.region.take() {
            let (prev, next) = (data.prev.take(), data.next.take());
            self.join_blocks(region, prev, next);
        }
    }

    /// Gives `block` one more argument, after its others.
    pub fn add_argument(&mut self, block: BlockId, ty: Type, loc: Loc) -> ValueId {
        let index = self.block(block).arguments().len() as u32;
        let argument = self.arguments.push(ArgumentData { block, index, loc });
        let value = self.push_value(ty, Origin::Argument(argument));
        self.blocks[block].arguments.push(value);
        value
    }

    /// Changes the location of a block argument.
    ///
    /// # Panics
    /// If `argument` is not one.
    pub fn set_argument_loc(&mut self, argument: ValueId, loc: Loc) {
        self.argument_mut(argument).loc = loc;
    }

    /// Removes the arguments of `block` whose position `select` picks. None of them may be in use.
    pub fn erase_arguments(
        &mut self,
        block: BlockId,
        mut select: impl FnMut(usize) -> bool,
    ) -> Result<(), EditError> {
        let (mut erased, mut kept) = (Vec::new(), Vec::new());
        for (index, argument) in self.block(block).arguments().iter().enumerate() {
            if select(index) {
                super::erase::ensure_used_only_by(argument, |_| false)?;
                erased.push(argument.id());
            } else {
                kept.push(argument.id());
            }
        }
        for argument in erased {
            self.values[argument].origin = Origin::Erased.into();
        }
        for (index, &argument) in kept.iter().enumerate() {
            self.argument_mut(argument).index = index as u32;
        }
        self.blocks[block].arguments = kept;
        Ok(())
    }

    fn argument_mut(&mut self, value: ValueId) -> &mut ArgumentData {
        match self.values[value].origin.unpack() {
            Origin::Argument(argument) => &mut self.arguments[argument],
            _ => panic!("{value} is not a block argument"),
        }
    }

    pub(super) fn place_block(&mut self, block: BlockId, region: RegionId, next: Option<BlockId>) {
        let prev = next.map_or(self.regions[region].last_block, |next| self.blocks[next].prev).expand();
        self.blocks[block].region = region.into();
        self.join_blocks(region, prev, Some(block));
        self.join_blocks(region, Some(block), next);
        self.index_block(block);
    }

    fn join_blocks(&mut self, region: RegionId, prev: Option<BlockId>, next: Option<BlockId>) {
        match prev {
            Some(prev) => self.blocks[prev].next = next.into(),
            None => self.regions[region].first_block = next.into(),
        }
        match next {
            Some(next) => self.blocks[next].prev = prev.into(),
            None => self.regions[region].last_block = prev.into(),
        }
    }
}
