//! The accumulators of one row of a block. Each step is a plain loop over them, which becomes vectors.

use super::factors::Factors;
use super::real::Real;
use super::{TILE, WIDTH};
use crate::kernel::Spill;

/// How far the exponents of each phase lie below the operands' own.
const BELOW: [i32; 4] = [0, 5, 7, 12];
/// The columns that share an exponent in a block float.
const RUN: usize = 16;

/// Accumulators of the unit's `f32` if `IS_WIDE`, and of its `bf16` otherwise, held in `A`.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<A, const IS_WIDE: bool>(pub [A; WIDTH]);

impl<A: Real, const IS_WIDE: bool> Row<A, IS_WIDE> {
    /// The fraction bits of an operand.
    pub(super) const OPERAND_BITS: i32 = if IS_WIDE { 10 } else { 7 };
    const ALIGNED_BITS: i32 = if IS_WIDE { 23 } else { 10 };
    const STORED_BITS: i32 = if IS_WIDE { 23 } else { 7 };

    #[inline(always)]
    pub(super) fn zeros() -> Self {
        Self([A::default(); WIDTH])
    }

    /// Adds the products of a tile's row of the left operand with its columns of the right one.
    #[inline(always)]
    pub(super) fn add_tile<P: Real + Into<A>>(
        &mut self,
        left: &Factors<P, TILE>,
        right: &[Factors<P, WIDTH>; TILE],
        phases: usize,
        Scratch { tops, sums }: &mut Scratch<P>,
    ) {
        let right = right.as_chunks::<8>().0;
        for (group, tops) in tops.iter_mut().enumerate() {
            find_tops(&left.exponents.as_chunks().0[group], &right[group], tops);
        }
        for (phase, &below) in BELOW.iter().enumerate().take(phases) {
            let (left, scale) = (left.parts[phase / 2].as_chunks().0, P::power(-below));
            for (group, sums) in sums.iter_mut().enumerate() {
                sum_eight(&left[group], &right[group], phase % 2, &tops[group], scale, sums);
            }
            for (sums, tops) in sums.as_chunks().0.iter().zip(tops.as_chunks().0) {
                self.add_pair(sums, tops, scale);
            }
        }
    }

    #[inline(always)]
    fn add_pair<P: Real + Into<A>>(&mut self, sums: &[[P; WIDTH]; 2], tops: &[[P; WIDTH]; 2], scale: P) {
        for (at, total) in self.0.iter_mut().enumerate() {
            let top = total.leading().larger((tops[0][at].larger(tops[1][at]) * scale).into());
            let anchor = A::anchor(top, Self::ALIGNED_BITS);
            let (x, y): (A, A) = (sums[0][at].into(), sums[1][at].into());
            let sum = anchor + x.nudged_up() + y.nudged_up() + total.nudged_away() - anchor;
            let rounded = sum.keep(Self::STORED_BITS);
            *total = if P::HAS_ROOM { rounded.in_range() } else { rounded };
        }
    }

    /// Adds `other` as the packer does in memory.
    #[inline(always)]
    pub(super) fn add_stored(&mut self, other: &Self) {
        for (total, &other) in self.0.iter_mut().zip(&other.0) {
            *total = (*total + other).keep_even(Self::STORED_BITS).in_range();
        }
    }

    /// Stores the accumulators, and reads them again as operands.
    #[inline(always)]
    pub(super) fn spill(&mut self, spill: Spill) {
        let bits = match spill {
            Spill::F32 => 23,
            Spill::BF16 => 7,
            Spill::Bfp8 | Spill::Bfp4 => 6,
        };
        for total in &mut self.0 {
            *total = total.keep(bits).in_range().cut(Self::OPERAND_BITS);
        }
        if matches!(spill, Spill::Bfp8 | Spill::Bfp4) {
            for run in self.0.as_chunks_mut().0 {
                share_exponent(run, spill == Spill::Bfp4);
            }
        }
    }
}

/// For each group of eight products in a tile: the power of two of its largest exponent, and one phase's sum.
#[repr(align(64))]
pub(super) struct Scratch<P> {
    tops: [[P; WIDTH]; TILE / 8],
    sums: [[P; WIDTH]; TILE / 8],
}

impl<P: Real> Scratch<P> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let zeros = [[P::default(); WIDTH]; TILE / 8];
        Self { tops: zeros, sums: zeros }
    }
}

#[inline(always)]
fn find_tops<P: Real>(&left: &[i16; 8], right: &[Factors<P, WIDTH>; 8], tops: &mut [P; WIDTH]) {
    // In a loop of their own, the exponents fill whole vectors.
    let mut exponents = [i16::MIN; WIDTH];
    for (at, top) in exponents.iter_mut().enumerate() {
        for term in 0..8 {
            *top = (*top).max(left[term] + right[term].exponents[at]);
        }
    }
    for (top, &exponent) in tops.iter_mut().zip(&exponents) {
        *top = P::power(exponent.into());
    }
}

#[inline(always)]
fn sum_eight<P: Real>(
    &left: &[P; 8],
    right: &[Factors<P, WIDTH>; 8],
    part: usize,
    tops: &[P; WIDTH],
    scale: P,
    sums: &mut [P; WIDTH],
) {
    let unit_anchor = P::anchor(scale, 10);
    for (at, slot) in sums.iter_mut().enumerate() {
        let anchor = tops[at] * unit_anchor;
        let mut sum = anchor;
        for term in 0..8 {
            sum = sum + left[term] * right[term].parts[part][at];
        }
        let is_lost = P::HAS_ROOM && tops[at] * scale < P::power(-126);
        *slot = if is_lost { P::default() } else { sum - anchor };
    }
}

/// Rounds a run of values of 6 fraction bits to `bfp8`, and then perhaps cuts it to `bfp4`.
#[inline(always)]
fn share_exponent<A: Real>(run: &mut [A; RUN], is_bfp4: bool) {
    let mut top = A::default();
    for total in &*run {
        top = top.larger(total.leading());
    }
    let (fine, coarse) = (A::anchor(top, 6), A::anchor(top, 2));
    // Seven and a half fine places, less in magnitude, turn rounding to a coarse place into cutting.
    let pull = top * A::from(7.5 / 64.0);
    for total in run {
        let bfp8 = fine + total.nudged_away() - fine;
        let pulled = if bfp8 < A::default() { bfp8 + pull } else { bfp8 - pull };
        *total = if is_bfp4 { coarse + pulled - coarse } else { bfp8 };
    }
}
