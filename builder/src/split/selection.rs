//! Which ops get a piece.

use std::collections::BTreeSet;

use ttir_golden::files::Key;
use ttir_golden::{Entry, ValueNames};

use crate::Result;
use crate::error::misuse;
use crate::writes::Writes;

/// The values whose ops are wanted, each as `%NAME` or `FUNC/%NAME`.
#[derive(Clone)]
pub(super) struct Selection {
    wanted: BTreeSet<String>,
    missing: BTreeSet<String>,
}

impl Selection {
    pub(super) fn new(names: impl Iterator<Item = String>) -> Self {
        let spell = |name: String| if name.contains('%') { name } else { format!("%{name}") };
        let wanted: BTreeSet<_> = names.map(spell).collect();
        Self { missing: wanted.clone(), wanted }
    }

    /// Whether this value is wanted. A name without a function never reaches into a callee.
    pub(super) fn claim(&mut self, function: &str, value: &str, is_callee: bool) -> bool {
        let key = Key::value(function, value).to_string();
        let spellings = [key.as_str()].into_iter().chain((!is_callee).then_some(value));
        spellings.fold(false, |is_wanted, name| {
            self.missing.remove(name);
            is_wanted || self.wanted.contains(name)
        })
    }

    /// Claims every value that an op of `entry` defines or writes, without running it.
    pub(super) fn claim_all(&mut self, entry: &Entry<'_>, is_callee: bool, writes: &mut Writes) {
        let mut names = ValueNames::new(entry.function());
        for op in entry.function().body().into_iter().flat_map(|body| body.ops()) {
            for result in op.results() {
                self.claim(entry.name(), &names.name(result), is_callee);
            }
            for value in writes.of(op) {
                self.claim(entry.name(), &names.write(op.module().value(value)), is_callee);
            }
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    pub(super) fn ensure_complete(&self) -> Result<()> {
        let missing: Vec<_> = self.missing.iter().map(String::as_str).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(misuse!("no op defines or writes {}", missing.join(", ")))
        }
    }
}
