//! Sums of products.

use ttir_ir::OpError;
use ttir_stablehlo::ops::{Dot, DotGeneral, Einsum, UnaryEinsum};

use super::attributes::{operands, unsigned};
use crate::formulas::einsum::einsum;
use crate::formulas::{Contraction, DOT_GENERAL};
use crate::{Expr, Graph, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind_with::<DotGeneral, _>(DOT_GENERAL, contraction);
    table.bind_with::<Dot, _>(DOT_GENERAL, |op| {
        Ok(Contraction { batch: [vec![], vec![]], summed: [vec![op.lhs().ty().rank() - 1], vec![0]] })
    });
    table.define(binary_einsum).adds(Terms::Sum);
    table.define(unary_einsum).adds(Terms::Sum);
}

fn contraction(op: DotGeneral<'_>) -> Result<Contraction, OpError> {
    let dims = op.dot_dimension_numbers();
    Ok(Contraction {
        batch: [unsigned(&dims.lhs_batching_dimensions), unsigned(&dims.rhs_batching_dimensions)],
        summed: [unsigned(&dims.lhs_contracting_dimensions), unsigned(&dims.rhs_contracting_dimensions)],
    })
}

fn binary_einsum<'g>(g: &'g Graph, op: Einsum<'_>) -> Result<Expr<'g>, String> {
    einsum(op.einsum_config(), &operands(g, op.operands().tensors()), g.result_dtype(0))
}

fn unary_einsum<'g>(g: &'g Graph, op: UnaryEinsum<'_>) -> Result<Expr<'g>, String> {
    einsum(op.einsum_config(), &[g.operand(op.operand())], g.result_dtype(0))
}
