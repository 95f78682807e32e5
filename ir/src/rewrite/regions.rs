//! What an edit can do with regions and blocks, and with copies of ops.

use super::journal::Change;
use super::rewriter::Rewriter;
use crate::define::counted;
use crate::{BlockId, BlockRef, Mapping, OpError, OpId, OpRef, RegionId, Type, ValueId, ensure};

impl Rewriter<'_> {
    /// A new region and its one block. Hand the region to a new op with
    /// [`Options::region`](crate::Options::region), and fill the block after [`set_point`](Self::set_point).
    pub fn create_region(&mut self, argument_types: &[Type]) -> (RegionId, BlockId) {
        let region = self.empty_region();
        (region, self.create_block(region, argument_types))
    }

    /// A new block at the end of `region`.
    pub fn create_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        let block = self.module.create_block(argument_types);
        self.module.append_block(region, block).expect("an empty block holds no region");
        self.journal.push(Change::CreatedBlock(block));
        block
    }

    /// Moves all blocks of `region` into a new region, to be handed to a new op.
    pub fn take_region(&mut self, region: RegionId) -> RegionId {
        let taken = self.empty_region();
        while let Some(block) = self.module.region(region).entry().map(BlockRef::id) {
            self.module.append_block(taken, block).expect("the new region lies in no op");
            self.journal.push(Change::MovedBlock(block, region));
        }
        taken
    }

    /// A copy of `region`, to be handed to a new op. `mapping` gives the values to use in place of
    /// those from outside, and learns the copy of each value inside.
    pub fn clone_region(&mut self, region: RegionId, mapping: &mut Mapping) -> RegionId {
        let copy = self.module.clone_region(region, mapping);
        self.log.regions.push(copy);
        self.journal.push(Change::ClonedRegion(copy));
        let ops = |region| self.module.region(region).blocks().flat_map(BlockRef::ops).map(OpRef::id);
        let pairs: Vec<_> =
            ops(region).zip(ops(copy)).flat_map(|(old, new)| self.pair_up(old, new)).collect();
        self.note_copies(&pairs);
        copy
    }

    /// Builds a copy of `op` and its contents. `mapping` gives the values to use in place of those from
    /// outside, and learns the copy of each value that `op` defines.
    pub fn clone_mapped(&mut self, op: OpId, mapping: &mut Mapping) -> Result<OpId, OpError> {
        let copy = self.module.clone_op(op, mapping);
        self.journal.push(Change::Cloned(copy));
        let pairs = self.pair_up(op, copy);
        self.place_copy(copy)?;
        self.note_copies(&pairs);
        Ok(copy)
    }

    /// Builds a copy of `op`, with its location and attributes, on other operands and with other result types.
    pub fn clone_op(&mut self, op: OpId, operands: &[ValueId], results: &[Type]) -> Result<OpId, OpError> {
        let counts = (self.module.op(op).operands().len(), self.module.op(op).results().len());
        ensure!(
            counts == (operands.len(), results.len()),
            "a copy needs as many operands and results as its original"
        );
        let copy = self.module.clone_op(op, &mut Mapping::new());
        self.journal.push(Change::Cloned(copy));
        self.log.created.push(copy);
        for (index, &operand) in operands.iter().enumerate() {
            self.module.set_operand(copy, index, operand);
        }
        for (result, &ty) in self.module.op(copy).results().to_vec().into_iter().zip(results) {
            self.module.set_type(result, ty);
        }
        let pairs = self.pair_up(op, copy);
        self.place_copy(copy)?;
        self.guard.copy_writes(self.module.op(op), self.module.op(copy));
        self.note_copies(&pairs[1..]);
        Ok(copy)
    }

    /// Moves the ops of `block` to where the next op would be built, with `arguments` in place of its own.
    /// Its terminator is erased, and the values that it had as operands are returned.
    pub fn inline_block(&mut self, block: BlockId, arguments: &[ValueId]) -> Result<Vec<ValueId>, OpError> {
        let (ops, terminator) = self.straight_body(block, arguments)?;
        for (own, &given) in self.module.block(block).arguments().to_vec().into_iter().zip(arguments) {
            self.replace_uses_if(own, given, |_| true)?;
        }
        for op in ops {
            self.journal.move_op(self.module, op, self.cursor.point)?;
            self.log.changed.push(op);
            self.step_past(op)?;
        }
        let Some(terminator) = terminator else { return Ok(Vec::new()) };
        let yielded = self.module.op(terminator).operands().to_vec();
        self.erase_op(terminator).map(|()| yielded)
    }

    /// As [`inline_block`](Self::inline_block), but builds copies and leaves `block` as it is.
    pub fn inline_copy(&mut self, block: BlockId, arguments: &[ValueId]) -> Result<Vec<ValueId>, OpError> {
        let (ops, terminator) = self.straight_body(block, arguments)?;
        let mut mapping: Mapping =
            self.module.block(block).arguments().ids().zip(arguments.to_vec()).collect();
        ops.into_iter().try_for_each(|op| self.clone_mapped(op, &mut mapping).map(drop))?;
        Ok(terminator.map_or(Vec::new(), |terminator| mapping.operands_of(self.module.op(terminator))))
    }

    /// The ops of a block that can be inlined with `arguments`, and apart from them its terminator.
    fn straight_body(
        &self,
        block: BlockId,
        arguments: &[ValueId],
    ) -> Result<(Vec<OpId>, Option<OpId>), OpError> {
        let block = self.module.block(block);
        let (own, terminator) = (block.arguments(), block.terminator());
        ensure!(
            own.len() == arguments.len(),
            "has a block with {}, but it is inlined with {}",
            counted(own.len(), "argument"),
            arguments.len()
        );
        own.ids().zip(arguments).try_for_each(|(own, &given)| self.ensure_replaceable(own, given))?;
        let branches = block.last_op().is_some_and(|last| !last.successors().is_empty());
        ensure!(!branches, "has a block that ends in a branch, which cannot be inlined");
        let ops = block.ops().filter(|&op| Some(op) != terminator).map(OpRef::id).collect();
        Ok((ops, terminator.map(OpRef::id)))
    }

    fn empty_region(&mut self) -> RegionId {
        let region = self.module.create_region();
        self.log.regions.push(region);
        region
    }

    /// `copy` and each op inside it, after the op that it is a copy of.
    fn pair_up(&self, original: OpId, copy: OpId) -> Vec<(OpId, OpId)> {
        let ops = |top| self.module.op(top).walk().map(OpRef::id);
        ops(original).zip(ops(copy)).collect()
    }

    fn place_copy(&mut self, copy: OpId) -> Result<(), OpError> {
        self.module.insert_op(copy, self.cursor.point)?;
        self.step_past(copy)
    }

    fn note_copies(&mut self, pairs: &[(OpId, OpId)]) {
        for &(original, copy) in pairs {
            self.guard.copy_writes(self.module.op(original), self.module.op(copy));
            self.log.copies.push((original, copy));
        }
    }
}
