//! Quantization with its parameters as operands.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{DenseElements, ElementType, OpError, OpRef, TensorType};

use crate::Quantized;
use crate::ops::{Dequantize, Quantize, Requantize};
use crate::passes::support::{build_one, is_plain};
use crate::prelude::*;

/// quantize(x) = quantize_unrolled(x, the scales and zero points of its types), and so for its two relatives
pub(super) fn unroll(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let converts = op.is::<Quantize<'_>>() || op.is::<Dequantize<'_>>() || op.is::<Requantize<'_>>();
    let (x, result) =
        (converts && is_plain(op)).then(|| (op.operands().tensors().at(0), op.result_type(0)))?;
    let types: Vec<_> = [Quantized::of_input(op), Quantized::of_result(op)].into_iter().flatten().collect();
    let is_double = [x.element(), result.element()].contains(&ElementType::F64);
    let float = if is_double { ElementType::F64 } else { ElementType::F32 };
    let constants = types.iter().map(|ty| parameters(ty, float)).collect::<Option<Vec<_>>>()?;

    let mut options = Options::new().output(result);
    let mut axes = types.iter().filter_map(|ty| ty.axis);
    if let Some(axis) = axes.next() {
        options = axes.all(|other| other == axis).then(|| options.attr("axis", axis as i64))?;
    }
    let (name, mut operands) = (format!("{}_unrolled", op.name()), vec![x.id()]);
    Some(move |b: &mut Rewriter<'_>| -> Result<_, OpError> {
        for constant in constants.iter().flatten() {
            operands.push(b.constant(constant)?);
        }
        build_one(b, &name, &operands, options)
    })
}

/// The scales and the zero points of `ty`, unless `si32` cannot hold the latter.
fn parameters(ty: &Quantized, float: ElementType) -> Option<[DenseElements; 2]> {
    let vector = |element| TensorType::new([ty.scales.len() as i64], element);
    let fit = ty.zero_points.iter().all(|&zero_point| i32::try_from(zero_point).is_ok());
    let zero_points = DenseElements::from_i64s(vector(ElementType::SI32), ty.zero_points.iter().copied());
    Some([DenseElements::from_f64s(vector(float), ty.scales.iter().copied())?, zero_points.filter(|_| fit)?])
}
