//! The ways in which a chip and its host shorten an `f32`. They work on its bits, so that all backends agree.

use crate::kernel::Spill;
use crate::{DType, Expr, Scalar};

const FRACTION_BITS: u32 = 23;
const SIGN: u32 = 1 << 31;
/// The exponent field of infinities and NaNs.
const BEYOND: u32 = 255;
/// The elements that share an exponent in a block float.
pub(crate) const RUN: usize = 16;

/// What becomes of the bits that are dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    HalfEven,
    HalfAway,
    TowardZero,
}

fn bits(x: Expr<'_>) -> Expr<'_> {
    x.bitcast(DType::F32, DType::U32)
}

fn float(bits: Expr<'_>) -> Expr<'_> {
    bits.bitcast(DType::U32, DType::F32)
}

/// The exponent field.
pub(super) fn exponent(x: Expr<'_>) -> Expr<'_> {
    (bits(x) >> FRACTION_BITS) & BEYOND
}

/// `x` with subnormal numbers and minus zero made zero.
pub(crate) fn flushed(x: Expr<'_>) -> Expr<'_> {
    exponent(x).eq(0u32).select(0.0, x)
}

/// `x` with so many fraction bits. A NaN becomes an infinity, as it does in a chip's `bf16`.
pub(super) fn shortened(x: Expr<'_>, fraction_bits: u32, round: Round) -> Expr<'_> {
    let dropped = x.graph().full(&[], FRACTION_BITS - fraction_bits, Scalar::U32);
    float(shifted_down(bits(x.eq(x).select(x, f64::INFINITY)), dropped, round) << dropped)
}

fn shifted_down<'g>(whole: Expr<'g>, places: Expr<'g>, round: Round) -> Expr<'g> {
    let half = whole.graph().full(&[], 1u32, Scalar::U32) << (places - 1u32);
    match round {
        Round::HalfEven => (whole + (half - 1u32) + ((whole >> places) & 1u32)) >> places,
        Round::HalfAway => (whole + half) >> places,
        Round::TowardZero => whole >> places,
    }
}

/// `x` with so many fraction bits, counted from the exponent field `top`, which is at least its own. It keeps at most
/// `most` units of the last of them.
pub(super) fn aligned<'g>(
    x: Expr<'g>,
    top: Expr<'g>,
    fraction_bits: u32,
    round: Round,
    most: u32,
) -> Expr<'g> {
    let (own, leading_one) = (exponent(x), 1u32 << FRACTION_BITS);
    let significand = own.eq(0u32).select(0u32, bits(x) & (leading_one - 1) | leading_one);
    let places = (top - own + (FRACTION_BITS - fraction_bits)).minimum(31u32);
    let units = shifted_down(significand, places, round).minimum(most).cast(Scalar::I32).float();
    // 2^128 has no f32, so it is 2 times 2^127.
    let power = float(top.minimum(BEYOND - 1) << FRACTION_BITS | bits(x) & SIGN);
    let unit = 0.5f64.powi(fraction_bits as i32);
    top.eq(BEYOND).select(units * (2.0 * unit), units * unit) * power
}

/// `x` as block floats: each run along its last dimension shares its largest exponent, and an element keeps a sign and
/// `magnitude_bits`.
pub(super) fn in_blocks(x: Expr<'_>, magnitude_bits: u32, round: Round) -> Expr<'_> {
    by_runs(x, |runs, top| aligned(runs, top, magnitude_bits - 1, round, (1 << magnitude_bits) - 1))
}

/// For each element, the power of two at or below the largest element of its run.
pub(crate) fn run_powers(x: Expr<'_>) -> Expr<'_> {
    by_runs(x, |runs, top| float(top << FRACTION_BITS).broadcast(&runs.shape()))
}

/// Gives `change` the runs of `x` and the largest exponent field of each.
fn by_runs<'g>(x: Expr<'g>, change: impl FnOnce(Expr<'g>, Expr<'g>) -> Expr<'g>) -> Expr<'g> {
    let (shape, width) = (x.shape(), x.shape().last().copied().unwrap_or(1).max(1));
    let (rows, runs) = (x.count() / width, width.div_ceil(RUN));
    let padding = [(0, 0), (0, (runs * RUN - width) as i64)];
    let x = x.stored().reshape(&[rows, width]).pad(&padding, 0.0).reshape(&[rows, runs, RUN]);
    change(x, exponent(x).max(&[2])).reshape(&[rows, runs * RUN]).slice(1, 0..width).reshape(&shape)
}

/// `x` as the host converts it.
pub(crate) fn converted_on_host(x: Expr<'_>, format: Spill) -> Expr<'_> {
    match format {
        Spill::BF16 => x.cast(DType::BF16),
        Spill::Bfp8 => in_blocks(x, 7, Round::HalfEven),
        Spill::Bfp4 => in_blocks(x, 3, Round::HalfEven),
        _ => x,
    }
}

/// `x` as the packer writes it to memory. A block float is rounded twice, and `bfp4` is then cut.
pub(super) fn packed(x: Expr<'_>, format: Spill) -> Expr<'_> {
    match format {
        Spill::BF16 => shortened(x, 7, Round::HalfAway),
        Spill::Bfp8 => in_blocks(shortened(x, 6, Round::HalfAway), 7, Round::HalfAway),
        Spill::Bfp4 => in_blocks(packed(x, Spill::Bfp8), 3, Round::TowardZero),
        _ => x,
    }
}

/// `x` as the device's own cast converts it, which takes more care than the packer.
pub(super) fn converted(x: Expr<'_>, format: Spill) -> Expr<'_> {
    match format {
        Spill::BF16 => shortened(x, 7, Round::HalfEven),
        Spill::Bfp8 => in_blocks(x, 7, Round::HalfAway),
        _ => packed(x, format),
    }
}

/// `e^x` by straight lines between the powers of two, which is within 3%.
pub(super) fn fast_exp(x: Expr<'_>) -> Expr<'_> {
    /// Fitted to the simulator's softmax. It halves the largest error.
    const SHIFT: f64 = 0.043;
    let power = (x * std::f64::consts::LOG2_E - SHIFT).maximum(-200.0);
    power.floor().exp2() * (power - power.floor() + 1.0)
}

/// `1 / x` by two of Newton's steps from a constant, which is up to 4% low.
pub(super) fn fast_reciprocal(x: Expr<'_>) -> Expr<'_> {
    let significand = float(bits(x) & ((1u32 << FRACTION_BITS) - 1) | 1f32.to_bits());
    let first_error = 1.0 - significand * (0.5 * std::f64::consts::LOG2_E);
    (1.0 - first_error.square().square()) / x
}
