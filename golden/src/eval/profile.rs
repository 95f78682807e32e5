//! Puts ops on the [timeline](crate::profile).

use ttir_ir::OpRef;

use super::Evaluator;
use crate::profile::{self, Event, Span};

impl Evaluator {
    /// The span in which `op` runs. Counting memory is not running.
    pub(super) fn span(&self, op: OpRef<'_>) -> Option<Span> {
        let describe = || {
            let event = Event::new("op", op.name()).text("backend", self.backend().name());
            op.position().into_iter().fold(event, |event, at| event.count("line", at.line as usize))
        };
        if self.is_planning { None } else { profile::span(describe) }
    }
}
