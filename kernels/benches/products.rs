//! The CPU backend's matrix products and convolutions, on all cores.
//!
//! `benches/products.py` runs this and times PyTorch on the same cases, which it reads from their names.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use ttir_kernels::kernel::{Conv, Kernel, Layout, Matmul, View, Window};
use ttir_kernels::{Backend, Cpu};
use ttir_tensor::{DType, Scalar, Tensor};

/// A row-major array of `shape`, seen with its axes in `order`.
fn operand(dtype: DType, shape: &[usize], order: &[usize]) -> View {
    let values = (0..shape.iter().product()).map(|at: usize| (at % 509) as f32 / 256.0 - 1.0);
    let buffer = Cpu.upload(dtype, Tensor::from_values(dtype, shape, values).unwrap().storage()).unwrap();
    let stored = Layout::contiguous(shape).strides;
    View { buffer, layout: Layout { offset: 0, strides: order.iter().map(|&axis| stored[axis]).collect() } }
}

/// `x @ w.T`, as in a linear layer.
fn linear(output: DType, [m, k, n]: [usize; 3]) -> Kernel {
    let (a, b) = (operand(output, &[m, k], &[0, 1]), operand(output, &[n, k], &[1, 0]));
    Kernel::Matmul(Matmul::new(&[], [m, k, n], [a, b], Scalar::F32, output))
}

/// A 3x3 convolution of NHWC images with OIHW weights, which keeps their shape.
fn conv3x3(output: DType, [batch, side, channels]: [usize; 3]) -> Kernel {
    let window = Window { input: side, output: side, taps: 3, padding: 1, ..Window::UNIT };
    let input = operand(output, &[batch, 1, side, side, channels], &[0, 1, 2, 3, 4]);
    let weight = operand(output, &[channels, channels, 1, 3, 3], &[0, 2, 3, 4, 1]);
    let windows = [Window::UNIT, window, window];
    Kernel::Conv(Conv::new(batch, windows, [1, channels, channels], [input, weight], Scalar::F32, output))
}

/// Times one case in each type. Each element of its result is a sum of `terms` products.
fn measure(
    criterion: &mut Criterion,
    name: &str,
    make: fn(DType, [usize; 3]) -> Kernel,
    size: [usize; 3],
    terms: usize,
) {
    let mut group = criterion.benchmark_group(name);
    for dtype in [DType::F32, DType::BF16] {
        let kernel = make(dtype, size);
        group.throughput(Throughput::Elements((2 * terms * kernel.output().1) as u64));
        let id = BenchmarkId::new(dtype.name(), size.map(|size| size.to_string()).join("x"));
        group.bench_function(id, |bencher| bencher.iter(|| Cpu.run(kernel.clone()).unwrap()));
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for size in [[1024, 1024, 1024], [32, 2048, 8192], [1, 4096, 4096]] {
        measure(&mut criterion, "linear", linear, size, size[1]);
    }
    measure(&mut criterion, "conv3x3", conv3x3, [8, 28, 128], 9 * 128);
    criterion.final_summary();
}
