//! Ops that compute each result element from the operand elements at the same position.
//!
//! Operands broadcast as in NumPy. Their element types may differ, and so may the result's.

use ttir_dialect::shapes::like_input;
use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of elementwise ops.
    pub trait ElementwiseOps in "ttnn" on crate::Ttnn;

    /// The absolute value of each element.
    Abs = abs(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.abs");
    /// Each element with the other sign.
    Neg = neg(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.neg");
    /// -1, 0 or 1, as each element is below, at or above zero.
    Sign = sign(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.sign");
    /// Each element, rounded up to a whole number.
    Ceil = ceil(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.ceil");
    /// Each element, rounded down to a whole number.
    Floor = floor(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.floor");
    /// `1 / x`.
    Reciprocal = reciprocal(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.reciprocal");
    /// The square root of each element.
    Sqrt = sqrt(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.sqrt");
    /// `1 / sqrt(x)`.
    Rsqrt = rsqrt(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.rsqrt");
    /// The cube root of each element, with its sign.
    Cbrt = cbrt(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.cbrt");
    /// `e^x`.
    Exp = exp(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.exp");
    /// `e^x - 1`.
    Expm1 = expm1(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.expm1");
    /// The natural logarithm of each element.
    Log = log(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.log");
    /// `log(1 + x)`.
    Log1p = log1p(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.log1p");
    /// The sine of each element, in radians.
    Sin = sin(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.sin");
    /// The cosine of each element, in radians.
    Cos = cos(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.cos");
    /// The tangent of each element, in radians.
    Tan = tan(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.tan");
    /// The angle whose sine is each element.
    Asin = asin(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.asin");
    /// The angle whose cosine is each element.
    Acos = acos(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.acos");
    /// The angle whose tangent is each element.
    Atan = atan(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.atan");
    /// The inverse hyperbolic sine of each element.
    Asinh = asinh(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.asinh");
    /// The hyperbolic tangent of each element.
    Tanh = tanh(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.tanh");
    /// The error function of each element.
    Erf = erf(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.erf");
    /// `1 - erf(x)`.
    Erfc = erfc(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.erfc");
    /// `max(x, 0)`.
    Relu = relu(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.relu");
    /// Each element, clamped to the range from 0 to 6.
    Relu6 = relu6(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.relu6");
    /// `x` where it is positive, and `parameter * x` elsewhere.
    LeakyRelu = leaky_relu(input) { parameter: F32 } [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.leaky_relu");
    /// `1 / (1 + e^-x)`.
    Sigmoid = sigmoid(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.sigmoid");
    /// `x / 6 + 1 / 2`, clamped to the range from 0 to 1.
    Hardsigmoid = hardsigmoid(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.hardsigmoid");
    /// `x * sigmoid(x)`.
    Silu = silu(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.silu");
    /// `x * tanh(log(1 + e^x))`.
    Mish = mish(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.mish");
    /// `x` times the standard normal distribution function at `x`.
    Gelu = gelu(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.gelu");
    /// The gradient `lhs` times the slope of `gelu` at `rhs`. `approximate` is `"none"` or `"tanh"`.
    GeluBw = gelu_bw(lhs, rhs) { approximate: Str = "none" } [PURE | ELEMENTWISE | BROADCASTABLE]
        => like("ttir.gelu_bw");
    /// `lhs + rhs`. The activations are applied to each operand before, and to the result after.
    Add = add(lhs, rhs) {
        input_tensor_a_activations: Option<Activations>, input_tensor_b_activations: Option<Activations>,
        activations: Option<Activations>,
    } [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.add");
    /// `lhs - rhs`.
    Subtract = subtract(lhs, rhs) {
        input_tensor_a_activations: Option<Activations>, input_tensor_b_activations: Option<Activations>,
        activations: Option<Activations>,
    } [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.subtract");
    /// `lhs * rhs`.
    Multiply = multiply(lhs, rhs) {
        input_tensor_a_activations: Option<Activations>, input_tensor_b_activations: Option<Activations>,
        activations: Option<Activations>,
    } [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.multiply");
    /// `lhs / rhs`.
    Divide = divide(lhs, rhs) {
        input_tensor_a_activations: Option<Activations>, input_tensor_b_activations: Option<Activations>,
        activations: Option<Activations>,
    } [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.div");
    /// What is left of `lhs` after a division by `rhs` that rounds down.
    Remainder = remainder(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.remainder");
    /// The larger of `lhs` and `rhs`.
    Maximum = maximum(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.maximum");
    /// The smaller of `lhs` and `rhs`.
    Minimum = minimum(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.minimum");
    /// `lhs` to the power of `rhs`.
    PowTensor = pow_tensor(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.pow");
    /// `lhs` to the power of the number `rhs`.
    PowScalar = pow_scalar(lhs) { rhs: F32OrI32 } [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The angle of the point whose height is `lhs` and whose abscissa is `rhs`.
    Atan2 = atan2(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.atan2");
    /// 1 where `lhs` equals `rhs`, and 0 elsewhere.
    Eq = eq(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.eq");
    /// 1 where `lhs` differs from `rhs`, and 0 elsewhere.
    Ne = ne(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.ne");
    /// 1 where `lhs > rhs`, and 0 elsewhere.
    Gt = gt(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.gt");
    /// 1 where `lhs >= rhs`, and 0 elsewhere.
    Ge = ge(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.ge");
    /// 1 where `lhs < rhs`, and 0 elsewhere.
    Lt = lt(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.lt");
    /// 1 where `lhs <= rhs`, and 0 elsewhere.
    Le = le(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.le");
    /// 0 for an infinity or a NaN, and 1 for any other element.
    Isfinite = isfinite(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.isfinite");
    /// 1 where an element is zero, and 0 elsewhere.
    LogicalNot = logical_not(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.logical_not");
    /// 1 where neither element is zero, and 0 elsewhere.
    LogicalAnd = logical_and(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.logical_and");
    /// 0 where both elements are zero, and 1 elsewhere.
    LogicalOr = logical_or(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.logical_or");
    /// 1 where just one of the two elements is zero, and 0 elsewhere.
    LogicalXor = logical_xor(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.logical_xor");
    /// Each integer with all its bits flipped.
    BitwiseNot = bitwise_not(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.bitwise_not");
    /// The bits that both integers have.
    BitwiseAnd = bitwise_and(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.bitwise_and");
    /// The bits that either integer has.
    BitwiseOr = bitwise_or(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.bitwise_or");
    /// The bits in which the two integers differ.
    BitwiseXor = bitwise_xor(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.bitwise_xor");
    /// `lhs`, moved up by `rhs` bits.
    LogicalLeftShift = logical_left_shift(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE]
        => like("ttir.logical_left_shift");
    /// `lhs`, moved down by `rhs` bits, with zeros from above.
    LogicalRightShift = logical_right_shift(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE]
        => like("ttir.logical_right_shift");
    /// `second` where `first` is not zero, and `third` elsewhere.
    Where = where_ as "where" (first, second, third) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.where");
    /// Each element, raised to `min` and then lowered to `max`.
    ClampScalar = clamp_scalar(input) { min: F32OrI32, max: F32OrI32 } [PURE | ELEMENTWISE | BROADCASTABLE]
        => like("ttir.clamp_scalar");
    /// As `clamp_scalar`, with bounds that broadcast to the input.
    ClampTensor = clamp_tensor(input, min, max) {} [PURE] => like("ttir.clamp_tensor");
    /// Each element, converted to the result's data type.
    Typecast = typecast(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The bits of each element, read as the result's type, which has the same width.
    BitcastConvert = bitcast_convert(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => like("ttir.bitcast_convert");
}
