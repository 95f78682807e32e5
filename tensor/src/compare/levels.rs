//! Where a tensor differs.

use std::fmt::{self, Write};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::chunks::BLOCK;
use super::judge::{Judge, Pair};

/// A coarse picture of where a tensor differs, seen as a matrix whose rows run along its last dimension.
///
/// A cell holds the level of its worst element. Level 0 is no error to speak of, each level doubles
/// the error, [`BAD`](Self::BAD) is the first that is past the bound, and [`MAX`](Self::MAX) the last.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeatMap {
    /// The rows and the columns of the matrix.
    pub matrix: [usize; 2],
    /// The rows and the columns of the matrix that one cell covers.
    pub cell: [usize; 2],
    /// The cells, row by row: at most 32 rows of 64.
    pub levels: Vec<Vec<u8>>,
}

impl HeatMap {
    /// The lowest level of an element that is past its bound.
    pub const BAD: u8 = 5;
    /// The highest level, which NaNs have too.
    pub const MAX: u8 = 9;
    const GRID: [usize; 2] = [32, 64];
}

/// Draws a character for each cell: `.` and `:` within the bound, and from `1` to `5` past it.
impl fmt::Display for HeatMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.levels {
            row.iter().try_for_each(|&level| {
                f.write_char(b"...::12345"[usize::from(level.min(Self::MAX))].into())
            })?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// The level of every element.
pub(super) struct Levels {
    levels: Vec<u8>,
    pub(super) columns: usize,
}

impl Levels {
    pub(super) fn new(judge: &Judge<'_>) -> Self {
        let mut levels = vec![0; judge.golden.len()];
        levels.par_chunks_mut(BLOCK).enumerate().for_each(|(block, levels)| {
            judge.scan(block, |chunk| {
                for pair in (0..chunk.len).map(|at| chunk.pair(at)) {
                    levels[pair.index % BLOCK] = level(pair);
                }
            });
        });
        Self { levels, columns: judge.columns() }
    }

    /// The positions of the elements that are past their bound.
    pub(super) fn bad(&self) -> impl Iterator<Item = usize> {
        self.levels.iter().enumerate().filter(|(_, level)| **level >= HeatMap::BAD).map(|(index, _)| index)
    }

    pub(super) fn heat_map(&self) -> HeatMap {
        let matrix = [self.levels.len() / self.columns, self.columns];
        // Cells of a power of two line up with tiles.
        let cell = [0, 1].map(|dim| matrix[dim].div_ceil(HeatMap::GRID[dim]).next_power_of_two());
        let band = |band: &[u8]| {
            let mut cells = vec![0; self.columns.div_ceil(cell[1])];
            for row in band.chunks(self.columns) {
                for (cell, levels) in cells.iter_mut().zip(row.chunks(cell[1])) {
                    *cell = levels.iter().copied().fold(*cell, u8::max);
                }
            }
            cells
        };
        HeatMap { matrix, cell, levels: self.levels.chunks(cell[0] * self.columns).map(band).collect() }
    }
}

fn level(pair: Pair) -> u8 {
    const STEPS: [f64; 4] = [2.0, 4.0, 8.0, 16.0];
    let severity = pair.severity();
    match pair.is_bad() {
        true => HeatMap::BAD + STEPS.iter().filter(|&&step| severity > step).count() as u8,
        false => STEPS.iter().filter(|&&step| severity * step > 1.0).count() as u8,
    }
}
