//! An op while it is being read.

use smallvec::SmallVec;

use super::scope::Operand;
use super::types::Types;
use crate::{Attr, BlockId, Name, OpId, RegionId, Traits, Type, ValueId};

/// What the registry says of an op name.
#[derive(Clone, Copy)]
pub(crate) struct OpKind {
    pub(super) name: Name,
    pub(super) traits: Traits,
    /// An index into the parser's `syntaxes`.
    pub(super) syntax: Option<usize>,
}

/// The parts of an op, as far as they have been read.
pub(crate) struct Draft {
    pub(super) kind: OpKind,
    /// Where its name stands.
    pub(super) offset: usize,
    pub(super) operands: SmallVec<[ValueId; 8]>,
    pub(super) results: Types,
    /// Whether the text leaves the results to the op's inference.
    pub(super) infers_results: bool,
    pub(super) properties: Attr,
    pub(super) attributes: Attr,
    pub(super) successors: SmallVec<[BlockId; 4]>,
    pub(super) regions: SmallVec<[RegionId; 4]>,
}

/// What a format has read, each with the index of its group. The text may give groups in any order.
#[derive(Default)]
pub(crate) struct Gathered {
    pub(super) operands: SmallVec<[(usize, Operand); 4]>,
    pub(super) operand_types: SmallVec<[(usize, Type); 4]>,
    pub(super) result_types: SmallVec<[(usize, Type); 2]>,
}

/// What a location belongs to.
#[derive(Clone, Copy)]
pub(crate) enum Located {
    Op(OpId),
    Argument(ValueId),
}
