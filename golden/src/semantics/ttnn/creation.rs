//! Ops that make a tensor from attributes.

use ttir_ttnn::ops::Arange;

use crate::formulas::creation;
use crate::{Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(arange);
}

fn arange<'g>(g: &'g Graph, op: Arange<'_>) -> Expr<'g> {
    creation::arange(g, g.result_shape(0).len() - 1, [op.start(), op.end(), op.step()])
}
