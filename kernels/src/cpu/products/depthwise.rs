//! Convolutions in which each channel has its own filter, so that vectors run along the channels.

use bytemuck::cast_slice_mut;
use rayon::prelude::*;
use ttir_tensor::DType;

use super::lines::store;
use super::patches::Patches;
use super::plan::TASK_COST;
use super::routines::Routines;

/// Multiplies each of `patches` by the one patch of `weights`, and sums over the taps.
pub(super) fn convolve(
    routines: &Routines,
    [patches, weights]: [&Patches<'_>; 2],
    taps: usize,
    channels: usize,
    output: DType,
    out: &mut [u8],
) {
    let (span, mut filters) = (0..taps * channels, vec![0.0f32; taps * channels]);
    weights.read(routines, weights.origin(), 0, &span, [cast_slice_mut(&mut filters)]);
    let pixel_bytes = channels * output.size();
    let pixels_each = TASK_COST.div_ceil(filters.len());
    out.par_chunks_mut(pixels_each * pixel_bytes).enumerate().for_each(|(task, out)| {
        let (mut patch, mut sums) = (vec![0.0f32; filters.len()], vec![0.0f32; channels]);
        for (pixel, out) in (task * pixels_each..).zip(out.chunks_mut(pixel_bytes)) {
            patches.read(routines, patches.origin(), pixel, &span, [cast_slice_mut(&mut patch)]);
            (routines.sum_rows)(&patch, &filters, &mut sums);
            store(routines, &sums, output, out);
        }
    });
}
