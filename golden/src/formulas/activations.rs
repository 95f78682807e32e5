//! Activation functions.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use super::formula::Formula;
use crate::Expr;

/// `max(x, 0)`.
pub const RELU: Formula = Formula::unary(|x| x.maximum(0)).exact();
/// `x`, kept from 0 to 6.
pub const RELU6: Formula = Formula::unary(|x| x.clamp(0, 6)).exact();
/// `1 / (1 + e^-x)`.
pub const SIGMOID: Formula = Formula::unary(|x| x.sigmoid());
/// `x / 6 + 1 / 2`, kept from 0 to 1.
pub const HARD_SIGMOID: Formula = Formula::unary(|x| (x.float() + 3).clamp(0, 6) / 6);
/// `x * sigmoid(x)`.
pub const SILU: Formula = Formula::unary(|x| x * x.sigmoid());
/// `x / (1 + |x|)`.
pub const SOFTSIGN: Formula = Formula::unary(|x| x / (x.float().abs() + 1));
/// `x * tanh(log(1 + e^x))`.
pub const MISH: Formula = Formula::unary(|x| x * x.exp().log1p().tanh());
/// `x` times the normal distribution function of `x`.
pub const GELU: Formula = Formula::unary(|x| x * normal_cdf(x));
/// The approximation of [`GELU`] by a hyperbolic tangent.
pub const GELU_BY_TANH: Formula =
    Formula::unary(|x| x * (2.0 * (2.0 / PI).sqrt() * x * (1.0 + CUBIC * x.square())).sigmoid());
/// Multiplies the negative elements by a slope.
pub const LEAKY_RELU: Formula<f64> = Formula::new(|_, x, slope: f64| {
    let x = x[0].float();
    x.gt(0).select(x, x * slope)
})
.rounds_once();
/// With `[alpha, scale]`: `scale * x` above zero, and `scale * alpha * (e^x - 1)` elsewhere.
pub const SELU: Formula<[f64; 2]> = Formula::new(|_, x, [alpha, scale]| {
    let x = x[0].float();
    x.gt(0).select(x, x.expm1() * alpha) * scale
});
/// The first operand times the slope of [`GELU`] at the second, or of its `tanh` approximation if asked.
pub const GELU_GRADIENT: Formula<bool> =
    Formula::new(|_, x, is_approximate| x[0] * gelu_slope(x[1].float(), is_approximate));

/// The factor of `x^3` in the approximation of [`GELU`].
const CUBIC: f64 = 0.044715;

/// Through `erfc`, which does not cancel in the negative tail.
fn normal_cdf(x: Expr<'_>) -> Expr<'_> {
    0.5 * (x * -FRAC_1_SQRT_2).erfc()
}

fn gelu_slope(x: Expr<'_>, is_approximate: bool) -> Expr<'_> {
    if is_approximate {
        let scale = (2.0 / PI).sqrt();
        let tanh = (scale * x * (1.0 + CUBIC * x.square())).tanh();
        0.5 * (1.0 + tanh + x * (1.0 - tanh.square()) * scale * (1.0 + 3.0 * CUBIC * x.square()))
    } else {
        normal_cdf(x) + x * (-0.5 * x.square()).exp() / (2.0 * PI).sqrt()
    }
}
