//! The gamma function and its relatives, and other functions that take a series or an iteration.

use std::f64::consts::{FRAC_2_SQRT_PI, PI, TAU};

use super::formula::Formula;
use super::functions::with_sign_of;
use crate::{Draw, Expr};

/// The logarithm of the magnitude of the gamma function.
pub const LGAMMA: Formula = Formula::unary(lgamma).draws(0, |_, _| Draw::Positive);
/// The derivative of [`LGAMMA`]; NaN at its poles.
pub const DIGAMMA: Formula = Formula::unary(digamma).draws(0, |_, _| Draw::Positive);
/// Derivative `n` of [`DIGAMMA`] at `x`, from `n` and `x`.
pub const POLYGAMMA: Formula =
    Formula::binary(polygamma).draws(0, |_, _| Draw::Exponent).draws(1, |_, _| Draw::Positive);
/// Hurwitz's zeta function of `s` and `q`: the sum of `(q + k)^-s` over all `k` from 0 on.
pub const ZETA: Formula =
    Formula::binary(zeta).draws(0, |_, _| Draw::Between(1.5, 4.0)).draws(1, |_, _| Draw::Positive);
/// The inverse of the error function.
pub const ERF_INV: Formula = Formula::unary(erf_inv).draws(0, |_, _| Draw::Between(-0.95, 0.95));
/// The modified Bessel function of the first kind and order 1, times `e^-|x|`.
pub const BESSEL_I1E: Formula = Formula::unary(bessel_i1e);

/// The Bernoulli numbers B2, B4 and so on.
const BERNOULLI: [f64; 8] =
    [1. / 6., -1. / 30., 1. / 42., -1. / 30., 5. / 66., -691. / 2730., 7. / 6., -3617. / 510.];

/// From here on, a series in [`BERNOULLI`] reaches the precision of `f64`.
const FAR: i32 = 10;

/// The coefficients start with the constant one.
fn polynomial<'g>(x: Expr<'g>, coefficients: impl DoubleEndedIterator<Item = f64>) -> Expr<'g> {
    coefficients.rev().fold(x.graph().full(&[], 0, x.scalar()), |sum, coefficient| sum * x + coefficient)
}

/// `k + 1` and B(2k + 2), for each `k`.
fn numbered_bernoulli() -> impl DoubleEndedIterator<Item = (f64, f64)> {
    BERNOULLI.into_iter().enumerate().map(|(index, number)| (index as f64 + 1.0, number))
}

/// `x`, or `1 - x` where that is larger.
fn reflected(x: Expr<'_>) -> Expr<'_> {
    x.lt(0.5).select(1.0 - x, x).stored()
}

/// An angle of at most a quarter turn that differs from `pi * x` by whole half turns.
fn reduced_angle(x: Expr<'_>) -> Expr<'_> {
    PI * (x - x.round_even())
}

fn is_pole(x: Expr<'_>) -> Expr<'_> {
    x.le(0) & x.eq(x.floor())
}

fn lgamma(x: Expr<'_>) -> Expr<'_> {
    let x = x.float().stored();
    let z = reflected(x);
    let stirling = numbered_bernoulli().map(|(k, number)| number / (2.0 * k * (2.0 * k - 1.0)));
    let far =
        (z - 0.5) * (z.log() - 1) + 0.5 * (TAU.ln() - 1.0) + polynomial(z.square().recip(), stirling) / z;
    let right = z.lt(FAR).select(lgamma_near(z), far.stored()).stored();
    let left = PI.ln() - reduced_angle(x).sin().abs().log() - right;
    (is_pole(x) | x.eq(f64::INFINITY)).select(f64::INFINITY, x.lt(0.5).select(left, right))
}

/// For `z` from 0.5 to [`FAR`], through the series around 2, which keeps the zeros at 1 and 2 exact.
fn lgamma_near(z: Expr<'_>) -> Expr<'_> {
    const EULER_GAMMA: f64 = 0.577_215_664_901_532_9;
    const TERMS: i32 = 28;
    let whole = (z + 0.5).floor();
    let t = (z - whole).stored();
    let coefficient = |k: i32| match k {
        1 => 1.0 - EULER_GAMMA,
        _ => (-1f64).powi(k) * zeta_from_two(k) / f64::from(k),
    };
    let series = (t * polynomial(t, (1..TERMS).map(coefficient))).stored();
    let one = z.graph().full(&[], 1, z.scalar());
    let factors = (2..FAR).fold(one, |product, k| product * whole.gt(k).select(t + k, 1.0));
    series + whole.lt(2).select(-t.log1p(), factors.log())
}

/// The sum of `n^-s` over all `n` from 2 on.
fn zeta_from_two(s: i32) -> f64 {
    const DIRECT: i32 = 24;
    let (far, exponent) = (f64::from(DIRECT), f64::from(s));
    let (mut tail, mut factor) = (far / (exponent - 1.0) + 0.5, exponent / (2.0 * far));
    for (k, number) in numbered_bernoulli() {
        tail += number * factor;
        factor *= (exponent + 2.0 * k - 1.0) * (exponent + 2.0 * k)
            / ((2.0 * k + 1.0) * (2.0 * k + 2.0) * far * far);
    }
    let power = |n: i32| libm::pow(n.into(), -exponent);
    (2..DIRECT).rev().map(power).fold(tail * power(DIRECT), |sum, term| sum + term)
}

fn digamma(x: Expr<'_>) -> Expr<'_> {
    let x = x.float().stored();
    let z = reflected(x);
    let (far, series) = (z + FAR, numbered_bernoulli().map(|(k, number)| number / (2.0 * k)));
    let at_far = far.log() - 0.5 / far - polynomial(far.square().recip(), series) / far.square();
    let right = (0..FAR).rev().fold(at_far.stored(), |sum, k| sum - (z + k).recip()).stored();
    let left = right - PI * reduced_angle(x).cos() / reduced_angle(x).sin();
    is_pole(x).select(f64::NAN, x.lt(0.5).select(left, right))
}

/// Sums the first terms, and the rest by the formula of Euler and Maclaurin.
fn zeta<'g>(s: Expr<'g>, q: Expr<'g>) -> Expr<'g> {
    let (s, q) = (s.float().stored(), q.float().stored());
    let far = (q + FAR).stored();
    let correction =
        numbered_bernoulli().rev().fold(s.graph().full(&[], 0, s.scalar()), |sum, (k, number)| {
            sum * ((s + (2.0 * k - 1.0)) * (s + 2.0 * k) / ((2.0 * k + 1.0) * (2.0 * k + 2.0) * far.square()))
                + number
        });
    let tail = far.pow(1.0 - s) / (s - 1) + far.pow(-s) * (0.5 + correction * s / (2.0 * far));
    let sum = (0..FAR).rev().fold(tail.stored(), |sum, k| sum + (q + k).pow(-s)).stored();
    let at_pole = (s % 2).eq(0).select(f64::INFINITY, f64::NAN);
    let is_undefined = s.lt(1) | q.le(0) & s.ne(s.floor());
    s.eq(1).select(f64::INFINITY, is_undefined.select(f64::NAN, is_pole(q).select(at_pole, sum)))
}

fn polygamma<'g>(n: Expr<'g>, x: Expr<'g>) -> Expr<'g> {
    let n = n.float().stored();
    let size = lgamma(n + 1).exp().stored() * zeta(n + 1, x).stored();
    let derivative = n.eq(0).select(digamma(x).stored(), (n % 2).eq(0).select(-size, size));
    (n.lt(0) | n.ne(n.floor())).select(f64::NAN, derivative)
}

/// Starts from Winitzki's estimate, and refines it by Halley's method.
fn erf_inv(x: Expr<'_>) -> Expr<'_> {
    const FIT: f64 = 0.147;
    const STEPS: usize = 3;
    let size = x.float().abs().stored();
    let depth = -((-size).log1p() + size.log1p());
    let middle = 2.0 / (PI * FIT) - 0.5 * depth;
    let estimate = (depth / FIT / ((middle.square() + depth / FIT).sqrt() + middle)).abs().sqrt();
    let root = (0..STEPS).fold(estimate.stored(), |y, _| {
        let excess = size.lt(0.5).select(y.erf() - size, (1.0 - size) - y.erfc());
        let step = excess * y.square().exp() / FRAC_2_SQRT_PI;
        (y - step / (1.0 + y * step)).stored()
    });
    with_sign_of(x, size.lt(1).select(root, size.eq(1).select(f64::INFINITY, f64::NAN)))
}

fn bessel_i1e(x: Expr<'_>) -> Expr<'_> {
    /// Where the power series hands over to the asymptotic one.
    const BORDER: f64 = 20.0;
    let size = x.float().abs().stored();
    let (one, quarter) = (x.graph().full(&[], 1, size.scalar()), (0.25 * size.square()).stored());
    let series = (1..40).rev().fold(one, |sum, k| sum * quarter / (k * (k + 1)) + 1);
    let near = (0.5 * size * series * (-size).exp()).stored();
    let ratio = |k: f64| ((2.0 * k - 1.0).powi(2) - 4.0) / (8.0 * k);
    let far = (1..24).rev().fold(one, |sum, k| sum * ratio(k.into()) / size + 1) / (TAU * size).sqrt();
    with_sign_of(x, size.lt(BORDER).select(near, far))
}
