//! A queue that holds each op once at most.

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::OpId;

#[derive(Default)]
pub(super) struct Worklist {
    queue: VecDeque<OpId>,
    /// A bit for each op, in words by their index. A table over all ids would make a pass that runs on
    /// each of many functions pay for the whole module every time.
    queued: HashMap<usize, u64>,
}

impl Worklist {
    pub(super) fn push_front(&mut self, op: OpId) {
        if self.mark(op, true) {
            self.queue.push_front(op);
        }
    }

    pub(super) fn push_back(&mut self, op: OpId) {
        if self.mark(op, true) {
            self.queue.push_back(op);
        }
    }

    pub(super) fn pop(&mut self) -> Option<OpId> {
        self.queue.pop_front().inspect(|&op| _ = self.mark(op, false))
    }

    /// Says whether that is news.
    fn mark(&mut self, op: OpId, is_queued: bool) -> bool {
        let (word, bit) = (self.queued.entry(op.index() / 64).or_default(), 1 << (op.index() % 64));
        let changes = (*word & bit != 0) != is_queued;
        *word ^= if changes { bit } else { 0 };
        changes
    }
}
