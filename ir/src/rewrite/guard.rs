//! Keeps one edit from changing what a read of a written value sees.

use hashbrown::HashSet;

use super::effects::Writes;
use crate::{OpError, OpId, OpRef, ValueId, ValueRef, ensure};

pub(super) struct WriteGuard<'w> {
    writes: &'w mut Writes,
    root: OpId,
    /// The written values that the root read when the edit began, itself or in its regions.
    read_by_root: HashSet<ValueId>,
    /// Ids only grow, so the ops from this one on were made by the edit.
    first_new: OpId,
    /// Whether a new value may take the place of one that is written, as a conversion needs.
    hands_over: bool,
    /// The value of each write that the edit added, which goes again if the edit is taken back.
    added: Vec<ValueId>,
}

impl<'w> WriteGuard<'w> {
    pub(super) fn new(writes: &'w mut Writes, root: OpRef<'_>) -> Self {
        let readers = (!writes.is_empty()).then(|| root.walk()).into_iter().flatten();
        let read_by_root =
            readers.flat_map(|op| op.operands().ids()).filter(|&x| writes.is_written(x)).collect();
        let first_new = root.module().next_op_id();
        Self { writes, root: root.id(), read_by_root, first_new, hands_over: false, added: Vec::new() }
    }

    pub(super) fn handing_over(self) -> Self {
        Self { hands_over: true, ..self }
    }

    pub(super) fn is_written(&self, value: ValueId) -> bool {
        self.writes.is_written(value)
    }

    /// Checks the reads of `op` and its contents at their new place, and notes their writes.
    pub(super) fn admit(&mut self, op: OpRef<'_>) -> Result<(), OpError> {
        for reader in (!self.writes.is_empty()).then(|| op.walk()).into_iter().flatten() {
            let is_own = |value: &ValueRef<'_>| {
                value.block().and_then(|block| block.parent_op()).is_some_and(|owner| op.contains(owner))
            };
            let written = reader.operands().iter().filter(|value| self.is_written(value.id()));
            written.filter(|value| !is_own(value)).try_for_each(|value| self.ensure_read(value, op, true))?;
        }
        for writer in op.walk() {
            writer.written_operands().for_each(|value| self.record(writer.id(), value.id()));
        }
        Ok(())
    }

    /// Notes the writes of `copy` that its schema does not show, as those of a call or a shield.
    pub(super) fn copy_writes(&mut self, original: OpRef<'_>, copy: OpRef<'_>) {
        if self.writes.writes(original.id()) && original.written_operands().next().is_none() {
            for (old, new) in original.operands().ids().zip(copy.operands().ids()) {
                if self.is_written(old) {
                    self.record(copy.id(), new);
                }
            }
        }
    }

    /// Checks a further operand of an op that stays where it is.
    pub(super) fn ensure_readable(&self, value: ValueRef<'_>, reader: OpRef<'_>) -> Result<(), OpError> {
        self.ensure_read(value, reader, self.is_new(reader))
    }

    /// A value that is written may be read where it is settled, or in the place of a root that reads it.
    fn ensure_read(&self, value: ValueRef<'_>, reader: OpRef<'_>, is_placed: bool) -> Result<(), OpError> {
        // The edit alone decides the order of reads and writes for a value that it made.
        if !self.is_written(value.id()) || self.is_fresh(value) {
            return Ok(());
        }
        let new_owners = reader.self_and_ancestors().skip(1).take_while(|&owner| self.is_new(owner));
        let top = new_owners.last().unwrap_or(reader);
        let next_old = || std::iter::successors(top.next(), |op| op.next()).find(|&op| !self.is_new(op));
        let is_at_root =
            || top.id() == self.root || is_placed && next_old().map(OpRef::id) == Some(self.root);
        // The ops of a region without an owner are checked when it gets one.
        let is_safe = top.parent().is_none()
            || self.read_by_root.contains(&value.id()) && is_at_root()
            || self.writes.is_settled_at(value, top);
        ensure!(is_safe, "would read a value on the other side of a write to it");
        Ok(())
    }

    /// Checks that the users of `old` would see the same in `new`.
    pub(super) fn ensure_replaceable(&self, old: ValueRef<'_>, new: ValueRef<'_>) -> Result<(), OpError> {
        let place = || old.defining_op().or_else(|| old.block()?.parent_op());
        let is_safe = (!self.is_written(old.id()) || self.hands_over && self.is_fresh(new))
            && (!self.is_written(new.id()) || place().is_some_and(|op| self.writes.is_settled_at(new, op)));
        ensure!(is_safe, "would make a write reach another value");
        Ok(())
    }

    /// Notes that `new` has taken the place of `old`.
    pub(super) fn hand_over(&mut self, old: ValueId, new: ValueId) {
        for writer in self.writes.writers_of(old).to_vec() {
            self.record(writer, new);
        }
    }

    /// Forgets the writes of an edit that is taken back.
    pub(super) fn undo(self) {
        self.added.into_iter().rev().for_each(|value| self.writes.forget_last(value));
    }

    fn record(&mut self, writer: OpId, value: ValueId) {
        self.writes.record(writer, value);
        self.added.push(value);
    }

    fn is_fresh(&self, value: ValueRef<'_>) -> bool {
        value.defining_op().is_some_and(|op| self.is_new(op))
    }

    fn is_new(&self, op: OpRef<'_>) -> bool {
        op.id() >= self.first_new
    }
}
