//! `cse`.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use super::Pass;
use crate::rewrite::{Patterns, Writes};
use crate::{Attr, BlockId, Module, Name, OpId, OpRef, Traits, Type, ValueId};

pub(super) fn pass() -> Pass {
    let summary = "Merges pure ops that compute the same within a block, unless a write lies between them, and erases dead ops.";
    Pass::new("cse", summary, |module, _| {
        let writes = Writes::of(module);
        let blocks = module.root().walk().flat_map(OpRef::regions).flat_map(|region| region.blocks());
        for block in blocks.map(|block| block.id()).collect::<Vec<_>>() {
            merge_within(module, block, &writes);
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

fn merge_within(module: &mut Module, block: BlockId, writes: &Writes) {
    let ops: Vec<_> = module.block(block).ops().map(OpRef::id).collect();
    let (mut known, mut writes_so_far) = (HashTable::with_capacity(ops.len()), 0u32);
    let hasher = DefaultHashBuilder::default();
    for id in ops {
        let op = module.op(id);
        writes_so_far += u32::from(writes.writes(id) || op.regions().len() > 0);
        let is_plain = op.has(Traits::PURE) && !op.has(Traits::TERMINATOR) && op.regions().len() == 0;
        if !is_plain || writes.writes(id) || op.results().ids().any(|result| writes.is_written(result)) {
            continue;
        }
        let reads_written = op.operands().ids().any(|operand| writes.is_written(operand));
        let (identity, moment) = (Identity::of(op), if reads_written { writes_so_far } else { 0 });
        // Entries hold only ids, so that the table of a large block stays in the cache.
        let is_equal =
            |&(first, at): &(OpId, u32)| at == moment && Identity::of(module.op(first)) == identity;
        let rehash = |&(first, at): &(OpId, u32)| hasher.hash_one((&Identity::of(module.op(first)), at));
        match known.entry(hasher.hash_one((&identity, moment)), is_equal, rehash) {
            Entry::Occupied(first) => merge(module, id, first.get().0),
            Entry::Vacant(entry) => _ = entry.insert((id, moment)),
        }
    }
}
