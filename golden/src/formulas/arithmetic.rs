//! Arithmetic on elements. Each formula works on its operands' values, whatever their types.

use super::formula::Formula;
use crate::{Draw, Expr, Number, Scalar};

/// The magnitude.
pub const ABS: Formula = Formula::unary(|x| x.abs()).exact();
/// `-x`.
pub const NEG: Formula = Formula::unary(|x| -x).exact();
/// -1, 0 or 1; 0 for a NaN.
pub const SIGN: Formula = Formula::unary(|x| x.gt(0) - x.lt(0)).exact();
/// `x * x`.
pub const SQUARE: Formula = Formula::unary(|x| x.square()).rounds_once();
/// Rounds down.
pub const FLOOR: Formula = Formula::unary(|x| x.floor()).exact();
/// Rounds up.
pub const CEIL: Formula = Formula::unary(|x| x.ceil()).exact();
/// Rounds toward zero.
pub const TRUNC: Formula = Formula::unary(|x| x.trunc()).exact();
/// What rounding toward zero removes.
pub const FRAC: Formula = Formula::unary(|x| x - x.trunc()).rounds_once();
/// `1 / x`.
pub const RECIPROCAL: Formula = Formula::unary(|x| x.recip()).rounds_once().draws(0, |_, _| Draw::Divisor);
/// `a + b`.
pub const ADD: Formula = Formula::binary(|a, b| a.plus(b)).rounds_once();
/// `a - b`.
pub const SUBTRACT: Formula = Formula::binary(|a, b| a.minus(b)).rounds_once();
/// `a * b`.
pub const MULTIPLY: Formula = Formula::binary(|a, b| a * b).rounds_once();
/// `a / b`; on integers, toward zero.
pub const DIVIDE: Formula = Formula::binary(|a, b| a / b).rounds_once().draws(1, |_, _| Draw::Divisor);
/// The remainder that has the divisor's sign.
pub const MODULO: Formula = Formula::binary(modulo).draws(1, |_, _| Draw::Divisor);
/// The larger; NaN if either is.
pub const MAXIMUM: Formula = Formula::binary(|a, b| a.maximum(b)).exact();
/// The smaller; NaN if either is.
pub const MINIMUM: Formula = Formula::binary(|a, b| a.minimum(b)).exact();
/// `a` to the power of `b`.
pub const POW: Formula = Formula::binary(|a, b| a.pow(b)).draws(1, |_, _| Draw::Exponent);
/// Each element to the power of one number.
pub const POW_OF_NUMBER: Formula<Number> =
    Formula::new(|g, x, exponent: Number| x[0].promoted_for(g.result_dtype(0)).pow(exponent))
        .draws(0, |_, exponent| if exponent.to_f64().fract() == 0.0 { Draw::Any } else { Draw::Positive });
/// The first operand, at least the second and then at most the third.
pub const CLAMP: Formula = Formula::elementwise(|operands, result| {
    operands[0].0.promoted_for(result).clamp(operands[1].0, operands[2].0)
})
.exact();
/// The second operand where the first is not zero, and the third elsewhere.
pub const SELECT: Formula = Formula::elementwise(|operands, result| {
    operands[0].0.select(operands[1].0.promoted_for(result), operands[2].0.promoted_for(result))
})
.exact();
/// Converts to the result's element type.
pub const CONVERT: Formula = Formula::elementwise(|operands, _| operands[0].0).moves_data();
/// Keeps each element from the first bound to the second. On integers, a bound is cut toward zero.
pub const CLAMP_BETWEEN: Formula<[f64; 2]> = Formula::new(|g, x, bounds: [f64; 2]| {
    let x = x[0].promoted_for(g.result_dtype(0));
    let scalar = if x.scalar() == Scalar::Bool { Scalar::I32 } else { x.scalar() };
    let [low, high] = bounds.map(|bound| g.full(&[], bound, scalar));
    x.clamp(low, high)
})
.exact();

/// -1 or 1. A zero or a NaN stays as it is.
pub const SIGNUM: Formula = Formula::unary(signum).exact();
/// Rounds to the nearest integer, and a tie to the even one.
pub const ROUND_EVEN: Formula = Formula::unary(|x| x.round_even()).exact();
/// Rounds to the nearest integer, and a tie away from zero.
pub const ROUND_AWAY: Formula =
    Formula::unary(|x| (x - x.trunc()).abs().ge(0.5).select(x.trunc() + signum(x), x.trunc())).exact();
/// The remainder that has the dividend's sign.
pub const REMAINDER: Formula = Formula::binary(|a, b| a % b).draws(1, |_, _| Draw::Divisor);

fn signum(x: Expr<'_>) -> Expr<'_> {
    if x.scalar().is_signed() { x.gt(0).select(1, x.lt(0).select(-1, x)) } else { x.ne(0) }
}

fn modulo<'g>(a: Expr<'g>, b: Expr<'g>) -> Expr<'g> {
    let truncated = a % b;
    (truncated.ne(0) & (truncated.lt(0) ^ b.lt(0))).select(truncated + b, truncated)
}
