//! How finely each element type resolves values.

use super::chunks::larger;
use crate::DType;

#[derive(Debug, Clone, Copy)]
pub(super) struct Precision {
    /// The distance from 1 to the next value; 0 for integers.
    pub(super) epsilon: f64,
    /// The smallest distance between two values.
    pub(super) least_step: f64,
    /// The error that underflow may cause.
    pub(super) underflow: f64,
    pub(super) max: f64,
}

impl Precision {
    pub(super) fn of(dtype: DType) -> Self {
        let float = |epsilon: f64, min_normal: f64, max: f64| {
            // Hardware commonly flushes subnormal numbers to zero.
            Self { epsilon, least_step: epsilon * min_normal, underflow: min_normal, max }
        };
        match dtype {
            // The subnormal numbers of f16 are large enough to matter, so only their spacing is forgiven.
            DType::F16 => {
                Self { underflow: 2f64.powi(-23), ..float(2f64.powi(-10), 2f64.powi(-14), 65504.0) }
            }
            DType::BF16 => float(2f64.powi(-7), f32::MIN_POSITIVE.into(), half::bf16::MAX.into()),
            DType::F32 => float(f32::EPSILON.into(), f32::MIN_POSITIVE.into(), f32::MAX.into()),
            DType::F64 => float(f64::EPSILON, f64::MIN_POSITIVE, f64::MAX),
            _ => Self { epsilon: 0.0, least_step: 1.0, underflow: 0.0, max: f64::INFINITY },
        }
    }

    /// The distance from `value` to the next one away from zero.
    #[inline]
    pub(super) fn step_at(&self, value: f64) -> f64 {
        let power_of_two = f64::from_bits(value.to_bits() & f64::INFINITY.to_bits());
        larger(power_of_two * self.epsilon, self.least_step)
    }
}

/// The distance from 1 to the next value of a float type; 0 for any other.
pub fn epsilon(dtype: DType) -> f64 {
    Precision::of(dtype).epsilon
}

/// The type that rounds more. A float counts before an integer.
pub fn coarser(a: DType, b: DType) -> DType {
    if Precision::of(b).epsilon > Precision::of(a).epsilon { b } else { a }
}
