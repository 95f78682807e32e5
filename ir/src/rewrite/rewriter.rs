//! The builder through which an edit makes its changes.

use std::ops::Range;

use super::Writes;
use crate::{
    AttrValue, Build, Context, Cursor, InsertPoint, Mapping, Module, OpError, OpId, OpRef, OpRequest, Type,
    Use, ValueId, ensure, op_error,
};

/// Builds ops in front of a pattern's root, with its location, and changes old ones.
///
/// Every method refuses to move a read of a value across a write to it.
pub struct Rewriter<'m> {
    pub(super) module: &'m mut Module,
    pub(super) writes: &'m mut Writes,
    root: OpId,
    cursor: Cursor,
    pub(super) log: Log,
}

/// What an edit has done.
#[derive(Default)]
pub(super) struct Log {
    pub(super) created: Vec<OpId>,
    /// Old ops that were changed, or whose operands were.
    pub(super) changed: Vec<OpId>,
    /// Values that lost a use.
    pub(super) released: Vec<ValueId>,
    /// Whether anything was done that erasing the new ops would not undo.
    pub(super) is_committed: bool,
}

impl<'m> Rewriter<'m> {
    pub(super) fn new(module: &'m mut Module, writes: &'m mut Writes, root: OpId) -> Self {
        let cursor = Cursor { point: InsertPoint::Before(root), loc: module.op(root).loc() };
        Self { module, writes, root, cursor, log: Log::default() }
    }

    /// The op that the pattern matched.
    pub fn root(&self) -> OpId {
        self.root
    }

    /// Whether some op writes `value` in place.
    pub fn is_written(&self, value: ValueId) -> bool {
        self.writes.is_written(value)
    }

    /// The context, for interning.
    pub fn context_mut(&mut self) -> &mut Context {
        self.module.context_mut()
    }

    /// Builds the next ops at `point`.
    pub fn set_point(&mut self, point: InsertPoint) {
        self.cursor.point = point;
    }

    /// Builds a copy of `op`, with its location and attributes, on other operands and with other result types.
    pub fn clone_op(&mut self, op: OpId, operands: &[ValueId], results: &[Type]) -> Result<OpId, OpError> {
        let counts = (self.module.op(op).operands().len(), self.module.op(op).results().len());
        ensure!(
            counts == (operands.len(), results.len()),
            "a copy needs as many operands and results as its original"
        );
        let copy = self.module.clone_op(op, &mut Mapping::new());
        self.log.created.push(copy);
        operands
            .iter()
            .enumerate()
            .for_each(|(index, &operand)| self.module.set_operand(copy, index, operand));
        for (result, &ty) in self.module.op(copy).results().to_vec().into_iter().zip(results) {
            self.module.set_type(result, ty);
        }
        self.module.insert_op(copy, self.cursor.point)?;
        self.cursor.point = self.cursor.point.after_inserting(copy);
        self.admit(copy)
    }

    /// Makes operand `index` of `op` use `value`.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) -> Result<(), OpError> {
        self.change_operands(op, &[value], |module| {
            module.set_operand(op, index, value);
            Ok(())
        })
    }

    /// Replaces the `positions` of the operand group `group` of `op` by `values`, resizing it in place.
    pub fn splice_operands(
        &mut self,
        op: OpId,
        group: &str,
        positions: Range<usize>,
        values: &[ValueId],
    ) -> Result<(), OpError> {
        let old = self
            .module
            .op(op)
            .operand_group(group)
            .ok_or_else(|| op_error!("has no operands called '{group}'"))?;
        let mut all = old.to_vec();
        ensure!(all.get(positions.clone()).is_some(), "has no operands {positions:?} in '{group}'");
        all.splice(positions, values.iter().copied());
        self.change_operands(op, values, |module| Ok(module.replace_operands(op, group, &all)?))
    }

    /// Sets an attribute of `op`. One of its own is coerced to the declared kind.
    pub fn set_attr(&mut self, op: OpId, name: &str, value: impl Into<AttrValue>) -> Result<(), OpError> {
        let (value, kind) = (
            value.into(),
            self.module.op(op).def().and_then(|def| def.find_attribute(name)).map(|spec| spec.kind.clone()),
        );
        let attr = match kind {
            Some(kind) => kind
                .make(self.context_mut(), &value)
                .ok_or_else(|| op_error!("needs {kind} for '{name}', not {value}"))?,
            None => value.intern(self.context_mut()),
        };
        self.touch(op).set_attr(op, name, attr);
        Ok(())
    }

    /// Removes an attribute of `op`.
    pub fn remove_attr(&mut self, op: OpId, name: &str) {
        self.touch(op).remove_attr(op, name);
    }

    /// Changes the type of `value`. Its users must be made to fit.
    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        self.log.changed.extend(
            self.module.value(value).users().chain(self.module.value(value).defining_op()).map(OpRef::id),
        );
        self.log.is_committed = true;
        self.module.set_type(value, ty);
    }

    /// Moves `op` to `point`.
    pub fn move_op(&mut self, op: OpId, point: InsertPoint) -> Result<(), OpError> {
        let is_free = self.module.op(op).operands().ids().all(|operand| !self.writes.is_written(operand));
        ensure!(is_free, "cannot be moved, since one of its operands is written in place");
        Ok(self.touch(op).insert_op(op, point)?)
    }

    /// Makes the uses of `old` that `select` picks use `new`, which has the same type.
    pub fn replace_uses_if(
        &mut self,
        old: ValueId,
        new: ValueId,
        mut select: impl FnMut(Use<'_>) -> bool,
    ) -> Result<(), OpError> {
        self.ensure_replaceable(old, new)?;
        self.log.is_committed = true;
        self.log.released.push(old);
        self.module.replace_uses_if(old, new, |operand| {
            let is_picked = select(operand);
            self.log.changed.extend(is_picked.then(|| operand.user().id()));
            is_picked
        });
        Ok(())
    }

    /// Replaces the results of `op` by `values`, which have the same types, and erases it.
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) -> Result<(), OpError> {
        let results = self.module.op(op).results().to_vec();
        ensure!(
            results.len() == values.len(),
            "has {} results, but {} values replace them",
            results.len(),
            values.len()
        );
        results.iter().zip(values).try_for_each(|(&old, &new)| self.ensure_replaceable(old, new))?;
        results.iter().zip(values).try_for_each(|(&old, &new)| self.replace_uses_if(old, new, |_| true))?;
        self.erase_op(op)
    }

    /// Erases `op`, whose results must be unused.
    pub fn erase_op(&mut self, op: OpId) -> Result<(), OpError> {
        self.log.released.extend(self.module.op(op).operands().ids());
        self.module.erase_op(op)?;
        self.log.is_committed = true;
        Ok(())
    }

    fn touch(&mut self, op: OpId) -> &mut Module {
        self.log.changed.push(op);
        self.log.is_committed |= !self.log.created.contains(&op);
        self.module
    }

    fn change_operands(
        &mut self,
        op: OpId,
        added: &[ValueId],
        change: impl FnOnce(&mut Module) -> Result<(), OpError>,
    ) -> Result<(), OpError> {
        let user = self.module.op(op);
        added.iter().try_for_each(|&value| self.ensure_readable(value, user))?;
        let old = user.operands().to_vec();
        change(self.module)?;
        self.log.released.extend(old);
        self.touch(op);
        Ok(())
    }

    fn admit(&mut self, op: OpId) -> Result<OpId, OpError> {
        let new = self.module.op(op);
        new.operands().ids().try_for_each(|operand| self.ensure_readable(operand, new))?;
        new.written_operands().for_each(|written| _ = self.writes.record(op, written.id()));
        Ok(op)
    }

    /// A value that is written may be read where it is settled, or in the place of a root that reads it.
    fn ensure_readable(&self, value: ValueId, reader: OpRef<'_>) -> Result<(), OpError> {
        let stands_for_root = || {
            let mut onwards = std::iter::successors(Some(reader), |op| op.next());
            let next_old = onwards.find(|op| !self.log.created.contains(&op.id()));
            next_old
                .is_some_and(|op| op.id() == self.root && op.operands().ids().any(|operand| operand == value))
        };
        let is_safe = !self.writes.is_written(value)
            || stands_for_root()
            || self.writes.is_settled_at(self.module.value(value), reader);
        ensure!(is_safe, "would read a value on the other side of a write to it");
        Ok(())
    }

    fn ensure_replaceable(&self, old: ValueId, new: ValueId) -> Result<(), OpError> {
        let [old, new] = [old, new].map(|value| self.module.value(value));
        let [was, is] = [old, new].map(|value| move || value.context().display(value.type_id()));
        ensure!(
            old.type_id() == new.type_id(),
            "a value of type {} cannot replace one of type {}",
            is(),
            was()
        );
        let is_safe = !self.writes.is_written(old.id())
            && (!self.writes.is_written(new.id())
                || old.defining_op().is_some_and(|op| self.writes.is_settled_at(new, op)));
        ensure!(is_safe, "would make a write reach another value");
        Ok(())
    }
}

impl Build for Rewriter<'_> {
    type Error = OpError;

    fn module(&self) -> &Module {
        self.module
    }

    fn build(&mut self, request: OpRequest<'_>) -> Result<OpId, OpError> {
        let op = self.module.build_op(request, &mut self.cursor)?;
        self.log.created.push(op);
        self.admit(op)
    }
}
