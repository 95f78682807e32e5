//! The functions that a check may enter, under the names that reports give them.

use std::collections::HashMap;

use ttir_ir::{OpId, OpRef};

use crate::Entry;

/// A module's functions, listed at the first call and kept for the walks of all its other functions.
#[derive(Default)]
pub(super) struct Callees<'m>(HashMap<OpId, Entry<'m>>);

impl<'m> Callees<'m> {
    /// The entry of `function`, which has a body.
    pub(super) fn get(&mut self, function: OpRef<'m>) -> Entry<'m> {
        let module = function.module();
        let is_listed = |entry: &Entry<'_>| std::ptr::eq(entry.function().module(), module);
        if !self.0.get(&function.id()).is_some_and(is_listed) {
            self.0 = Entry::all(module).into_iter().map(|entry| (entry.function().id(), entry)).collect();
        }
        self.0[&function.id()].clone()
    }
}
