//! Matmul as a [`Product`], or as a reduction where one side is a few vectors.

use ttir_kernels::kernel::{Binary, Combiner, Layout, Matmul, View};
use ttir_kernels::{BackendError, Buffer};

use super::product::{Axis, Product};
use super::{program, reduce};
use crate::device::Device;
use crate::unsupported::no_f64;

/// Up to this many rows or columns, tiles would leave most of a real GPU idle; a reduction also splits `k`.
const FEW_VECTORS: usize = 4;

pub(super) fn matmul(device: &mut Device, kernel: &Matmul) -> Result<Buffer, BackendError> {
    let Matmul { ref batch, m, k, n, ref a, ref b, accumulator, output, .. } = *kernel;
    if accumulator != a.buffer.dtype().scalar() {
        return Err(no_f64());
    }
    let rank = batch.len();
    let out = Layout::contiguous(&[&batch[..], &[m, n]].concat());
    let (a_strides, b_strides) = (&a.layout.strides, &b.layout.strides);
    let batches = (0..rank).map(|at| Axis::new(batch[at], [a_strides[at], b_strides[at], out.strides[at]]));
    // Matrices that share their `b` are more rows of one product.
    let (mut rows, batches): (Vec<_>, Vec<_>) = batches.partition(|axis| axis.strides[1] == 0);
    rows.push(Axis::new(m, [a_strides[rank], 0, n as i64]));
    if device.hardware && rows.iter().map(|axis| axis.size).product::<usize>().min(n) <= FEW_VECTORS {
        return as_reduction(device, kernel);
    }
    let product = Product {
        batch: batches,
        rows,
        columns: Axis::new(n, [0, b_strides[rank + 1], 1]),
        taps: Vec::new(),
        depth: Axis::new(k, [a_strides[rank + 1], b_strides[rank], 0]),
        offsets: [a.layout.offset, b.layout.offset, 0, 0, 0, 0],
        bounds: [1; 3],
    };
    let len = batch.iter().product::<usize>() * m * n;
    Product::compute(device, &[product], [&a.buffer, &b.buffer], output, len)
}

fn as_reduction(device: &mut Device, kernel: &Matmul) -> Result<Buffer, BackendError> {
    let Matmul { ref batch, m, k, n, ref a, ref b, output, .. } = *kernel;
    let rank = batch.len();
    let over_all_axes = |view: &View, last: [i64; 3]| Layout {
        offset: view.layout.offset,
        strides: view.layout.strides[..rank].iter().copied().chain(last).collect(),
    };
    let a_layout = over_all_axes(a, [a.layout.strides[rank], 0, a.layout.strides[rank + 1]]);
    let b_layout = over_all_axes(b, [0, b.layout.strides[rank + 1], b.layout.strides[rank]]);
    let products = program::join(Binary::Mul, (&a.buffer, a_layout), (&b.buffer, b_layout));
    reduce::combine(device, &[&batch[..], &[m, n, k]].concat(), rank + 2, &products, Combiner::Sum, output)
}
