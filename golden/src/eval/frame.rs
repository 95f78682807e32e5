//! The blocks that are running, and the values that each still needs.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ttir_ir::{BlockRef, OpId, OpRef, ValueId, ValueRef};

use super::Outputs;
use crate::EvalError;
use crate::formulas::tiling::Tiling;

/// What a running block is to the op that holds or calls it.
#[derive(Clone)]
pub(super) enum Role<V> {
    Function(OpId),
    /// A region whose results are the op's.
    Region,
    /// A region that runs on tiles, with how its results lie on the mesh.
    Tiled(Vec<Tiling>),
    Branch(Branching<V>),
    /// The test of a loop, with the values that go round.
    Condition(Vec<V>),
    Body,
}

/// The regions that a branch runs, one after another.
#[derive(Clone)]
pub(super) struct Branching<V> {
    /// The region that each device takes, or the one that all do.
    pub(super) choices: Vec<usize>,
    /// The regions that have yet to end. The last is running.
    pub(super) pending: Vec<usize>,
    pub(super) operands: Vec<V>,
    pub(super) results: HashMap<usize, Vec<V>>,
}

/// The innermost block comes last.
#[derive(Clone)]
pub(super) struct Frames<'m, V> {
    stack: Vec<Frame<'m, V>>,
    /// Whether the outermost frame stands for one op, and not for a function.
    starts_alone: bool,
}

#[derive(Clone)]
struct Frame<'m, V> {
    role: Role<V>,
    /// The op that runs next; at the end, the terminator.
    next: OpRef<'m>,
    live: HashMap<ValueId, Live<V>>,
    /// The final values of the arguments that were written in place.
    written_arguments: Vec<(usize, V)>,
}

#[derive(Clone)]
struct Live<V> {
    /// `None` while an op is writing it, or has it for the last time.
    value: Option<V>,
    uses_left: usize,
    is_written: bool,
}

impl<V> Default for Frames<'_, V> {
    fn default() -> Self {
        Self { stack: Vec::new(), starts_alone: false }
    }
}

impl<'m, V: Clone> Frames<'m, V> {
    /// Starts a `block` that has a terminator.
    pub(super) fn push(&mut self, block: BlockRef<'m>, role: Role<V>, arguments: Vec<V>) {
        let first = block.first_op().expect("the block has a terminator");
        self.stack.push(Frame::new(first, role, block.arguments().iter().zip(arguments)));
    }

    pub(super) fn push_alone(&mut self, op: OpRef<'m>, operands: Vec<V>, captured: Vec<(ValueId, V)>) {
        self.starts_alone = true;
        let captured = captured.into_iter().map(|(id, value)| (op.module().value(id), value));
        self.stack.push(Frame::new(op, Role::Region, op.operands().iter().zip(operands).chain(captured)));
    }

    /// Ends the innermost block, which has reached its terminator.
    pub(super) fn pop(&mut self) -> Result<(Role<V>, Outputs<V>), EvalError> {
        let results = self.operands()?;
        let mut frame = self.stack.pop().expect("a block is running");
        frame.release_operands();
        let mut written = frame.written_arguments;
        written.retain(|_| matches!(frame.role, Role::Function(_)));
        written.sort_by_key(|(position, _)| *position);
        Ok((frame.role, Outputs { results, written }))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    /// Whether nothing is left but the op of [`push_alone`](Self::push_alone).
    pub(super) fn is_alone(&self) -> bool {
        self.starts_alone && self.stack.len() == 1
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = OpId> {
        self.stack
            .iter()
            .filter_map(|frame| if let Role::Function(id) = frame.role { Some(id) } else { None })
    }

    /// # Panics
    /// If the function has returned.
    pub(super) fn next_op(&self) -> OpRef<'m> {
        self.stack.last().expect("the function has not returned").next
    }

    /// The ops inside which the next one runs.
    pub(super) fn running(&self) -> Vec<OpRef<'m>> {
        self.stack.iter().rev().skip(1).map(|frame| frame.next).collect()
    }

    /// The operands of the next op, as they are now.
    fn operands(&mut self) -> Result<Vec<V>, EvalError> {
        let op = self.next_op();
        let operands = op.operands().ids().map(|operand| self.live(operand)?.value.clone());
        let missing = || EvalError::at(op, "it uses a value from outside the op that is being run");
        operands.collect::<Option<_>>().ok_or_else(missing)
    }

    /// The same, but those that it writes or uses last leave their frame: an op can write a tensor in place only
    /// if nothing else holds it.
    pub(super) fn take_operands(&mut self) -> Result<Vec<V>, EvalError> {
        let (op, operands) = (self.next_op(), self.operands()?);
        let frame = self.stack.last_mut().expect("a block is running");
        for operand in op.operands().ids() {
            if let Some(live @ Live { uses_left: 1, is_written: false, .. }) = frame.live.get_mut(&operand) {
                live.value = None;
            }
        }
        for written in op.written_operands() {
            self.live(written.id()).expect("the operand was just read").value = None;
        }
        Ok(operands)
    }

    /// Passes the next op, which gave `outputs`.
    pub(super) fn advance(&mut self, outputs: Outputs<V>) {
        let op = self.next_op();
        for (position, value) in outputs.written {
            let live = self.live(op.operand(position).id()).expect("an operand is live");
            (live.value, live.is_written) = (Some(value), true);
        }
        let frame = self.stack.last_mut().expect("a block is running");
        frame.release_operands();
        op.results().iter().zip(outputs.results).for_each(|(result, value)| frame.define(result, value));
        frame.next = op.next().expect("the block ends in a terminator");
    }

    /// A region sees the values of the blocks around it. No function runs twice at once, so no value is live twice.
    fn live(&mut self, value: ValueId) -> Option<&mut Live<V>> {
        self.stack.iter_mut().rev().find_map(|frame| frame.live.get_mut(&value))
    }
}

impl<'m, V> Frame<'m, V> {
    fn new(next: OpRef<'m>, role: Role<V>, values: impl Iterator<Item = (ValueRef<'m>, V)>) -> Self {
        let mut frame = Self { role, next, live: HashMap::new(), written_arguments: Vec::new() };
        values.for_each(|(declared, value)| frame.define(declared, value));
        frame
    }

    fn define(&mut self, declared: ValueRef<'_>, value: V) {
        let uses_left = declared.uses().count();
        if uses_left > 0 {
            self.live.insert(declared.id(), Live { value: Some(value), uses_left, is_written: false });
        }
    }

    /// A use inside a region counts when the op that holds the region has ended.
    fn release_operands(&mut self) {
        match self.next.regions().len() {
            0 => self.next.operands().iter().for_each(|operand| self.release(operand)),
            _ => self.next.walk().flat_map(|op| op.operands()).for_each(|operand| self.release(operand)),
        }
    }

    fn release(&mut self, operand: ValueRef<'_>) {
        let Entry::Occupied(mut entry) = self.live.entry(operand.id()) else { return };
        entry.get_mut().uses_left -= 1;
        if entry.get().uses_left == 0
            && let Live { value: Some(value), is_written: true, .. } = entry.remove()
            && let Some(position) = operand.argument_index()
        {
            self.written_arguments.push((position, value));
        }
    }
}
