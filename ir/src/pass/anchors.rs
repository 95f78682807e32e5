//! Finding the ops that a pass runs on.

use crate::{Diagnostic, OpId, OpRef, Registry, Traits};

/// The anchor that stands for every op that can hold a pass.
pub(super) const ANY: &str = "any";

/// The ops directly in `parent` that `anchor` picks.
pub(super) fn pick(parent: OpRef<'_>, anchor: &str) -> Vec<OpId> {
    let is_picked =
        |op: &OpRef<'_>| op.has(Traits::ISOLATED_FROM_ABOVE) && (anchor == ANY || op.name() == anchor);
    let blocks = parent.regions().flat_map(|region| region.blocks());
    blocks.flat_map(|block| block.ops()).filter(is_picked).map(OpRef::id).collect()
}

/// A pass on an op that is not isolated could change the users of values outside it.
pub(super) fn check(registry: &Registry, anchors: &[String]) -> Result<(), Diagnostic> {
    anchors.iter().filter(|&anchor| anchor != ANY).try_for_each(|anchor| {
        let fault = match registry.get(anchor) {
            Some(def) if def.traits.contains(Traits::ISOLATED_FROM_ABOVE) => return Ok(()),
            Some(_) => "is not isolated from above",
            None => "is not a registered op",
        };
        Err(Diagnostic::error(format!("the anchor '{anchor}' cannot hold a pass, since it {fault}")))
    })
}
