//! Showing a pass one op of a module as if it were the whole.

use std::mem::replace;
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Module, OpId};

/// The positions of the arguments that each function writes in place. A function that writes none is left out.
pub(crate) type WrittenArguments = HashMap<OpId, Vec<usize>>;

impl Module {
    /// Calls `run` while `op` is the [root](Self::root). It stays in its block, so symbols around it
    /// are still found. `written` tells what calls to functions outside it do.
    pub(crate) fn focused_on<T>(
        &mut self,
        op: OpId,
        written: &Arc<WrittenArguments>,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = (replace(&mut self.root, op), self.written_outside.replace(written.clone()));
        let outcome = run(self);
        (self.root, self.written_outside) = outer;
        outcome
    }

    /// What functions write, if the root is only a part of the module and there are any that do.
    pub(crate) fn written_outside(&self) -> Option<&WrittenArguments> {
        self.written_outside.as_deref().filter(|written| !written.is_empty())
    }
}
