//! Applies patterns from a worklist.

use std::rc::Rc;

use hashbrown::HashMap;

use super::edit::perform;
use super::effects::Writes;
use super::guard::WriteGuard;
use super::journal::Journal;
use super::pattern::Pattern;
use super::reasons;
use super::rewriter::{Log, Rewriter};
use super::shields;
use super::worklist::Worklist;
use crate::{Diagnostic, Module, Name, OpId, OpRef, ValueId};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Revisit {
    Never,
    UntilFixedPoint,
}

pub(super) struct Driver<'a> {
    module: &'a mut Module,
    select: &'a dyn Fn(OpRef<'_>) -> Vec<Pattern>,
    selected: HashMap<Name, Rc<[Pattern]>>,
    writes: Writes,
    journal: Journal,
    queue: Worklist,
    changes: usize,
    is_backwards: bool,
    is_explaining: bool,
}

/// Patterns that converge make a few edits for each op. These many mean that they do not.
const EDITS_PER_OP: usize = 64;
const EDITS_BESIDES: usize = 10_000;

impl<'a> Driver<'a> {
    pub(super) fn new(module: &'a mut Module, select: &'a dyn Fn(OpRef<'_>) -> Vec<Pattern>) -> Self {
        let (selected, writes, journal, queue) = Default::default();
        let is_explaining = reasons::are_wanted();
        Self {
            module,
            select,
            selected,
            writes,
            journal,
            queue,
            changes: 0,
            is_backwards: false,
            is_explaining,
        }
    }

    /// Makes the worklist a stack.
    pub(super) fn backwards(self) -> Self {
        Self { is_backwards: true, ..self }
    }

    pub(super) fn run(mut self, revisit: Revisit) -> Result<bool, Diagnostic> {
        let (writes, first_shield) = shields::raise(self.module);
        self.writes = writes;
        let outcome = self.sweep(revisit);
        if let Some(first) = first_shield {
            shields::lower(self.module, first);
        }
        outcome.map(|()| self.changes > 0)
    }

    /// An edit queues only its neighbours, and a pattern may look further, so sweeps are repeated
    /// until one changes nothing.
    fn sweep(&mut self, revisit: Revisit) -> Result<(), Diagnostic> {
        let mut limit = None;
        loop {
            let (before, ops) =
                (self.changes, self.module.root().walk().skip(1).map(OpRef::id).collect::<Vec<_>>());
            let limit = *limit.get_or_insert(ops.len() * EDITS_PER_OP + EDITS_BESIDES);
            // Going backwards, a whole dead chain goes at once.
            ops.iter().rev().for_each(|&op| self.erase_if_dead(op, revisit));
            ops.into_iter().for_each(|op| self.enqueue(op));
            while let Some(op) = self.queue.pop() {
                self.erase_if_dead(op, revisit);
                if self.module.is_live(op) {
                    self.rewrite(op, revisit, limit)?;
                }
            }
            if revisit == Revisit::Never || self.changes == before {
                return Ok(());
            }
        }
    }

    fn rewrite(&mut self, op: OpId, revisit: Revisit, limit: usize) -> Result<(), Diagnostic> {
        let root = self.module.op(op);
        let patterns =
            self.selected.entry(root.name_id()).or_insert_with(|| (self.select)(root).into()).clone();
        for pattern in patterns.iter() {
            let root = self.module.op(op);
            let edit = if self.is_explaining {
                let (edit, reason) = reasons::ask(|| (pattern.matcher)(root));
                reasons::report(root, pattern, reason.filter(|_| edit.is_none()));
                edit
            } else {
                (pattern.matcher)(root)
            };
            let Some(edit) = edit else { continue };
            if self.changes > limit {
                return Err(root.error(format_args!(
                    "is still being rewritten after {limit} edits, now by {}",
                    pattern.path
                )));
            }
            let guard = WriteGuard::new(&mut self.writes, root);
            match perform(edit, Rewriter::new(self.module, &mut self.journal, guard, op)) {
                Ok(log) => {
                    self.journal.commit();
                    self.follow_up(log, revisit);
                    break;
                }
                Err(error) if self.is_explaining => {
                    reasons::report(self.module.op(op), pattern, Some(reasons::taken_back(&error)));
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn follow_up(&mut self, log: Log, revisit: Revisit) {
        self.changes += 1;
        if revisit == Revisit::UntilFixedPoint {
            // New ops go first, so that one rewrite is finished before the next op sees it.
            log.created.iter().rev().for_each(|&op| self.queue.push_front(op));
            log.copies.into_iter().for_each(|(_, copy)| self.enqueue(copy));
            log.changed.into_iter().for_each(|op| self.enqueue(op));
        }
        self.release(log.released, revisit);
    }

    fn erase_if_dead(&mut self, op: OpId, revisit: Revisit) {
        let released = self.try_erase(op);
        self.release(released, revisit);
    }

    /// Erases `op` if it is dead, and gives its operands.
    fn try_erase(&mut self, op: OpId) -> Vec<ValueId> {
        if !self.module.is_live(op) || !self.writes.is_dead(self.module.op(op)) {
            return Vec::new();
        }
        let operands = self.module.op(op).operands().to_vec();
        self.changes += usize::from(self.module.erase_op(op).is_ok());
        operands
    }

    /// Erases the producers that have lost their last use, and revisits the sole users that remain.
    fn release(&mut self, mut values: Vec<ValueId>, revisit: Revisit) {
        while let Some(value) = values.pop() {
            if !self.module.is_value_live(value) {
                continue;
            }
            let value = self.module.value(value);
            match (value.sole_user().map(OpRef::id), value.defining_op().map(OpRef::id)) {
                (Some(user), _) if revisit == Revisit::UntilFixedPoint => self.enqueue(user),
                (None, Some(producer)) => values.extend(self.try_erase(producer)),
                _ => {}
            }
        }
    }

    fn enqueue(&mut self, op: OpId) {
        if self.is_backwards { self.queue.push_front(op) } else { self.queue.push_back(op) }
    }
}
