//! Which ops, values and blocks come before which on every path.

mod tree;

use hashbrown::HashMap;

use self::tree::Dominators;
use crate::{BlockRef, OpRef, RegionId, RegionRef, Traits, ValueRef};

/// Answers questions of dominance about one module, as the verifier does.
///
/// It works out a region's dominator tree when it first needs it, so make a new one after changing
/// blocks or branches. A question then takes time in proportion to the depth of nesting. Everything in
/// a region dominates a block that cannot be reached.
///
/// ```
/// use ttir_ir::text::{ParseOptions, parse_module};
/// use ttir_ir::{Dominance, Registry};
///
/// let text = "func.func @f(%x: f32) -> f32 {
///   %0 = call @f(%x) : (f32) -> f32
///   return %0 : f32
/// }";
/// let module = parse_module(&Registry::new(), text, &ParseOptions::default())?;
/// let ops: Vec<_> = module.root().walk().collect();
/// let (call, end, mut dominance) = (ops[2], ops[3], Dominance::new());
/// assert!(dominance.op_dominates(call, end) && !dominance.op_dominates(end, call));
/// assert!(dominance.value_dominates(call.operand(0), end));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Dominance {
    trees: HashMap<RegionId, Dominators>,
}

impl Dominance {
    /// Nothing is worked out yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `value` is defined on every path to `user`. An op's results are not defined inside it.
    /// Ops that are isolated from above are not looked at, so `user` may still be barred from `value`.
    pub fn value_dominates(&mut self, value: ValueRef<'_>, user: OpRef<'_>) -> bool {
        value.block().is_some_and(|block| self.reaches(block, value.defining_op(), user))
    }

    /// Whether `first` has finished on every path to `second`, which may lie in a deeper region.
    /// In a graph region, where order means nothing, that holds of any two ops.
    pub fn op_dominates(&mut self, first: OpRef<'_>, second: OpRef<'_>) -> bool {
        first.block().is_some_and(|block| self.reaches(block, Some(first), second))
    }

    /// Whether every path to `second`, which may lie in a deeper region, enters `first`.
    pub fn block_dominates(&mut self, first: BlockRef<'_>, second: BlockRef<'_>) -> bool {
        let Some(region) = first.region() else { return first == second };
        let mut outwards = std::iter::successors(Some(second), |block| block.parent_op()?.block());
        let holder = outwards.find(|block| block.region() == Some(region));
        holder.is_some_and(|holder| holder == first || self.tree(region).dominates(first.id(), holder.id()))
    }

    /// Whether the place after `producer`, or else the start of `block`, dominates `user`.
    #[inline]
    pub(crate) fn reaches(
        &mut self,
        block: BlockRef<'_>,
        producer: Option<OpRef<'_>>,
        user: OpRef<'_>,
    ) -> bool {
        // Nearly every use is of this kind.
        if user.block() == Some(block) && producer.is_none_or(|producer| producer.is_before(user)) {
            return true;
        }
        let Some(region) = block.region() else { return false };
        let holder =
            user.self_and_ancestors().find(|op| op.block().and_then(BlockRef::region) == Some(region));
        let Some((holder, holder_block)) = holder.and_then(|op| Some((op, op.block()?))) else {
            return false;
        };
        if holder_block != block {
            return self.tree(region).dominates(block.id(), holder_block.id());
        }
        producer.is_none_or(|producer| producer.is_before(holder) || is_graph(region))
            || !self.tree(region).is_reachable(block.id())
    }

    /// The blocks of `region`, each followed at once by those that it dominates. Unreachable ones are last.
    pub(crate) fn preorder<'m>(&mut self, region: RegionRef<'m>) -> Vec<BlockRef<'m>> {
        let mut blocks: Vec<_> = region.blocks().collect();
        if blocks.len() > 1 {
            let tree = self.tree(region);
            blocks.sort_by_key(|block| tree.rank(block.id()));
        }
        blocks
    }

    fn tree(&mut self, region: RegionRef<'_>) -> &Dominators {
        self.trees.entry(region.id()).or_insert_with(|| Dominators::new(region))
    }
}

/// Whether the order of ops in `region` does not matter. That of an unregistered op may be such a one.
fn is_graph(region: RegionRef<'_>) -> bool {
    let allows_graphs = |op: OpRef<'_>| op.has(Traits::GRAPH_REGIONS) || op.def().is_none();
    !region.has_several_blocks() && region.parent_op().is_some_and(allows_graphs)
}
