//! Ops that make a tensor from attributes.

use ttir_ir::Traits;
use ttir_ttnn::ops::{Arange, Empty};

use crate::formulas::creation;
use crate::{Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(arange);
    table.define(empty).arbitrary_if(|_| true);
}

/// Zeros would hide that an op computes with memory that nothing has written.
fn empty<'g>(g: &'g Graph, op: Empty<'_>) -> Expr<'g> {
    let is_read = op.result(0).users().any(|user| user.has(Traits::ELEMENTWISE) && user.operands().len() > 1);
    g.full(g.result_shape(0), if is_read { f64::NAN } else { 0.0 }, g.result_dtype(0))
}

fn arange<'g>(g: &'g Graph, op: Arange<'_>) -> Expr<'g> {
    creation::arange(g, g.result_shape(0).len() - 1, [op.start(), op.end(), op.step()])
}
