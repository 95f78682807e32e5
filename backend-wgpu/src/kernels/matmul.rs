//! Matmul as a [`Product`], or as a reduction where one side is a few vectors.

use ttir_kernels::kernel::{Binary, Combiner, Compare, Layout, Matmul, Program, Step, View};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Number, Scalar};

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
    let mut products = Program::new(Vec::new(), Vec::new(), Vec::new());
    let [a, b] = [(a, a_layout), (b, b_layout)].map(|(view, layout)| {
        let factor = program::push_load(&mut products, &view.buffer, layout);
        if kernel.accumulator == Scalar::F32 { push_flushed(&mut products, factor) } else { factor }
    });
    let product = program::push(&mut products, Step::Binary(Binary::Mul, a, b), kernel.accumulator);
    if kernel.accumulator == Scalar::F32 {
        push_flushed(&mut products, product);
    }
    reduce::combine(device, &[&batch[..], &[m, n, k]].concat(), rank + 2, &products, Combiner::Sum, output)
}

/// Appends the nodes that take a subnormal `x` for zero, as every other product does, and gives the last.
fn push_flushed(program: &mut Program, x: usize) -> usize {
    let bits =
        program::push(program, Step::Bitcast { from: DType::F32, to: DType::U32, value: x }, Scalar::U32);
    let exponent = program::push_with(program, Binary::And, bits, Number::U32(f32::INFINITY.to_bits()));
    let none = program::push(program, Step::Const(Number::U32(0)), Scalar::U32);
    let is_tiny = program::push(program, Step::Compare(Compare::Eq, exponent, none), Scalar::Bool);
    let zero = program::push(program, Step::Const(Number::F32(0.0)), Scalar::F32);
    program::push(program, Step::Select(is_tiny, zero, x), Scalar::F32)
}
