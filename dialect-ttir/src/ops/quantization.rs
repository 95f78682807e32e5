//! Uniform quantization: a stored integer `q` stands for `(q - zero_point) * scale`.

use ttir_ir::{OpError, OpRef, TensorType, ensure, ops};

use crate::Quantized;
use crate::kinds::*;
use crate::shapes::{axis, like_input};

ops! {
    /// Builders of conversions to and from quantized types.
    pub trait QuantizationOps in "ttir";

    /// Rounds `x / scale` to the nearest integer, a tie to the even one, adds the zero point, and
    /// saturates. The scale, the zero point and the range are those of the result's quantized type.
    Quantize = quantize(input) {} [PURE] => check(quantizes);

    /// `(q - zero_point) * scale`, with the scale and the zero point of the input's quantized type.
    Dequantize = dequantize(input) {} [PURE] => shape(expressed), check(dequantizes);

    /// Moves values from one quantized type to another, as `dequantize` and then `quantize` would.
    Requantize = requantize(input) {} [PURE] => check(requantizes);

    /// As `quantize`, with the scale and the zero point as operands: one of each, or one for each position
    /// along `axis`. The result's type gives only the range.
    QuantizeUnrolled = quantize_unrolled(input, scale, zero_point) { axis: Option<I32> } [PURE]
        => check(quantizes), check(parameters_fit);

    /// As `dequantize`, with the scale and the zero point as operands: one of each, or one for each
    /// position along `axis`.
    DequantizeUnrolled = dequantize_unrolled(input, scale, zero_point) { axis: Option<I32> } [PURE]
        => shape(expressed), check(dequantizes), check(parameters_fit);

    /// As `requantize`, with the scales and the zero points as operands: one of each, or one for each
    /// position along `axis`. The result's type gives only the range.
    RequantizeUnrolled = requantize_unrolled(input, in_scale, in_zero_point, out_scale, out_zero_point) {
        axis: Option<I32>,
    } [PURE] => check(requantizes), check(parameters_fit);
}

fn expressed(op: OpRef<'_>) -> Result<TensorType, OpError> {
    Ok(like_input(op)?.with_element(Quantized::of_input(op)?.expressed))
}

fn quantizes(op: OpRef<'_>) -> Result<(), OpError> {
    is_float(&like_input(op)?, "its input")?;
    has_quantized_result(op)
}

fn dequantizes(op: OpRef<'_>) -> Result<(), OpError> {
    is_float(op.result_type(0), "its result")
}

fn requantizes(op: OpRef<'_>) -> Result<(), OpError> {
    Quantized::of_input(op)?;
    has_quantized_result(op)
}

fn is_float(ty: &TensorType, role: &str) -> Result<(), OpError> {
    ensure!(ty.element().is_float(), "needs floats for {role}, but has {ty}");
    Ok(())
}

fn has_quantized_result(op: OpRef<'_>) -> Result<(), OpError> {
    let (wanted, shape) = (op.operands().tensors().at(0).shape(), op.result_type(0).shape());
    ensure!(shape == wanted, "needs the shape {wanted:?} for its result, but has {shape:?}");
    Quantized::of_result(op).map(drop)
}

/// The operands after the input are pairs of a scale and a zero point.
fn parameters_fit(op: OpRef<'_>) -> Result<(), OpError> {
    let input = like_input(op)?;
    let positions = match op.read::<I32>("axis") {
        Some(dim) => input.dim(axis(dim, input.rank())?),
        None => 1,
    };
    for parameter in op.operands().tensors().iter().skip(1) {
        let fits = parameter.ty().element_count().is_some_and(|count| count == 1 || count == positions);
        ensure!(fits, "needs scales and zero points of {positions} elements, but has {}", parameter.ty());
    }
    Ok(())
}
