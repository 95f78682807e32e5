//! Matmul against a naive shader; the matrix unit against that matmul; elementwise, reduce and transpose
//! against a buffer copy. After criterion's report comes a table of the best times.

mod peer;

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use ttir_kernels::kernel::{
    Binary, Combiner, Kernel, Layout, Map, Matmul, MatrixUnit, Node, Program, Reduce, Reduction, Spill, Step,
    View,
};
use ttir_kernels::{Backend, Buffer};
use ttir_tensor::{DType, Scalar, Tensor};
use ttir_wgpu::Gpu;

use peer::Peer;

struct Bench {
    criterion: Criterion,
    gpu: Gpu,
    table: Vec<String>,
}

fn main() {
    let gpu = match Gpu::open() {
        Ok(gpu) => gpu,
        Err(error) => return println!("skipped: {error}"),
    };
    let adapter = gpu.adapter().clone();
    let caveat = if adapter.hardware { "" } else { ". It runs on the CPU, and says nothing about real GPUs" };
    let heading = format!("Adapter: {adapter}, {}{caveat}.", adapter.driver);
    println!("{heading}");
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500));
    let criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    let (mut bench, peer) = (Bench { criterion, gpu, table: Vec::new() }, Peer::open(&adapter));

    // Tensors of 256 MiB outgrow the caches of the largest cards.
    let (square, weight, side) = if adapter.hardware { (4096, 4096, 8192) } else { (512, 2048, 2048) };
    bench.matmul(&peer, [square; 3], DType::F32, false);
    for (rows, transposed) in [(32, true), (32, false), (1, true), (1, false)] {
        bench.matmul(&peer, [rows, weight, weight], DType::BF16, transposed);
    }
    bench.matrix_unit([square / 2; 3]);
    bench.bandwidth(&peer, side);
    bench.criterion.final_summary();
    println!(
        "\n{heading}\n\n| Kernel | Speed | Peer | Ratio |\n|---|---|---|---|\n{}",
        bench.table.join("\n")
    );
}

fn values(len: usize) -> Vec<f32> {
    (0..len).map(|index| (index % 17) as f32 / 8.0 - 1.0).collect()
}

fn layout(strides: [usize; 2]) -> Layout {
    Layout { offset: 0, strides: strides.iter().map(|&stride| stride as i64).collect() }
}

/// The best time in seconds of a job that takes a number of repeats, unless a filter left it out.
fn measure(criterion: &mut Criterion, name: &str, job: impl Fn(u64)) -> Option<f64> {
    let mut best: Option<f64> = None;
    criterion.benchmark_group("gpu").sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        if best.is_none() {
            // The driver compiles on the first run.
            job(1);
        }
        bencher.iter_custom(|times| {
            let start = Instant::now();
            job(times);
            let elapsed = start.elapsed();
            best = Some(best.unwrap_or(f64::MAX).min(elapsed.as_secs_f64() / times as f64));
            elapsed
        });
    });
    best
}

impl Bench {
    fn input(&self, dtype: DType, len: usize) -> Buffer {
        let tensor = Tensor::from_slice(&[len], &values(len)).and_then(|tensor| tensor.cast(dtype));
        self.gpu.upload(dtype, tensor.expect("the tensor fits").storage()).expect("the upload succeeds")
    }

    fn kernel(&mut self, name: &str, kernel: &Kernel) -> Option<f64> {
        measure(&mut self.criterion, name, |times| {
            (0..times).for_each(|_| drop(self.gpu.run(kernel.clone()).expect("the kernel runs")));
            self.gpu.finish().expect("the device finishes");
        })
    }

    fn report(&mut self, name: &str, unit: &str, ours: Option<f64>, peer: Option<f64>) {
        if let Some((ours, peer)) = ours.zip(peer) {
            let (ours, peer) = (ours / 1e9, peer / 1e9);
            self.table.push(format!("| {name} | {ours:.2} {unit} | {peer:.2} {unit} | {:.2} |", ours / peer));
        }
    }

    fn matmul(&mut self, peer: &Peer, [m, k, n]: [usize; 3], dtype: DType, transposed: bool) {
        let name = format!("matmul {m}x{k}x{n} {dtype}{}", if transposed { ", B transposed" } else { "" });
        let a = View { buffer: self.input(dtype, m * k), layout: layout([k, 1]) };
        let b = View {
            buffer: self.input(dtype, k * n),
            layout: layout(if transposed { [1, k] } else { [n, 1] }),
        };
        let matmul = Matmul::new(&[], [m, k, n], [a, b], Scalar::F32, dtype);
        let ours = self.kernel(&name, &Kernel::Matmul(matmul));
        let naive = measure(&mut self.criterion, &format!("{name}, naive"), peer.matmul([m, k, n]));
        let rate = |seconds: f64| (2 * m * k * n) as f64 / seconds;
        self.report(&name, "GFLOP/s", ours.map(rate), naive.map(rate));
    }

    fn matrix_unit(&mut self, [m, k, n]: [usize; 3]) {
        let operands = [(m, k), (k, n)].map(|(rows, columns)| View {
            buffer: self.input(DType::BF16, rows * columns),
            layout: layout([columns, 1]),
        });
        let rate = |seconds: f64| (2 * m * k * n) as f64 / seconds;
        let ideal = Matmul::new(&[], [m, k, n], operands.clone(), Scalar::F32, DType::F32);
        let ideal = self.kernel(&format!("matrix unit {m}x{k}x{n}, ideal"), &Kernel::Matmul(ideal));
        for (fidelity, phases) in [("LoFi", 1), ("HiFi4", 4)] {
            let name = format!("matrix unit {m}x{k}x{n}, {fidelity}");
            let unit = MatrixUnit { phases, is_wide: true, depth: 64, blocks_apart: 0, spill: Spill::F32 };
            let ours =
                self.kernel(&name, &Kernel::Matmul(Matmul::on_unit(&[], [m, k, n], operands.clone(), unit)));
            self.report(&name, "GFLOP/s", ours.map(rate), ideal.map(rate));
        }
    }

    fn bandwidth(&mut self, peer: &Peer, side: usize) {
        let (len, shape) = (side * side, [side, side]);
        let (x, y) = (self.input(DType::F32, len), self.input(DType::F32, len));
        let program = |steps: &[Step], strides, inputs: &[&Buffer]| {
            Program::new(
                steps.iter().map(|&step| Node { step, scalar: Scalar::F32 }).collect(),
                vec![layout(strides)],
                inputs.iter().copied().cloned().collect(),
            )
        };
        let load = |input| Step::Load { input, layout: 0 };
        let map = |program| Kernel::Map(Map::new(&shape, program, DType::F32));
        let sum = |strides| {
            let (program, reduction) =
                (program(&[load(0)], strides, &[&x]), Reduction::Combine(Combiner::Sum));
            Kernel::Reduce(Reduce::new(&shape, 1, program, reduction, DType::F32))
        };
        let add = program(&[load(0), load(1), Step::Binary(Binary::Add, 0, 1)], [side, 1], &[&x, &y]);
        let kernels = [
            ("add", 3, map(add)),
            ("sum of rows", 1, sum([side, 1])),
            ("sum of columns", 1, sum([1, side])),
            ("transpose", 2, map(program(&[load(0)], [1, side], &[&x]))),
        ];
        let rate = |tensors: usize| move |seconds: f64| (tensors * len * size_of::<f32>()) as f64 / seconds;
        let copy = measure(&mut self.criterion, "copy", peer.copy(len)).map(rate(2));
        for (name, tensors, kernel) in kernels {
            let name = format!("{name} {side}x{side} f32");
            let ours = self.kernel(&name, &kernel).map(rate(tensors));
            self.report(&name, "GB/s", ours, copy);
        }
    }
}
