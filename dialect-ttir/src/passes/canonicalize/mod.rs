//! What `canonicalize` does to TTIR's ops. Each family of ops has folds, which only take ops away,
//! and rewrites, which pick one spelling among several.

pub(super) mod casts;
mod clamps;
mod concat;
mod constants;
mod elementwise;
mod idle;
pub(super) mod movement;
mod structured;

use ttir_ir::pass::hoist_constants;
use ttir_ir::rewrite::Patterns;
use ttir_ir::{Diagnostic, Module};

/// The simplifications that other passes apply beside their own patterns.
pub(crate) fn folds() -> Patterns {
    movement::folds()
        .and(concat::folds())
        .and(casts::folds())
        .and(elementwise::folds())
        .and(idle::folds())
        .and(constants::folds())
}

/// All that `canonicalize` applies.
pub(crate) fn patterns() -> Patterns {
    folds()
        .and(movement::rewrites())
        .and(concat::rewrites())
        .and(casts::rewrites())
        .and(elementwise::rewrites())
        .and(clamps::rewrites())
        .and(structured::rewrites())
        .and(constants::rewrites())
}

/// Applies the [`folds`] and then `patterns` to each op until none matches, and gathers the constants.
pub(crate) fn apply_with_folds(module: &mut Module, patterns: Patterns) -> Result<(), Diagnostic> {
    let patterns = folds().and(patterns);
    hoist_constants(module);
    while patterns.apply(module)? && hoist_constants(module) {}
    Ok(())
}
