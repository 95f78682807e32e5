//! How large a tensor's values typically are, leaving out attention masks and the like.

use rayon::prelude::*;

use super::judge::{BLOCK, CHUNK, widen};
use crate::Tensor;

/// The root mean square of a tensor's finite values, without those that act as a mask.
pub(crate) fn typical_size(tensor: &Tensor) -> f64 {
    Scale::of(tensor).rms
}

const MANTISSA_BITS: u32 = 52;
const BIAS: usize = 1023;
/// The exponent field of NaNs and infinities, which is also the number of finite ones.
const EXPONENTS: usize = 2047;

/// A mask is at least `2^MASK_GAP` times any other value, and at least `2^SMALL_MASK`, as -10000 is.
/// Below `2^LARGE_MASK`, as -1e9 is not, its values must also be within two powers of two.
const MASK_GAP: usize = 6;
const SMALL_MASK: usize = 13;
const LARGE_MASK: usize = 29;

#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    /// Values of this size or more are masks. The finite rest is the *body*.
    pub(super) mask: f64,
    /// A power of two near the body's largest value. Sums of squares in this unit cannot overflow.
    pub(super) unit: f64,
    /// The root mean square of the body.
    pub(super) rms: f64,
}

/// The finite values that share an exponent.
#[derive(Clone, Copy, Default)]
struct Binade {
    count: usize,
    mantissa_squares: f64,
}

impl Scale {
    /// For tensors whose comparison needs no scale.
    pub(super) const NONE: Self = Self { mask: f64::INFINITY, unit: 1.0, rms: 0.0 };

    pub(super) fn of(tensor: &Tensor) -> Self {
        let binades = histogram(tensor);
        let used: Vec<_> = (0..EXPONENTS).filter(|&exponent| binades[exponent].count > 0).collect();
        let top = used.last().copied().unwrap_or(0);
        let is_mask = |&&[below, start]: &&[usize; 2]| {
            let is_large = start >= BIAS + LARGE_MASK || start >= BIAS + SMALL_MASK && top - start < 2;
            start - below > MASK_GAP && is_large
        };
        let mask = used.array_windows().find(is_mask).map_or(EXPONENTS, |&[_, start]| start);
        let body = &used[..used.partition_point(|&exponent| exponent < mask)];
        let unit =
            body.last().filter(|&&exponent| exponent > 0).map_or(1.0, |&exponent| power_of_two(exponent));
        let squares =
            |&exponent: &usize| binades[exponent].mantissa_squares * (power_of_two(exponent) / unit).powi(2);
        let count: usize = body.iter().map(|&exponent| binades[exponent].count).sum();
        let rms = unit * (body.iter().map(squares).sum::<f64>() / count.max(1) as f64).sqrt();
        Self { mask: power_of_two(mask), unit, rms }
    }
}

/// Zero for the exponent field 0, and infinity for [`EXPONENTS`].
fn power_of_two(exponent: usize) -> f64 {
    f64::from_bits((exponent as u64) << MANTISSA_BITS)
}

fn histogram(tensor: &Tensor) -> Vec<Binade> {
    // Long, fixed spans keep the sums independent of the threads, and the partial histograms few.
    const SPAN: usize = 16 * BLOCK;
    let empty = || vec![Binade::default(); EXPONENTS + 1];
    let count_span = |span: usize| {
        let (mut binades, mut buffer) = (empty(), [0.0; CHUNK]);
        for start in (span * SPAN..tensor.len().min((span + 1) * SPAN)).step_by(CHUNK) {
            for value in widen(tensor, start, &mut buffer) {
                let bits = value.abs().to_bits();
                let mantissa = f64::from_bits(bits & ((1 << MANTISSA_BITS) - 1) | 1f64.to_bits());
                let binade = &mut binades[(bits >> MANTISSA_BITS) as usize];
                binade.count += 1;
                binade.mantissa_squares += mantissa * mantissa;
            }
        }
        binades
    };
    let spans: Vec<_> = (0..tensor.len().div_ceil(SPAN)).into_par_iter().map(count_span).collect();
    let add = |mut total: Vec<Binade>, span: Vec<Binade>| {
        for (total, part) in total.iter_mut().zip(span) {
            total.count += part.count;
            total.mantissa_squares += part.mantissa_squares;
        }
        total
    };
    spans.into_iter().reduce(add).unwrap_or_else(empty)
}
