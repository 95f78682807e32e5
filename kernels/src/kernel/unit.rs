//! The settings of a Tenstorrent chip's matrix unit, which a [`Matmul`](super::Matmul) can imitate.

use crate::BackendError;

/// How the matrix unit of Wormhole and Blackhole sums products. Every backend gives the same bits.
///
/// 1. An operand is cut to 10 fraction bits, or to 7 unless `is_wide`. The summed axis is padded with
///    zeros to whole tiles of 32.
/// 2. A phase multiplies a part of each operand: the left's leading one and first 6 fraction bits, or its
///    last 4, by the right's leading one and first 4 fraction bits, or its next 5. The order is high by
///    high, high by low, low by high, low by low. A tile goes through all phases before the next starts.
/// 3. Eight products are rounded, half away from zero, to 10 bits below the largest of their exponents,
///    and added. A product's exponent is the sum of its operands' exponents, less 7 for a low part on the
///    left and 5 for one on the right.
/// 4. Two such sums and the accumulator are rounded to 23 bits below the largest of their three exponents,
///    or to 10 unless `is_wide`: the sums half up, and the accumulator half away from zero. Their total is
///    rounded half away from zero to the accumulator's type.
/// 5. Between blocks of `depth` the accumulator is stored as `spill`, and read again as an operand.
///
/// The unit knows no subnormal, infinity or NaN. A subnormal is zero, and so is a sum of eight whose
/// exponent is below -126. An infinity is 2^128, and a NaN is 1.5 times that. A total of 2^128 or more is
/// stored as an infinity, which later sums may make finite again. A result is never NaN or minus zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MatrixUnit {
    /// From 1 (LoFi) to 4 (HiFi4).
    pub phases: usize,
    /// Whether the accumulator is `f32`. It is `bf16` otherwise.
    pub is_wide: bool,
    /// How many products are summed between spills: a multiple of [`TILE`](Self::TILE).
    pub depth: usize,
    /// This many first blocks are each summed from zero, and added in memory (`packer_l1_acc`): in the
    /// accumulator's type, and to nearest even.
    pub blocks_apart: usize,
    /// How the accumulator lies in memory before each of the other blocks.
    pub spill: Spill,
}

impl MatrixUnit {
    /// The unit takes the summed axis this many elements at a time.
    pub const TILE: usize = 32;

    /// Refuses settings that the unit does not have.
    pub fn validate(&self) -> Result<(), BackendError> {
        let Self { phases, depth, .. } = *self;
        if (1..=4).contains(&phases) && depth > 0 && depth.is_multiple_of(Self::TILE) {
            return Ok(());
        }
        Err(BackendError::Unsupported(format!(
            "the matrix unit runs 1 to 4 phases over blocks of a multiple of 32, not {phases} over {depth}"
        )))
    }
}

/// A format in which a [`MatrixUnit`] stores its accumulator. All round half away from zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spill {
    /// Loses nothing.
    F32,
    /// Keeps 7 fraction bits.
    BF16,
    /// Keeps 6 fraction bits, and then rounds to 6 bits below the largest exponent in a run of 16 columns.
    Bfp8,
    /// As `Bfp8`, and then cuts to 2 bits below that exponent.
    Bfp4,
}
