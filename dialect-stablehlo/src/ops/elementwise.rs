//! Ops that compute each element from those at the same position.

use ttir_ir::ops;

use crate::kinds::*;
use crate::syntax::Forms;
use crate::syntax::types::{parse_complex_type, parse_select_types, print_complex_type, print_select_types};

ops! {
    /// Builders of elementwise ops.
    pub trait ElementwiseOps in "stablehlo";

    /// Rounds each element up to a whole number.
    Ceil = ceil(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// Rounds each element down to a whole number.
    Floor = floor(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// Rounds each element to the nearest whole number, and a tie away from zero.
    RoundNearestAfz = round_nearest_afz(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// Rounds each element to the nearest whole number, and a tie to the even one.
    RoundNearestEven = round_nearest_even(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// Minus each element. Integers wrap.
    Negate = negate(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// -1, 0 or 1 by the sign of each element. A zero or a NaN stays as it is.
    Sign = sign(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// Flips every bit of each element.
    Not = not(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// The number of bits that are set in each element.
    Popcnt = popcnt(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// The number of zero bits above the highest set bit of each element.
    CountLeadingZeros = count_leading_zeros(operand) {} [PURE | ELEMENTWISE] => one_type_form();

    /// The cube root of each element.
    Cbrt = cbrt(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// The cosine of each element, in radians.
    Cosine = cosine(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// `e` to the power of each element.
    Exponential = exponential(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// `exp(x) - 1` of each element, accurate near zero.
    ExponentialMinusOne = exponential_minus_one(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// The natural logarithm of each element.
    Log = log(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// `log(1 + x)` of each element, accurate near zero.
    LogPlusOne = log_plus_one(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// `1 / (1 + exp(-x))` of each element.
    Logistic = logistic(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// One over the square root of each element.
    Rsqrt = rsqrt(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// The sine of each element, in radians.
    Sine = sine(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// The square root of each element.
    Sqrt = sqrt(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// The tangent of each element, in radians.
    Tan = tan(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();
    /// The hyperbolic tangent of each element.
    Tanh = tanh(operand) { result_accuracy: Option<ResultAccuracy> } [PURE | ELEMENTWISE]
        => one_type_form();

    /// `lhs - rhs`. Integers wrap.
    Subtract = subtract(lhs, rhs) {} [PURE | ELEMENTWISE] => one_type_form();
    /// `lhs * rhs`, which for booleans is their conjunction. Integers wrap.
    Multiply = multiply(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => one_type_form();
    /// `lhs / rhs`. A quotient of integers is rounded toward zero.
    Divide = divide(lhs, rhs) {} [PURE | ELEMENTWISE] => one_type_form();
    /// What is left of `lhs` after a division by `rhs`. It has the sign of `lhs`.
    Remainder = remainder(lhs, rhs) {} [PURE | ELEMENTWISE] => one_type_form();
    /// `lhs` to the power of `rhs`.
    Power = power(lhs, rhs) {} [PURE | ELEMENTWISE] => one_type_form();
    /// The angle of the point whose `y` is `lhs` and whose `x` is `rhs`.
    Atan2 = atan2(lhs, rhs) {} [PURE | ELEMENTWISE] => one_type_form();
    /// The larger of each pair, or NaN if either is one.
    Maximum = maximum(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => one_type_form();
    /// The smaller of each pair, or NaN if either is one.
    Minimum = minimum(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => one_type_form();
    /// The bits that are set in both.
    And = and(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => one_type_form();
    /// The bits that are set in either.
    Or = or(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => one_type_form();
    /// The bits that are set in exactly one.
    Xor = xor(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE] => one_type_form();
    /// Moves the bits of `lhs` up by `rhs` places.
    ShiftLeft = shift_left(lhs, rhs) {} [PURE | ELEMENTWISE] => one_type_form();
    /// Moves the bits of `lhs` down by `rhs` places, and fills with its top bit.
    ShiftRightArithmetic = shift_right_arithmetic(lhs, rhs) {} [PURE | ELEMENTWISE] => one_type_form();
    /// Moves the bits of `lhs` down by `rhs` places, and fills with zeros.
    ShiftRightLogical = shift_right_logical(lhs, rhs) {} [PURE | ELEMENTWISE] => one_type_form();

    /// `lhs + rhs`, which for booleans is their disjunction. Integers wrap.
    Add = add(lhs, rhs) {} [PURE | ELEMENTWISE | COMMUTATIVE]
        => one_type_form();
    /// The magnitude of each element. That of a complex number is real.
    Abs = abs(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// The real part of each element.
    Real = real(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// The imaginary part of each element, which for a real number is zero.
    Imag = imag(operand) {} [PURE | ELEMENTWISE] => one_type_form();
    /// Complex numbers whose real parts are `lhs` and whose imaginary parts are `rhs`.
    Complex = complex(lhs, rhs) {} [PURE | ELEMENTWISE] => format("operands attr-dict `:` custom<Complex>(type(operands), type(results))"),
        directive("Complex", parse_complex_type, print_complex_type);
    /// Whether each element is neither infinite nor NaN.
    IsFinite = is_finite(x) -> (y) {} [PURE | ELEMENTWISE] => signature_form();
    /// Whether each pair is in the relation `comparison_direction`.
    Compare = compare(lhs, rhs) { comparison_direction: ComparisonDirection, compare_type: Option<ComparisonType> }
        [PURE | ELEMENTWISE] => format("bare($comparison_direction) `,` $lhs `,` $rhs (`,` bare($compare_type)^)?
                attr-dict `:` functional-type(operands, results)");
    /// `on_true` where `pred` holds, and `on_false` elsewhere. A scalar `pred` chooses for all elements.
    Select = select(pred, on_true, on_false) {} [PURE] => format("operands attr-dict `:` custom<Select>(type(operands), type(results))"),
        directive("Select", parse_select_types, print_select_types);
    /// Raises each element to at least `min`, and then lowers it to at most `max`. Either may be a scalar.
    Clamp = clamp(min, operand, max) {} [PURE] => one_type_form();
}
