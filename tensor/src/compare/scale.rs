//! Which of a tensor's values are attention masks or the like, and how large the others are.

use rayon::prelude::*;

use super::chunks::{BLOCK, CHUNK, widen};
use crate::{Tensor, vectorized};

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
}

impl Scale {
    /// For tensors whose comparison needs no scale.
    pub(super) const NONE: Self = Self { mask: f64::INFINITY, unit: 1.0 };

    pub(super) fn of(tensor: &Tensor) -> Self {
        let top = top_exponent(tensor);
        let used = if top < BIAS + SMALL_MASK { vec![top] } else { exponents(tensor) };
        let is_mask = |&&[below, start]: &&[usize; 2]| {
            let is_large = start >= BIAS + LARGE_MASK || start >= BIAS + SMALL_MASK && top - start < 2;
            start - below > MASK_GAP && is_large
        };
        let mask = used.array_windows().find(is_mask).map_or(EXPONENTS, |&[_, start]| start);
        let body = &used[..used.partition_point(|&exponent| exponent < mask)];
        let unit =
            body.last().filter(|&&exponent| exponent > 0).map_or(1.0, |&exponent| power_of_two(exponent));
        Self { mask: power_of_two(mask), unit }
    }
}

/// Zero for the exponent field 0, and infinity for [`EXPONENTS`].
fn power_of_two(exponent: usize) -> f64 {
    f64::from_bits((exponent as u64) << MANTISSA_BITS)
}

#[inline(always)]
fn exponent(value: f64) -> u32 {
    (value.abs().to_bits() >> MANTISSA_BITS) as u32
}

/// What `add` makes of `start` and the chunks of each block.
fn of_blocks<T: Clone + Send + Sync>(
    tensor: &Tensor,
    start: T,
    add: impl Fn(&mut T, &[f64]) + Send + Sync,
) -> impl ParallelIterator<Item = T> {
    let of_block = move |block: usize| {
        let (mut found, mut buffer) = (start.clone(), [0.0; CHUNK]);
        vectorized(
            #[inline(always)]
            || {
                for first in (block * BLOCK..tensor.len().min((block + 1) * BLOCK)).step_by(CHUNK) {
                    add(&mut found, widen(tensor, first, &mut buffer));
                }
            },
        );
        found
    };
    (0..tensor.len().div_ceil(BLOCK)).into_par_iter().map(of_block)
}

/// The highest exponent field of a finite value.
fn top_exponent(tensor: &Tensor) -> usize {
    let finite = |&value: &f64| Some(exponent(value)).filter(|&it| it < EXPONENTS as u32).unwrap_or(0);
    let tops = of_blocks(
        tensor,
        0,
        #[inline(always)]
        move |top, values| *top = values.iter().map(finite).fold(*top, u32::max),
    );
    tops.max().unwrap_or(0) as usize
}

/// The exponent fields of the finite values, from the lowest.
fn exponents(tensor: &Tensor) -> Vec<usize> {
    const NONE: [bool; EXPONENTS + 1] = [false; EXPONENTS + 1];
    let blocks = of_blocks(tensor, NONE, |is_used, values| {
        values.iter().for_each(|&value| is_used[exponent(value) as usize] = true)
    });
    let is_used = blocks.reduce(|| NONE, |a, b| std::array::from_fn(|exponent| a[exponent] || b[exponent]));
    (0..EXPONENTS).filter(|&exponent| is_used[exponent]).collect()
}
