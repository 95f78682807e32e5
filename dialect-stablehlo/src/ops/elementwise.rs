//! Ops that compute each element from those at the same position.

use ttir_ir::{ElementType, OpError, OpRef, TensorRef, TensorType, ensure, ops};

use crate::elements::classes::{
    ANY, ANY_OR_PER_AXIS, BITS, FLOAT_OR_COMPLEX, INEXACT, INTEGER, NUMBER, REAL, SIGNED_NUMBER,
};
use crate::elements::{complex_of, ensure_one_element, quantized};
use crate::kinds::*;
use crate::operands::{common_shape, common_type, predicate, result_of};
use crate::rules::Rules;
use crate::shapes::one_shape;
use crate::syntax::Forms;
use crate::syntax::types::{parse_complex_type, parse_select_types, print_complex_type, print_select_types};

ops! {
    /// Builders of elementwise ops.
    pub trait ElementwiseOps in "stablehlo" on crate::Stablehlo;

    /// Rounds each element up to a whole number.
    Ceil = ceil(operand) {} [PURE | ELEMENTWISE] => alike(REAL);
    /// Rounds each element down to a whole number.
    Floor = floor(operand) {} [PURE | ELEMENTWISE] => alike(REAL);
    /// Rounds each element to the nearest whole number, and a tie away from zero.
    RoundNearestAfz = round_nearest_afz(operand) {} [PURE | ELEMENTWISE] => alike(REAL);
    /// Rounds each element to the nearest whole number, and a tie to the even one.
    RoundNearestEven = round_nearest_even(operand) {} [PURE | ELEMENTWISE] => alike(REAL);
    /// Minus each element. Integers wrap.
    Negate = negate(operand) {} [PURE | ELEMENTWISE] => alike(NUMBER);
    /// -1, 0 or 1 by the sign of each element. A zero or a NaN stays as it is.
    Sign = sign(operand) {} [PURE | ELEMENTWISE] => alike(SIGNED_NUMBER);
    /// Flips every bit of each element.
    Not = not(operand) {} [PURE | ELEMENTWISE] => alike(BITS);
    /// The number of bits that are set in each element.
    Popcnt = popcnt(operand) {} [PURE | ELEMENTWISE] => alike(INTEGER);
    /// The number of zero bits above the highest set bit of each element.
    CountLeadingZeros = count_leading_zeros(operand) {} [PURE | ELEMENTWISE] => alike(INTEGER);

    /// The cube root of each element.
    Cbrt = cbrt(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// The cosine of each element, in radians.
    Cosine = cosine(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// `e` to the power of each element.
    Exponential = exponential(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// `exp(x) - 1` of each element, accurate near zero.
    ExponentialMinusOne = exponential_minus_one(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// The natural logarithm of each element.
    Log = log(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// `log(1 + x)` of each element, accurate near zero.
    LogPlusOne = log_plus_one(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// `1 / (1 + exp(-x))` of each element.
    Logistic = logistic(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// One over the square root of each element.
    Rsqrt = rsqrt(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// The sine of each element, in radians.
    Sine = sine(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// The square root of each element.
    Sqrt = sqrt(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// The tangent of each element, in radians.
    Tan = tan(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();
    /// The hyperbolic tangent of each element.
    Tanh = tanh(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => approximates();

    /// `lhs - rhs`. Integers wrap.
    Subtract = subtract(lhs, rhs) {} [PURE | ELEMENTWISE] => alike(NUMBER);
    /// `lhs * rhs`, which for booleans is their conjunction. Integers wrap.
    Multiply = multiply(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => alike(ANY);
    /// `lhs / rhs`. A quotient of integers is rounded toward zero.
    Divide = divide(lhs, rhs) {} [PURE | ELEMENTWISE] => alike(NUMBER);
    /// What is left of `lhs` after a division by `rhs`. It has the sign of `lhs`.
    Remainder = remainder(lhs, rhs) {} [PURE | ELEMENTWISE] => alike(NUMBER);
    /// `lhs` to the power of `rhs`.
    Power = power(lhs, rhs) {} [PURE | ELEMENTWISE] => alike(NUMBER);
    /// The angle of the point whose `y` is `lhs` and whose `x` is `rhs`.
    Atan2 = atan2(lhs, rhs) {} [PURE | ELEMENTWISE] => alike(INEXACT);
    /// The larger of each pair, or NaN if either is one.
    Maximum = maximum(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => alike(ANY);
    /// The smaller of each pair, or NaN if either is one.
    Minimum = minimum(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => alike(ANY);
    /// The bits that are set in both.
    And = and(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => alike(BITS);
    /// The bits that are set in either.
    Or = or(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => alike(BITS);
    /// The bits that are set in exactly one.
    Xor = xor(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => alike(BITS);
    /// Moves the bits of `lhs` up by `rhs` places.
    ShiftLeft = shift_left(lhs, rhs) {} [PURE | ELEMENTWISE] => alike(INTEGER);
    /// Moves the bits of `lhs` down by `rhs` places, and fills with its top bit.
    ShiftRightArithmetic = shift_right_arithmetic(lhs, rhs) {} [PURE | ELEMENTWISE] => alike(INTEGER);
    /// Moves the bits of `lhs` down by `rhs` places, and fills with zeros.
    ShiftRightLogical = shift_right_logical(lhs, rhs) {} [PURE | ELEMENTWISE] => alike(INTEGER);

    /// `lhs + rhs`, which for booleans is their disjunction. Integers wrap.
    Add = add(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE]
        => one_type_form(), gives_shape(common_shape), over(ANY_OR_PER_AXIS), verify(addends_agree);
    /// The magnitude of each element. That of a complex number is real.
    Abs = abs(operand) {} [PURE | ELEMENTWISE] => one_type_form(), gives(real_part), over(SIGNED_NUMBER);
    /// The real part of each element.
    Real = real(operand) {} [PURE | ELEMENTWISE] => one_type_form(), gives(real_part), over(FLOAT_OR_COMPLEX);
    /// The imaginary part of each element, which for a real number is zero.
    Imag = imag(operand) {} [PURE | ELEMENTWISE] => one_type_form(), gives(real_part), over(FLOAT_OR_COMPLEX);
    /// Complex numbers whose real parts are `lhs` and whose imaginary parts are `rhs`.
    Complex = complex(lhs, rhs) {} [PURE | ELEMENTWISE] => gives(joined_parts), over(FLOAT_OR_COMPLEX),
        format("operands attr-dict `:` custom<Complex>(type(operands), type(results))"),
        directive("Complex", parse_complex_type, print_complex_type);
    /// Whether each element is neither infinite nor NaN.
    IsFinite = is_finite(x) -> (y) {} [PURE | ELEMENTWISE] => signature_form(), gives(predicate), takes(REAL);
    /// Whether each pair is in the relation `comparison_direction`.
    Compare = compare(lhs, rhs) { comparison_direction: ComparisonDirection, compare_type: Option<ComparisonType> }
        [PURE | ELEMENTWISE] => gives(predicate), over(ANY),
        format("bare($comparison_direction) `,` $lhs `,` $rhs (`,` bare($compare_type)^)?
                attr-dict `:` functional-type(operands, results)");
    /// `on_true` where `pred` holds, and `on_false` elsewhere. A scalar `pred` chooses for all elements.
    Select = select(pred, on_true, on_false) {} [PURE] => gives(selected), over(ANY),
        format("operands attr-dict `:` custom<Select>(type(operands), type(results))"),
        directive("Select", parse_select_types, print_select_types);
    /// Raises each element to at least `min`, and then lowers it to at most `max`. Either may be a scalar.
    Clamp = clamp(min, operand, max) {} [PURE] => one_type_form(), gives(clamped), over(ANY);
}

/// Unlike those of other ops, quantized addends may mix one scale with a scale per index.
fn addends_agree(op: Add<'_>) -> Result<(), OpError> {
    let tensors = [op.lhs(), op.rhs(), result_of(*op)];
    let [Some(lhs), Some(rhs), Some(result)] = tensors.map(quantized) else {
        return ensure_one_element(tensors);
    };
    for addend in [&lhs, &rhs] {
        let agrees = addend.storage.width() == result.storage.width() && addend.expressed == result.expressed;
        ensure!(agrees, "needs quantized types that store one type and stand for one type"); // C3, C4
        ensure!(addend.axis.is_none() || addend.axis == result.axis, "needs one quantized dimension"); // C6, C7
    }
    ensure!(lhs.axis.or(rhs.axis) == result.axis, "can quantize its result per axis only if an operand is"); // C5
    Ok(())
}

fn real_part(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let ty = common_type(op)?;
    Ok(if let ElementType::Complex(kind) = ty.element() {
        ty.with_element(ElementType::Float(kind))
    } else {
        ty
    })
}

fn joined_parts(op: Complex<'_>) -> Result<TensorType, OpError> {
    complex_of(common_type(*op)?)
}

fn selected(op: Select<'_>) -> Result<TensorType, OpError> {
    ensure!(op.pred().element() == ElementType::I1, "needs booleans for 'pred', but has {}", op.pred().ty());
    like_all_but_scalars(&[op.on_true(), op.on_false()], &[op.pred()]) // C1, C2
}

fn clamped(op: Clamp<'_>) -> Result<TensorType, OpError> {
    ensure_one_element(op.operands().tensors())?; // C3
    like_all_but_scalars(&[op.operand()], &[op.min(), op.max()]) // C1, C2
}

/// The type of all of `tensors`. Each of `others` has its shape too, or is a scalar.
fn like_all_but_scalars(tensors: &[TensorRef<'_>], others: &[TensorRef<'_>]) -> Result<TensorType, OpError> {
    ensure_one_element(tensors.iter().copied())?;
    let shape = one_shape(tensors.iter().chain(others.iter().filter(|it| !it.shape().is_empty())).copied())?;
    Ok(tensors[0].ty().with_shape(shape))
}
