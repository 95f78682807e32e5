//! Ops that change how numbers are represented.

use ttir_ir::{kinds::*, ops};

use crate::syntax::Forms;
use crate::syntax::attributes::{has_unsigned_bits, parse_bits, print_bits};

ops! {
    /// Builders of conversions.
    pub trait ConversionOps in "stablehlo";

    /// Each element in the result's element type. Floats become integers by rounding toward zero.
    Convert = convert(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// The same bits, read as the result's element type. Narrower elements add a last dimension, and wider
    /// ones use it up.
    BitcastConvert = bitcast_convert(operand) {} [PURE] => signature_form();
    /// Rounds each element to a float with this many bits, and keeps its type.
    ReducePrecision = reduce_precision(operand) -> (output) { exponent_bits: I32, mantissa_bits: I32 }
        [PURE | ELEMENTWISE] => one_type_format("$operand `,` `format` `=` custom<Bits>($exponent_bits, $mantissa_bits)
                         attr-dict `:` custom<OneType>(type(operands), type(results))"),
        directive("Bits", parse_bits, print_bits), format_only_if(has_unsigned_bits);
    /// Floats, or quantized numbers, in the result's quantized type.
    UniformQuantize = uniform_quantize(operand) {} [PURE | ELEMENTWISE]
        => one_type_form();
    /// The floats that quantized numbers stand for.
    UniformDequantize = uniform_dequantize(operand) {} [PURE | ELEMENTWISE]
        => one_type_form();
}
