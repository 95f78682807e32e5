//! The steps of a [`MatrixUnit`] in `f64`, which holds each of them exactly.

use rayon::prelude::*;

use super::products::Reader;
use crate::BackendError;
use crate::kernel::{Matmul, MatrixUnit, Spill, unravel};

const TILE: usize = MatrixUnit::TILE;
/// The columns that share an exponent in a block float.
const RUN: usize = 16;
const LEAST_EXPONENT: i32 = -126;
/// What the unit takes an infinity for.
const CEILING: f64 = 2.0 * (1u128 << 127) as f64;

/// The `exponent` of zero is so low that no product with it reaches [`LEAST_EXPONENT`].
fn exponent(x: f64) -> i32 {
    (x.abs().to_bits() >> 52) as i32 - 1023
}

/// `x` as a multiple of `2^place`.
fn round_at(x: f64, place: i32, round: fn(f64) -> f64) -> f64 {
    libm::scalbn(round(libm::scalbn(x, -place)), place)
}

fn with_fraction_bits(x: f64, bits: i32, round: fn(f64) -> f64) -> f64 {
    round_at(x, exponent(x) - bits, round)
}

fn half_up(x: f64) -> f64 {
    (x + 0.5).floor()
}

/// `x` as the unit stores it.
fn stored(x: f64, bits: i32, round: fn(f64) -> f64) -> f64 {
    let x = with_fraction_bits(x, bits, round);
    if exponent(x) < LEAST_EXPONENT { 0.0 } else { x.clamp(-CEILING, CEILING) }
}

/// An operand, as each phase multiplies it.
#[derive(Clone, Copy)]
struct Factor {
    exponents: [i32; 4],
    parts: [f64; 4],
}

impl Factor {
    fn left(x: f64) -> Self {
        let high = with_fraction_bits(x, 6, f64::trunc);
        let low = x - high;
        Self { exponents: [0, 0, 7, 7].map(|below| exponent(x) - below), parts: [high, high, low, low] }
    }

    fn right(x: f64) -> Self {
        let high = with_fraction_bits(x, 4, f64::trunc);
        let low = with_fraction_bits(x, 9, f64::trunc) - high;
        Self { exponents: [0, 5, 0, 5].map(|below| exponent(x) - below), parts: [high, low, high, low] }
    }
}

/// The sum of eight products, and their largest exponent.
fn sum_of_eight(left: &[Factor], right: &[Factor], phase: usize) -> (f64, i32) {
    let pairs = || left.iter().zip(right).take(8);
    let top = pairs().map(|(a, b)| a.exponents[phase] + b.exponents[phase]).fold(i32::MIN, i32::max);
    let product =
        |(a, b): (&Factor, &Factor)| round_at(a.parts[phase] * b.parts[phase], top - 10, f64::round);
    (if top < LEAST_EXPONENT { 0.0 } else { pairs().map(product).sum() }, top)
}

impl MatrixUnit {
    fn accumulator_bits(&self) -> i32 {
        if self.is_wide { 23 } else { 7 }
    }

    fn read(&self, x: f64) -> f64 {
        let bits = if self.is_wide { 10 } else { 7 };
        if x.is_nan() { 1.5 * CEILING } else { stored(x.clamp(-CEILING, CEILING), bits, f64::trunc) }
    }

    /// Adds the products of one block to `total`.
    fn accumulate(&self, mut total: f64, left: &[Factor], right: &[Factor]) -> f64 {
        for tile in (0..left.len()).step_by(TILE) {
            for (phase, first) in (0..self.phases).flat_map(|phase| [(phase, tile), (phase, tile + 16)]) {
                let [(x, x_top), (y, y_top)] =
                    [first, first + 8].map(|at| sum_of_eight(&left[at..], &right[at..], phase));
                let place = exponent(total).max(x_top).max(y_top) - if self.is_wide { 23 } else { 10 };
                let sums = round_at(x, place, half_up) + round_at(y, place, half_up);
                total =
                    stored(round_at(total, place, f64::round) + sums, self.accumulator_bits(), f64::round);
            }
        }
        total
    }

    /// Stores a run of accumulators, and reads them again.
    fn spill(&self, run: &mut [f64]) {
        let bits = match self.spill {
            Spill::F32 => 23,
            Spill::BF16 => 7,
            Spill::Bfp8 | Spill::Bfp4 => 6,
        };
        run.iter_mut().for_each(|total| *total = stored(*total, bits, f64::round));
        let shared = run.iter().map(|&total| exponent(total)).fold(i32::MIN, i32::max);
        for total in run {
            let bfp8 = round_at(*total, shared - 6, f64::round);
            *total = self.read(match self.spill {
                Spill::F32 | Spill::BF16 => *total,
                Spill::Bfp8 => bfp8,
                Spill::Bfp4 => round_at(bfp8, shared - 2, f64::trunc),
            });
        }
    }

    /// The products of a row with a run of columns.
    fn multiply(&self, row: &[Factor], columns: &[Vec<Factor>]) -> Vec<f64> {
        let mut totals = vec![0.0; columns.len()];
        for (block, left) in row.chunks(self.depth).enumerate() {
            let is_apart = block < self.blocks_apart;
            if !is_apart {
                self.spill(&mut totals);
            }
            for (total, column) in totals.iter_mut().zip(columns) {
                let sum_from = |start| self.accumulate(start, left, &column[block * self.depth..]);
                *total = match is_apart {
                    true => stored(*total + sum_from(0.0), self.accumulator_bits(), f64::round_ties_even),
                    false => sum_from(*total),
                };
            }
        }
        totals
    }
}

pub(super) fn matmul(kernel: &Matmul, unit: &MatrixUnit, out: &mut [u8]) -> Result<(), BackendError> {
    unit.validate()?;
    let Matmul { ref batch, m, k, n, .. } = *kernel;
    let (a, b) = (Reader::new(&kernel.a)?, Reader::new(&kernel.b)?);
    let factors = |reader: &Reader<'_>, start: Vec<usize>, axis, factor: fn(f64) -> Factor| -> Vec<Factor> {
        let padded = reader.line(&start, batch.len() + axis, k).chain(std::iter::repeat(0.0));
        padded.take(k.next_multiple_of(TILE)).map(|x| factor(unit.read(x))).collect()
    };
    bytemuck::cast_slice_mut::<_, f32>(out).par_chunks_mut(m * n).enumerate().for_each(|(matrix, out)| {
        let at = |row, column| [&unravel(matrix, batch)[..], &[row, column]].concat();
        let rows: Vec<_> = (0..m).map(|row| factors(&a, at(row, 0), 1, Factor::left)).collect();
        for first in (0..n).step_by(RUN) {
            let run = first..n.min(first + RUN);
            let columns: Vec<_> = run.map(|column| factors(&b, at(0, column), 0, Factor::right)).collect();
            out.par_chunks_mut(n).zip(&rows).for_each(|(out, row)| {
                for (slot, total) in out[first..].iter_mut().zip(unit.multiply(row, &columns)) {
                    *slot = total as f32;
                }
            });
        }
    });
    Ok(())
}
