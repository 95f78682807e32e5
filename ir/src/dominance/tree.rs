//! Which blocks of a region dominate which, by the iterative method of Cooper, Harvey and Kennedy.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use crate::{BlockId, BlockRef, RegionRef};

/// The dominator tree of a region, as nested intervals.
pub(super) struct Dominators {
    /// A block dominates those whose interval lies within its own. Unreachable blocks have none.
    intervals: HashMap<BlockId, Range<usize>>,
}

impl Dominators {
    pub(super) fn new(region: RegionRef<'_>) -> Self {
        let order = reverse_postorder(region);
        let parents = immediate_dominators(&order);
        let mut sizes = vec![1; order.len()];
        for block in (1..order.len()).rev() {
            sizes[parents[block]] += sizes[block];
        }
        let mut starts = vec![0; order.len()];
        let mut next_free = vec![1; order.len()];
        for block in 1..order.len() {
            starts[block] = next_free[parents[block]];
            next_free[parents[block]] += sizes[block];
            next_free[block] = starts[block] + 1;
        }
        let intervals = starts.iter().zip(sizes).map(|(&start, size)| start..start + size);
        Self { intervals: order.iter().map(|block| block.id()).zip(intervals).collect() }
    }

    pub(super) fn is_reachable(&self, block: BlockId) -> bool {
        self.intervals.contains_key(&block)
    }

    /// The place of `block` in a preorder walk of the tree.
    pub(super) fn rank(&self, block: BlockId) -> usize {
        self.intervals.get(&block).map_or(usize::MAX, |interval| interval.start)
    }

    /// Whether every path to `second` passes `first`, which holds of any `first` if there is no path.
    pub(super) fn dominates(&self, first: BlockId, second: BlockId) -> bool {
        let within_first =
            |inner: &Range<usize>| self.intervals.get(&first).is_some_and(|it| it.contains(&inner.start));
        self.intervals.get(&second).is_none_or(within_first)
    }
}

/// Leaves out branches that the verifier reports elsewhere.
fn successors(block: BlockRef<'_>) -> impl Iterator<Item = BlockRef<'_>> {
    let module = block.module();
    let targets = block.last_op().into_iter().flat_map(|op| op.successors());
    let live = targets.filter(|&&target| module.is_block_live(target)).map(|&target| module.block(target));
    live.filter(move |target| target.region() == block.region())
}

fn reverse_postorder(region: RegionRef<'_>) -> Vec<BlockRef<'_>> {
    let mut order = Vec::new();
    let mut seen: HashSet<BlockId> = region.entry().map(BlockRef::id).into_iter().collect();
    let mut stack: Vec<_> = region.entry().map(|entry| (entry, successors(entry))).into_iter().collect();
    while let Some((block, rest)) = stack.last_mut() {
        match rest.find(|next| seen.insert(next.id())) {
            Some(next) => stack.push((next, successors(next))),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Blocks are named by their position in `order`, where a dominator always comes first.
fn immediate_dominators(order: &[BlockRef<'_>]) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let positions: HashMap<BlockId, usize> = order.iter().map(|block| block.id()).zip(0..).collect();
    let mut predecessors = vec![Vec::new(); order.len()];
    // Latest first, so that the common ancestor of many predecessors only climbs the tree once.
    for (position, &block) in order.iter().enumerate().rev() {
        for successor in successors(block) {
            predecessors[positions[&successor.id()]].push(position);
        }
    }
    let mut parents: Vec<usize> =
        (0..order.len()).map(|block| if block == 0 { 0 } else { UNKNOWN }).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for block in 1..order.len() {
            let known = predecessors[block].iter().copied().filter(|&from| parents[from] != UNKNOWN);
            let parent = known.reduce(|a, b| common_ancestor(&parents, a, b)).unwrap_or(UNKNOWN);
            has_changed |= std::mem::replace(&mut parents[block], parent) != parent;
        }
    }
    parents
}

fn common_ancestor(parents: &[usize], mut a: usize, mut b: usize) -> usize {
    while a != b {
        if a > b { a = parents[a] } else { b = parents[b] }
    }
    a
}
