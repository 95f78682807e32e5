//! Follows an [`Execution`](crate::Execution) into calls, to name values as keys and reports do.

use std::collections::{HashMap, HashSet};

use ttir_ir::{OpId, OpRef, ValueRef};

use super::{Entry, ValueNames};
use crate::Callee;

/// Knows which function is running, and whether tensor files speak of this run of it.
///
/// A key such as `f/%3` names a value of the first run of `@f`. The values inside a region have no keys,
/// since a loop has many under one name.
pub struct Places<'m> {
    /// Every function, listed at the first call.
    entries: HashMap<OpId, Entry<'m>>,
    /// The functions whose keys belong to a run of their own, or were used up by an earlier call.
    taken: HashSet<OpId>,
    /// Those of them that the last run took.
    just_taken: Vec<OpId>,
    /// Those that ran without keys.
    repeated: HashSet<String>,
    stack: Vec<Place>,
}

struct Place {
    function: String,
    names: ValueNames,
    has_keys: bool,
}

impl<'m> Places<'m> {
    /// For runs of each of `entries`, which are of one module.
    pub fn new(entries: &[Entry<'m>]) -> Self {
        let taken = entries.iter().map(|entry| entry.function().id()).collect();
        Self {
            entries: HashMap::new(),
            taken,
            just_taken: Vec::new(),
            repeated: HashSet::new(),
            stack: Vec::new(),
        }
    }

    /// Begins the run of `entry`.
    pub fn start(&mut self, entry: &Entry<'m>) {
        self.stack = vec![Place::new(entry, true)];
        self.just_taken.clear();
    }

    /// Follows a [`Step::Enter`](crate::Step::Enter).
    pub fn enter(&mut self, op: OpRef<'m>) {
        if self.entries.is_empty() {
            let all = Entry::all(op.module()).into_iter();
            self.entries = all.map(|entry| (entry.function().id(), entry)).collect();
        }
        let entry = Callee::of(op).and_then(|callee| self.entries.get(&callee.function().id()));
        let place = match entry {
            Some(entry) => Place::new(entry, self.taken.insert(entry.function().id())),
            None => Place { function: self.function().into(), names: ValueNames::default(), has_keys: false },
        };
        match entry {
            Some(entry) if place.has_keys => self.just_taken.push(entry.function().id()),
            Some(entry) => _ = self.repeated.insert(entry.name().into()),
            None => {}
        }
        self.stack.push(place);
    }

    /// Follows a [`Step::Leave`](crate::Step::Leave).
    pub fn leave(&mut self) {
        self.stack.pop();
    }

    /// The `FUNC` of the running function's keys.
    pub fn function(&self) -> &str {
        &self.top().function
    }

    /// Whether keys speak of this run of it.
    pub fn has_keys(&self) -> bool {
        self.top().has_keys
    }

    /// How many calls and regions lie around the running op.
    pub fn depth(&self) -> usize {
        self.stack.len() - 1
    }

    /// The name of a value of the running function, as it is now.
    pub fn name(&self, value: ValueRef<'_>) -> String {
        self.top().names.name(value)
    }

    /// Counts a write to `value`, and gives its new name.
    pub fn write(&mut self, value: ValueRef<'_>) -> String {
        self.stack.last_mut().expect("a function is running").names.write(value)
    }

    /// The results of `op` and then the operands that it has `written`, with their names. This counts the writes.
    pub fn outputs<V>(&mut self, op: OpRef<'m>, written: &[(usize, V)]) -> Vec<(ValueRef<'m>, String)> {
        let mut named: Vec<_> = op.results().iter().map(|result| (result, self.name(result))).collect();
        let written = written.iter().map(|(position, _)| op.operand(*position));
        named.extend(written.map(|operand| (operand, self.write(operand))));
        named
    }

    /// Whether the function of this name has also run without keys.
    pub(crate) fn is_repeated(&self, function: &str) -> bool {
        self.repeated.contains(function)
    }

    /// Gives the keys that the last run took back, so that it can be repeated.
    pub(crate) fn rewind(&mut self) {
        self.just_taken.drain(..).for_each(|function| _ = self.taken.remove(&function));
    }

    fn top(&self) -> &Place {
        self.stack.last().expect("a function is running")
    }
}

impl Place {
    fn new(entry: &Entry<'_>, has_keys: bool) -> Self {
        Self { function: entry.name().into(), names: ValueNames::new(entry.function()), has_keys }
    }
}
