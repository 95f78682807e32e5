//! Shares a space, and its output, among threads.

use super::output::Output;
use super::space::{GRAIN, Region, Space};
use crate::kernel::Layout;

/// What a thread does with its share of a kernel.
type Work<'w> = dyn Fn(Region, Output<'_>) + Sync + 'w;

impl Space {
    /// Cuts the space into parts that write to separate ranges of `out`, whose elements have `size`
    /// bytes, and runs `work` on each: in parallel if `steps` for each position make that worthwhile.
    /// The cuts follow the edges of blocks, so that no block depends on the number of threads.
    pub(super) fn share(&self, steps: usize, out: &mut [u8], size: usize, work: &Work<'_>) {
        let (region, out) = (self.whole(), Output::new(self.output(), out, size));
        match region.len().saturating_mul(steps) / GRAIN {
            0 | 1 => work(region, out),
            parts => self.share_among(parts.min(8 * rayon::current_num_threads()), region, out, work),
        }
    }

    fn share_among(&self, parts: usize, region: Region, out: Output<'_>, work: &Work<'_>) {
        let halves = if parts < 2 { None } else { self.halve(&region) };
        let Some((low, high, boundary)) = halves else { return work(region, out) };
        let [low_out, high_out] = out.split(boundary);
        rayon::join(
            || self.share_among(parts / 2, low, low_out, work),
            || self.share_among(parts / 2, high, high_out, work),
        );
    }

    /// Two halves of `region`, and an output element that the first stays below and the second does not.
    fn halve(&self, region: &Region) -> Option<(Region, Region, i64)> {
        let output = self.output();
        let axis = (0..self.rank())
            .filter(|&axis| region.extent[axis] > self.tile[axis])
            .max_by_key(|&axis| output.strides[axis].abs())?;
        let half = region.extent[axis].div_ceil(self.tile[axis]) / 2 * self.tile[axis];
        let (mut low, mut high) = (region.clone(), region.clone());
        low.extent[axis] = half;
        high.start[axis] += half;
        high.extent[axis] -= half;
        if output.strides[axis] < 0 {
            (low, high) = (high, low);
        }
        let bounds = |region: &Region| {
            Layout { offset: output.at(&region.start), ..output.clone() }.bounds(&region.extent)
        };
        let boundary = bounds(&high).0;
        (bounds(&low).1 < boundary).then_some((low, high, boundary))
    }
}
