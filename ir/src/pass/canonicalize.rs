//! `canonicalize`.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::cse::{Identity, merge};
use super::definition::Pass;
use crate::rewrite::{Patterns, Writes};
use crate::{InsertPoint, Module, OpRef, Traits};

const UNHEEDED: &str = "Changes nothing. It is here so that a pipeline which mlir-opt printed can be read.";

pub(super) fn pass() -> Pass {
    let summary =
        "Applies each op's own simplifications until none is left, folds constants, and erases dead ops.";
    Pass::new("canonicalize", summary, |module, _| {
        hoist_constants(module);
        while Patterns::canonicalize(module)? && hoist_constants(module) {}
        Ok(())
    })
    .number_option("max-iterations", "10", UNHEEDED)
    .choice("max-num-rewrites", &["-1"], UNHEEDED)
    .choice("region-simplify", &["normal", "disabled", "aggressive"], UNHEEDED)
    .flag("test-convergence", false, UNHEEDED)
    .flag("top-down", true, UNHEEDED)
}

/// Merges equal constants, and gathers them at the start of their block in the order that MLIR's
/// rewrite driver gives them. Says whether any were merged.
pub fn hoist_constants(module: &mut Module) -> bool {
    let writes = Writes::of(module);
    let is_constant = |op: &OpRef<'_>| {
        op.has(Traits::CONSTANT)
            && op.operands().is_empty()
            && !op.results().ids().any(|result| writes.is_written(result))
    };
    let constants: Vec<_> =
        module.root().walk().filter(is_constant).filter_map(|op| Some((op.id(), op.block()?.id()))).collect();
    let (mut known, mut has_merged) = (HashMap::new(), false);
    for (op, block) in constants {
        match known.entry((block, Identity::of(module.op(op)))) {
            Entry::Occupied(first) => {
                merge(module, op, *first.get());
                has_merged = true;
            }
            Entry::Vacant(entry) => {
                entry.insert(op);
                if module.op(op).prev().is_some_and(|previous| !is_constant(&previous)) {
                    module.insert_op(op, InsertPoint::Start(block)).expect("the op is in this block");
                }
            }
        }
    }
    has_merged
}
