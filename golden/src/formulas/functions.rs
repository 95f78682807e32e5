//! Roots, exponentials, logarithms and trigonometry.

use std::f64::consts::LN_2;

use super::formula::Formula;
use crate::{Draw, Expr};

/// The square root.
pub const SQRT: Formula = Formula::unary(|x| x.sqrt()).rounds_once().draws(0, |_, _| Draw::Positive);
/// `1 / sqrt(x)`.
pub const RSQRT: Formula = Formula::unary(|x| x.rsqrt()).rounds_once().draws(0, |_, _| Draw::Positive);
/// The cube root.
pub const CBRT: Formula = Formula::unary(|x| with_sign_of(x, x.float().abs().pow(1.0 / 3.0)));
/// `e^x`.
pub const EXP: Formula = Formula::unary(|x| x.exp());
/// `2^x`.
pub const EXP2: Formula = Formula::unary(|x| x.exp2());
/// `e^x - 1`.
pub const EXPM1: Formula = Formula::unary(|x| x.expm1());
/// The natural logarithm.
pub const LOG: Formula = Formula::unary(|x| x.log()).draws(0, |_, _| Draw::Positive);
/// `log(1 + x)`.
pub const LOG1P: Formula = Formula::unary(|x| x.log1p()).draws(0, |_, _| Draw::Positive);
/// The sine of radians.
pub const SIN: Formula = Formula::unary(|x| x.sin());
/// The cosine of radians.
pub const COS: Formula = Formula::unary(|x| x.cos());
/// The tangent of radians.
pub const TAN: Formula = Formula::unary(|x| x.sin() / x.cos());
/// The inverse sine.
pub const ASIN: Formula = Formula::unary(|x| x.atan2(other_leg(x))).draws(0, |_, _| Draw::Between(-1.0, 1.0));
/// The inverse cosine.
pub const ACOS: Formula = Formula::unary(|x| other_leg(x).atan2(x)).draws(0, |_, _| Draw::Between(-1.0, 1.0));
/// The inverse tangent.
pub const ATAN: Formula = Formula::unary(|x| x.atan2(1));
/// The angle of a point, from its `y` and its `x`.
pub const ATAN2: Formula = Formula::binary(|y, x| y.atan2(x));
/// The hyperbolic tangent.
pub const TANH: Formula = Formula::unary(|x| x.tanh());
/// The inverse hyperbolic sine.
pub const ASINH: Formula = Formula::unary(asinh);
/// The error function.
pub const ERF: Formula = Formula::unary(|x| x.erf());
/// `1 - erf(x)`.
pub const ERFC: Formula = Formula::unary(|x| x.erfc());
/// The hyperbolic sine.
pub const SINH: Formula = Formula::unary(|x| {
    let (size, grown) = (x.float().abs(), x.float().abs().expm1());
    with_sign_of(x, size.gt(40).select(half_exp(size), 0.5 * (grown + grown / (grown + 1))))
});
/// The hyperbolic cosine.
pub const COSH: Formula = Formula::unary(|x| half_exp(x.float().abs()) + 0.5 * (-x.float().abs()).exp());
/// The inverse hyperbolic cosine.
pub const ACOSH: Formula = Formula::unary(|x| {
    let excess = x.float() - 1;
    let moderate = (excess + (excess * (excess + 2)).sqrt()).log1p();
    x.lt(1).select(f64::NAN, x.gt(LARGE).select(x.log() + LN_2, moderate))
})
.draws(0, |_, _| Draw::Between(1.0, 4.0));
/// The inverse hyperbolic tangent.
pub const ATANH: Formula =
    Formula::unary(|x| 0.5 * (x.log1p() - (-x.float()).log1p())).draws(0, |_, _| Draw::Between(-0.95, 0.95));

/// From here on, 1 is lost beside `x^2` even in `f64`; further on, the square would overflow.
const LARGE: f64 = 1e9;

/// `e^x / 2`, which is finite a little further than `e^x` is.
fn half_exp(x: Expr<'_>) -> Expr<'_> {
    let root = (0.5 * x).exp();
    0.5 * root * root
}

pub(super) fn with_sign_of<'g>(x: Expr<'g>, magnitude: Expr<'g>) -> Expr<'g> {
    x.lt(0).select(-magnitude, magnitude)
}

/// `sqrt(1 - x^2)`, without cancellation near 1.
fn other_leg(x: Expr<'_>) -> Expr<'_> {
    ((1.0 - x) * (1.0 + x)).sqrt()
}

fn asinh(x: Expr<'_>) -> Expr<'_> {
    let size = x.float().abs();
    let moderate = (size + size.square() / (1.0 + (1.0 + size.square()).sqrt())).log1p();
    with_sign_of(x, size.gt(LARGE).select(size.log() + LN_2, moderate))
}
