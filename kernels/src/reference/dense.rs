//! Large float products, by `ndarray`'s in `f64`. The [plain loops](super::products) say what they must give.

use std::ops::Range;

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, s};
use rayon::prelude::*;
use ttir_tensor::{DType, Number};

use super::products::{Patches, Reader};
use crate::BackendError;
use crate::kernel::{Conv, Matmul, unravel};

/// The sides of the blocks that are widened at once. All of a large weight would not fit as `f64`.
const ROWS: usize = 512;
const DEPTH: usize = 256;
const COLUMNS: usize = 256;

/// A product with fewer columns than this gains nothing from blocks.
pub(super) const FEWEST_COLUMNS: usize = 8;

fn blocks(len: usize, size: usize) -> impl IndexedParallelIterator<Item = Range<usize>> {
    (0..len).into_par_iter().step_by(size).map(move |start| start..len.min(start + size))
}

impl Reader<'_> {
    /// Part of the matrix at `batch`. It is read along whichever axis lies closer together.
    fn block(&self, batch: &[usize], rows: Range<usize>, columns: Range<usize>) -> Array2<f64> {
        let (axis, mut start) = (batch.len(), [batch, &[rows.start, columns.start]].concat());
        let is_turned = self.stride(axis).abs() < self.stride(axis + 1).abs();
        let ((outer, lines), (inner, line)) =
            if is_turned { ((axis + 1, columns), (axis, rows)) } else { ((axis, rows), (axis + 1, columns)) };
        let mut elements = Vec::with_capacity(lines.len() * line.len());
        for at in lines.clone() {
            start[outer] = at;
            self.extend(&mut elements, &start, inner, line.len());
        }
        let block = Array2::from_shape_vec((lines.len(), line.len()), elements).expect("each line was read");
        if is_turned { block.reversed_axes() } else { block }
    }
}

/// Writes `sums` to the rows of `out`, which are `width` long, from column `first` on.
fn write(
    sums: ArrayView2<'_, f64>,
    [accumulator, output]: [DType; 2],
    out: &mut [u8],
    [first, width]: [usize; 2],
) {
    out.par_chunks_mut(width * output.size()).enumerate().with_min_len(16).for_each(|(row, out)| {
        let sums =
            (first..).zip(sums.row(row)).map(|(column, &sum)| (column, Number::F64(sum).cast(accumulator)));
        with_constant!(output, sums.for_each(|(column, sum)| sum.write(output, out, column)));
    });
}

pub(super) fn matmul(kernel: &Matmul, out: &mut [u8]) -> Result<(), BackendError> {
    let Matmul { ref batch, m, k, n, accumulator, output, .. } = *kernel;
    let (a, b) = (Reader::new(&kernel.a)?, Reader::new(&kernel.b)?);
    out.par_chunks_mut(m * n * output.size()).enumerate().for_each(|(matrix, out)| {
        let matrix = unravel(matrix, batch);
        out.par_chunks_mut(ROWS * n * output.size()).zip(blocks(m, ROWS)).for_each(|(out, rows)| {
            let left = a.block(&matrix, rows.clone(), 0..k);
            let product = |columns: Range<usize>| {
                let mut sums = Array2::zeros((rows.len(), columns.len()));
                for depth in (0..k).step_by(DEPTH).map(|start| start..k.min(start + DEPTH)) {
                    let right = b.block(&matrix, depth.clone(), columns.clone());
                    general_mat_mul(1.0, &left.slice(s![.., depth]), &right, 1.0, &mut sums);
                }
                (columns.start, sums)
            };
            for (first, sums) in blocks(n, COLUMNS).map(product).collect::<Vec<_>>() {
                write(sums.view(), [accumulator.dtype(), output], out, [first, n]);
            }
        });
    });
    Ok(())
}

pub(super) fn conv(kernel: &Conv, out: &mut [u8]) -> Result<(), BackendError> {
    /// The pixels whose patches are read out at once.
    const PIXELS: usize = 128;
    let Conv { groups, group_outputs, accumulator, output, .. } = *kernel;
    let (patches, width) = (Patches::new(kernel)?, groups * group_outputs);
    let filters =
        Array2::from_shape_vec((width, patches.len()), patches.filters()).expect("each filter was read");
    let pixels = out.len() / (width * output.size());
    out.par_chunks_mut(PIXELS * width * output.size()).zip(blocks(pixels, PIXELS)).for_each(
        |(out, pixels)| {
            for group in 0..groups {
                let (mut seen, first) = (Vec::new(), group * group_outputs);
                pixels.clone().for_each(|pixel| patches.extend(&mut seen, pixel, group));
                let seen =
                    Array2::from_shape_vec((pixels.len(), patches.len()), seen).expect("each patch was read");
                let sums = seen.dot(&filters.slice(s![first..first + group_outputs, ..]).t());
                write(sums.view(), [accumulator.dtype(), output], out, [first, width]);
            }
        },
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Kernel, Layout, View, Window};
    use crate::reference::products as plain;
    use crate::{Backend, Reference};

    /// Small whole numbers, whose sums are exact in any order.
    fn view(shape: &[usize], order: &[usize]) -> View {
        let numbers = (0..shape.iter().product()).map(|at: usize| (at * at % 13) as f32 - 6.0);
        let tensor = ttir_tensor::Tensor::from_values(DType::BF16, shape, numbers).unwrap();
        let strides = order.iter().map(|&axis| Layout::contiguous(shape).strides[axis]).collect();
        View {
            buffer: Reference.upload(DType::BF16, tensor.storage()).unwrap(),
            layout: Layout { offset: 0, strides },
        }
    }

    type Way<K> = fn(&K, &mut [u8]) -> Result<(), BackendError>;

    fn agree<K>(kernel: &K, whole: Kernel, ways: [Way<K>; 2]) {
        let [blocked, plain] = ways.map(|way| {
            let mut out = vec![0xFF; 4 * whole.output().1];
            way(kernel, &mut out).unwrap();
            bytemuck::pod_collect_to_vec::<u8, f32>(&out)
        });
        assert!(blocked == plain && plain.iter().any(|&sum| sum != 0.0));
    }

    #[test]
    fn blocks_give_what_the_plain_loops_give() {
        let float = ttir_tensor::Scalar::F64;
        for [m, k, n] in [[ROWS + 1, 3, 9], [2, DEPTH + 5, 9], [3, 2, COLUMNS + 7]] {
            let operands = [view(&[2, m, k], &[0, 1, 2]), view(&[2, n, k], &[0, 2, 1])];
            let kernel = Matmul::new(&[2], [m, k, n], operands, float, DType::F32);
            agree(&kernel, Kernel::Matmul(kernel.clone()), [matmul, plain::matmul::<f64>]);
        }
        let window = Window { input: 12, output: 12, taps: 3, padding: 1, ..Window::UNIT };
        let operands =
            [view(&[1, 1, 12, 12, 4], &[0, 1, 2, 3, 4]), view(&[16, 2, 1, 3, 3], &[0, 2, 3, 4, 1])];
        let kernel = Conv::new(1, [Window::UNIT, window, window], [2, 2, 8], operands, float, DType::F32);
        agree(&kernel, Kernel::Conv(kernel.clone()), [conv, plain::conv::<f64>]);
    }
}
