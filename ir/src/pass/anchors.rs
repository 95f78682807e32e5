//! Finding the ops that a pass runs on.

use crate::{Diagnostic, Module, OpId, OpRef, Registry, Traits};

/// The anchor that stands for every op that can hold a pass.
pub(super) const ANY: &str = "any";

/// The ops that `anchors` lead to from the root, each anchor going one level in.
pub(super) fn resolve(module: &Module, anchors: &[String]) -> Result<Vec<OpId>, Diagnostic> {
    let mut ops = vec![module.root()];
    for anchor in anchors {
        check(module.registry(), anchor)?;
        let is_picked =
            |op: &OpRef<'_>| op.has(Traits::ISOLATED_FROM_ABOVE) && (anchor == ANY || op.name() == anchor);
        let blocks = ops.into_iter().flat_map(OpRef::regions).flat_map(|region| region.blocks());
        ops = blocks.flat_map(|block| block.ops()).filter(is_picked).collect();
    }
    Ok(ops.into_iter().map(OpRef::id).collect())
}

/// A pass on an op that is not isolated could change the users of values outside it.
fn check(registry: &Registry, anchor: &str) -> Result<(), Diagnostic> {
    let fault = match registry.get(anchor) {
        _ if anchor == ANY => return Ok(()),
        Some(def) if def.traits.contains(Traits::ISOLATED_FROM_ABOVE) => return Ok(()),
        Some(_) => "is not isolated from above",
        None => "is not a registered op",
    };
    Err(Diagnostic::error(format!("the anchor '{anchor}' cannot hold a pass, since it {fault}")))
}
