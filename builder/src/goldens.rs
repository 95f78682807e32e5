//! Computes goldens on demand, keeps them, and forgets those that a change reaches.
//!
//! A value that is written in place has one [`Version`] for each write, so that the goldens form a graph
//! without cycles or mutation. Each version lists the ops that have read it.

use hashbrown::{HashMap, HashSet};
use ttir_golden::{Draw, EvalError, Evaluator, Outputs, Value, generate_argument};
use ttir_ir::{Module, OpId, OpRef, ValueId, ValueRef};

use crate::captures::captured;
use crate::error::misuse;
use crate::placement::function_of;
use crate::sharding::Sharding;
use crate::writes::Writes;
use crate::{Error, Result};

/// What a value holds after `writer`, or without one as it is defined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Version {
    pub(crate) value: ValueId,
    pub(crate) writer: Option<OpId>,
}

impl From<ValueId> for Version {
    fn from(value: ValueId) -> Self {
        Self { value, writer: None }
    }
}

#[derive(Clone, Default)]
enum State {
    #[default]
    Unknown,
    Set(Value),
    Computed(Value),
    /// It depends on this op, which failed. The next read goes straight there, and tries again.
    Blocked(OpId),
}

#[derive(Clone, Default)]
struct Slot {
    state: State,
    readers: HashSet<OpId>,
}

/// An op that is waiting for the goldens of its operands, and then for those that its regions use.
struct Waiting<'m> {
    op: OpRef<'m>,
    captured: Vec<ValueRef<'m>>,
    goldens: Vec<Value>,
}

impl<'m> Waiting<'m> {
    fn new(op: OpRef<'m>) -> Self {
        Self { op, captured: captured(op.regions()), goldens: Vec::new() }
    }

    /// The value whose golden comes next.
    fn wanted(&self) -> Option<ValueId> {
        let (operands, count) = (self.op.operands(), self.goldens.len());
        operands.get(count).or_else(|| self.captured.get(count - operands.len()).copied()).map(ValueRef::id)
    }
}

#[derive(Clone)]
pub(crate) struct Goldens {
    evaluator: Evaluator,
    seed: u64,
    slots: HashMap<Version, Slot>,
    /// What each generated argument was found to need when it was first read. Later consumers change nothing.
    draws: HashMap<ValueId, Draw>,
    shardings: HashMap<ValueId, Sharding>,
    writes: Writes,
    /// The ops that write each value, in program order.
    writers: HashMap<ValueId, Vec<OpId>>,
    written: HashMap<OpId, Vec<ValueId>>,
    /// Whether a function has changed since it was called, so that all computed goldens are in doubt.
    is_stale: bool,
}

impl Goldens {
    pub(crate) fn new(module: &Module, evaluator: Evaluator, seed: u64) -> Self {
        let (slots, draws, shardings, writes, writers, written) = Default::default();
        let mut goldens =
            Self { evaluator, seed, slots, draws, shardings, writes, writers, written, is_stale: true };
        goldens.refresh(module);
        goldens
    }

    pub(crate) fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    pub(crate) fn is_called(&self, function: OpId) -> bool {
        self.writes.is_called(function)
    }

    pub(crate) fn shard(&mut self, argument: ValueId, sharding: Sharding) {
        self.shardings.insert(argument, sharding);
    }

    pub(crate) fn sharding(&self, argument: ValueId) -> Option<Sharding> {
        self.shardings.get(&argument).copied()
    }

    /// Takes note of an op that was just inserted.
    pub(crate) fn note_op(&mut self, op: OpRef<'_>) {
        let Some(function) = op.block().and_then(function_of) else { return };
        let (module, written) = (op.module(), self.writes.of(op));
        if written.is_empty() {
            return;
        }
        self.is_stale |= self.is_called(function.id());
        for &value in &written {
            let (replaced, position) = self.version_before(value, op);
            self.writers.entry(value).or_default().insert(position, op.id());
            if let Some(slot) = self.slots.get_mut(&replaced) {
                let later = slot.readers.extract_if(|&reader| op.is_before(module.op(reader))).collect();
                self.forget(module, later);
            }
        }
        self.written.insert(op.id(), written);
    }

    pub(crate) fn note_new_results(&mut self, function: OpId) {
        self.is_stale |= self.is_called(function);
    }

    /// Starts over from the goldens that were set, if a callee has changed.
    pub(crate) fn refresh(&mut self, module: &Module) {
        if self.is_stale {
            self.slots.retain(|_, slot| matches!(slot.state, State::Set(_)));
            self.slots.values_mut().for_each(|slot| slot.readers.clear());
            (self.writes, self.writers, self.written) = Default::default();
            module.root().walk().for_each(|op| self.note_op(op));
            self.is_stale = false;
        }
    }

    /// The version that `value` has at the end of its function.
    pub(crate) fn latest(&self, value: ValueId) -> Version {
        Version { value, writer: self.writers.get(&value).and_then(|writers| writers.last().copied()) }
    }

    /// The results of `op`, and then what it writes.
    pub(crate) fn outputs(&self, op: OpRef<'_>) -> Vec<Version> {
        let written = self.written.get(&op.id()).into_iter().flatten();
        let written = written.map(|&value| Version { value, writer: Some(op.id()) });
        op.results().ids().map(Version::from).chain(written).collect()
    }

    /// The golden that was set for `value`.
    pub(crate) fn given(&self, value: ValueId) -> Option<&Value> {
        let State::Set(golden) = &self.slots.get(&Version::from(value))?.state else { return None };
        Some(golden)
    }

    pub(crate) fn set(&mut self, module: &Module, value: ValueId, golden: Value) {
        self.put(module, value.into(), State::Set(golden));
    }

    /// The golden of an argument, as it was set or else generated. A generated one is not kept.
    pub(crate) fn argument(&mut self, argument: ValueRef<'_>) -> Result<Value> {
        if let Some(given) = self.given(argument.id()) {
            return Ok(given.clone());
        }
        let draw = *self.draws.entry(argument.id()).or_insert_with(|| Draw::suiting(argument));
        let generate = |part: usize| {
            let seed = self.seed ^ (part as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            generate_argument(argument, draw, seed).map_err(Error::Usage)
        };
        let Some(sharding) = self.sharding(argument.id()) else { return generate(0) };
        let parts = sharding.spread(0, |outer, _, part, parts| Ok(outer * parts + part))?;
        let shards = parts.into_iter().map(generate).collect::<Result<_>>()?;
        Ok(Value::join(shards).expect("the parts have one type"))
    }

    /// Computes `target` and all that it needs, without recursion.
    pub(crate) fn get(&mut self, module: &Module, target: Version) -> Result<Value> {
        let mut path: Vec<Waiting<'_>> = Vec::new();
        loop {
            if let Some(ready) = path.pop_if(|waiting| waiting.wanted().is_none()) {
                let op = ready.op;
                self.evaluate(ready).inspect_err(|_| self.block(op, &path))?;
                continue;
            }
            let wanted =
                path.last().and_then(|waiting| Some(self.version_before(waiting.wanted()?, waiting.op).0));
            let wanted = wanted.unwrap_or(target);
            let slot = self.slots.entry(wanted).or_default();
            slot.readers.extend(path.last().map(|waiting| waiting.op.id()));
            match (&slot.state, path.last_mut()) {
                (State::Set(golden) | State::Computed(golden), None) => return Ok(golden.clone()),
                (State::Set(golden) | State::Computed(golden), Some(waiting)) => {
                    waiting.goldens.push(golden.clone())
                }
                (&State::Blocked(culprit), _) => path.push(Waiting::new(module.op(culprit))),
                (State::Unknown, _) => path.extend(self.producer(module, wanted)?.map(Waiting::new)),
            }
        }
    }

    /// The op that gives `version`. An argument has none, and is generated now.
    fn producer<'m>(&mut self, module: &'m Module, version: Version) -> Result<Option<OpRef<'m>>> {
        let value = module.value(version.value);
        if value.block().and_then(function_of).is_none() {
            return Err(misuse!("only a value in a function's entry block has a golden, unless one is set"));
        }
        let producer = version.writer.map(|op| module.op(op)).or(value.defining_op());
        if producer.is_none() {
            self.slots.entry(version).or_default().state = State::Computed(self.argument(value)?);
        }
        Ok(producer)
    }

    fn evaluate(&mut self, Waiting { op, captured, mut goldens }: Waiting<'_>) -> Result<()> {
        let captured =
            captured.into_iter().map(ValueRef::id).zip(goldens.split_off(op.operands().len())).collect();
        let Outputs { results, written, .. } = self.evaluator.eval_capturing(op, goldens, captured)?;
        let mut written: HashMap<_, _> =
            written.into_iter().map(|(position, golden)| (op.operand(position).id(), golden)).collect();
        let mut results = results.into_iter();
        for version in self.outputs(op) {
            let golden = results.next().or_else(|| written.remove(&version.value));
            let golden = golden.ok_or_else(|| EvalError::at(op, "it left out a write"))?;
            let golden = self.evaluator.store(golden).map_err(|error| EvalError::backend(op, error))?;
            if matches!(self.slots.entry(version).or_default().state, State::Unknown | State::Blocked(_)) {
                self.put(op.module(), version, State::Computed(golden));
            }
        }
        Ok(())
    }

    /// Marks the outputs of `culprit`, and of the ops that waited for it.
    fn block(&mut self, culprit: OpRef<'_>, path: &[Waiting<'_>]) {
        for op in path.iter().map(|waiting| waiting.op).chain([culprit]) {
            for version in self.outputs(op) {
                if let state @ (State::Unknown | State::Blocked(_)) =
                    &mut self.slots.entry(version).or_default().state
                {
                    *state = State::Blocked(culprit.id());
                }
            }
        }
    }

    fn put(&mut self, module: &Module, version: Version, state: State) {
        let slot = self.slots.entry(version).or_default();
        if !matches!(std::mem::replace(&mut slot.state, state), State::Unknown) {
            let readers = slot.readers.drain().collect();
            self.forget(module, readers);
        }
    }

    /// Forgets the outputs of `ops` and all that follows from them, up to goldens that were set.
    fn forget(&mut self, module: &Module, mut ops: Vec<OpId>) {
        let mut seen = HashSet::new();
        while let Some(op) = ops.pop() {
            for version in if seen.insert(op) { self.outputs(module.op(op)) } else { Vec::new() } {
                if let Some(slot) = self.slots.get_mut(&version)
                    && matches!(slot.state, State::Computed(_) | State::Blocked(_))
                {
                    ops.extend(std::mem::take(slot).readers);
                }
            }
        }
    }

    /// The version of `value` that `op` reads, and the number of writes before it.
    fn version_before(&self, value: ValueId, op: OpRef<'_>) -> (Version, usize) {
        let writers = self.writers.get(&value).map_or(&[][..], Vec::as_slice);
        let count = writers.partition_point(|&writer| op.module().op(writer).is_before(op));
        (Version { value, writer: writers[..count].last().copied() }, count)
    }
}
