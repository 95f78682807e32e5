//! Growing and shrinking the operand groups of ops that have `RESIZABLE_OPERAND_LIST`.
//!
//! On its first resize an op gets one span of slots per group. A span that runs out of room moves to
//! one of twice the size, so appending to any group takes constant amortised time.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::storage::*;
use super::{EditError, Module};
use crate::Traits;
use crate::registry::schema::GroupSizes;

impl Module {
    /// Adds `value` at the end of the operand group called `group`, in constant amortised time.
    pub fn append_operand(&mut self, op: OpId, group: &str, value: ValueId) -> Result<(), EditError> {
        self.splice(op, group, |len| len..len, &[value])
    }

    /// Adds `values` before position `position` of the operand group called `group`.
    pub fn insert_operands(
        &mut self,
        op: OpId,
        group: &str,
        position: usize,
        values: &[ValueId],
    ) -> Result<(), EditError> {
        self.splice(op, group, |_| position..position, values)
    }

    /// Removes the given positions of the operand group called `group`.
    pub fn erase_operands(
        &mut self,
        op: OpId,
        group: &str,
        positions: Range<usize>,
    ) -> Result<(), EditError> {
        self.splice(op, group, |_| positions, &[])
    }

    /// Makes `values` the whole content of the operand group called `group`.
    pub fn replace_operands(&mut self, op: OpId, group: &str, values: &[ValueId]) -> Result<(), EditError> {
        self.splice(op, group, |len| 0..len, values)
    }

    fn splice(
        &mut self,
        op: OpId,
        group: &str,
        choose: impl FnOnce(usize) -> Range<usize>,
        values: &[ValueId],
    ) -> Result<(), EditError> {
        let (index, mut sizes) = self.resizable_group(op, group)?;
        let removed = choose(sizes[index]);
        let size = self.size_after(op, index, sizes[index], &removed, values.len())?;
        for &value in values {
            self.value(value);
        }

        self.split_into_spans(op, &sizes);
        let span = self.reserve(op, self.spans(op)[index], size);
        for position in removed.clone() {
            self.unlink(SlotId::new(span.start + position));
        }
        let first_new = span.start + removed.start;
        self.shift(span.start + removed.end, first_new + values.len(), span.len - removed.end);
        for (offset, &value) in values.iter().enumerate() {
            self.link(SlotId::new(first_new + offset), value);
        }

        self.extra_mut(op).spans[index] = Span { len: size, ..span };
        sizes[index] = size;
        self.ops[op].operand_count = sizes.iter().sum::<usize>() as u32;
        self.record_group_sizes(op, &sizes);
        Ok(())
    }

    fn resizable_group(&self, op: OpId, group: &str) -> Result<(usize, GroupSizes), EditError> {
        let op = self.op(op);
        let name = || op.name().to_owned();
        let def = op.def().filter(|_| op.has(Traits::RESIZABLE_OPERAND_LIST));
        let def = def.ok_or_else(|| EditError::NotResizable { op: name() })?;
        let unknown = || EditError::UnknownGroup { op: name(), group: group.to_owned() };
        let index = def.operand_group(group).ok_or_else(unknown)?;
        let sizes = op.group_sizes().ok_or_else(|| EditError::MalformedOperands { op: name() })?;
        Ok((index, sizes))
    }

    fn size_after(
        &self,
        op: OpId,
        group: usize,
        size: usize,
        removed: &Range<usize>,
        added: usize,
    ) -> Result<usize, EditError> {
        let def = self.op(op).def().expect("a resizable op is registered");
        let spec = &def.operands[group];
        let names = || (def.name.to_string(), spec.name.to_string());
        if removed.start > removed.end || removed.end > size {
            let (op, group) = names();
            return Err(EditError::OutOfRange { op, group, size, position: removed.start.max(removed.end) });
        }
        let size = size - removed.len() + added;
        if !spec.count.allows(size) {
            let (op, group) = names();
            return Err(EditError::GroupSize { op, group, allowed: spec.count.describe(), size });
        }
        Ok(size)
    }

    fn split_into_spans(&mut self, op: OpId, sizes: &[usize]) {
        if !self.spans(op).is_empty() {
            return;
        }
        let mut start = self.ops[op].first_slot as usize;
        for &len in sizes {
            self.extra_mut(op).spans.push(Span { start, len, capacity: len });
            start += len;
        }
    }

    /// Returns `span` if it has room for `size` operands, and otherwise moves it to a larger one.
    fn reserve(&mut self, owner: OpId, span: Span, size: usize) -> Span {
        if size <= span.capacity {
            return span;
        }
        let larger = Span { start: self.slots.len(), len: span.len, capacity: size.max(2 * span.capacity) };
        let vacant = Slot { value: ValueId::new(0), owner, prev: None.into(), next: None.into() };
        for _ in 0..larger.capacity {
            self.slots.push(vacant);
        }
        self.shift(span.start, larger.start, span.len);
        larger
    }

    /// Moves `count` operands from slot `from` on to slot `to` on. The two ranges may overlap.
    fn shift(&mut self, from: usize, to: usize, count: usize) {
        if from == to {
            return;
        }
        for step in 0..count {
            let offset = if to < from { step } else { count - 1 - step };
            let value = self.unlink(SlotId::new(from + offset));
            self.link(SlotId::new(to + offset), value);
        }
    }
}
