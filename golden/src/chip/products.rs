//! Products and convolutions on the matrix unit: whole, or from a sample.

use super::numbers::{self, RUN};
use super::plan::Depth;
use super::{Effort, FIDELITIES, Jitter, Kernel, Plan};
use crate::Expr;
use crate::formulas::windows::patches;
use crate::kernel::{MatrixUnit, Spill, Window};

const TILE: usize = MatrixUnit::TILE;

impl Plan {
    /// The accumulator of `a` times `b`, or what is left of it in memory if a bias follows.
    pub(crate) fn matmul<'g>(&self, a: Expr<'g>, b: Expr<'g>) -> Expr<'g> {
        let [m, k, n] = sizes(a, b).map(|size| size.div_ceil(TILE).max(1));
        let is_narrow = m.min(n) == 1 || m.max(n) > 8 * m.min(n);
        let tiles = match self.depth {
            Depth::Tiles(tiles) => tiles,
            Depth::ForGrid(_) if is_narrow => 2 - k % 2,
            Depth::ForGrid(width) if k.is_multiple_of(width) => k / width,
            Depth::ForGrid(_) => 1,
        };
        self.in_blocks_of(tiles, a, b)
    }

    /// As [`Expr::conv`]. Each row of the filter is one block, which starts on a new tile.
    pub(crate) fn conv<'g>(
        &self,
        x: Expr<'g>,
        weight: Expr<'g>,
        windows: &[Window],
        groups: usize,
    ) -> Expr<'g> {
        let (slid, channels) = (windows.len(), weight.dim(weight.rank() - 1));
        let mut shape = x.shape();
        (1..).zip(windows).for_each(|(dim, window)| shape[dim] = window.output);
        shape[slid + 1] = weight.dim(0);
        let (pixels, taps): (usize, usize) =
            (shape[..=slid].iter().product(), windows.iter().map(|it| it.taps).product());
        // Groups are laid out in another way, and padding theirs would multiply the work.
        let rows = if groups == 1 { taps / windows.last().map_or(1, |it| it.taps.max(1)) } else { 1 };
        let row = taps * channels / rows.max(1);
        let tiles = row.div_ceil(TILE).max(1);
        let padding = if rows > 1 { tiles * TILE - row } else { 0 };
        let in_rows = |x: Expr<'g>, count: usize| {
            let x = x.reshape(&[groups, count, rows, row]);
            x.pad(&[(0, 0), (0, 0), (0, 0), (0, padding as i64)], 0.0).flatten(2..4)
        };
        let seen =
            patches(x, 1, windows, 0.0).reshape(&[pixels, groups, channels, taps]).permute(&[1, 0, 3, 2]);
        let filters = in_rows(weight, weight.dim(0) / groups).matrix_transpose();
        self.in_blocks_of(tiles, in_rows(seen, pixels), filters).transpose(0, 1).reshape(&shape)
    }

    fn in_blocks_of<'g>(&self, tiles: usize, a: Expr<'g>, b: Expr<'g>) -> Expr<'g> {
        let unit = self.matrix_unit(tiles * TILE, sizes(a, b)[1]);
        let sample = match self.effort {
            Effort::Whole => None,
            Effort::Sample(work) | Effort::Estimate(work) => Sample::of(a, b, work),
        };
        let total = match sample {
            None => a.matmul_on(self.converted(b), unit),
            Some(sample) => {
                let exact = sample.rows(a).matmul_on(self.converted(sample.columns(b)), unit);
                match self.effort {
                    Effort::Sample(_) => sample.spread(exact, sizes(a, b)),
                    _ => self.estimated(a.ideal_matmul(self.converted(b)), sample, exact),
                }
            }
        };
        if self.has_bias { numbers::packed(total, unit.spill) } else { total }
    }

    fn matrix_unit(&self, depth: usize, k: usize) -> MatrixUnit {
        let phases = 1 + FIDELITIES.iter().take_while(|&&lower| lower != self.unit.fidelity).count();
        // Unless a bias follows, the last block is added in the accumulator. A single block is never apart.
        let apart = k.div_ceil(depth).saturating_sub(usize::from(!self.has_bias));
        let blocks_apart = if self.unit.adds_in_memory && apart > 1 { apart } else { 0 };
        let spill = match self.unit.is_wide {
            _ if self.kernel == Kernel::Convolution && blocks_apart == 0 => self.format,
            true => Spill::F32,
            false if blocks_apart > 0 => Spill::BF16,
            false => self.format,
        };
        MatrixUnit { phases, is_wide: self.unit.is_wide, depth, blocks_apart, spill }
    }

    fn converted<'g>(&self, b: Expr<'g>) -> Expr<'g> {
        self.weights.map_or(b, |weights| weights.converted(b))
    }

    /// `ideal`, scaled to fit the `exact` elements of `sample`. Jitter adds as much noise as that fit leaves.
    fn estimated<'g>(&self, ideal: Expr<'g>, sample: Sample, exact: Expr<'g>) -> Expr<'g> {
        let part = sample.columns(sample.rows(ideal));
        let total = |x: Expr<'g>| x.flatten(0..x.rank()).sum(&[0]).reshape(&[]);
        let size = total(part.square());
        let share = |x: Expr<'g>, otherwise: f64| {
            let share = total(x) / size;
            share.abs().lt(f64::INFINITY).select(share, otherwise).stored()
        };
        let gain = share(exact * part, 1.0);
        if self.jitter == Jitter::None {
            return ideal * gain;
        }
        let noise =
            (share((exact - part * gain).square(), 0.0) * ideal.square().mean(&[ideal.rank() - 1])).sqrt();
        ideal * gain + self.signs(ideal) * noise.lt(f64::INFINITY).select(noise, 0.0)
    }
}

/// The rows, the summed elements and the columns of each product.
fn sizes(a: Expr<'_>, b: Expr<'_>) -> [usize; 3] {
    [a.dim(a.rank() - 2), a.dim(a.rank() - 1), b.dim(b.rank() - 1)]
}

/// Evenly spaced rows and the first columns of each product of a batch. The columns are whole runs of a block float.
#[derive(Clone, Copy)]
struct Sample {
    rows: usize,
    step: usize,
    columns: usize,
}

impl Sample {
    /// One that takes about `work` multiplications, unless the whole product takes no more.
    fn of(a: Expr<'_>, b: Expr<'_>, work: usize) -> Option<Self> {
        const FEWEST_ROWS: usize = 4;
        let [m, k, n] = sizes(a, b);
        if a.count() == 0 || b.count() == 0 {
            return None;
        }
        let batch = (a.count() / (m * k)).max(b.count() / (k * n));
        let elements = work / (batch * k.max(TILE));
        let rows = (elements / n).max(FEWEST_ROWS).min(m);
        let columns = (elements / rows).max(1).next_multiple_of(RUN).min(n);
        (rows * columns < m * n).then(|| Self { rows, step: m / rows, columns })
    }

    fn rows(self, x: Expr<'_>) -> Expr<'_> {
        x.strided_slice(x.rank() - 2, self.step / 2, self.rows, self.step as i64)
    }

    fn columns(self, x: Expr<'_>) -> Expr<'_> {
        x.slice(x.rank() - 1, 0..self.columns)
    }

    /// The `exact` elements in their places, among infinities.
    fn spread(self, exact: Expr<'_>, [m, _, n]: [usize; 3]) -> Expr<'_> {
        let (rank, before) = (exact.rank(), self.step / 2);
        let pad = |x, dim: usize, amounts: (usize, usize)| {
            let mut all = vec![(0, 0); Expr::rank(x)];
            all[dim] = (amounts.0 as i64, amounts.1 as i64);
            x.pad(&all, f64::INFINITY)
        };
        let spaced = pad(exact.unsqueeze(rank - 1), rank - 1, (before, self.step - before - 1));
        let tall = pad(spaced.flatten(rank - 2..rank), rank - 2, (0, m - self.rows * self.step));
        pad(tall, rank - 1, (0, n - self.columns))
    }
}
