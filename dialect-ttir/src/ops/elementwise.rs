//! Ops that compute each result element from the operand elements at the same position.
//!
//! Operands broadcast as in NumPy. Their element types may differ, and so may the result's.

use ttir_ir::kinds::{Bool, F32, Str};
use ttir_ir::{ElementType, OpError, OpRef, TensorType, ensure, ops};

use crate::kinds::F32OrI32;
use crate::shapes::{broadcasts_to, like_input, like_operands};

ops! {
    /// Builders of elementwise ops.
    pub trait ElementwiseOps in "ttir";

    // Arithmetic
    /// The magnitude of each element.
    Abs = abs(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | IDEMPOTENT] => shape(like_input);
    /// Each element with its sign flipped.
    Neg = neg(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | INVOLUTION] => shape(like_input);
    /// -1, 0 or 1, by the sign of each element.
    Sign = sign(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | IDEMPOTENT] => shape(like_input);
    /// `1 / x`.
    Reciprocal = reciprocal(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | INVOLUTION] => shape(like_input);
    /// `x * x`.
    Square = square(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The square root of each element.
    Sqrt = sqrt(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `1 / sqrt(x)`.
    Rsqrt = rsqrt(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The real cube root of each element.
    Cbrt = cbrt(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `lhs + rhs`.
    Add = add(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// `lhs - rhs`.
    Subtract = subtract(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// `lhs * rhs`.
    Multiply = multiply(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// `lhs / rhs`.
    Div = div(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// What is left of `lhs` after dividing by `rhs`.
    Remainder = remainder(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// `lhs` raised to the power `rhs`.
    Pow = pow(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// The larger of each pair of elements; NaN if either is NaN.
    Maximum = maximum(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// The smaller of each pair of elements; NaN if either is NaN.
    Minimum = minimum(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE | BINARY_IDEMPOTENT]
        => shape(like_operands);

    // Rounding
    /// Each element rounded up to a whole number.
    Ceil = ceil(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | IDEMPOTENT] => shape(like_input);
    /// Each element rounded down to a whole number.
    Floor = floor(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | IDEMPOTENT] => shape(like_input);
    /// Each element rounded toward zero.
    Trunc = trunc(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `x - trunc(x)`, which keeps the sign of `x`.
    Frac = frac(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);

    // Transcendental functions
    /// `e` raised to each element.
    Exp = exp(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// 2 raised to each element.
    Exp2 = exp2(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `exp(x) - 1`, accurate near zero.
    Expm1 = expm1(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The natural logarithm of each element.
    Log = log(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `log(1 + x)`, accurate near zero.
    Log1p = log1p(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The sine of each element, in radians.
    Sin = sin(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The cosine of each element, in radians.
    Cos = cos(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The tangent of each element, in radians.
    Tan = tan(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The inverse sine of each element, in radians.
    Asin = asin(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The inverse cosine of each element, in radians.
    Acos = acos(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The inverse tangent of each element, in radians.
    Atan = atan(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The angle of the point `(rhs, lhs)`, in radians between -pi and pi.
    Atan2 = atan2(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// The hyperbolic tangent of each element.
    Tanh = tanh(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The inverse hyperbolic sine of each element.
    Asinh = asinh(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The error function of each element.
    Erf = erf(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `1 - erf(x)`, accurate for large `x`.
    Erfc = erfc(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);

    // Activations
    /// `max(x, 0)`.
    Relu = relu(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | IDEMPOTENT] => shape(like_input);
    /// `min(max(x, 0), 6)`.
    Relu6 = relu6(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | IDEMPOTENT] => shape(like_input);
    /// `x` where it is positive, and `parameter * x` elsewhere.
    LeakyRelu = leaky_relu(input) { parameter: F32 } [PURE | ELEMENTWISE | BROADCASTABLE]
        => shape(like_input);
    /// `scale * x` where `x` is positive, and `scale * alpha * (exp(x) - 1)` elsewhere.
    Selu = selu(input) { scale: F32 = 1.050_700_987_355_480_5, alpha: F32 = 1.673_263_242_354_377_2 }
        [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `1 / (1 + exp(-x))`.
    Sigmoid = sigmoid(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `x / 6 + 1 / 2`, clamped between 0 and 1.
    Hardsigmoid = hardsigmoid(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `x * sigmoid(x)`.
    Silu = silu(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `x * tanh(log(1 + exp(x)))`.
    Mish = mish(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `x / (1 + abs(x))`.
    Softsign = softsign(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// `x` times the standard normal distribution function of `x`.
    Gelu = gelu(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// The gradient `lhs` times the derivative of `gelu` at `rhs`. `approximate` is `"none"` or `"tanh"`.
    GeluBw = gelu_bw(lhs, rhs) { approximate: Str = "none" } [PURE | ELEMENTWISE | BROADCASTABLE]
        => shape(like_operands), check(known_approximation);

    // Comparisons and logic
    /// 1 where `lhs == rhs`, and 0 elsewhere.
    Eq = eq(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(mask);
    /// 1 where `lhs != rhs`, and 0 elsewhere.
    Ne = ne(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(mask);
    /// 1 where `lhs > rhs`, and 0 elsewhere.
    Gt = gt(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(mask);
    /// 1 where `lhs >= rhs`, and 0 elsewhere.
    Ge = ge(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(mask);
    /// 1 where `lhs < rhs`, and 0 elsewhere.
    Lt = lt(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(mask);
    /// 1 where `lhs <= rhs`, and 0 elsewhere.
    Le = le(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(mask);
    /// 1 where an element is neither infinite nor NaN, and 0 elsewhere.
    Isfinite = isfinite(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(mask);
    /// 1 where an element's sign bit is set, and 0 elsewhere.
    Signbit = signbit(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(mask);
    /// 1 where an element is zero, and 0 elsewhere.
    LogicalNot = logical_not(input) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_input);
    /// 1 where both elements are nonzero, and 0 elsewhere.
    LogicalAnd = logical_and(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE | BINARY_IDEMPOTENT]
        => shape(like_operands);
    /// 1 where either element is nonzero, and 0 elsewhere.
    LogicalOr = logical_or(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE | BINARY_IDEMPOTENT]
        => shape(like_operands);
    /// 1 where exactly one of the two elements is nonzero, and 0 elsewhere.
    LogicalXor = logical_xor(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);

    // Bits
    /// Each element with all its bits flipped.
    BitwiseNot = bitwise_not(input) {} [PURE | ELEMENTWISE | BROADCASTABLE | INVOLUTION] => shape(like_input);
    /// The bits that are set in both elements.
    BitwiseAnd = bitwise_and(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE | BINARY_IDEMPOTENT]
        => shape(like_operands);
    /// The bits that are set in either element.
    BitwiseOr = bitwise_or(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE | BINARY_IDEMPOTENT]
        => shape(like_operands);
    /// The bits that are set in exactly one of the two elements.
    BitwiseXor = bitwise_xor(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE] => shape(like_operands);
    /// `lhs` shifted left by `rhs` bits.
    LogicalLeftShift = logical_left_shift(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE]
        => shape(like_operands), check(shifts_integers);
    /// `lhs` shifted right by `rhs` bits, with zeros entering.
    LogicalRightShift = logical_right_shift(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE]
        => shape(like_operands), check(shifts_integers);
    /// `lhs` divided by 2 to the power `rhs`, rounded down.
    RightShift = right_shift(lhs, rhs) {} [PURE | ELEMENTWISE | BROADCASTABLE]
        => shape(like_operands), check(shifts_integers);

    // Selection and conversion
    /// `second` where `first` is nonzero, and `third` elsewhere.
    Where = where_ as "where" (first, second, third) {} [PURE | ELEMENTWISE | BROADCASTABLE]
        => shape(selected);
    /// Each element raised to at least `min`, and then lowered to at most `max`.
    ClampScalar = clamp_scalar(input) { min: F32OrI32, max: F32OrI32 } [PURE | ELEMENTWISE]
        => shape(like_input);
    /// As `clamp_scalar`, with bounds that are tensors and broadcast to the input.
    ClampTensor = clamp_tensor(input, min, max) {} [PURE] => shape(clamped);
    /// Each element converted to the result's element type.
    Typecast = typecast(input) { conservative_folding: Bool = false } [PURE | ELEMENTWISE | BROADCASTABLE]
        => shape(like_input);
    /// The bits of each element, read as the result's element type, which has the same width.
    BitcastConvert = bitcast_convert(input) {} [PURE | ELEMENTWISE | BROADCASTABLE]
        => shape(like_input), check(same_width);
}

fn mask(op: OpRef<'_>) -> Result<TensorType, OpError> {
    Ok(like_operands(op)?.with_element(ElementType::I1))
}

fn selected(op: Where<'_>) -> Result<TensorType, OpError> {
    Ok(like_operands(*op)?.with_element(op.second().element()))
}

fn clamped(op: ClampTensor<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    for bound in [op.min().ty(), op.max().ty()] {
        ensure!(broadcasts_to(bound.shape(), input.shape()), "cannot broadcast the bound {bound} to {input}");
    }
    Ok(input.clone())
}

fn known_approximation(op: GeluBw<'_>) -> Result<(), OpError> {
    let approximate = op.approximate();
    ensure!(
        matches!(approximate, "none" | "tanh"),
        "needs approximate to be none or tanh, not {approximate:?}"
    );
    Ok(())
}

fn shifts_integers(op: OpRef<'_>) -> Result<(), OpError> {
    for value in op.operands().tensors().iter().chain(op.results().tensors()) {
        ensure!(value.element().is_int(), "needs integers, but has {}", value.ty());
    }
    Ok(())
}

fn same_width(op: BitcastConvert<'_>) -> Result<(), OpError> {
    let (from, to) = (op.input().element(), op.result_type(0).element());
    for element in [from, to] {
        ensure!(element.is_int() || element.is_float(), "needs integers or floats, but has {element}");
    }
    ensure!(from.width() == to.width(), "needs element types of one width, but has {from} and {to}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use ttir_ir::{Build, InsertPoint, Module, OpBuilder, Options, ValueId};

    use super::*;

    /// The result type of what `build` makes from arguments of these types, or why it is refused.
    fn outcome<const N: usize>(
        arguments: [(&[i64], ElementType); N],
        build: impl FnOnce(&mut OpBuilder<'_>, [ValueId; N]) -> Result<ValueId, OpError>,
    ) -> String {
        let mut module = Module::new(&crate::registry());
        let types = arguments.map(|(shape, element)| TensorType::new(shape.iter().copied(), element));
        let types = types.map(|ty| module.context_mut().tensor_type(&ty));
        let block = module.create_block(&types);
        let values = std::array::from_fn(|index| module.block(block).argument(index).id());
        match build(&mut OpBuilder::new(&mut module, InsertPoint::End(block)), values) {
            Ok(result) => module.value(result).tensor_type().unwrap().to_string(),
            Err(error) => error.message().to_owned(),
        }
    }

    #[test]
    fn results_broadcast_and_get_a_fitting_element_type() {
        let types = [(&[3, 1][..], ElementType::I1), (&[4], ElementType::BF16), (&[], ElementType::BF16)];
        assert_eq!(outcome(types, |b, [c, x, y]| b.where_(c, x, y)), "tensor<3x4xbf16>");
        assert_eq!(outcome(types, |b, [_, x, y]| b.eq(x, y)), "tensor<4xi1>");
        assert_eq!(outcome(types, |b, [_, x, y]| b.clamp_tensor(x, y, y)), "tensor<4xbf16>");
        assert_eq!(outcome(types, |b, [_, x, _]| b.clamp_scalar(x, 0.into(), 0.5.into())), "tensor<4xbf16>");
    }

    #[test]
    fn operands_and_attributes_that_make_no_sense_are_refused() {
        let types = [(&[3][..], ElementType::F32), (&[4], ElementType::F32), (&[], ElementType::F32)];
        assert_eq!(
            outcome(types, |b, [x, y, _]| b.add(x, y)),
            "cannot broadcast the shapes [3] and [4] together"
        );
        assert!(
            outcome(types, |b, [x, _, z]| b.clamp_tensor(z, x, x)).starts_with("cannot broadcast the bound")
        );
        assert!(outcome(types, |b, [x, ..]| b.right_shift(x, x)).starts_with("needs integers"));
        let fast = Options::new().attr("approximate", "fast");
        assert!(outcome(types, |b, [x, ..]| b.with(fast).gelu_bw(x, x)).starts_with("needs approximate"));
    }

    #[test]
    fn a_bitcast_keeps_the_width() {
        let bitcast = |to| {
            outcome([(&[2], ElementType::F32)], |b, [x]| b.with(Options::new().output(to)).bitcast_convert(x))
        };
        assert_eq!(bitcast(ElementType::UI32), "tensor<2xui32>");
        assert_eq!(bitcast(ElementType::F16), "needs element types of one width, but has f32 and f16");
    }
}
