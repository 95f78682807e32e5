//! The two float types that the unit's steps are computed in, and how they round.

use std::ops::{Add, Mul, Sub};

/// `f32` or `f64`.
pub(super) trait Real:
    Copy + Default + PartialOrd + From<f32> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const FRACTION_BITS: i32;
    /// A share of a value that breaks its ties, and is too small to move it past any other boundary.
    const NUDGE: Self;
    /// Whether this type holds every step of any product, so that the unit's range must be imposed.
    const HAS_ROOM: bool;

    /// `2^exponent`, or zero if that would be subnormal.
    fn power(exponent: i32) -> Self;
    /// The largest power of two that is no larger than the magnitude, or zero.
    fn leading(self) -> Self;
    fn abs(self) -> Self;
    /// Rounds to `bits` fraction bits, towards zero.
    fn cut(self, bits: i32) -> Self;
    /// Rounds to `bits` fraction bits, half away from zero.
    fn keep(self, bits: i32) -> Self;
    /// Rounds to `bits` fraction bits, half to even.
    fn keep_even(self, bits: i32) -> Self;
    fn to_f32(self) -> f32;

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    /// Adding this to zero makes a sum that rounds each further term to `bits` bits below `top`, a power
    /// of two: that is the sum's last place. Subtracting it again is exact.
    #[inline(always)]
    fn anchor(top: Self, bits: i32) -> Self {
        top * (Self::from(1.5) * Self::power(Self::FRACTION_BITS - bits))
    }

    /// A value that an anchored sum rounds as it would this one, but with ties away from zero.
    #[inline(always)]
    fn nudged_away(self) -> Self {
        self * (Self::from(1.0) + Self::NUDGE)
    }

    /// As [`nudged_away`](Self::nudged_away), with ties upwards.
    #[inline(always)]
    fn nudged_up(self) -> Self {
        self + self.abs() * Self::NUDGE
    }

    /// Makes a subnormal `f32` zero, and limits the magnitude to 2^128.
    #[inline(always)]
    fn in_range(self) -> Self {
        let (zero, ceiling) = (Self::default(), Self::power(128));
        let limited = if self < ceiling { self.larger(zero - ceiling) } else { ceiling };
        if self.abs() < Self::power(-126) { zero } else { limited }
    }
}

macro_rules! real {
    ($float:ident, $bits:ident, nudge $nudge:expr, has_room $has_room:expr) => {
        impl Real for $float {
            const FRACTION_BITS: i32 = $float::MANTISSA_DIGITS as i32 - 1;
            const NUDGE: Self = 1.0 / (1u64 << $nudge) as Self;
            const HAS_ROOM: bool = $has_room;

            #[inline(always)]
            fn power(exponent: i32) -> Self {
                Self::from_bits(((exponent + Self::MAX_EXP - 1).max(0) as $bits) << Self::FRACTION_BITS)
            }

            #[inline(always)]
            fn leading(self) -> Self {
                Self::from_bits(self.to_bits() & Self::INFINITY.to_bits())
            }

            #[inline(always)]
            fn abs(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn cut(self, bits: i32) -> Self {
                Self::from_bits(self.to_bits() & ($bits::MAX << (Self::FRACTION_BITS - bits)))
            }

            #[inline(always)]
            fn keep(self, bits: i32) -> Self {
                let half = (1 << (Self::FRACTION_BITS - bits)) / 2;
                Self::from_bits(self.to_bits().wrapping_add(half)).cut(bits)
            }

            #[inline(always)]
            fn keep_even(self, bits: i32) -> Self {
                let is_even = (!self.to_bits() >> (Self::FRACTION_BITS - bits)) & 1;
                Self::from_bits(self.to_bits() + (1 << (Self::FRACTION_BITS - bits - 1)) - is_even).cut(bits)
            }

            #[inline(always)]
            fn to_f32(self) -> f32 {
                self as f32
            }
        }
    };
}

// What is nudged has at most 15 bits above its last place in `f32`, and 28 in `f64`.
real!(f32, u32, nudge 17, has_room false);
real!(f64, u64, nudge 32, has_room true);
