//! Changes to a module, kept so that they can be taken back.

use crate::module::Remains;
use crate::{Attr, BlockId, EditError, InsertPoint, Module, OpId, OpRef, RegionId, Type, ValueId};

/// One change, with what was there before it.
pub(super) enum Change {
    /// Its regions were made earlier, and outlive it.
    Built(OpId),
    /// A copy, with all that it holds.
    Cloned(OpId),
    ClonedRegion(RegionId),
    CreatedBlock(BlockId),
    Erased(OpId, Option<InsertPoint>, Remains),
    Moved(OpId, Option<InsertPoint>),
    /// The block was the first of this region.
    MovedBlock(BlockId, RegionId),
    Operand(OpId, usize, ValueId),
    OperandGroup(OpId, String, Vec<ValueId>),
    Dictionaries(OpId, Attr, Attr),
    Type(ValueId, Type),
}

/// Changes in the order in which they were made. Undone last first, each finds the module as it left it.
#[derive(Default)]
pub(super) struct Journal(Vec<Change>);

impl Journal {
    pub(super) fn push(&mut self, change: Change) {
        self.0.push(change);
    }

    /// A moment that [`undo_to`](Self::undo_to) can go back to. That of an empty journal is 0.
    pub(super) fn mark(&self) -> usize {
        self.0.len()
    }

    /// Lets all changes stand.
    pub(super) fn commit(&mut self) {
        self.0.clear();
    }

    pub(super) fn set_type(&mut self, module: &mut Module, value: ValueId, ty: Type) {
        self.push(Change::Type(value, module.value(value).type_id()));
        module.set_type(value, ty);
    }

    pub(super) fn set_operand(&mut self, module: &mut Module, op: OpId, index: usize, value: ValueId) {
        self.push(Change::Operand(op, index, module.op(op).operand(index).id()));
        module.set_operand(op, index, value);
    }

    /// Call this before changing the attributes of `op`.
    pub(super) fn save_attributes(&mut self, op: OpRef<'_>) {
        self.push(Change::Dictionaries(op.id(), op.properties(), op.attributes()));
    }

    pub(super) fn move_op(
        &mut self,
        module: &mut Module,
        op: OpId,
        to: InsertPoint,
    ) -> Result<(), EditError> {
        let from = place_of(module.op(op));
        module.insert_op(op, to).map(|()| self.push(Change::Moved(op, from)))
    }

    pub(super) fn erase_op(&mut self, module: &mut Module, op: OpId) -> Result<(), EditError> {
        let from = place_of(module.op(op));
        module.erase_revocably(op).map(|remains| self.push(Change::Erased(op, from, remains)))
    }

    pub(super) fn undo_to(&mut self, mark: usize, module: &mut Module) {
        for change in self.0.drain(mark..).rev() {
            undo(change, module).expect("all later changes have been undone");
        }
    }
}

fn place_of(op: OpRef<'_>) -> Option<InsertPoint> {
    op.next().map(|next| InsertPoint::Before(next.id())).or_else(|| Some(InsertPoint::End(op.block()?.id())))
}

fn undo(change: Change, module: &mut Module) -> Result<(), EditError> {
    match change {
        Change::Built(op) => {
            module.detach_op(op);
            module.discard_new_op(op);
        }
        Change::Cloned(op) => module.erase_op(op)?,
        Change::ClonedRegion(region) => module.discard_region(region),
        Change::CreatedBlock(block) => module.erase_block(block)?,
        Change::Erased(op, place, remains) => {
            module.revive(remains);
            undo(Change::Moved(op, place), module)?;
        }
        Change::Moved(op, Some(place)) => module.insert_op(op, place)?,
        Change::Moved(op, None) => module.detach_op(op),
        Change::MovedBlock(block, region) => {
            let first = module.region(region).entry().map(Into::into);
            module.insert_block(region, block, first)?;
        }
        Change::Operand(op, index, value) => module.set_operand(op, index, value),
        Change::OperandGroup(op, group, values) => module.replace_operands(op, &group, &values)?,
        Change::Dictionaries(op, properties, attributes) => {
            module.set_dictionaries(op, properties, attributes)
        }
        Change::Type(value, ty) => module.set_type(value, ty),
    }
    Ok(())
}
