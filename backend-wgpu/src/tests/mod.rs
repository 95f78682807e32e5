//! Tests that need an adapter. Without one they skip, unless `TTIR_REQUIRE_GPU=1`.

mod accuracy;
mod conformance;
mod hardware;
mod pieces;
mod resources;

use std::io::Write;
use std::sync::LazyLock;

use ttir_kernels::kernel::{Kernel, Layout, Map, Node, Program, Step};
use ttir_kernels::{Backend, Buffer, Reference};
use ttir_tensor::{DType, Number, Scalar, Tensor};

use crate::device::Options;
use crate::{Adapter, Gpu, Limits, Tuning, adapters};

/// So low that small tensors lie in several buffers, and most kernels are cut into many pieces.
const TINY: Limits = Limits { buffer_bytes: 10 << 10, binding_bytes: 4 << 10, workgroups: 3 };

fn open(limits: Option<Limits>, tuning: Tuning) -> Option<Gpu> {
    static BEST: LazyLock<Option<Adapter>> = LazyLock::new(|| adapters().into_iter().next());
    let Some(adapter) = BEST.as_ref() else {
        assert!(std::env::var("TTIR_REQUIRE_GPU").as_deref() != Ok("1"), "there is no GPU adapter");
        // The test harness would hide `eprintln!`.
        writeln!(std::io::stderr(), "skipped: there is no GPU adapter").unwrap();
        return None;
    };
    Some(Gpu::with_options(adapter, Options { limits, tuning: Some(tuning) }).unwrap())
}

fn upload(
    backend: &dyn Backend,
    dtype: DType,
    values: impl IntoIterator<Item = impl Into<Number>>,
) -> Buffer {
    let values: Vec<Number> = values.into_iter().map(Into::into).collect();
    backend.upload(dtype, Tensor::from_values(dtype, &[values.len()], values).unwrap().storage()).unwrap()
}

fn download(backend: &dyn Backend, buffer: &Buffer) -> Vec<f64> {
    Tensor::new(buffer.dtype(), &[buffer.len()], backend.download(buffer).unwrap()).unwrap().to_f64_vec()
}

fn layout(offset: i64, strides: &[i64]) -> Layout {
    Layout { offset, strides: strides.into() }
}

fn program(steps: &[(Step, Scalar)], layouts: &[Layout], inputs: &[&Buffer]) -> Program {
    Program::new(
        steps.iter().map(|&(step, scalar)| Node { step, scalar }).collect(),
        layouts.to_vec(),
        inputs.iter().copied().cloned().collect(),
    )
}

fn load(input: usize, layout: usize, scalar: Scalar) -> (Step, Scalar) {
    (Step::Load { input, layout }, scalar)
}

fn map(shape: &[usize], program: Program, output: DType) -> Kernel {
    Kernel::Map(Map::new(shape, program, output))
}

/// What a kernel gives on the GPU, and on the reference backend.
fn on_both(gpu: &Gpu, kernel: impl Fn(&dyn Backend) -> Kernel) -> [Vec<f64>; 2] {
    [gpu as &dyn Backend, &Reference].map(|backend| download(backend, &backend.run(kernel(backend)).unwrap()))
}

/// The `index`th number of a fixed, well-mixed sequence.
fn noise(index: usize) -> u32 {
    let spread = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((spread ^ spread >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}
