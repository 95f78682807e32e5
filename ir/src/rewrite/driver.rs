//! Applies patterns from a worklist.

use std::collections::VecDeque;
use std::mem::replace;
use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use hashbrown::HashMap;

use super::patterns::Pattern;
use super::rewriter::Log;
use super::{Rewriter, Writes};
use crate::sealed::Sealed;
use crate::{Diagnostic, InsertPoint, Module, Name, OpId, OpRef, OpState, ValueId};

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
    queue: VecDeque<OpId>,
    /// Not an `EntitySet`, whose `remove` may scan the whole set for its new largest member.
    queued: SecondaryMap<OpId, bool>,
    changes: usize,
    is_backwards: bool,
}

/// Patterns that converge make a few edits for each op. These many mean that they do not.
const EDITS_PER_OP: usize = 64;
const EDITS_BESIDES: usize = 10_000;

impl<'a> Driver<'a> {
    pub(super) fn new(module: &'a mut Module, select: &'a dyn Fn(OpRef<'_>) -> Vec<Pattern>) -> Self {
        let (selected, writes, queue, queued) = Default::default();
        Self { module, select, selected, writes, queue, queued, changes: 0, is_backwards: false }
    }

    /// Makes the worklist a stack.
    pub(super) fn backwards(self) -> Self {
        Self { is_backwards: true, ..self }
    }

    pub(super) fn run(mut self, revisit: Revisit) -> Result<bool, Diagnostic> {
        let shields = self.shield_written_results();
        let outcome = self.sweep(revisit);
        for shield in shields {
            let original = self.module.op(shield).operand(0).id();
            self.module.replace_op(shield, &[original]).expect("the shield's uses were just replaced");
        }
        outcome.map(|()| self.changes > 0)
    }

    /// Puts an unknown op between each result that is written in place and its users, so that no
    /// pattern takes it for what its producer made.
    fn shield_written_results(&mut self) -> Vec<OpId> {
        self.writes = Writes::of(self.module);
        let producer = |value| Some((value, self.module.value(value).defining_op()?.id()));
        let written: Vec<_> = self.writes.values().into_iter().filter_map(producer).collect();
        let shield = |&(value, producer): &(ValueId, OpId)| {
            let (name, ty) =
                (self.module.context_mut().name("builtin.shield"), self.module.value(value).type_id());
            let shield = self.module.create_op(OpState {
                operands: &[value],
                result_types: &[ty],
                ..OpState::new(name)
            });
            self.module.insert_op(shield, InsertPoint::After(producer)).expect("the producer is in a block");
            self.module.replace_uses_if(value, self.module.op(shield).result(0).id(), |operand| {
                operand.user().id() != shield
            });
            shield
        };
        let shields: Vec<_> = written.iter().map(shield).collect();
        if !shields.is_empty() {
            self.writes = Writes::of(self.module);
            written
                .iter()
                .zip(&shields)
                .for_each(|(&(value, _), &shield)| _ = self.writes.record(shield, value));
        }
        shields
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
            while let Some(op) = self.queue.pop_front() {
                self.queued[op] = false;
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
            let Some(edit) = (pattern.matcher)(root) else { continue };
            if self.changes > limit {
                return Err(root.error(format_args!(
                    "is still being rewritten after {limit} edits, now by {}",
                    pattern.name
                )));
            }
            let position = root.position();
            let mut rewriter = Rewriter::new(self.module, &mut self.writes, op);
            let outcome = edit
                .apply(&mut rewriter, Sealed)
                .and_then(|values| values.map_or(Ok(()), |values| rewriter.replace_op(op, &values)));
            let log = rewriter.log;
            match outcome {
                Ok(()) => {
                    // Diagnostics about a new op then point at the text that it came from.
                    let created = log
                        .created
                        .iter()
                        .filter(|&&new| self.module.is_live(new))
                        .copied()
                        .collect::<Vec<_>>();
                    position
                        .into_iter()
                        .for_each(|at| created.iter().for_each(|&new| self.module.set_position(new, at)));
                    self.follow_up(log, revisit);
                    return Ok(());
                }
                Err(error) if log.is_committed => {
                    return Err(
                        Diagnostic::error(format!("{} failed halfway: {error}", pattern.name)).at(position)
                    );
                }
                Err(_) => log
                    .created
                    .into_iter()
                    .rev()
                    .for_each(|new| self.module.erase_op(new).expect("only later new ops used it")),
            }
        }
        Ok(())
    }

    fn follow_up(&mut self, log: Log, revisit: Revisit) {
        self.changes += 1;
        if revisit == Revisit::UntilFixedPoint {
            // New ops go first, so that one rewrite is finished before the next op sees it.
            for &op in log.created.iter().rev().filter(|&&op| !replace(&mut self.queued[op], true)) {
                self.queue.push_front(op);
            }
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
        if !replace(&mut self.queued[op], true) {
            if self.is_backwards { self.queue.push_front(op) } else { self.queue.push_back(op) }
        }
    }
}
