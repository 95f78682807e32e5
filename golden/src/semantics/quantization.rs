//! Uniform quantization. A quantized tensor is held as its stored integers.

use ttir_dialect::Quantized;
use ttir_dialect::ops::{
    Dequantize, DequantizeUnrolled, Quantize, QuantizeUnrolled, Requantize, RequantizeUnrolled,
};
use ttir_ir::{OpError, TensorRef};

use super::normalization::along;
use crate::{DType, Draw, Expr, Graph, Scalar, SemanticsTable, Tensor};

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
    Ok(Grid::of_type(x, &result)?.quantize(x, &result))
}

fn dequantize<'g>(g: &'g Graph, op: Dequantize<'_>) -> Result<Expr<'g>, OpError> {
    let q = g.operand(op.input());
    Ok(Grid::of_type(q, &Quantized::of_input(*op)?)?.dequantize(q))
}

fn requantize<'g>(g: &'g Graph, op: Requantize<'_>) -> Result<Expr<'g>, OpError> {
    let (q, result) = (g.operand(op.input()), Quantized::of_result(*op)?);
    let from = Grid::of_type(q, &Quantized::of_input(*op)?)?;
    Ok(Grid::of_type(q, &result)?.requantize(q, &from, &result))
}

fn quantize_unrolled<'g>(g: &'g Graph, op: QuantizeUnrolled<'_>) -> Result<Expr<'g>, OpError> {
    let x = g.operand(op.input());
    Ok(Grid::of_operands(x, op.scale(), op.zero_point(), op.axis()).quantize(x, &Quantized::of_result(*op)?))
}

fn dequantize_unrolled<'g>(g: &'g Graph, op: DequantizeUnrolled<'_>) -> Expr<'g> {
    let q = g.operand(op.input());
    Grid::of_operands(q, op.scale(), op.zero_point(), op.axis()).dequantize(q)
}

fn requantize_unrolled<'g>(g: &'g Graph, op: RequantizeUnrolled<'_>) -> Result<Expr<'g>, OpError> {
    let q = g.operand(op.input());
    let from = Grid::of_operands(q, op.in_scale(), op.in_zero_point(), op.axis());
    let to = Grid::of_operands(q, op.out_scale(), op.out_zero_point(), op.axis());
    Ok(to.requantize(q, &from, &Quantized::of_result(*op)?))
}

/// Scales and zero points that broadcast against one tensor.
struct Grid<'g> {
    scale: Expr<'g>,
    zero_point: Expr<'g>,
}

impl<'g> Grid<'g> {
    fn new(x: Expr<'g>, parameters: [Expr<'g>; 2], axis: Option<usize>) -> Self {
        let placed = |values: Expr<'g>| axis.map_or_else(|| values.reshape(&[]), |dim| along(x, dim, values));
        let [scale, zero_point] = parameters.map(placed);
        Self { scale: scale.float(), zero_point: zero_point.cast(Scalar::I64) }
    }

    fn of_type(x: Expr<'g>, ty: &Quantized) -> Result<Self, OpError> {
        let (g, shape) = (x.graph(), [ty.scales.len()]);
        let scales = Tensor::from_values(g.float().dtype(), &shape, ty.scales.iter().copied())
            .map_err(OpError::new)?;
        let zero_points =
            Tensor::from_values(DType::I64, &shape, ty.zero_points.iter().copied()).map_err(OpError::new)?;
        Ok(Self::new(x, [g.tensor(&scales), g.tensor(&zero_points)], ty.axis))
    }

    fn of_operands(x: Expr<'g>, scale: TensorRef<'_>, zero_point: TensorRef<'_>, axis: Option<i64>) -> Self {
        Self::new(
            x,
            [scale, zero_point].map(|operand| x.graph().operand(operand)),
            axis.map(|dim| x.axis(dim)),
        )
    }

    fn quantize(&self, x: Expr<'g>, result: &Quantized) -> Expr<'g> {
        self.nearest(x / self.scale, result)
    }

    fn dequantize(&self, q: Expr<'g>) -> Expr<'g> {
        (q - self.zero_point) * self.scale
    }

    /// The scales are divided first, so that halving a scale meets its ties exactly.
    fn requantize(&self, q: Expr<'g>, from: &Self, result: &Quantized) -> Expr<'g> {
        self.nearest((q - from.zero_point) * (from.scale / self.scale), result)
    }

    /// The stored integer that lies `steps` from the zero point.
    fn nearest(&self, steps: Expr<'g>, result: &Quantized) -> Expr<'g> {
        // Beyond every range, yet so small that adding the zero point cannot wrap.
        const FAR: f64 = (1_u64 << 40) as f64;
        let whole = steps.round_even().clamp(-FAR, FAR).cast(Scalar::I64);
        (whole + self.zero_point).clamp(*result.range.start(), *result.range.end())
    }
}
