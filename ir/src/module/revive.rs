//! Erasing an op in a way that can be taken back.

use smallvec::SmallVec;

use super::storage::*;
use super::{EditError, Module, RegionRef};

/// What the tombstones of an erased op and its contents no longer hold.
#[derive(Default)]
pub(crate) struct Remains {
    kinds: SmallVec<[(OpId, KindId); 1]>,
    extras: Vec<(OpId, Extra)>,
    arguments: Vec<(BlockId, Vec<(ValueId, PackedOrigin)>)>,
}

impl Module {
    /// As [`erase_op`](Self::erase_op), but keeps what [`revive`](Self::revive) needs.
    pub(crate) fn erase_revocably(&mut self, op: OpId) -> Result<Remains, EditError> {
        let mut remains = Remains::default();
        for inner in self.op(op).walk() {
            remains.kinds.push((inner.id(), inner.kind()));
            remains.extras.extend(self.extra(inner.id()).map(|extra| (inner.id(), extra.clone())));
            for block in inner.regions().flat_map(RegionRef::blocks) {
                let origins = block.arguments().ids().map(|value| (value, self.values[value].origin));
                remains.arguments.push((block.id(), origins.collect()));
            }
        }
        self.erase_op(op).map(|()| remains)
    }

    /// Brings an erased op back under its old ids, in no block. All that it used must be live.
    pub(crate) fn revive(&mut self, remains: Remains) {
        for &(op, kind) in &remains.kinds {
            self.ops[op].kind = kind.into();
            let OpData { first_result, result_count, .. } = self.ops[op];
            for result in first_result..first_result + result_count {
                self.values[ValueId::from_u32(result)].origin = Origin::Result(op).into();
            }
        }
        for (op, extra) in remains.extras {
            extra.regions.iter().for_each(|&region| self.regions[region].is_erased = false);
            *self.extra_mut(op) = extra;
        }
        for (block, arguments) in remains.arguments {
            self.blocks[block].is_erased = false;
            for (value, origin) in arguments {
                self.values[value].origin = origin;
                self.blocks[block].arguments.push(value);
            }
        }
        for (op, _) in remains.kinds {
            for index in 0..self.ops[op].operand_count as usize {
                let slot = self.slot_at(op, index);
                self.link(slot, self.slots[slot].value);
            }
        }
    }
}
