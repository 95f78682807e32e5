//! Counter-based random numbers: a hash of each element's position, so every backend draws the same.

use super::{Expr, Graph, IntoExpr};
use crate::Scalar;

/// Spreads a seed over all 64 bits, so that neighbouring seeds give unrelated streams.
fn scrambled(seed: u64) -> u64 {
    (0..3).fold(seed, |x, _| (x ^ x >> 31).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

impl Graph {
    /// Random `U32` elements, which depend only on `seed` and on each element's row-major position.
    pub fn random_bits(&self, shape: &[usize], seed: u64) -> Expr<'_> {
        let key = scrambled(seed);
        self.positions(shape).hashed(key as u32, (key >> 32) as u32)
    }

    /// Random floats in `[0, 1)` with 24 bits, which every backend computes exactly.
    pub fn random_uniform(&self, shape: &[usize], seed: u64) -> Expr<'_> {
        (self.random_bits(shape, seed) >> 8).cast(Scalar::I32).float() * 2f64.powi(-24)
    }
}

impl<'g> Expr<'g> {
    /// `U32` elements that look random, from these integers and the two `U32` words of a key.
    pub(crate) fn hashed(self, low: impl IntoExpr<'g>, high: impl IntoExpr<'g>) -> Self {
        let x = self.cast(Scalar::U32) * 0x9E37_79B1_u32 + low;
        let x = (x ^ x >> 16 ^ high) * 0x85EB_CA6B_u32;
        let x = (x ^ x >> 13) * 0xC2B2_AE35_u32;
        x ^ x >> 16
    }
}
