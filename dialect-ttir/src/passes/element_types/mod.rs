//! The passes that change element types.

pub(super) mod boolean_narrowing;
pub(super) mod data_format;
pub(super) mod normalization;
pub(super) mod predicate_alignment;
mod retyping;

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Diagnostic, ElementType, Module, OpRef};

use super::canonicalize::casts::drop_idle_cast;
use super::support::is_predicate;
use crate::ops::*;

/// Whether `op` gives only 0 and 1, whatever its operands hold.
fn gives_flags(op: OpRef<'_>) -> bool {
    let tests = op.is::<Isfinite<'_>>() || op.is::<Signbit<'_>>();
    is_predicate(op) || tests || op.is::<ReduceAnd<'_>>() || op.is::<ReduceOr<'_>>()
}

/// Whether `op` asks of its operands only whether they are zero.
fn is_logical(op: OpRef<'_>) -> bool {
    let combines = op.is::<LogicalAnd<'_>>() || op.is::<LogicalOr<'_>>() || op.is::<LogicalXor<'_>>();
    combines || op.is::<LogicalNot<'_>>() || op.is::<ReduceAnd<'_>>() || op.is::<ReduceOr<'_>>()
}

/// Whether each element of the result of `op` is an element of an operand, whatever its type.
fn carries_elements(op: OpRef<'_>) -> bool {
    let selects = op.is::<Index<'_>>() || op.is::<IndexSelect<'_>>();
    super::support::only_moves(op) || selects || op.is::<Rearrange<'_>>() || op.is::<Concat<'_>>()
}

fn is_real(element: ElementType) -> bool {
    element.is_float() || element.is_int()
}

/// Clears up after types have changed.
fn tidy(module: &mut Module) -> Result<(), Diagnostic> {
    Patterns::new().add(drop_idle_cast).add(restate_constant).apply_once(module).map(drop)
}

/// A constant that converts its value = the converted value
fn restate_constant(op: Constant<'_>) -> Option<impl Edit + use<>> {
    op.context()
        .as_dense(op.value())
        .filter(|stored| stored.ty().element() != op.result_type(0).element())?;
    let (constant, converted) = (op.id(), op.result(0).constant()?);
    Some(move |b: &mut Rewriter<'_>| b.set_attr(constant, "value", converted))
}
