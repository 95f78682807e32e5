//! Telling forms of an error.

mod fit;
mod format;
mod region;
mod search;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(super) use search::find;

use super::brief::Brief;
use crate::Tensor;

/// The height and the width of a tile on Tenstorrent's hardware.
const TILE: usize = 32;

/// A form that an error has. Rows run along the last dimension, and are counted through all the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// The values are the golden's times this factor.
    Scale(f64),
    /// The values are the golden's plus this amount.
    Offset(f64),
    /// The values are the golden's, cut to a narrower float.
    #[non_exhaustive]
    Narrowed {
        /// The bits after the point that are left.
        mantissa_bits: u32,
        /// The formats that have so many.
        format: String,
    },
    /// The values are the golden's with the last two dimensions swapped.
    Transposed,
    /// The values lie this many places later than the golden's, in row-major order.
    Shifted(isize),
    /// The wrong elements fill whole rows.
    #[non_exhaustive]
    Rows {
        /// How many.
        count: usize,
        /// Up to eight of them.
        first: Vec<usize>,
    },
    /// The wrong elements fill whole columns.
    #[non_exhaustive]
    Columns {
        /// How many.
        count: usize,
        /// Up to eight of them.
        first: Vec<usize>,
    },
    /// The wrong elements fill 32x32 tiles.
    #[non_exhaustive]
    Tiles {
        /// How many.
        count: usize,
        /// Up to eight of them, each by its first row and column.
        first: Vec<[usize; 2]>,
    },
    /// The wrong elements fill one stretch, in row-major order.
    #[non_exhaustive]
    Run {
        /// The position of the first.
        start: usize,
        /// The length of the stretch.
        len: usize,
    },
    /// Every wrong element is zero.
    Zeros,
    /// Every wrong element is NaN.
    Nans,
    /// Every wrong element is infinite.
    Infinities,
}

fn value(tensor: &Tensor, index: usize) -> f64 {
    tensor.get(index).map_or(f64::NAN, |number| number.to_f64())
}

/// The height of each matrix of a tensor whose rows are as a comparison has them.
fn matrix_height(tensor: &Tensor) -> usize {
    tensor.shape().iter().copied().rev().skip_while(|&size| size <= 1).nth(1).unwrap_or(1)
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list(
            f: &mut fmt::Formatter<'_>,
            count: usize,
            what: &str,
            first: &[impl fmt::Debug],
        ) -> fmt::Result {
            let (plural, more) =
                (if count == 1 { "" } else { "s" }, if count > first.len() { ", ..." } else { "" });
            let places: Vec<_> = first.iter().map(|place| format!("{place:?}")).collect();
            write!(f, "the error fills {count} {what}{plural}, at {}{more}", places.join(", "))
        }
        match self {
            Self::Scale(factor) if (factor - 1.0).abs() < 0.01 => {
                write!(f, "the values are the expected ones times 1 + {}", Brief(factor - 1.0))
            }
            Self::Scale(factor) => write!(f, "the values are the expected ones times {}", Brief(*factor)),
            Self::Offset(amount) => write!(f, "the values are the expected ones plus {}", Brief(*amount)),
            Self::Narrowed { mantissa_bits, format } => write!(
                f,
                "the values are the expected ones cut to {mantissa_bits} bits of mantissa, as in {format}"
            ),
            Self::Transposed => f.write_str("the last two dimensions are transposed"),
            Self::Shifted(places) => {
                let direction = if *places > 0 { "later" } else { "earlier" };
                write!(f, "the values are shifted {direction} by {} in row-major order", places.abs())
            }
            Self::Rows { count, first } => list(f, *count, "whole row", first),
            Self::Columns { count, first } => list(f, *count, "whole column", first),
            Self::Tiles { count, first } => list(f, *count, "32x32 tile", first),
            Self::Run { start, len } => {
                write!(f, "the error fills {len} consecutive elements, from flat index {start}")
            }
            Self::Zeros => f.write_str("every wrong element is zero: it may never have been written"),
            Self::Nans => {
                f.write_str("every wrong element is NaN: look for 0/0, inf - inf or unwritten memory")
            }
            Self::Infinities => {
                f.write_str("every wrong element is infinite: look for an overflow or a division by zero")
            }
        }
    }
}
