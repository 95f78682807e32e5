//! Uniform quantization. A quantized tensor is held as its stored integers.

use ttir_dialect::Quantized;
use ttir_dialect::ops::{
    Dequantize, DequantizeUnrolled, Quantize, QuantizeUnrolled, Requantize, RequantizeUnrolled,
};
use ttir_ir::{OpError, TensorRef};

use crate::formulas::quantization::Grid;
use crate::semantics::quantized::grid_of_type;
use crate::{Draw, Expr, Graph, SemanticsTable};

/// Scales that spread values of about 1 over an 8-bit range.
const SCALES: Draw = Draw::Between(0.02, 0.05);

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(quantize);
    table.define(dequantize);
    table.define(requantize);
    table.define(quantize_unrolled).draws("scale", |_| SCALES);
    table.define(dequantize_unrolled).draws("scale", |_| SCALES);
    table.define(requantize_unrolled).draws("in_scale", |_| SCALES).draws("out_scale", |_| SCALES);
}

fn quantize<'g>(g: &'g Graph, op: Quantize<'_>) -> Result<Expr<'g>, OpError> {
    let (x, result) = (g.operand(op.input()), Quantized::of_result(*op)?);
    Ok(grid_of_type(x, &result)?.quantize(x, &result.range))
}

fn dequantize<'g>(g: &'g Graph, op: Dequantize<'_>) -> Result<Expr<'g>, OpError> {
    let q = g.operand(op.input());
    Ok(grid_of_type(q, &Quantized::of_input(*op)?)?.dequantize(q))
}

fn requantize<'g>(g: &'g Graph, op: Requantize<'_>) -> Result<Expr<'g>, OpError> {
    let (q, result) = (g.operand(op.input()), Quantized::of_result(*op)?);
    let from = grid_of_type(q, &Quantized::of_input(*op)?)?;
    Ok(grid_of_type(q, &result)?.requantize(q, &from, &result.range))
}

fn quantize_unrolled<'g>(g: &'g Graph, op: QuantizeUnrolled<'_>) -> Result<Expr<'g>, OpError> {
    let x = g.operand(op.input());
    Ok(grid_of_operands(x, op.scale(), op.zero_point(), op.axis())
        .quantize(x, &Quantized::of_result(*op)?.range))
}

fn dequantize_unrolled<'g>(g: &'g Graph, op: DequantizeUnrolled<'_>) -> Expr<'g> {
    let q = g.operand(op.input());
    grid_of_operands(q, op.scale(), op.zero_point(), op.axis()).dequantize(q)
}

fn requantize_unrolled<'g>(g: &'g Graph, op: RequantizeUnrolled<'_>) -> Result<Expr<'g>, OpError> {
    let q = g.operand(op.input());
    let from = grid_of_operands(q, op.in_scale(), op.in_zero_point(), op.axis());
    let to = grid_of_operands(q, op.out_scale(), op.out_zero_point(), op.axis());
    Ok(to.requantize(q, &from, &Quantized::of_result(*op)?.range))
}

fn grid_of_operands<'g>(
    x: Expr<'g>,
    scale: TensorRef<'_>,
    zero_point: TensorRef<'_>,
    axis: Option<i64>,
) -> Grid<'g> {
    Grid::new(x, [scale, zero_point].map(|operand| x.graph().operand(operand)), axis.map(|dim| x.axis(dim)))
}
