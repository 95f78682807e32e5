//! Erasing ops and blocks, with all that they hold.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::storage::*;
use super::{BlockRef, EditError, Module, OpRef, ValueRef};

impl Module {
    /// Erases `op` and everything inside it. It is an error if another op still uses one of their values.
    pub fn erase_op(&mut self, op: OpId) -> Result<(), EditError> {
        let doomed = self.doomed_with(op, &[])?;
        self.detach_op(op);
        self.bury(&doomed);
        Ok(())
    }

    /// Makes the users of each result of `op` use the matching one of `values`, and erases `op`. It is an
    /// error if that would leave a use of a value that `op` defines or holds.
    ///
    /// # Panics
    /// If there is not one value per result.
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) -> Result<(), EditError> {
        assert_eq!(self.op(op).results().len(), values.len(), "{op} needs one replacement per result");
        let doomed = self.doomed_with(op, values)?;
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.op(op).result(index).id(), value);
        }
        self.detach_op(op);
        self.bury(&doomed);
        Ok(())
    }

    /// `op` and the ops inside it, if they can be erased once `replacements` stand for its results.
    fn doomed_with(&self, op: OpId, replacements: &[ValueId]) -> Result<SmallVec<[OpId; 1]>, EditError> {
        if op == self.root {
            return Err(EditError::Root);
        }
        let op = self.op(op);
        let survives = |&value: &ValueId| {
            let value = self.value(value);
            let owner = value.defining_op().or_else(|| value.block()?.parent_op());
            owner.is_none_or(|owner| owner != op && (op.regions().len() == 0 || !op.contains(owner)))
        };
        let is_replaced = |value: ValueRef<'_>| {
            value.defining_op() == Some(op)
                && value.result_index().and_then(|index| replacements.get(index)).is_some_and(survives)
        };
        let doomed: SmallVec<[OpId; 1]> = op.walk().map(OpRef::id).collect();
        let defined = doomed.iter().flat_map(|&inner| self.op(inner).defined_values());
        ensure_used_only_within(defined.filter(|&value| !is_replaced(value)), &doomed)?;
        Ok(doomed)
    }

    /// Erases `block` and everything inside it. It is an error if another op still uses one of their
    /// values. A branch that still names the block is left for the verifier to report.
    pub fn erase_block(&mut self, block: BlockId) -> Result<(), EditError> {
        let doomed: Vec<OpId> = self.block(block).ops().flat_map(OpRef::walk).map(OpRef::id).collect();
        let inner = doomed.iter().flat_map(|&op| self.op(op).defined_values());
        ensure_used_only_within(inner.chain(self.block(block).arguments()), &doomed)?;
        self.detach_block(block);
        self.bury(&doomed);
        self.bury_block(block);
        Ok(())
    }

    /// Erases the blocks of a region that has no owner, and whose values nothing outside it uses.
    pub(crate) fn discard_region(&mut self, region: RegionId) {
        let blocks: Vec<_> = self.region(region).blocks().map(BlockRef::id).collect();
        let ops = blocks.iter().flat_map(|&block| self.block(block).ops()).flat_map(OpRef::walk);
        self.bury(&ops.map(OpRef::id).collect::<Vec<_>>());
        blocks.into_iter().for_each(|block| self.bury_block(block));
        self.regions[region].is_erased = true;
    }

    fn bury(&mut self, ops: &[OpId]) {
        for &op in ops {
            self.bury_op(op);
        }
    }

    /// Leaves tombstones for `op`, its results, and its regions and blocks, but not for the ops in those.
    pub(super) fn bury_op(&mut self, op: OpId) {
        let OpData { operand_count, first_result, result_count, extra, .. } = self.ops[op];
        for index in 0..operand_count as usize {
            self.unlink(self.slot_at(op, index));
        }
        for result in first_result..first_result + result_count {
            self.values[ValueId::from_u32(result)].origin = Origin::Erased.into();
        }
        for region in extra.map(|extra| std::mem::take(&mut self.extras[extra]).regions).unwrap_or_default() {
            self.regions[region].is_erased = true;
            let mut next = self.regions[region].first_block.expand();
            while let Some(block) = next {
                next = self.blocks[block].next.expand();
                self.bury_block(block);
            }
        }
        self.ops[op].kind = None.into();
    }

    fn bury_block(&mut self, block: BlockId) {
        self.blocks[block].is_erased = true;
        for argument in std::mem::take(&mut self.blocks[block].arguments) {
            self.values[argument].origin = Origin::Erased.into();
        }
    }
}

fn ensure_used_only_within<'m>(
    mut values: impl Iterator<Item = ValueRef<'m>>,
    ops: &[OpId],
) -> Result<(), EditError> {
    let many: HashSet<OpId> = if ops.len() > 1 { ops.iter().copied().collect() } else { HashSet::new() };
    values.try_for_each(|value| ensure_used_only_by(value, |user| ops == [user] || many.contains(&user)))
}

pub(super) fn ensure_used_only_by(
    value: ValueRef<'_>,
    may_use: impl Fn(OpId) -> bool,
) -> Result<(), EditError> {
    match value.users().find(|user| !may_use(user.id())) {
        Some(user) => Err(EditError::StillUsed { user: user.name().to_owned() }),
        None => Ok(()),
    }
}
