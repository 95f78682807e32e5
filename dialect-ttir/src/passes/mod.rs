//! TTIR's passes. Each is a file or a folder of its own.

mod caches;
pub(crate) mod canonicalize;
mod complex_moves;
mod constant_reshapes;
mod decompose_composites;
mod decomposition;
mod element_types;
mod erase_inverse_ops;
mod flatten_windows;
mod force_keep_dim;
mod full_to_scalar;
mod fusing;
mod implicit_broadcast;
pub(crate) mod support;
mod weight_dtype;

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
    passes.add(decompose_composites::pass());
    passes.add(decomposition::pass());
    passes.add(element_types::boolean_narrowing::pass());
    passes.add(element_types::data_format::pass());
    passes.add(element_types::normalization::pass());
    passes.add(element_types::predicate_alignment::pass());
    passes.add(force_keep_dim::pass());
    passes.add(erase_inverse_ops::pass());
    passes.add(flatten_windows::pass());
    passes.add(complex_moves::permute_pass());
    passes.add(complex_moves::reshape_pass());
    passes.add(weight_dtype::pass());
    passes.add(caches::infer_pass());
    passes.add(caches::consolidate_pass());
    passes
}
