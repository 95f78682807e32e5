//! Operands, split into the parts that the phases multiply.

use std::ops::RangeInclusive;

use super::real::Real;

/// With operands of these exponents, no step comes near either end of `f32`'s range, or the unit's.
const ORDINARY: RangeInclusive<i32> = -50..=32;
/// The exponent of zero. The `power` of any sum with it is zero.
const NO_EXPONENT: i32 = -2000;

/// `N` elements of one operand.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Factors<P, const N: usize> {
    /// The high parts and the low ones. Those of the right operand are nudged away from zero.
    pub parts: [[P; N]; 2],
    pub exponents: [i16; N],
}

impl<P: Real, const N: usize> Factors<P, N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { parts: [[P::default(); N]; 2], exponents: [0; N] }
    }

    /// Splits elements of the left operand, cut to `bits` fraction bits. Tells whether `P` will do for them.
    #[inline(always)]
    pub(super) fn set_left(&mut self, elements: &[f32; N], bits: i32) -> bool {
        self.set(elements, [6, bits], P::from(1.0))
    }

    /// As [`set_left`](Self::set_left), for the right operand.
    #[inline(always)]
    pub(super) fn set_right(&mut self, elements: &[f32; N], bits: i32) -> bool {
        self.set(elements, [4, bits.min(9)], P::from(1.0).nudged_away())
    }

    #[inline(always)]
    fn set(&mut self, elements: &[f32; N], [high_bits, all_bits]: [i32; 2], scale: P) -> bool {
        let mut are_ordinary = true;
        for (at, &element) in elements.iter().enumerate() {
            let exponent = (element.abs().to_bits() >> 23) as i32 - 127;
            let is_zero = exponent == -127;
            let value = match element {
                _ if is_zero => P::default(),
                _ if P::HAS_ROOM && element.is_nan() => P::from(1.5) * P::power(128),
                _ if P::HAS_ROOM => P::from(element).in_range(),
                _ => P::from(element),
            };
            let high = value.cut(high_bits);
            self.parts[0][at] = high * scale;
            self.parts[1][at] = (value.cut(all_bits) - high) * scale;
            self.exponents[at] = if is_zero { NO_EXPONENT } else { exponent } as i16;
            are_ordinary &= is_zero | ORDINARY.contains(&exponent);
        }
        P::HAS_ROOM || are_ordinary
    }
}
