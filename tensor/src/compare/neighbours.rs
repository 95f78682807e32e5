//! The usual size of the elements around each element.
//!
//! An element that is small because its terms cancelled still has the error of its neighbours. Their
//! size is taken as a row's size times a column's factor, as it is in a matrix product. Both are upper
//! quartiles, which a few huge elements do not move.

use rayon::prelude::*;

use super::sampled;
use crate::{Number, Tensor};

/// Last dimensions are joined until a row has this many elements.
const LEAST_WIDTH: usize = 32;
/// With fewer rows, nothing is known of a column.
const LEAST_HEIGHT: usize = 16;
/// The elements of a row or a column that are looked at.
const SAMPLES: usize = 32;
/// A whole row or column may cancel, so none counts as smaller than this share of the usual one.
const QUIETEST_ROW: f64 = 1.0 / 64.0;
const QUIETEST_COLUMN: f64 = 1.0 / 16.0;

#[derive(Debug, Default)]
pub(super) struct Neighbours {
    rows: Vec<f64>,
    columns: Vec<f64>,
}

impl Neighbours {
    /// Zeros, NaNs and values from `mask` on say nothing of their neighbours, and are left out.
    pub(super) fn of(tensor: &Tensor, mask: f64) -> Self {
        let joined = |width: usize, &size: &usize| if width < LEAST_WIDTH { width * size } else { width };
        let width = tensor.shape().iter().rev().fold(1, joined).max(1);
        let height = tensor.len() / width;
        let (dtype, bytes) = (tensor.dtype(), tensor.bytes());
        let [some_rows, some_columns] = [height, width].map(|len| sampled(len, SAMPLES).collect::<Vec<_>>());
        let size = |row: usize, column: usize| {
            let size = Number::read(dtype, bytes, row * width + column).to_f64().abs();
            (size > 0.0 && size < mask).then_some(size)
        };
        let of_row = |row| upper_quartile(some_columns.iter().filter_map(|&column| size(row, column)));
        let rows: Vec<_> = (0..height).into_par_iter().with_min_len(64).map(of_row).collect();
        let usual = quantile(&mut rows.iter().flatten().copied().collect::<Vec<_>>(), 0.5).unwrap_or(0.0);
        let rows: Vec<_> = rows.iter().map(|row| row.unwrap_or(usual).max(QUIETEST_ROW * usual)).collect();
        let of_column = |column| {
            let sampled = some_rows.iter().filter(|_| height >= LEAST_HEIGHT);
            let factor = upper_quartile(sampled.filter_map(|&row| Some(size(row, column)? / rows[row])));
            factor.map_or(1.0, |factor| factor.clamp(QUIETEST_COLUMN, f64::MAX))
        };
        Self { columns: (0..width).into_par_iter().with_min_len(64).map(of_column).collect(), rows }
    }

    /// Gives the size around each element from `start` on, unless none was measured.
    #[inline(always)]
    pub(super) fn fill(&self, start: usize, mut sizes: &mut [f64]) {
        let width @ 1.. = self.columns.len() else { return };
        let (mut row, mut column) = (start / width, start % width);
        while !sizes.is_empty() {
            let (part, rest) = sizes.split_at_mut(sizes.len().min(width - column));
            for (size, factor) in part.iter_mut().zip(&self.columns[column..]) {
                *size = (self.rows[row] * factor).min(f64::MAX);
            }
            (sizes, row, column) = (rest, row + 1, 0);
        }
    }
}

fn upper_quartile(sizes: impl Iterator<Item = f64>) -> Option<f64> {
    let mut buffer = [0.0; SAMPLES];
    let count = buffer.iter_mut().zip(sizes).map(|(slot, size)| *slot = size).count();
    quantile(&mut buffer[..count], 0.75)
}

fn quantile(sizes: &mut [f64], share: f64) -> Option<f64> {
    let rank = (share * sizes.len().checked_sub(1)? as f64) as usize;
    // No size is negative, so their bits have their order.
    Some(*sizes.select_nth_unstable_by_key(rank, |size| size.to_bits()).1)
}
