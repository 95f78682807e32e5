//! Building with goldens, next to building without goldens and running the function.
//! Linear time shows as a throughput that does not fall with the count.
#![allow(missing_docs)]

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ttir_builder::Result;
use ttir_builder::prelude::*;
use ttir_golden::{Evaluator, generate_arguments};
use ttir_ir::{Registry, ValueId, View};

type Shape = fn(&mut Builder, ValueId, usize) -> Result<ValueId>;

/// One chain, whose ops all use `x` too.
fn chain(b: &mut Builder, x: ValueId, count: usize) -> Result<ValueId> {
    (0..count).try_fold(x, |total, _| b.add(total, x))
}

/// Ops side by side, which are all operands of one more.
fn fan(b: &mut Builder, x: ValueId, count: usize) -> Result<ValueId> {
    let parts = (0..count).map(|_| b.neg(x)).collect::<Result<Vec<_>>>()?;
    b.concat(&parts, 0)
}

fn built(registry: &Registry, shape: Shape, count: usize) -> (Builder, ValueId) {
    let mut b = Builder::with_config(Config::new().registry(registry)).unwrap();
    let x = b.input(Input::new([4, 4], ElementType::F32)).unwrap();
    let result = shape(&mut b, x, count).unwrap();
    b.finish(&[result]).unwrap();
    (b, result)
}

fn run(b: &Builder) -> Vec<Tensor> {
    let (function, evaluator) = (View::wrap(b.module().op(b.current_function())), Evaluator::default());
    let results = evaluator.run(function, generate_arguments(function, 0).unwrap()).unwrap();
    evaluator.fetch(&results[0]).unwrap()
}

fn measure(criterion: &mut Criterion) {
    let registry = ttir_golden::registry();
    for (name, shape) in [("chain", chain as Shape), ("fan", fan)] {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        for count in [10_000, 200_000] {
            group.throughput(Throughput::Elements(count as u64));
            group.bench_function(BenchmarkId::new("build", count), |bencher| {
                bencher.iter(|| built(&registry, shape, count));
            });
            group.bench_function(BenchmarkId::new("build_with_goldens", count), |bencher| {
                bencher.iter(|| {
                    let (mut b, result) = built(&registry, shape, count);
                    b.golden(result).unwrap()
                });
            });
            let (b, _) = built(&registry, shape, count);
            group.bench_function(BenchmarkId::new("run", count), |bencher| bencher.iter(|| run(&b)));
        }
        group.finish();
    }
}

criterion_group!(benches, measure);
criterion_main!(benches);
