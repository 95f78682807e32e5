//! The chip's matrix unit against the ideal matmul of the same `bf16` operands, on one thread.
//!
//! Prints a table of the unit's time for each phase, as a multiple of the ideal time. An argument keeps
//! only the rows that hold it.

use std::time::Instant;

use ttir_kernels::kernel::{Kernel, Layout, Matmul, MatrixUnit, Spill, View};
use ttir_kernels::{Backend, Cpu};
use ttir_tensor::{DType, Scalar, Tensor};

const ROUNDS: usize = 7;

/// A matrix of values in `(-scale, scale)`.
fn operand([rows, columns]: [usize; 2], is_transposed: bool, scale: f32) -> View {
    let values = (0..rows * columns).map(|at| ((at * at % 509) as f32 / 256.0 - 0.99) * scale);
    let tensor = Tensor::from_values(DType::BF16, &[rows * columns], values).unwrap();
    let strides = if is_transposed { [1, rows as i64] } else { [columns as i64, 1] };
    let layout = Layout { offset: 0, strides: strides.into_iter().collect() };
    View { buffer: Cpu.upload(DType::BF16, tensor.storage()).unwrap(), layout }
}

fn seconds(matmul: &Matmul) -> f64 {
    let start = Instant::now();
    Cpu.run(Kernel::Matmul(matmul.clone())).unwrap();
    start.elapsed().as_secs_f64()
}

/// The ideal time and that of each fidelity, taken in turns, each at its best.
fn best_times(size: [usize; 3], operands: &[View; 2], is_wide: bool) -> [f64; 5] {
    let (depth, spill) = (64, if is_wide { Spill::F32 } else { Spill::BF16 });
    let kernels: [_; 5] = std::array::from_fn(|phases| match phases {
        0 => Matmul::new(&[], size, operands.clone(), Scalar::F32, DType::BF16),
        _ => {
            let unit = MatrixUnit { phases, is_wide, depth, blocks_apart: 0, spill };
            Matmul::on_unit(&[], size, operands.clone(), unit)
        }
    });
    (0..ROUNDS).fold([f64::MAX; 5], |best, _| std::array::from_fn(|at| best[at].min(seconds(&kernels[at]))))
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!(
        "| Matmul | Accumulator | Ideal | LoFi | HiFi2 | HiFi3 | HiFi4 |\n|---|---|---|---|---|---|---|"
    );
    for ([m, k, n], note, is_transposed, scale) in [
        ([512, 512, 512], "", false, 1.0),
        ([32, 2048, 2048], "", false, 1.0),
        ([32, 2048, 2048], ", weight transposed", true, 1.0),
        ([512, 512, 512], ", tiny values", false, 1e-20),
    ] {
        let operands = [operand([m, k], false, scale), operand([k, n], is_transposed, 1.0)];
        for (accumulator, is_wide) in [("bf16", false), ("f32", true)] {
            let name = format!("{m} x {k} x {n}{note} | {accumulator}");
            if name.contains(&filter) {
                let times = best_times([m, k, n], &operands, is_wide);
                let ratios = [1, 2, 3, 4].map(|at| format!("{:.1}", times[at] / times[0] / at as f64));
                println!("| {name} | {:.1} ms | {} |", times[0] * 1e3, ratios.join(" | "));
            }
        }
    }
}
