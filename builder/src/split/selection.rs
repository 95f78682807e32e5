//! Which ops get a piece.

use std::collections::BTreeSet;

use ttir_golden::files::Key;
use ttir_golden::{Entry, ValueNames};
use ttir_ir::OpRef;

use crate::Result;
use crate::error::misuse;
use crate::placement::function_of;
use crate::writes::Writes;

/// The values whose ops are wanted, each as `%NAME` or `FUNC/%NAME`.
#[derive(Clone)]
pub(super) struct Selection {
    wanted: BTreeSet<String>,
    /// Those that no op directly in a function has had.
    missing: BTreeSet<String>,
    /// Those that an op inside a region has had. Another region may have them again.
    nested: BTreeSet<String>,
}

impl Selection {
    pub(super) fn new(names: impl Iterator<Item = String>) -> Self {
        let spell = |name: String| if name.contains('%') { name } else { format!("%{name}") };
        let wanted: BTreeSet<_> = names.map(spell).collect();
        Self { missing: wanted.clone(), wanted, nested: BTreeSet::new() }
    }

    /// Whether this value of `op` is wanted. A name without a function never reaches into a callee.
    pub(super) fn claim(&mut self, op: OpRef<'_>, function: &str, value: &str, is_callee: bool) -> bool {
        let key = Key::value(function, value).to_string();
        let spellings = [key.as_str()].into_iter().chain((!is_callee).then_some(value));
        let is_nested = op.block().and_then(function_of).is_none();
        spellings.filter(|&name| self.wanted.contains(name)).fold(false, |_, name| {
            match is_nested {
                true => self.nested.insert(name.into()),
                false => self.missing.remove(name),
            };
            true
        })
    }

    /// Claims every value that an op of `entry` defines or writes, without running it.
    pub(super) fn claim_all(&mut self, entry: &Entry<'_>, is_callee: bool, writes: &mut Writes) {
        let mut names = ValueNames::new(entry.function());
        for op in entry.function().walk().skip(1) {
            for result in op.results() {
                self.claim(op, entry.name(), &names.name(result), is_callee);
            }
            for value in writes.of(op) {
                self.claim(op, entry.name(), &names.write(op.module().value(value)), is_callee);
            }
        }
    }

    /// Whether no later op can be wanted.
    pub(super) fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    pub(super) fn ensure_all_found(&self) -> Result<()> {
        let missing: Vec<_> = self.missing.difference(&self.nested).map(String::as_str).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(misuse!("no op defines or writes {}", missing.join(", ")))
        }
    }
}
