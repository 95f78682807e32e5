//! Operands, and the use-lists that are threaded through them.

use cranelift_entity::EntityRef;

use super::storage::*;
use super::{Module, Use};
use crate::{Loc, Type};

impl Module {
    /// Makes operand `index` of `op` use `value`.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        assert!(index < self.op(op).operands().len(), "{op} has no operand {index}");
        self.relink(self.slot_at(op, index), value);
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_all_uses(&mut self, old: ValueId, new: ValueId) {
        self.replace_uses_if(old, new, |_| true);
    }

    /// Makes the uses of `old` that `select` picks use `new`.
    pub fn replace_uses_if(&mut self, old: ValueId, new: ValueId, mut select: impl FnMut(Use<'_>) -> bool) {
        if self.value(old) == self.value(new) {
            return;
        }
        let mut next = self.values[old].first_use.expand();
        while let Some(slot) = next {
            next = self.slots[slot].next.expand();
            if select(Use { module: self, slot }) {
                self.relink(slot, new);
            }
        }
    }

    /// Changes the type of a result or an argument. Its users are not revisited.
    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        self.value(value);
        self.values[value].ty = ty;
    }

    /// Changes the location of `op`.
    pub fn set_loc(&mut self, op: OpId, loc: Loc) {
        self.op_mut(op).loc = loc;
    }

    /// Makes successor `index` of `op` go to `block`.
    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        self.op(op);
        self.block(block);
        self.extra_mut(op).successors[index] = block;
    }

    #[inline]
    pub(super) fn spans(&self, op: OpId) -> &[Span] {
        self.extra(op).map_or(&[], |extra| &extra.spans)
    }

    #[inline]
    pub(super) fn slot_at(&self, op: OpId, mut index: usize) -> SlotId {
        for span in self.spans(op) {
            if index < span.len {
                return SlotId::new(span.start + index);
            }
            index -= span.len;
        }
        SlotId::new(self.ops[op].first_slot as usize + index)
    }

    pub(super) fn slot_position(&self, slot: SlotId) -> usize {
        let op = self.slots[slot].owner;
        let mut before = 0;
        for span in self.spans(op) {
            if (span.start..span.start + span.len).contains(&slot.index()) {
                return before + slot.index() - span.start;
            }
            before += span.len;
        }
        slot.index() - self.ops[op].first_slot as usize
    }

    /// Puts `slot`, which is in no use-list, at the head of that of `value`.
    pub(super) fn link(&mut self, slot: SlotId, value: ValueId) {
        self.value(value);
        let next = std::mem::replace(&mut self.values[value].first_use, slot.into());
        let owner = self.slots[slot].owner;
        self.slots[slot] = Slot { value, owner, prev: None.into(), next };
        if let Some(next) = next.expand() {
            self.slots[next].prev = slot.into();
        }
    }

    /// Takes `slot` out of its use-list, and returns the value that it used.
    pub(super) fn unlink(&mut self, slot: SlotId) -> ValueId {
        let Slot { value, owner: _, prev, next } = self.slots[slot];
        match prev.expand() {
            Some(prev) => self.slots[prev].next = next,
            None => self.values[value].first_use = next,
        }
        if let Some(next) = next.expand() {
            self.slots[next].prev = prev;
        }
        value
    }

    fn relink(&mut self, slot: SlotId, value: ValueId) {
        self.value(value);
        self.unlink(slot);
        self.link(slot, value);
    }
}
