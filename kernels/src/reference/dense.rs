//! Float products in blocks, by `ndarray`'s in `f64`. The [plain loops](super::products) say what they must give.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ShapeBuilder, s};
use rayon::prelude::*;
use ttir_tensor::{DType, Number, Scalar};

use super::memory::{Elements, Places, write};
use crate::BackendError;
use crate::kernel::{Conv, Layout, Matmul, View, unravel};

/// The sides of the blocks that are widened at once. All of a large weight would not fit as `f64`.
pub(super) const ROWS: usize = 256;
pub(super) const DEPTH: usize = 256;
pub(super) const COLUMNS: usize = 256;
/// The pixels whose patches are read out at once.
pub(super) const PIXELS: usize = 96;
/// With so few rows, arranging the right factor for `ndarray`'s product takes longer than multiplying it as it lies.
const FEW_ROWS: usize = 2;

fn blocks(len: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(size).map(move |start| start..len.min(start + size))
}

struct Factor<'v> {
    elements: Elements<'v>,
    layout: &'v Layout,
}

impl<'v> Factor<'v> {
    fn new(view: &'v View) -> Result<Self, BackendError> {
        Ok(Self { elements: Elements::of(&view.buffer)?, layout: &view.layout })
    }

    /// Part of the matrix at `batch`, in `scratch`. It is read along whichever axis lies closer together.
    fn block<'s>(
        &self,
        batch: &[usize],
        [rows, columns]: [&Range<usize>; 2],
        scratch: &'s mut Vec<f64>,
    ) -> ArrayView2<'s, f64> {
        let [down, along] = [0, 1].map(|side| self.layout.strides[batch.len() + side]);
        let first = self.layout.at(batch) + rows.start as i64 * down + columns.start as i64 * along;
        let is_turned = rows.len() > 1 && (columns.len() == 1 || down.abs() < along.abs());
        let places = match is_turned {
            true => Places { first, strides: [along, down], columns: rows.len() },
            false => Places { first, strides: [down, along], columns: columns.len() },
        };
        scratch.resize(rows.len() * columns.len(), 0.0);
        self.elements.read(places, scratch);
        ArrayView2::from_shape((rows.len(), columns.len()).set_f(is_turned), scratch).expect("it was resized")
    }

    /// The elements along the last axis from `start` on.
    fn line(&self, start: &[usize], out: &mut [f64]) {
        let strides = [0, self.layout.strides[start.len() - 1]];
        self.elements.read(Places { first: self.layout.at(start), strides, columns: out.len() }, out);
    }
}

fn add_product(sums: &mut Array2<f64>, left: ArrayView2<'_, f64>, right: ArrayView2<'_, f64>) {
    if left.nrows() > FEW_ROWS {
        return general_mat_mul(1.0, &left, &right, 1.0, sums);
    }
    for (mut sums, left) in sums.rows_mut().into_iter().zip(left.rows()) {
        if right.is_standard_layout() && right.ncols() > 1 {
            left.iter().zip(right.rows()).for_each(|(&factor, right)| sums.scaled_add(factor, &right));
        } else {
            sums.iter_mut().zip(right.columns()).for_each(|(sum, right)| *sum += left.dot(&right));
        }
    }
}

/// Writes `sums` to the rows of `out`, which are `width` long, from column `first` on.
fn finish(
    mut sums: Array2<f64>,
    (accumulator, output): (Scalar, DType),
    out: &mut [u8],
    [first, width]: [usize; 2],
) {
    if accumulator != Scalar::F64 {
        sums.mapv_inplace(|sum| Number::F64(sum).cast(accumulator.dtype()).to_f64());
    }
    let places = Places { first: first as i64, strides: [width as i64, 1], columns: sums.ncols() };
    write(sums.as_slice().expect("sums are row-major"), places, output, out);
}

pub(super) fn matmul(kernel: &Matmul, out: &mut [u8]) -> Result<(), BackendError> {
    let Matmul { ref batch, m, k, n, accumulator, output, .. } = *kernel;
    let (a, b) = (Factor::new(&kernel.a)?, Factor::new(&kernel.b)?);
    let matrices = out.chunks_mut(m * n * output.size()).enumerate();
    let bands = matrices.flat_map(|(matrix, out)| {
        out.chunks_mut(ROWS * n * output.size())
            .zip(blocks(m, ROWS))
            .map(move |(out, rows)| (matrix, rows, Mutex::new(out)))
    });
    let (bands, columns): (Vec<_>, Vec<_>) = (bands.collect(), blocks(n, COLUMNS).collect());
    (0..bands.len() * columns.len()).into_par_iter().for_each_init(
        <[_; 2]>::default,
        |[left, right], task| {
            let ((matrix, rows, out), columns) =
                (&bands[task / columns.len()], &columns[task % columns.len()]);
            let (matrix, mut sums) = (unravel(*matrix, batch), Array2::zeros((rows.len(), columns.len())));
            for depth in blocks(k, DEPTH) {
                add_product(
                    &mut sums,
                    a.block(&matrix, [rows, &depth], left),
                    b.block(&matrix, [&depth, columns], right),
                );
            }
            let mut out = out.lock().unwrap_or_else(PoisonError::into_inner);
            finish(sums, (accumulator, output), &mut out, [columns.start, n]);
        },
    );
    Ok(())
}

pub(super) fn conv(kernel: &Conv, out: &mut [u8]) -> Result<(), BackendError> {
    let Conv { batch, windows, groups, group_inputs, group_outputs, accumulator, output, .. } = *kernel;
    let (input, weight) = (Factor::new(&kernel.input)?, Factor::new(&kernel.weight)?);
    let (window, width) = (windows.map(|window| window.taps), groups * group_outputs);
    let taps: Vec<_> = (0..window.iter().product()).map(|tap| unravel(tap, &window)).collect();
    let depth = taps.len() * group_inputs;
    let mut filters = vec![0.0; width * depth];
    filters.par_chunks_mut(depth).enumerate().for_each(|(channel, filter)| {
        for (tap, out) in taps.iter().zip(filter.chunks_exact_mut(group_inputs)) {
            weight.line(&[channel, tap[0], tap[1], tap[2], 0], out);
        }
    });
    let filters = Array2::from_shape_vec((width, depth), filters).expect("each filter was read");
    let is_depthwise = group_inputs == 1 && group_outputs == 1;
    let by_tap = is_depthwise.then(|| filters.t().as_standard_layout().into_owned());
    // What `pixel`, counted through all images, sees through each tap, from input channel `first` on.
    let see = |pixel: usize, first: usize, patch: &mut [f64]| {
        let at = unravel(pixel, &[batch, windows[0].output, windows[1].output, windows[2].output]);
        for (tap, out) in taps.iter().zip(patch.chunks_exact_mut(patch.len() / taps.len())) {
            match [0, 1, 2].map(|axis| windows[axis].source(at[axis + 1], tap[axis])) {
                [Some(z), Some(y), Some(x)] => input.line(&[at[0], z, y, x, first], out),
                _ => out.fill(0.0),
            }
        }
    };
    let shares = out.par_chunks_mut(PIXELS * width * output.size()).enumerate();
    shares.for_each_init(Vec::new, |patches, (share, out)| {
        let (start, pixels) = (share * PIXELS, out.len() / (width * output.size()));
        if let Some(by_tap) = &by_tap {
            let mut sums = Array2::zeros((pixels, width));
            patches.resize(taps.len() * width, 0.0);
            for (pixel, mut sums) in (start..).zip(sums.rows_mut()) {
                see(pixel, 0, patches);
                for (seen, weights) in patches.chunks_exact(width).zip(by_tap.rows()) {
                    ndarray::azip!((sum in &mut sums, &x in seen, &weight in weights) *sum += x * weight);
                }
            }
            return finish(sums, (accumulator, output), out, [0, width]);
        }
        patches.resize(pixels * depth, 0.0);
        for group in 0..groups {
            let (mut sums, first) = (Array2::zeros((pixels, group_outputs)), group * group_outputs);
            (start..)
                .zip(patches.chunks_exact_mut(depth))
                .for_each(|(pixel, patch)| see(pixel, group * group_inputs, patch));
            let seen = ArrayView2::from_shape((pixels, depth), patches).expect("it was resized");
            add_product(&mut sums, seen, filters.slice(s![first..first + group_outputs, ..]).t());
            finish(sums, (accumulator, output), out, [first, width]);
        }
    });
    Ok(())
}
