//! Matrix products and convolutions.
//!
//! Both are one blocked product ([`gemm`]) of two sets of [`lines`] along the summed axis. A few lines
//! of one operand are read where they lie, a word at a time, and multiplied by vectors of the other,
//! which is packed into [`panels`] that fit the cache. A convolution's lines are its [`patches`],
//! read in place or gathered a few at a time. Sums are `f32`, and are rounded once, as they are stored.
//! Large 3x3 convolutions take fewer products by way of [`winograd`].
//!
//! Where the CPU multiplies pairs of `bf16`, it takes subnormal factors and sums for zero.

mod blocks;
mod depthwise;
mod filters;
mod gemm;
mod lines;
mod matrix;
mod micro;
mod panels;
mod patches;
mod plan;
mod planar;
mod routines;
mod simd;
mod spare;
mod task;
#[cfg(test)]
mod tests;
mod transposition;
pub(super) mod unit;
mod winograd;

use ttir_tensor::{DType, Scalar, Storage};

use crate::BackendError;
use crate::kernel::{Conv, Matmul, View, unravel};
use crate::reference::products as plain;
use lines::Lines;
use matrix::{Elements, Matrix};
use patches::{Patches, single_stride};
use plan::Size;
use routines::Routines;

/// Fills `out` with the kernel's result.
pub(crate) fn matmul(kernel: &Matmul, out: &mut [u8]) -> Result<(), BackendError> {
    match kernel.accumulator {
        Scalar::F32 => matmul_with(&Routines::best(both_bf16(&kernel.a, &kernel.b)), kernel, out),
        Scalar::F64 => plain::matmul::<f64>(kernel, out),
        _ => plain::matmul::<i64>(kernel, out),
    }
}

/// Fills `out` with the kernel's result.
pub(crate) fn conv(kernel: &Conv, out: &mut [u8]) -> Result<(), BackendError> {
    match kernel.accumulator {
        Scalar::F32 => conv_with(&Routines::best(conv_takes_pairs(kernel)), kernel, out),
        Scalar::F64 => plain::conv::<f64>(kernel, out),
        _ => plain::conv::<i64>(kernel, out),
    }
}

fn both_bf16(a: &View, b: &View) -> bool {
    a.buffer.dtype() == DType::BF16 && b.buffer.dtype() == DType::BF16
}

fn is_depthwise(kernel: &Conv) -> bool {
    kernel.groups > 1 && kernel.group_inputs == 1 && kernel.group_outputs == 1
}

fn conv_takes_pairs(kernel: &Conv) -> bool {
    both_bf16(&kernel.input, &kernel.weight) && !is_depthwise(kernel)
}

/// Maps the pages of an operand ahead of the prefetches, unless most of them are never read.
fn map_pages(view: &View, shape: &[usize]) -> Result<(), BackendError> {
    let ((first, last), size) = (view.layout.bounds(shape), view.buffer.dtype().size());
    let read = shape.iter().zip(&view.layout.strides).filter(|(_, stride)| **stride != 0).map(|(len, _)| len);
    if read.product::<usize>() >= (last - first) as usize / 2 {
        view.buffer.memory::<Storage>()?.map_pages(first as usize * size..(last as usize + 1) * size);
    }
    Ok(())
}

fn matmul_with(routines: &Routines, kernel: &Matmul, out: &mut [u8]) -> Result<(), BackendError> {
    let Matmul { ref batch, mut m, k, n, ref a, ref b, output, .. } = *kernel;
    map_pages(a, &[&batch[..], &[m, k]].concat())?;
    map_pages(b, &[&batch[..], &[k, n]].concat())?;
    let upright = transposition::upright(routines, kernel)?;
    let a = upright.as_ref().unwrap_or(a);
    let (a_strides, b_strides, mut rank) = (&a.layout.strides, &b.layout.strides, batch.len());
    let matrix = |view, stride, step| {
        let step = if k == 1 { 1 } else { step };
        Elements::of(view).map(|elements| Matrix { elements, offset: 0, stride, step })
    };
    let mut left = matrix(a, a_strides[rank], a_strides[rank + 1])?;
    let right = matrix(b, b_strides[rank + 1], b_strides[rank])?;
    // Matrices that share their right operand are more rows of one.
    while let Some(axis) = rank.checked_sub(1)
        && (batch[axis] == 1 || b_strides[axis] == 0)
        && let Some(stride) = single_stride([(batch[axis], a_strides[axis]), (m, left.stride)])
    {
        (rank, m, left.stride) = (axis, m * batch[axis], stride);
    }
    let operands = |index, _| {
        let position = unravel(index, &batch[..rank]);
        [(left, a), (right, b)]
            .map(|(matrix, view)| Lines::Matrix(Matrix { offset: view.layout.at(&position), ..matrix }))
    };
    let size = Size { matrices: batch[..rank].iter().product(), groups: 1, m, k, n };
    gemm::multiply(routines, size, &operands, output, out);
    Ok(())
}

fn conv_with(routines: &Routines, kernel: &Conv, out: &mut [u8]) -> Result<(), BackendError> {
    let widened = planar::with_whole_words(routines, kernel)?;
    let kernel = widened.as_ref().unwrap_or(kernel);
    let Conv { batch, windows, groups, group_inputs, group_outputs, ref input, ref weight, output, .. } =
        *kernel;
    let interleaved = planar::interleaved(routines, kernel)?;
    let input = interleaved.as_ref().unwrap_or(input);
    if winograd::suits(routines, kernel) && winograd::convolve(routines, kernel, input, out)? {
        return Ok(());
    }
    let (pixels, weights) = (Elements::of(input)?, Elements::of(weight)?);
    let taps: usize = windows.iter().map(|window| window.taps).product();
    let whole = windows.map(|window| patches::whole(window.taps));
    if is_depthwise(kernel) {
        // Seen as channels, all the filters are one patch.
        let mut layout = weight.layout.clone();
        layout.strides.swap(0, 4);
        let filters = Patches::new(weights, &layout, 1, whole, groups);
        let patches = Patches::new(pixels, &input.layout, batch, windows, groups);
        depthwise::convolve(routines, [&patches, &filters], taps, groups, output, out);
        return Ok(());
    }
    let patches = Patches::new(pixels, &input.layout, batch, windows, group_inputs);
    let filters = Patches::new(weights, &weight.layout, group_outputs, whole, group_inputs);
    let operands = |_, group| {
        [
            Lines::of_patches(&patches, 4, group * group_inputs),
            Lines::of_patches(&filters, 0, group * group_outputs),
        ]
    };
    let m = batch * windows.iter().map(|window| window.output).product::<usize>();
    let size = Size { matrices: 1, groups, m, k: taps * group_inputs, n: group_outputs };
    gemm::multiply(routines, size, &operands, output, out);
    Ok(())
}
