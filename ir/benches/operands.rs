//! Appending operands, next to pushing onto a `Vec`. Constant amortised time shows as a throughput
//! that does not fall with the count.
#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use ttir_ir::{Build, InsertPoint, Module, OpBuilder, OpId, Options, Registry, Type, ValueId, ops};

ops! {
    trait BenchOps in "bench";

    One = one(first: variadic_any) -> () {} [];
    Three = three(first: variadic_any, second: variadic_any, third: variadic_any) -> () {} [];
}

fn empty_op(registry: &Registry, name: &str) -> (Module, OpId, ValueId) {
    let mut module = Module::new(registry);
    let block = module.create_block(&[Type::F32]);
    let value = module.block(block).argument(0).id();
    let op =
        OpBuilder::new(&mut module, InsertPoint::End(block)).build_named(name, &[], Options::new()).unwrap();
    (module, op, value)
}

fn append(criterion: &mut Criterion) {
    let registry = Registry::new();
    register(&registry).unwrap();
    let mut group = criterion.benchmark_group("append");
    group.sample_size(10);
    for count in [1_000, 100_000, 1_000_000] {
        group.throughput(Throughput::Elements(count as u64));
        for (name, groups) in [("bench.one", &["first"][..]), ("bench.three", &["first", "second", "third"])]
        {
            let fill = |(module, op, value): &mut (Module, OpId, ValueId)| {
                for group in groups.iter().cycle().take(count) {
                    module.append_operand(*op, group, *value).unwrap();
                }
            };
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter_batched_ref(|| empty_op(&registry, name), fill, BatchSize::PerIteration);
            });
        }
        let push = |slots: &mut Vec<[u32; 4]>| (0..count).for_each(|_| slots.push(black_box([0; 4])));
        group.bench_function(BenchmarkId::new("vec", count), |bencher| {
            bencher.iter_batched_ref(Vec::new, push, BatchSize::PerIteration);
        });
    }
    group.finish();
}

criterion_group!(benches, append);
criterion_main!(benches);
