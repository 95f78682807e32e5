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

fn with_sign_of<'g>(x: Expr<'g>, magnitude: Expr<'g>) -> Expr<'g> {
    x.lt(0).select(-magnitude, magnitude)
}

/// `sqrt(1 - x^2)`, without cancellation near 1.
fn other_leg(x: Expr<'_>) -> Expr<'_> {
    ((1.0 - x) * (1.0 + x)).sqrt()
}

fn asinh(x: Expr<'_>) -> Expr<'_> {
    /// From here on, 1 is lost beside `x^2` even in `f64`; further on, the square would overflow.
    const LARGE: f64 = 1e9;
    let size = x.float().abs();
    let moderate = (size + size.square() / (1.0 + (1.0 + size.square()).sqrt())).log1p();
    with_sign_of(x, size.gt(LARGE).select(size.log() + LN_2, moderate))
}
