//! Uniform quantization.

use ttir_dialect::Quantized;
use ttir_ir::{OpError, OpRef, ValueRef};
use ttir_stablehlo::ops::{UniformDequantize, UniformQuantize};

use crate::semantics::quantized::grid_of_type;
use crate::{Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(quantize);
    table.define(dequantize);
}

fn has_quantized_type(value: ValueRef<'_>) -> bool {
    value.tensor_type().is_some_and(|ty| matches!(Quantized::of(value.context(), ty.element()), Ok(Some(_))))
}

pub(super) fn is_quantized(op: OpRef<'_>) -> bool {
    op.operands().iter().chain(op.results()).any(has_quantized_type)
}

fn quantize<'g>(g: &'g Graph, op: UniformQuantize<'_>) -> Result<Expr<'g>, OpError> {
    let (x, result) = (g.operand(op.operand()), Quantized::of_result(*op)?);
    let grid = grid_of_type(x, &result)?;
    Ok(match Quantized::of(op.context(), op.operand().element())? {
        Some(input) => grid.requantize(x, &grid_of_type(x, &input)?, &result.range),
        None => grid.quantize(x, &result.range),
    })
}

fn dequantize<'g>(g: &'g Graph, op: UniformDequantize<'_>) -> Result<Expr<'g>, OpError> {
    let q = g.operand(op.operand());
    Ok(grid_of_type(q, &Quantized::of_input(*op)?)?.dequantize(q))
}
