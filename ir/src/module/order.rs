//! The order of ops in a block.

use super::storage::*;
use super::{EditError, Module};

/// The gap between the sequence numbers of ops that are appended one after another.
const STRIDE: u64 = 1 << 30;

/// A place in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Just before an op.
    Before(OpId),
    /// Just after an op.
    After(OpId),
    /// Before the first op of a block.
    Start(BlockId),
    /// After the last op of a block.
    End(BlockId),
}

impl InsertPoint {
    /// Where the next op goes once `op` has been inserted here, so that ops keep their order.
    pub(crate) fn after_inserting(self, op: OpId) -> Self {
        match self {
            InsertPoint::After(_) | InsertPoint::Start(_) => InsertPoint::After(op),
            InsertPoint::Before(_) | InsertPoint::End(_) => self,
        }
    }
}

impl Module {
    /// Puts `op` at `point`, taking it out of any block that it is in.
    pub fn insert_op(&mut self, op: OpId, point: InsertPoint) -> Result<(), EditError> {
        let block = self.block_at(point)?;
        if op == self.root {
            return Err(EditError::Root);
        }
        let moved = self.op(op);
        if moved.regions().len() > 0
            && self.block(block).parent_op().is_some_and(|inner| moved.contains(inner))
        {
            return Err(EditError::Cycle);
        }
        if point == InsertPoint::Before(op) || point == InsertPoint::After(op) {
            return Ok(());
        }
        self.detach_op(op);
        self.place_op(op, block, point);
        Ok(())
    }

    /// Links the detached `op` in at `point`, which lies in `block`.
    pub(super) fn place_op(&mut self, op: OpId, block: BlockId, point: InsertPoint) {
        let (prev, next) = match point {
            InsertPoint::Before(next) => (self.ops[next].prev.expand(), Some(next)),
            InsertPoint::After(prev) => (Some(prev), self.ops[prev].next.expand()),
            InsertPoint::Start(_) => (None, self.blocks[block].first_op.expand()),
            InsertPoint::End(_) => (self.blocks[block].last_op.expand(), None),
        };
        self.ops[op].block = block.into();
        self.join_ops(block, prev, Some(op));
        self.join_ops(block, Some(op), next);
        self.number(op);
        self.index_symbol(op);
    }

    /// Takes `op` out of its block, if it is in one. It keeps its operands and its users.
    pub fn detach_op(&mut self, op: OpId) {
        let data = self.op_mut(op);
        if let Some(block) = data.block.take() {
            let (prev, next) = (data.prev.take(), data.next.take());
            self.join_ops(block, prev, next);
        }
    }

    /// The block that `point` lies in.
    pub fn block_at(&self, point: InsertPoint) -> Result<BlockId, EditError> {
        match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => {
                self.op(op).block().map(Into::into).ok_or(EditError::DetachedAnchor)
            }
            InsertPoint::Start(block) | InsertPoint::End(block) => Ok(self.block(block).id()),
        }
    }

    fn join_ops(&mut self, block: BlockId, prev: Option<OpId>, next: Option<OpId>) {
        match prev {
            Some(prev) => self.ops[prev].next = next.into(),
            None => self.blocks[block].first_op = next.into(),
        }
        match next {
            Some(next) => self.ops[next].prev = prev.into(),
            None => self.blocks[block].last_op = prev.into(),
        }
    }

    /// Numbers a newly placed op. Where there is no gap, it spreads out the shortest run of `n` ops that
    /// spans more than `n * n` numbers, which costs logarithmic amortised time (Dietz and Sleator).
    fn number(&mut self, op: OpId) {
        let base = self.ops[op].prev.expand().map_or(0, |prev| self.ops[prev].sequence);
        let mut count = 1;
        let mut bound = self.ops[op].next.expand();
        let step = loop {
            let Some(next) = bound else { break STRIDE };
            let room = self.ops[next].sequence - base;
            if room > count * count {
                break room / (count + 1);
            }
            count += 1;
            bound = self.ops[next].next.expand();
        };
        let mut current = op;
        for position in 1..=count {
            self.ops[current].sequence = base + position * step;
            current = self.ops[current].next.expand().unwrap_or(current);
        }
    }
}
