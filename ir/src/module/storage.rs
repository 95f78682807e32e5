//! The handles, and the records that they index.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, entity_impl};
use smallvec::SmallVec;

use crate::handle::handle;
use crate::{Attr, Loc, Name, OpDef, Traits, Type};

/// An op of a [`Module`](crate::Module). Handles are never reused.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OpId(u32);
handle!(OpId, "op");

/// An op result or a block argument.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueId(u32);
handle!(ValueId, "value");

impl ValueId {
    /// The value of that number. An op's results, and a new block's arguments, have consecutive ones.
    pub(crate) const fn from_u32(number: u32) -> Self {
        Self(number)
    }

    pub(crate) const fn as_u32(self) -> u32 {
        self.0
    }
}

/// A list of ops, with arguments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(u32);
handle!(BlockId, "block");

/// A list of blocks inside an op.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(u32);
handle!(RegionId, "region");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct KindId(u32);
entity_impl!(KindId, "kind");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SlotId(u32);
entity_impl!(SlotId, "slot");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ExtraId(u32);
entity_impl!(ExtraId, "extra");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ArgumentId(u32);
entity_impl!(ArgumentId, "argument");

/// What all ops of one name share.
#[derive(Clone)]
pub(super) struct Kind {
    pub(super) name: Name,
    pub(super) def: Option<OpDef>,
    pub(super) traits: Traits,
    /// The size of the registry when `def` was looked up.
    pub(super) ops_known: usize,
}

#[derive(Clone)]
pub(super) struct OpData {
    /// `None` once the op is erased.
    pub(super) kind: PackedOption<KindId>,
    pub(super) first_slot: u32,
    pub(super) operand_count: u32,
    pub(super) first_result: u32,
    pub(super) result_count: u32,
    pub(super) properties: Attr,
    pub(super) attributes: Attr,
    pub(super) loc: Loc,
    pub(super) block: PackedOption<BlockId>,
    pub(super) prev: PackedOption<OpId>,
    pub(super) next: PackedOption<OpId>,
    pub(super) extra: PackedOption<ExtraId>,
    /// Grows along the block, with gaps.
    pub(super) sequence: u64,
}

/// The parts that most ops lack.
#[derive(Clone, Default)]
pub(super) struct Extra {
    pub(super) regions: SmallVec<[RegionId; 2]>,
    pub(super) successors: SmallVec<[BlockId; 2]>,
    /// One span per operand group once the op has been resized, replacing `OpData::first_slot`.
    pub(super) spans: Vec<Span>,
}

/// Consecutive slots, of which the first `len` are in use.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) len: usize,
    pub(super) capacity: usize,
}

/// An operand, which is also a node of its value's use-list.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) value: ValueId,
    pub(super) owner: OpId,
    pub(super) prev: PackedOption<SlotId>,
    pub(super) next: PackedOption<SlotId>,
}

#[derive(Clone)]
pub(super) struct ValueData {
    pub(super) ty: Type,
    pub(super) origin: PackedOrigin,
    pub(super) first_use: PackedOption<SlotId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Result(OpId),
    Argument(ArgumentId),
    Placeholder,
    Erased,
}

/// An [`Origin`] in 32 bits.
#[derive(Clone, Copy)]
pub(super) struct PackedOrigin(u32);

impl PackedOrigin {
    const ARGUMENT: u32 = 1 << 31;
    const PLACEHOLDER: u32 = u32::MAX - 1;
    const ERASED: u32 = u32::MAX;

    pub(super) fn unpack(self) -> Origin {
        match self.0 {
            Self::ERASED => Origin::Erased,
            Self::PLACEHOLDER => Origin::Placeholder,
            bits if bits >= Self::ARGUMENT => Origin::Argument(ArgumentId(bits - Self::ARGUMENT)),
            bits => Origin::Result(OpId(bits)),
        }
    }
}

impl From<Origin> for PackedOrigin {
    fn from(origin: Origin) -> Self {
        let fitted = |index: usize| {
            assert!(
                index < (Self::ARGUMENT - 2) as usize,
                "a module holds fewer than 2^31 ops and arguments"
            );
            index as u32
        };
        Self(match origin {
            Origin::Result(op) => fitted(op.index()),
            Origin::Argument(argument) => Self::ARGUMENT + fitted(argument.index()),
            Origin::Placeholder => Self::PLACEHOLDER,
            Origin::Erased => Self::ERASED,
        })
    }
}

#[derive(Clone)]
pub(super) struct ArgumentData {
    pub(super) block: BlockId,
    pub(super) index: u32,
    pub(super) loc: Loc,
}

#[derive(Clone, Default)]
pub(super) struct BlockData {
    pub(super) region: PackedOption<RegionId>,
    pub(super) prev: PackedOption<BlockId>,
    pub(super) next: PackedOption<BlockId>,
    pub(super) first_op: PackedOption<OpId>,
    pub(super) last_op: PackedOption<OpId>,
    pub(super) arguments: Vec<ValueId>,
    pub(super) is_erased: bool,
}

#[derive(Clone, Default)]
pub(super) struct RegionData {
    pub(super) owner: PackedOption<OpId>,
    pub(super) first_block: PackedOption<BlockId>,
    pub(super) last_block: PackedOption<BlockId>,
    pub(super) is_erased: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_stay_small() {
        assert_eq!(size_of::<OpData>(), 56);
        assert_eq!(size_of::<Slot>(), 16);
        assert_eq!(size_of::<ValueData>(), 12);
    }
}
