//! Ops that change how numbers are represented.

use ttir_ir::kinds::*;
use ttir_ir::{Dims, ElementType, OpError, TensorRef, TensorType, ensure, op_error, ops};

use crate::elements::classes::{ANY_OR_PER_AXIS, REAL, UNQUANTIZED};
use crate::elements::quantized;
use crate::operands::{common_shape, common_type, result_of};
use crate::rules::Rules;
use crate::shapes::ensure_shape;
use crate::syntax::Forms;
use crate::syntax::attributes::{has_unsigned_bits, parse_bits, print_bits};

ops! {
    /// Builders of conversions.
    pub trait ConversionOps in "stablehlo" on crate::Stablehlo;

    /// Each element in the result's element type. Floats become integers by rounding toward zero.
    Convert = convert(operand) {} [PURE | ELEMENTWISE] => one_type_form(), gives_shape(common_shape), over(UNQUANTIZED);
    /// The same bits, read as the result's element type. Narrower elements add a last dimension, and wider
    /// ones use it up.
    BitcastConvert = bitcast_convert(operand) {} [PURE] => signature_form(), over(ANY_OR_PER_AXIS), verify(keeps_bits);
    /// Rounds each element to a float with this many bits, and keeps its type.
    ReducePrecision = reduce_precision(operand) -> (output) { exponent_bits: I32, mantissa_bits: I32 }
        [PURE | ELEMENTWISE] => gives(common_type), over(REAL), verify(has_bits),
        one_type_format("$operand `,` `format` `=` custom<Bits>($exponent_bits, $mantissa_bits)
                         attr-dict `:` custom<OneType>(type(operands), type(results))"),
        directive("Bits", parse_bits, print_bits), format_only_if(has_unsigned_bits);
    /// Floats, or quantized numbers, in the result's quantized type.
    UniformQuantize = uniform_quantize(operand) {} [PURE | ELEMENTWISE]
        => one_type_form(), gives_shape(common_shape), over(ANY_OR_PER_AXIS), verify(quantizes);
    /// The floats that quantized numbers stand for.
    UniformDequantize = uniform_dequantize(operand) {} [PURE | ELEMENTWISE]
        => one_type_form(), gives(dequantized), over(ANY_OR_PER_AXIS);
}

fn keeps_bits(op: BitcastConvert<'_>) -> Result<(), OpError> {
    let (operand, result) = (op.operand(), result_of(*op));
    let is_complex = |tensor: TensorRef<'_>| matches!(tensor.element(), ElementType::Complex(_));
    ensure!(is_complex(operand) == is_complex(result), "cannot convert between real and complex types"); // C2
    let bits = |tensor: TensorRef<'_>| {
        i64::from(quantized(tensor).map_or(tensor.element(), |it| it.storage).width().unwrap_or(1))
    };
    let (wide, narrow, role) = if bits(operand) < bits(result) {
        (result, operand, "'operand'")
    } else {
        (operand, result, "its result")
    };
    let (wide_bits, narrow_bits) = (bits(wide), bits(narrow));
    ensure!(wide_bits % narrow_bits == 0, "cannot cut {wide_bits} bits into elements of {narrow_bits}");
    let parts = Some(wide_bits / narrow_bits).filter(|&parts| parts > 1);
    ensure_shape(role, narrow, &wide.shape().iter().copied().chain(parts).collect::<Dims>()) // C1
}

fn has_bits(op: ReducePrecision<'_>) -> Result<(), OpError> {
    ensure!(op.exponent_bits() >= 1, "needs at least 1 bit of exponent, but has {}", op.exponent_bits()); // C2
    ensure!(op.mantissa_bits() >= 0, "cannot have {} bits of mantissa", op.mantissa_bits()); // C3
    Ok(())
}

fn quantizes(op: UniformQuantize<'_>) -> Result<(), OpError> {
    let result = quantized(result_of(*op)).ok_or_else(|| op_error!("needs a quantized result"))?;
    let expressed = quantized(op.operand()).map_or(op.operand().element(), |it| it.expressed);
    ensure!(
        expressed == result.expressed,
        "needs a result that stands for {expressed}, not {}",
        result.expressed
    ); // C2
    Ok(())
}

fn dequantized(op: UniformDequantize<'_>) -> Result<TensorType, OpError> {
    let operand = quantized(op.operand()).ok_or_else(|| op_error!("needs a quantized operand"))?;
    Ok(op.operand().ty().with_element(operand.expressed))
}
