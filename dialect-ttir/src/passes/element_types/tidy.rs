//! What every change of element types leaves to do.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Diagnostic, Module};

use crate::ops::Constant;
use crate::passes::canonicalize::casts::drop_idle_cast;

/// Clears up after types have changed.
pub(super) fn tidy(module: &mut Module) -> Result<(), Diagnostic> {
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
