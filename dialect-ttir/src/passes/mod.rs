//! TTIR's passes. Each is a file or a folder of its own.

pub(crate) mod canonicalize;
mod constant_reshapes;
mod full_to_scalar;
mod fusing;
mod implicit_broadcast;
mod support;

use ttir_ir::pass::Passes;

/// The generic passes, and TTIR's.
pub fn passes() -> Passes {
    let mut passes = Passes::generic();
    passes.add(constant_reshapes::fold_pass());
    passes.add(constant_reshapes::move_pass());
    passes.add(full_to_scalar::pass());
    passes.add(implicit_broadcast::explicate_pass());
    passes.add(implicit_broadcast::fold_pass());
    passes.add(fusing::pass());
    passes
}
