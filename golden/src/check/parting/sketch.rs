//! A few numbers that tell whether two values are equal, so that a whole run need not be kept.

use crate::Tensor;
use crate::kernel::Shape;

const BUCKETS: usize = 8;
/// Two tensors of one distribution have moments about `1 / sqrt(len)` apart. Equal ones are this much closer.
const MOMENT_MARGIN: f64 = 0.02;
/// What the rounding of `f32` leaves open.
const NOISE: f64 = 1e-6;

/// How close two values must be to count as equal.
#[derive(Clone, Copy)]
pub(super) struct Closeness {
    pub(super) error: f64,
    /// Whether the elements may be in another order, or spread over the devices.
    pub(super) is_loose: bool,
}

#[derive(Clone)]
pub(super) struct Sketch {
    shape: Shape,
    /// The number of elements, on all devices that differ.
    len: usize,
    is_spread: bool,
    is_float: bool,
    /// Sums of the elements under random signs. Two tensors are about as far apart as these are.
    sums: [f64; BUCKETS],
    /// Means that no order of the elements changes. The first is that of the squares.
    moments: [f64; 4],
    /// Whether several elements are all the same. So many values are that it says nothing.
    pub(super) is_uniform: bool,
}

impl Sketch {
    pub(super) fn of(shards: &[Tensor]) -> Self {
        let first = Self::joined(&shards[..1]);
        let exact = Closeness { error: NOISE, is_loose: false };
        let is_replica = |shard| Self::joined(std::slice::from_ref(shard)).is_like(&first, exact);
        if shards[1..].iter().all(is_replica) { first } else { Self::joined(shards) }
    }

    fn joined(shards: &[Tensor]) -> Self {
        let (mut sums, mut moments, mut len, mut range) = ([0.0; BUCKETS], [0.0; 4], 0, [f64::MAX, f64::MIN]);
        for x in shards.iter().flat_map(Tensor::values).map(|value| compressed(value.to_f64())) {
            len += 1;
            let bits = mixed(len);
            sums[bits as usize % BUCKETS] += if bits >> 63 == 0 { x } else { -x };
            moments.iter_mut().zip([x * x, x, x.abs(), x * x.abs()]).for_each(|(sum, term)| *sum += term);
            range = [range[0].min(x), range[1].max(x)];
        }
        Self {
            shape: shards[0].shape().iter().copied().filter(|&size| size != 1).collect(),
            len,
            is_spread: shards.len() > 1,
            is_float: shards[0].dtype().is_float(),
            sums,
            moments: moments.map(|sum| sum / len.max(1) as f64),
            is_uniform: len != 1 && range[0] >= range[1],
        }
    }

    /// Values that are [alike](Self::is_like) are close in this.
    pub(super) fn power(&self) -> f64 {
        self.moments[0]
    }

    pub(super) fn is_like(&self, other: &Self, closeness: Closeness) -> bool {
        let error = if self.is_float && other.is_float { closeness.error } else { NOISE };
        let (power, len) = (self.power().max(other.power()), self.len.max(other.len) as f64);
        let distance: f64 = self.sums.iter().zip(other.sums).map(|(a, b)| (a - b) * (a - b)).sum();
        if self.len == other.len && distance <= error * error * power * len {
            return true;
        }
        // Under one shape, another order is a fault.
        let may_be_moved =
            self.shape != other.shape && (self.len == other.len || self.is_spread != other.is_spread);
        let margin = error.min(MOMENT_MARGIN / len.sqrt()) + NOISE;
        let mut gaps = self.moments.iter().zip(other.moments).zip([power, power.sqrt(), power.sqrt(), power]);
        closeness.is_loose && may_be_moved && gaps.all(|((a, b), scale)| (a - b).abs() <= margin * scale)
    }
}

/// About `log2(1 + |x|)` with the sign of `x`, so that a mask's huge values do not drown the others.
pub(super) fn compressed(x: f64) -> f64 {
    const LARGEST: f64 = 128.0;
    if x.is_nan() {
        return 2.0 * LARGEST;
    }
    let above_one = (1.0 + x.abs()).to_bits() - 1f64.to_bits();
    (above_one as f64 * f64::EPSILON).min(LARGEST).copysign(x)
}

/// Bits that look random.
pub(super) fn mixed(index: usize) -> u64 {
    let bits = (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ bits >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    bits ^ bits >> 32
}
