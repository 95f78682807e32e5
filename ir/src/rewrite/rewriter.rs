//! The builder through which an edit makes its changes.

use std::ops::Range;

use super::guard::WriteGuard;
use super::journal::{Change, Journal};
use crate::{
    AttrValue, Build, Context, Cursor, InsertPoint, Module, OpError, OpId, OpRef, OpRequest, Position,
    RegionId, Type, Use, ValueId, ensure, op_error,
};

/// Builds ops in front of a pattern's root, with its location, and changes old ones.
///
/// Every method refuses to move a read of a value across a write to it. Whatever is done here is undone
/// if the edit fails.
pub struct Rewriter<'m> {
    pub(super) module: &'m mut Module,
    pub(super) journal: &'m mut Journal,
    pub(super) guard: WriteGuard<'m>,
    pub(super) cursor: Cursor,
    pub(super) log: Log,
    /// The root's types before a conversion changed them.
    pub(super) original: Option<&'m OpTypes>,
    root: OpId,
    position: Option<Position>,
    /// Where this edit starts in the journal.
    mark: usize,
}

/// What an edit has done that the driver must follow up.
#[derive(Default)]
pub(super) struct Log {
    /// The ops that were built.
    pub(super) created: Vec<OpId>,
    /// Ops and their plain copies.
    pub(super) copies: Vec<(OpId, OpId)>,
    /// Old ops that were changed, or whose operands were.
    pub(super) changed: Vec<OpId>,
    /// Values that lost a use.
    pub(super) released: Vec<ValueId>,
    /// The regions that were made.
    pub(super) regions: Vec<RegionId>,
}

/// The types around one op.
#[derive(Clone)]
pub(super) struct OpTypes {
    pub(super) operands: Vec<Type>,
    /// Those of its results, and then of its blocks' arguments.
    pub(super) defined: Vec<Type>,
}

impl<'m> Rewriter<'m> {
    pub(super) fn new(
        module: &'m mut Module,
        journal: &'m mut Journal,
        guard: WriteGuard<'m>,
        root: OpId,
    ) -> Self {
        let cursor = Cursor { point: InsertPoint::Before(root), loc: module.op(root).loc() };
        let (position, mark) = (module.op(root).position(), journal.mark());
        Self { module, journal, guard, cursor, log: Log::default(), original: None, root, position, mark }
    }

    /// Ends the edit, and takes it back unless `outcome` is good.
    pub(super) fn finish(self, outcome: Result<(), OpError>) -> Result<Log, OpError> {
        let Self { module, journal, guard, log, position, mark, .. } = self;
        // The ops of such a region would count as users for ever.
        let is_orphan = |&region: &RegionId| {
            module.is_region_live(region) && {
                let region = module.region(region);
                region.parent_op().is_none() && region.blocks().any(|block| !block.is_empty())
            }
        };
        let orphaned = || op_error!("would leave ops in a region that no op owns");
        if let Some(error) = outcome.err().or_else(|| log.regions.iter().any(is_orphan).then(orphaned)) {
            journal.undo_to(mark, module);
            guard.undo();
            return Err(error);
        }
        // Diagnostics about a new op then point at the text that it came from.
        if let Some(position) = position {
            log.created.iter().for_each(|&new| module.set_position(new, position));
        }
        Ok(log)
    }

    /// The op that the pattern matched.
    pub fn root(&self) -> OpId {
        self.root
    }

    /// The type that operand `index` of the root had before a [`Conversion`](super::Conversion) changed it.
    pub fn original_operand_type(&self, index: usize) -> Type {
        let present = || self.module.op(self.root).operand(index).type_id();
        self.original.map_or_else(present, |types| types.operands[index])
    }

    /// The type that result `index` of the root had before a [`Conversion`](super::Conversion) changed it.
    pub fn original_result_type(&self, index: usize) -> Type {
        let present = || self.module.op(self.root).result(index).type_id();
        self.original.map_or_else(present, |types| types.defined[index])
    }

    /// Whether some op writes `value` in place.
    pub fn is_written(&self, value: ValueId) -> bool {
        self.guard.is_written(value)
    }

    /// The context, for interning.
    pub fn context_mut(&mut self) -> &mut Context {
        self.module.context_mut()
    }

    /// Builds the next ops at `point`.
    pub fn set_point(&mut self, point: InsertPoint) {
        self.cursor.point = point;
    }

    /// Makes operand `index` of `op` use `value`.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) -> Result<(), OpError> {
        self.prepare_operands(op, &[value])?;
        self.journal.set_operand(self.module, op, index, value);
        Ok(())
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
        let (old, mut all) = (old.to_vec(), old.to_vec());
        ensure!(all.get(positions.clone()).is_some(), "has no operands {positions:?} in '{group}'");
        all.splice(positions, values.iter().copied());
        self.prepare_operands(op, values)?;
        self.module.replace_operands(op, group, &all)?;
        self.journal.push(Change::OperandGroup(op, group.to_owned(), old));
        Ok(())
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
        self.prepare_attributes(op).set_attr(op, name, attr);
        Ok(())
    }

    /// Removes an attribute of `op`.
    pub fn remove_attr(&mut self, op: OpId, name: &str) {
        self.prepare_attributes(op).remove_attr(op, name);
    }

    /// Changes the type of `value`. Its users must be made to fit.
    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        self.log.changed.extend(
            self.module.value(value).users().chain(self.module.value(value).defining_op()).map(OpRef::id),
        );
        self.journal.set_type(self.module, value, ty);
    }

    /// Moves `op` to `point`.
    pub fn move_op(&mut self, op: OpId, point: InsertPoint) -> Result<(), OpError> {
        let is_free = self
            .module
            .op(op)
            .walk()
            .flat_map(|inner| inner.operands().ids())
            .all(|operand| !self.is_written(operand));
        ensure!(is_free, "cannot be moved, since one of its operands is written in place");
        self.log.changed.push(op);
        Ok(self.journal.move_op(self.module, op, point)?)
    }

    /// Makes the uses of `old` that `select` picks use `new`, which has the same type.
    pub fn replace_uses_if(
        &mut self,
        old: ValueId,
        new: ValueId,
        mut select: impl FnMut(Use<'_>) -> bool,
    ) -> Result<(), OpError> {
        self.ensure_replaceable(old, new)?;
        self.guard.hand_over(old, new);
        self.log.released.push(old);
        self.module.replace_uses_if(old, new, |operand| {
            let is_picked = select(operand);
            if is_picked {
                self.log.changed.push(operand.user().id());
                self.journal.push(Change::Operand(operand.user().id(), operand.operand_index(), old));
            }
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
        self.log.released.extend(self.module.op(op).walk().flat_map(|inner| inner.operands().ids()));
        Ok(self.journal.erase_op(self.module, op)?)
    }

    fn prepare_attributes(&mut self, op: OpId) -> &mut Module {
        self.log.changed.push(op);
        self.journal.save_attributes(self.module.op(op));
        self.module
    }

    fn prepare_operands(&mut self, op: OpId, added: &[ValueId]) -> Result<(), OpError> {
        let user = self.module.op(op);
        added.iter().try_for_each(|&value| self.guard.ensure_readable(self.module.value(value), user))?;
        self.log.released.extend(user.operands().ids());
        self.log.changed.push(op);
        Ok(())
    }

    /// Goes on after `op`, which has just been put at the cursor.
    pub(super) fn step_past(&mut self, op: OpId) -> Result<(), OpError> {
        self.cursor.point = self.cursor.point.after_inserting(op);
        self.guard.admit(self.module.op(op))
    }

    pub(super) fn ensure_replaceable(&self, old: ValueId, new: ValueId) -> Result<(), OpError> {
        let [old, new] = [old, new].map(|value| self.module.value(value));
        let [was, is] = [old, new].map(|value| move || value.context().display(value.type_id()));
        ensure!(
            old.type_id() == new.type_id(),
            "a value of type {} cannot replace one of type {}",
            is(),
            was()
        );
        self.guard.ensure_replaceable(old, new)
    }
}

impl Build for Rewriter<'_> {
    type Error = OpError;

    fn module(&self) -> &Module {
        self.module
    }

    fn build(&mut self, request: OpRequest<'_>) -> Result<OpId, OpError> {
        let op = self.module.build_op(request, &mut self.cursor)?;
        self.journal.push(Change::Built(op));
        self.log.created.push(op);
        self.guard.admit(self.module.op(op)).map(|()| op)
    }
}
