//! Images that are stored a channel at a time, rearranged once so that patches can be read in place.

use rayon::prelude::*;

use super::blocks::parts;
use super::lines::{Elements, Lines, Matrix, Spare};
use super::micro::WORD;
use super::panels::{pack, transposed};
use super::plan::TASK_COST;
use super::routines::Routines;
use crate::kernel::{Conv, Layout, View, unravel};
use crate::{BackendError, Buffer, DType, Storage};

/// A row-major copy of the input, as factors, if it is its pixels and not its channels that are neighbours.
pub(super) fn interleaved(routines: &Routines, kernel: &Conv) -> Result<Option<View>, BackendError> {
    let (layout, [depth, height, width]) = (&kernel.input.layout, kernel.windows.map(|window| window.input));
    let (channels, step) = (kernel.groups * kernel.group_inputs, layout.strides[4]);
    if channels == 1 || step == 1 || layout.strides[3] != 1 {
        return Ok(None);
    }
    let (elements, shape) = (Elements::of(&kernel.input)?, [kernel.batch, depth, height, width, channels]);
    let (pixel_bytes, words) = (channels * routines.factor_size(), routines.words(channels));
    let mut copy =
        Storage::allocate(shape[..4].iter().fold(pixel_bytes, |bytes, &size| bytes.saturating_mul(size)))?;
    let rows = copy.bytes_mut()?.par_chunks_mut(width * pixel_bytes).enumerate();
    rows.with_min_len(TASK_COST.div_ceil(width * channels)).for_each_init(
        <[Spare; 2]>::default,
        |[panel, spare], (row, out)| {
            let offset = layout.at(&unravel(row, &shape[..3]));
            let source = Lines::Matrix(Matrix { elements, offset, stride: 1, step });
            for pixels in parts(0..width, routines.widest * routines.lanes) {
                let stride = pixels.len().next_multiple_of(routines.lanes) * WORD;
                let panel = panel.bytes(words * stride);
                pack(routines, &source, &pixels, &(0..channels), panel, spare);
                let lines = transposed(routines, panel, stride, [words, pixels.len()], spare);
                for (line, out) in lines.zip(out[pixels.start * pixel_bytes..].chunks_exact_mut(pixel_bytes))
                {
                    out.copy_from_slice(&line[..pixel_bytes]);
                }
            }
        },
    );
    let dtype = if routines.per_word == 2 { DType::BF16 } else { DType::F32 };
    Ok(Some(View { buffer: Buffer::on_host(dtype, copy), layout: Layout::contiguous(&shape) }))
}
