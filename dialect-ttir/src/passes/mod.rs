//! TTIR's passes. Each is a file or a folder of its own.

pub(crate) mod canonicalize;
mod support;

use ttir_ir::pass::Passes;

/// The generic passes, and TTIR's.
pub fn passes() -> Passes {
    Passes::generic()
}
