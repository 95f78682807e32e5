//! Whole models on the GPU, next to the CPU backend. Arguments and results stay on the device.
//! `TTIR_BENCH_MODELS` lists the files, as `PATH` lists folders. `benches/gpu.py` prints the ratios.

use std::path::Path;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use ttir_golden::{Entry, Evaluator, generate_arguments};
use ttir_ir::dialects::Func;
use ttir_ir::text::{ParseOptions, parse_module};
use ttir_tools::BackendChoice;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() {
    let Some(paths) = std::env::var_os("TTIR_BENCH_MODELS") else {
        return println!("skipped: TTIR_BENCH_MODELS names no file");
    };
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500));
    let mut criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    for path in std::env::split_paths(&paths) {
        if let Err(error) = compare(&mut criterion, &path) {
            println!("skipped {}: {error}", path.display());
        }
    }
    criterion.final_summary();
}

/// Measures the first public function.
fn compare(criterion: &mut Criterion, path: &Path) -> Result<()> {
    let module = parse_module(&ttir_golden::registry(), std::fs::read(path)?, &ParseOptions::default())?;
    module.verify()?;
    let function = Entry::all(&module).iter().map(Entry::function).find(|function| function.is_public());
    let function = function.ok_or("it has no public function")?;
    for (name, choice) in [("gpu", BackendChoice::Gpu), ("cpu", BackendChoice::Cpu)] {
        let evaluator = Evaluator::new(choice.open()?).without_fallback();
        measure(criterion, BenchmarkId::new(name, path.display()), &evaluator, function)?;
    }
    Ok(())
}

fn measure(
    criterion: &mut Criterion,
    id: BenchmarkId,
    evaluator: &Evaluator,
    function: Func<'_>,
) -> Result<()> {
    let arguments = generate_arguments(function, 0)?;
    let run = || -> Result<()> {
        for result in evaluator.run(function, arguments.clone())? {
            evaluator.store(result)?;
        }
        Ok(evaluator.backend().finish()?)
    };
    // The first run moves the arguments to the device and compiles the shaders.
    run()?;
    let mut group = criterion.benchmark_group("models");
    group.sampling_mode(SamplingMode::Flat).bench_function(id, |bencher| bencher.iter(|| run().unwrap()));
    Ok(())
}
