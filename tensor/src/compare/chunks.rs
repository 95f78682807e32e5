//! Ways to go through a large tensor.

use half::f16;

use crate::{DType, Tensor};

/// The elements that are widened at a time.
pub(super) const CHUNK: usize = 512;
/// The elements of one parallel task.
pub(super) const BLOCK: usize = 128 * CHUNK;

/// Up to [`CHUNK`] elements from `start` on, each as the nearest `f64`.
#[inline(always)]
pub(super) fn widen<'b>(tensor: &Tensor, start: usize, buffer: &'b mut [f64; CHUNK]) -> &'b mut [f64] {
    #[inline(always)]
    fn fill<T: bytemuck::Pod>(tensor: &Tensor, start: usize, slots: &mut [f64], widen: impl Fn(T) -> f64) {
        let elements = &tensor.storage().elements::<T>()[start..];
        slots.iter_mut().zip(elements).for_each(|(slot, &element)| *slot = widen(element));
    }
    let slots = &mut buffer[..CHUNK.min(tensor.len() - start)];
    match tensor.dtype() {
        DType::Bool | DType::U8 => fill::<u8>(tensor, start, slots, f64::from),
        DType::I8 => fill::<i8>(tensor, start, slots, f64::from),
        DType::I16 => fill::<i16>(tensor, start, slots, f64::from),
        DType::I32 => fill::<i32>(tensor, start, slots, f64::from),
        DType::I64 => fill::<i64>(tensor, start, slots, |x| x as f64),
        DType::U16 => fill::<u16>(tensor, start, slots, f64::from),
        DType::U32 => fill::<u32>(tensor, start, slots, f64::from),
        DType::U64 => fill::<u64>(tensor, start, slots, |x| x as f64),
        DType::F16 => fill::<f16>(tensor, start, slots, f64::from),
        DType::BF16 => fill::<u16>(tensor, start, slots, |bits| f32::from_bits(u32::from(bits) << 16).into()),
        DType::F32 => fill::<f32>(tensor, start, slots, f64::from),
        DType::F64 => fill::<f64>(tensor, start, slots, |x| x),
    }
    slots
}

/// The sums of the `terms` of the `factors` of the first `len` positions of a chunk, and perhaps of a few more. Several
/// partial sums let the compiler use vector instructions. Their number is fixed, so every machine gets the same result.
#[inline(always)]
pub(super) fn sums<const F: usize, const N: usize>(
    len: usize,
    factors: impl Fn(usize) -> [f64; F],
    terms: impl Fn([f64; F]) -> [f64; N],
) -> [f64; N] {
    const LANES: usize = 4;
    const RUN: usize = 32;
    let (mut sums, mut lists) = ([[0.0; LANES]; N], [[0.0; RUN]; F]);
    for run in 0..len.min(CHUNK).div_ceil(RUN) {
        // The compiler finds vector instructions for the factors' conditions only in a loop without sums.
        for at in 0..RUN {
            lists.iter_mut().zip(factors(RUN * run + at)).for_each(|(list, factor)| list[at] = factor);
        }
        let lists = std::hint::black_box(&lists);
        for group in 0..RUN / LANES {
            let mut lanes = [[0.0; LANES]; N];
            for lane in 0..LANES {
                let own = terms(std::array::from_fn(|kind| lists[kind][LANES * group + lane]));
                lanes.iter_mut().zip(own).for_each(|(lanes, term)| lanes[lane] = term);
            }
            for (sums, [a, b, c, d]) in sums.iter_mut().zip(lanes) {
                *sums = [sums[0] + a, sums[1] + b, sums[2] + c, sums[3] + d];
            }
        }
    }
    sums.map(|sums| sums.iter().sum())
}

/// `b` if either is NaN. It takes one instruction, where [`f64::max`] takes several.
#[inline(always)]
pub(super) fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Up to `most` positions below `len`, evenly spread.
pub fn sampled(len: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    // Multiples of the golden ratio never fall in step with rows or tiles.
    let spread = move |i: usize| ((i as f64 * std::f64::consts::GOLDEN_RATIO).fract() * len as f64) as usize;
    (0..len.min(most)).map(move |i| if len <= most { i } else { spread(i) })
}
