//! Images that are stored a channel at a time, rearranged once so that patches can be read in place.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use rayon::prelude::*;
use ttir_tensor::Storage;

use super::matrix::Elements;
use super::micro::WORD;
use super::plan::TASK_COST;
use super::routines::Routines;
use super::spare::Spare;
use super::transposition::{factors, row_major};
use crate::BackendError;
use crate::kernel::{Conv, View, unravel};

/// A row-major copy of the input, as factors, if it is its pixels and not its channels that are neighbours.
pub(super) fn interleaved(routines: &Routines, kernel: &Conv) -> Result<Option<View>, BackendError> {
    let (layout, [depth, height, width]) = (&kernel.input.layout, kernel.windows.map(|window| window.input));
    let (channels, step) = (kernel.groups * kernel.group_inputs, layout.strides[4]);
    if channels == 1 || step == 1 || layout.strides[3] != 1 {
        return Ok(None);
    }
    row_major(routines, &kernel.input, &[kernel.batch, depth, height, width, channels]).map(Some)
}

/// The same convolution with operands whose channels are neighbours and fill whole words, if it has
/// very few, as a network's first does.
pub(super) fn with_whole_words(routines: &Routines, kernel: &Conv) -> Result<Option<Conv>, BackendError> {
    const FEW: usize = 8;
    let Conv { batch, windows, groups, group_inputs: channels, group_outputs, .. } = *kernel;
    let group_inputs = channels.next_multiple_of(routines.per_word);
    let is_ready = group_inputs == channels && kernel.input.layout.strides[4] == 1;
    if groups > 1 || !(2..=FEW).contains(&channels) || is_ready {
        return Ok(None);
    }
    let copy = |view, images, [depth, height, width]: [usize; 3]| {
        padded(routines, view, [images, depth, height, width, group_inputs], channels)
    };
    let input = copy(&kernel.input, batch, windows.map(|window| window.input))?;
    let weight = copy(&kernel.weight, group_outputs, windows.map(|window| window.taps))?;
    Ok(Some(Conv { input, weight, group_inputs, ..kernel.clone() }))
}

/// A row-major copy of `view`, as factors, with zeros after its `channels`.
fn padded(
    routines: &Routines,
    view: &View,
    shape: [usize; 5],
    channels: usize,
) -> Result<View, BackendError> {
    fn spread<T: Pod>(line: &[u8], out: &mut [u8], step: usize) {
        let pixels = cast_slice_mut::<_, T>(out).chunks_mut(step);
        pixels.zip(cast_slice(line)).for_each(|(pixel, &element)| pixel[0] = element);
    }
    let (elements, layout, size) = (Elements::of(view)?, &view.layout, routines.factor_size());
    let [.., width, step] = shape;
    let mut copy = Storage::allocate(shape.iter().fold(size, |bytes, &len| bytes.saturating_mul(len)))?;
    let rows = copy.bytes_mut()?.par_chunks_mut(width * step * size).enumerate();
    rows.with_min_len(TASK_COST.div_ceil(width * step)).for_each_init(Spare::default, |spare, (row, out)| {
        let (first, line) = (layout.at(&unravel(row, &shape[..3])), spare.bytes(width * size));
        out.fill(0);
        for channel in 0..channels {
            elements.read(routines, first + channel as i64 * layout.strides[4], layout.strides[3], line);
            (if size == WORD { spread::<u32> } else { spread::<u16> })(
                line,
                &mut out[channel * size..],
                step,
            );
        }
    });
    Ok(factors(routines, copy, &shape))
}
