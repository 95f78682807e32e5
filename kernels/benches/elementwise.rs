//! The CPU backend's memory-bound kernels on one thread, beside a plain copy.
//!
//! Throughput counts the bytes that are read and those that are written.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use ttir_kernels::kernel::{
    Binary, Combiner, Kernel, Layout, Map, Node, Program, Reduce, Reduction, Step, Unary,
};
use ttir_kernels::{Backend, Buffer, Cpu};
use ttir_tensor::{DType, Scalar, Tensor};

const SIDE: usize = 4096;
const ROWS: [i64; 2] = [SIDE as i64, 1];
const COLUMNS: [i64; 2] = [1, SIDE as i64];

fn matrix(dtype: DType) -> Buffer {
    let values = (0..SIDE * SIDE).map(|at| (at % 251) as f32 / 64.0 - 2.0);
    Cpu.upload(dtype, Tensor::from_values(dtype, &[SIDE, SIDE], values).unwrap().storage()).unwrap()
}

/// A load of `input` through each of `strides`, and then `steps`.
fn program(input: &Buffer, strides: &[[i64; 2]], steps: &[Step]) -> Program {
    let loads = (0..strides.len()).map(|layout| Step::Load { input: 0, layout });
    Program::new(
        loads.chain(steps.iter().copied()).map(|step| Node { step, scalar: Scalar::F32 }).collect(),
        strides.iter().map(|strides| Layout { offset: 0, strides: strides[..].into() }).collect(),
        vec![input.clone()],
    )
}

fn kernels(input: &Buffer) -> [(&'static str, Kernel); 6] {
    use {Binary::*, Step::Const};
    let output = input.dtype();
    let map = |program| Kernel::Map(Map::new(&[SIDE; 2], program, output));
    let sum = |program| {
        let reduction = Reduction::Combine(Combiner::Sum);
        Kernel::Reduce(Reduce::new(&[SIDE; 2], 1, program, reduction, output))
    };
    let scale_shift_relu =
        [Step::Binary(Mul, 0, 1), Step::Binary(Add, 3, 2), Const(0f32.into()), Step::Binary(Max, 4, 5)];
    let silu = [
        Step::Unary(Unary::Neg, 0),
        Step::Unary(Unary::Exp, 1),
        Const(1f32.into()),
        Step::Binary(Add, 2, 3),
        Step::Binary(Div, 0, 4),
        Step::Cast(output, 5),
    ];
    [
        ("scale, shift and relu", map(program(input, &[ROWS, [1, 0], [0, 1]], &scale_shift_relu))),
        ("silu", map(program(input, &[ROWS], &silu))),
        ("transpose", map(program(input, &[COLUMNS], &[]))),
        ("sum of rows", sum(program(input, &[ROWS], &[]))),
        ("sum of columns", sum(program(input, &[COLUMNS], &[]))),
        ("sum of squares", sum(program(input, &[ROWS], &[Step::Binary(Mul, 0, 0)]))),
    ]
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for dtype in [DType::F32, DType::BF16] {
        let mut group = criterion.benchmark_group(dtype.name());
        let input = matrix(dtype);
        let source = Cpu.download(&input).unwrap();
        let mut copy = ttir_tensor::Storage::copied(source.bytes()).unwrap();
        group.throughput(Throughput::Bytes(2 * source.bytes().len() as u64));
        group.bench_function("copy", |bencher| {
            bencher.iter(|| black_box(copy.bytes_mut().unwrap()).copy_from_slice(source.bytes()));
        });
        for (name, kernel) in kernels(&input) {
            group.throughput(Throughput::Bytes(((input.len() + kernel.output().1) * dtype.size()) as u64));
            group.bench_function(name, |bencher| bencher.iter(|| Cpu.run(kernel.clone()).unwrap()));
        }
    }
    let element = Cpu.upload(DType::F32, Tensor::from_slice(&[8], &[1f32; 8]).unwrap().storage()).unwrap();
    let program = program(&element, &[[4, 1], [0, 1]], &[Step::Binary(Binary::Add, 0, 1)]);
    let tiny = Kernel::Map(Map::new(&[2, 4], program, DType::F32));
    criterion.bench_function("a tiny kernel", |bencher| bencher.iter(|| Cpu.run(tiny.clone()).unwrap()));
    criterion.final_summary();
}
