//! `f32` functions without branches or tables, so that a loop over them is vectorised.
//!
//! The polynomials are weighted minimax fits, lowest power first. Every product that is fused says
//! so, which makes the results the same on any processor.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_PI, FRAC_PI_2, LN_2, LOG2_E};

/// What `LN_2` lacks of the true value.
const LN_2_REST: f32 = -1.9046542e-9;
/// The largest argument for which [`sin`] and [`cos`] are accurate.
pub(super) const LARGEST_ANGLE: f32 = 1e5;

#[inline(always)]
fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    let mut sum = coefficients[N - 1];
    for power in (0..N - 1).rev() {
        sum = sum.mul_add(x, coefficients[power]);
    }
    sum
}

/// The whole number nearest to `x * factor`, which is below 2^22, as a float and as an integer.
#[inline(always)]
fn nearest(x: f32, factor: f32) -> (f32, i32) {
    /// A float this large has no bits for a fraction.
    const SHIFT: f32 = (3 << 22) as f32;
    let shifted = x.mul_add(factor, SHIFT);
    (shifted - SHIFT, shifted.to_bits().wrapping_sub(SHIFT.to_bits()) as i32)
}

/// For `exponent` in `-126..=127`.
#[inline(always)]
fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits((exponent.wrapping_add(127) as u32) << 23)
}

/// `x * 2^exponent` for `x` near 1, in two steps so that it may overflow or be subnormal.
#[inline(always)]
fn scaled(x: f32, exponent: i32) -> f32 {
    let half = exponent >> 1;
    // Some processors are very slow to underflow, and masked attention scores all would.
    let rest = if exponent < -150 { 0.0 } else { power_of_two(exponent.wrapping_sub(half)) };
    x * power_of_two(half) * rest
}

/// `e^x - 1` for `|x| <= ln(2) / 2`.
#[inline(always)]
fn small_expm1(x: f32) -> f32 {
    polynomial(x, [0.49999997, 0.16666546, 0.041667435, 0.008366259, 0.0013870646]).mul_add(x * x, x)
}

/// The `fraction` and `exponent` for which `e^x` is `(1 + fraction) * 2^exponent`.
#[inline(always)]
fn split_exp(x: f32) -> (f32, i32) {
    let (steps, exponent) = nearest(x, LOG2_E);
    (small_expm1(steps.mul_add(-LN_2_REST, steps.mul_add(-LN_2, x))), exponent)
}

#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    let (fraction, exponent) = split_exp(x.clamp(-105.0, 89.0));
    scaled(1.0 + fraction, exponent)
}

#[inline(always)]
pub(super) fn exp2(x: f32) -> f32 {
    let x = x.clamp(-152.0, 129.0);
    let (whole, exponent) = nearest(x, 1.0);
    scaled(1.0 + small_expm1((x - whole) * LN_2), exponent)
}

#[inline(always)]
pub(super) fn expm1(x: f32) -> f32 {
    let (fraction, exponent) = split_exp(x.clamp(-20.0, 89.0));
    // Half of the result is found first, since 2^128 is no `f32`.
    let half = power_of_two(exponent.wrapping_sub(1));
    let large = 2.0 * half.mul_add(fraction, half - 0.5);
    (if exponent == 0 { fraction } else { large }).copysign(x)
}

#[inline(always)]
pub(super) fn tanh(x: f32) -> f32 {
    let (fraction, exponent) = split_exp(2.0 * x.abs().clamp(0.0, 10.0));
    let scale = power_of_two(exponent);
    let grown = scale.mul_add(fraction, scale - 1.0);
    (grown / (grown + 2.0)).copysign(x)
}

/// `ln(x) + correction`, where the correction is no larger than a rounding error.
#[inline(always)]
fn corrected_log(x: f32, correction: f32) -> f32 {
    const TAIL: [f32; 9] = [
        -0.49999988,
        0.33333325,
        -0.250016,
        0.20001999,
        -0.16608757,
        0.14181265,
        -0.13244839,
        0.12908173,
        -0.076219074,
    ];
    let (normal, lift) = if x < f32::MIN_POSITIVE { (x * power_of_two(23), 23) } else { (x, 0) };
    // `normal` is `(1 + fraction) * 2^exponent`, and the first factor lies within a factor of √2 of 1.
    let exponent = normal.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let fraction = f32::from_bits(normal.to_bits().wrapping_sub((exponent << 23) as u32)) - 1.0;
    let exponent = (exponent - lift) as f32;
    let small =
        polynomial(fraction, TAIL).mul_add(fraction * fraction, exponent.mul_add(LN_2_REST, correction));
    let finite = exponent.mul_add(LN_2, fraction + small);
    let not_positive = if x == 0.0 { f32::NEG_INFINITY } else { f32::NAN };
    let positive = if x == f32::INFINITY { x } else { finite };
    if x > 0.0 { positive } else { not_positive }
}

#[inline(always)]
pub(super) fn log(x: f32) -> f32 {
    corrected_log(x, 0.0)
}

#[inline(always)]
pub(super) fn log1p(x: f32) -> f32 {
    let sum = 1.0 + x;
    corrected_log(sum, (x - (sum - 1.0)) / sum).copysign(x)
}

#[inline(always)]
pub(super) fn erf(x: f32) -> f32 {
    /// `erf(x) / x - 1` up to 1, by `x^2`.
    const NEAR: [f32; 7] =
        [0.12837917, -0.37612626, 0.11283579, -0.026853347, 0.005187162, -0.0007997853, 7.806903e-5];
    /// `log2(erfc(x))` from 1 to 4, by `x - 1`.
    const FAR: [f32; 7] =
        [-2.6684167, -3.8072214, -1.2164017, -0.059698775, 0.013946043, -0.002376722, 0.0001954792];
    let size = x.abs().clamp(0.0, 4.0);
    let near = polynomial(size * size, NEAR).mul_add(size, size);
    let logarithm = polynomial(size - 1.0, FAR);
    let (whole, exponent) = nearest(logarithm, 1.0);
    let scale = power_of_two(exponent);
    let far = (-scale).mul_add(small_expm1((logarithm - whole) * LN_2), 1.0 - scale);
    (if size > 1.0 { far } else { near }).copysign(x)
}

#[inline(always)]
pub(super) fn erfc(x: f32) -> f32 {
    /// `erfc(x) * e^(x^2) * (1 + 2x)` up to 10.2, by `(x - 2) / (x + 2)`.
    const LEVELLED: [f32; 10] = [
        1.2769784,
        -0.09276392,
        -0.16603099,
        0.16405472,
        -0.05420708,
        -0.008058394,
        0.008638679,
        0.001314058,
        -0.0012360553,
        -0.00040351605,
    ];
    let size = x.abs().clamp(0.0, 10.2);
    let factor = polynomial((size - 2.0) / (size + 2.0), LEVELLED) / size.mul_add(2.0, 1.0);
    let square = size * size;
    let (fraction, exponent) = split_exp(-square);
    // The exponential would magnify the rounding error of the square.
    let factor = factor.mul_add((-size).mul_add(size, square), factor);
    let tail = scaled(factor.mul_add(fraction, factor), exponent);
    if x < 0.0 { 2.0 - tail } else { tail }
}

/// The sine of `x` plus some quarter turns.
#[inline(always)]
fn turned_sin(x: f32, quarters: i32) -> f32 {
    let (turns, quadrant) = nearest(x, FRAC_2_PI);
    // π/2 is taken away in three parts.
    let angle = turns.mul_add(1.7151245e-15, turns.mul_add(4.371139e-8, turns.mul_add(-FRAC_PI_2, x)));
    let square = angle * angle;
    let sin = polynomial(square, [-0.16666654, 0.0083321035, -0.00019507186]).mul_add(square * angle, angle);
    let cos = polynomial(square, [1.0, -0.5, 0.041666646, -0.0013887301, 2.4430665e-5]);
    let quadrant = quadrant.wrapping_add(quarters);
    let value = if quadrant & 1 == 0 { sin } else { cos };
    if quadrant & 2 == 0 { value } else { -value }
}

#[inline(always)]
pub(super) fn sin(x: f32) -> f32 {
    let sine = turned_sin(x, 0);
    if x == 0.0 { x } else { sine }
}

#[inline(always)]
pub(super) fn cos(x: f32) -> f32 {
    turned_sin(x, 1)
}

/// `pow(x, 0.5)`, which differs from the square root at -0 and at -∞.
#[inline(always)]
pub(super) fn half_power(x: f32) -> f32 {
    (if x == f32::NEG_INFINITY { -x } else { x }).sqrt().abs()
}
