//! How ops treat the elements that they get.

use ttir_ir::{ElementType, OpRef};

use crate::ops::*;
use crate::passes::support::{is_predicate, only_moves};

/// Whether `op` gives only 0 and 1, whatever its operands hold.
pub(super) fn gives_flags(op: OpRef<'_>) -> bool {
    let tests = op.is::<Isfinite<'_>>() || op.is::<Signbit<'_>>();
    is_predicate(op) || tests || op.is::<ReduceAnd<'_>>() || op.is::<ReduceOr<'_>>()
}

/// Whether `op` asks of its operands only whether they are zero.
pub(super) fn is_logical(op: OpRef<'_>) -> bool {
    let combines = op.is::<LogicalAnd<'_>>() || op.is::<LogicalOr<'_>>() || op.is::<LogicalXor<'_>>();
    combines || op.is::<LogicalNot<'_>>() || op.is::<ReduceAnd<'_>>() || op.is::<ReduceOr<'_>>()
}

/// Whether each element of the result of `op` is an element of an operand, whatever its type.
pub(super) fn carries_elements(op: OpRef<'_>) -> bool {
    let selects = op.is::<Index<'_>>() || op.is::<IndexSelect<'_>>();
    only_moves(op) || selects || op.is::<Rearrange<'_>>() || op.is::<Concat<'_>>()
}

pub(super) fn is_real(element: ElementType) -> bool {
    element.is_float() || element.is_int()
}
