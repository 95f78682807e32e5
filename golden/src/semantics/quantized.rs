//! Reads the scales and zero points of a quantized type.

use ttir_dialect::Quantized;
use ttir_ir::OpError;

use crate::formulas::quantization::Grid;
use crate::{DType, Expr, Tensor};

pub(super) fn grid_of_type<'g>(x: Expr<'g>, ty: &Quantized) -> Result<Grid<'g>, OpError> {
    let (g, shape) = (x.graph(), [ty.scales.len()]);
    let scales =
        Tensor::from_values(g.float().dtype(), &shape, ty.scales.iter().copied()).map_err(OpError::new)?;
    let zero_points =
        Tensor::from_values(DType::I64, &shape, ty.zero_points.iter().copied()).map_err(OpError::new)?;
    Ok(Grid::new(x, [g.tensor(&scales), g.tensor(&zero_points)], ty.axis))
}
