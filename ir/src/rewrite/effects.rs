//! Which values are written in place, by an op or by a function that it calls.

use hashbrown::{HashMap, HashSet};

use crate::module::WrittenArguments;
use crate::{Module, OpId, OpRef, Traits, ValueId, ValueRef};

/// The writes of a module, as it was when this was made.
#[derive(Clone, Debug, Default)]
pub struct Writes {
    writers: HashMap<ValueId, Vec<OpId>>,
    writing_ops: HashSet<OpId>,
}

impl Writes {
    /// Finds every write, in time that is linear in the size of `module`.
    pub fn of(module: &Module) -> Self {
        let ops = || module.root().walk();
        let mut pending: Vec<_> =
            ops().flat_map(|op| op.written_operands().map(move |value| (op, value))).collect();
        if let Some(outside) = module.written_outside() {
            for (call, positions) in ops().filter_map(|op| Some((op, outside.get(&op.callee()?.id())?))) {
                pending.extend(positions.iter().filter_map(|&at| Some((call, call.operands().get(at)?))));
            }
        }
        let (mut writes, mut callers) = (Self::default(), HashMap::<_, Vec<_>>::new());
        if !pending.is_empty() {
            for (call, callee) in ops().filter_map(|op| Some((op, op.callee()?))) {
                callers.entry(callee.id()).or_default().push(call);
            }
        }
        while let Some((writer, value)) = pending.pop() {
            if writes.record(writer.id(), value.id())
                && let Some(position) = value.argument_index()
                && let Some(calls) = value
                    .block()
                    .filter(|block| block.is_entry())
                    .and_then(|entry| callers.get(&entry.parent_op()?.id()))
            {
                pending.extend(calls.iter().filter_map(|&call| Some((call, call.operands().get(position)?))));
            }
        }
        writes
    }

    /// Notes a write, and says whether it is the first to `value`.
    pub(super) fn record(&mut self, writer: OpId, value: ValueId) -> bool {
        self.writing_ops.insert(writer);
        let writers = self.writers.entry(value).or_default();
        writers.push(writer);
        writers.len() == 1
    }

    /// Takes back the latest [`record`](Self::record) for `value`.
    pub(super) fn forget_last(&mut self, value: ValueId) {
        if self.writers.get_mut(&value).is_some_and(|writers| writers.pop().is_some() && writers.is_empty()) {
            self.writers.remove(&value);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.writers.is_empty()
    }

    pub(super) fn writers_of(&self, value: ValueId) -> &[OpId] {
        self.writers.get(&value).map_or(&[], Vec::as_slice)
    }

    /// What the callers of the functions of `module` need to know.
    pub(crate) fn written_arguments(&self, module: &Module) -> WrittenArguments {
        let mut written = WrittenArguments::new();
        for value in self.values().into_iter().map(|value| module.value(value)) {
            let owner = value.block().filter(|block| block.is_entry()).and_then(|entry| entry.parent_op());
            if let Some((owner, position)) = owner.zip(value.argument_index()) {
                written.entry(owner.id()).or_default().push(position);
            }
        }
        written
    }

    /// Notes that `new` takes the place of `old`, and so its writes.
    pub(crate) fn inherit(&mut self, old: ValueId, new: ValueId) {
        if let Some(writers) = self.writers.remove(&old) {
            self.writers.entry(new).or_default().extend(writers);
        }
    }

    /// The values that are written, in the order of their ids.
    pub(super) fn values(&self) -> Vec<ValueId> {
        let mut values: Vec<_> = self.writers.keys().copied().collect();
        values.sort_unstable();
        values
    }

    /// Whether some op writes `value`.
    pub fn is_written(&self, value: ValueId) -> bool {
        self.writers.contains_key(&value)
    }

    /// Whether `op` writes an operand, itself or through a call.
    pub fn writes(&self, op: OpId) -> bool {
        self.writing_ops.contains(&op)
    }

    /// Whether nothing would change if `op` were erased.
    pub(crate) fn is_dead(&self, op: OpRef<'_>) -> bool {
        let only_makes_results =
            op.has(Traits::PURE) || op.has(Traits::COMPUTED_EFFECTS) && !op.results().is_empty();
        only_makes_results && !op.has(Traits::TERMINATOR) && op.is_unused() && !self.writes(op.id())
    }

    /// Whether `value` is never written, or holds its final contents at `place` and at every op that
    /// reads it. A new read at `place` then sees what the others see.
    pub(crate) fn is_settled_at(&self, value: ValueRef<'_>, place: OpRef<'_>) -> bool {
        let Some(writers) = self.writers.get(&value.id()) else { return true };
        let module = value.module();
        let mut writers =
            writers.iter().filter(|&&writer| module.is_live(writer)).map(|&writer| module.op(writer));
        let Some(first) = writers.next() else { return true };
        let later = |last: OpRef<'_>, writer: OpRef<'_>| {
            (last.block() == writer.block()).then(|| last.is_before(writer))
        };
        let last =
            writers.try_fold(first, |last, writer| Some(if later(last, writer)? { writer } else { last }));
        let is_only_writer = |user: OpRef<'_>| user.written_operands().any(|written| written == value);
        last.is_some_and(|last| {
            last.is_before(place) && value.users().all(|user| last.is_before(user) || is_only_writer(user))
        })
    }
}
