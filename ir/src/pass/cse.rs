//! `cse`.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use super::definition::Pass;
use crate::rewrite::{Patterns, Writes};
use crate::{
    Attr, BlockRef, Dominance, Module, Name, OpId, OpRef, RegionId, RegionRef, Traits, Type, ValueId,
};

pub(super) fn pass() -> Pass {
    let summary = "Replaces a pure op by an equal one that dominates it, unless a write may lie between them, \
                   and erases dead ops.";
    Pass::new("cse", summary, |module, _| {
        let (writes, mut dominance) = (Writes::of(module), Dominance::new());
        let mut scopes: Vec<_> = module.root().regions().map(RegionRef::id).collect();
        while let Some(scope) = scopes.pop() {
            let ops = ops_in_scope(module.region(scope), &mut dominance, &mut scopes);
            merge_among(module, ops, &writes, &mut dominance);
        }
        Patterns::new().apply_once(module).map(drop)
    })
}

/// All that decides a pure op's results, but for what is written to its operands.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Identity {
    name: Name,
    dictionaries: [Attr; 2],
    operands: SmallVec<[ValueId; 4]>,
    results: SmallVec<[Type; 2]>,
}

impl Identity {
    pub(super) fn of(op: OpRef<'_>) -> Self {
        let mut operands: SmallVec<[ValueId; 4]> = op.operands().ids().collect();
        if op.has(Traits::COMMUTATIVE) {
            operands.sort_unstable();
        }
        Self {
            name: op.name_id(),
            dictionaries: [op.properties(), op.attributes()],
            operands,
            results: op.results().type_ids().collect(),
        }
    }
}

/// Replaces `duplicate` by the equal op `first`.
pub(super) fn merge(module: &mut Module, duplicate: OpId, first: OpId) {
    let results = module.op(first).results().to_vec();
    module.replace_op(duplicate, &results).expect("its uses were just replaced");
}

/// The ops in `scope` at any depth, each followed at once by those that it dominates. The regions of an
/// op that is isolated from above, as an unregistered one may be, go to `inner_scopes`.
fn ops_in_scope<'m>(
    scope: RegionRef<'m>,
    dominance: &mut Dominance,
    inner_scopes: &mut Vec<RegionId>,
) -> Vec<OpId> {
    let mut first_ops = |region| dominance.preorder(region).into_iter().rev().filter_map(BlockRef::first_op);
    let (mut ops, mut stack) = (Vec::new(), first_ops(scope).collect::<Vec<OpRef<'m>>>());
    while let Some(op) = stack.pop() {
        ops.push(op.id());
        stack.extend(op.next());
        if op.has(Traits::ISOLATED_FROM_ABOVE) || op.def().is_none() {
            inner_scopes.extend(op.regions().map(RegionRef::id));
        } else {
            stack.extend(op.regions().rev().flat_map(&mut first_ops));
        }
    }
    ops
}

fn merge_among(module: &mut Module, ops: Vec<OpId>, writes: &Writes, dominance: &mut Dominance) {
    let (mut known, mut stretch, mut block) = (HashTable::with_capacity(ops.len()), 0u32, None);
    let hasher = DefaultHashBuilder::default();
    for id in ops {
        let op = module.op(id);
        // A written value is sure to stay the same only along a stretch of one block, without a writer.
        let previous_block = std::mem::replace(&mut block, op.block().map(BlockRef::id));
        stretch += u32::from(writes.writes(id) || op.regions().len() > 0 || block != previous_block);
        let is_plain = op.has(Traits::PURE) && !op.has(Traits::TERMINATOR) && op.regions().len() == 0;
        if !is_plain || writes.writes(id) || op.results().ids().any(|result| writes.is_written(result)) {
            continue;
        }
        if op
            .results()
            .iter()
            .flat_map(|result| result.uses())
            .any(|it| it.user().has(Traits::FREES_OPERANDS))
        {
            continue;
        }
        let reads_written = op.operands().ids().any(|operand| writes.is_written(operand));
        let (identity, moment) = (Identity::of(op), if reads_written { stretch } else { 0 });
        // Entries hold only ids, so that the table of a large block stays in the cache.
        let is_equal =
            |&(first, at): &(OpId, u32)| at == moment && Identity::of(module.op(first)) == identity;
        let rehash = |&(first, at): &(OpId, u32)| hasher.hash_one((&Identity::of(module.op(first)), at));
        match known.entry(hasher.hash_one((&identity, moment)), is_equal, rehash) {
            Entry::Occupied(first) if dominance.op_dominates(module.op(first.get().0), op) => {
                merge(module, id, first.get().0);
            }
            // In this order, an op that does not dominate this one dominates no later one.
            Entry::Occupied(mut first) => first.get_mut().0 = id,
            Entry::Vacant(entry) => _ = entry.insert((id, moment)),
        }
    }
}
