//! `canonicalize` and `cse` on 20,000 and 200,000 ops. Linear time shows as a ratio near 10.
#![allow(missing_docs)]

use std::fmt::Write;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ttir_ir::Module;
use ttir_ir::text::{ParseOptions, parse_module};

const SIZES: [usize; 2] = [20_000, 200_000];

/// Five ops at a time: two permutes that cancel, two sines that are the same, and their sum.
fn module(ops: usize) -> Module {
    let mut text = String::from("!t = tensor<8x8xf32>\nfunc.func @f(%x0: !t) -> !t {\n");
    for (at, next) in (0..ops / 5).zip(1..) {
        let transpose = "<{permutation = array<i64: 1, 0>}> : (!t) -> !t";
        _ = writeln!(text, "%p{at} = \"ttir.permute\"(%x{at}) {transpose}");
        _ = writeln!(text, "%q{at} = \"ttir.permute\"(%p{at}) {transpose}");
        _ = writeln!(text, "%a{at} = \"ttir.sin\"(%q{at}) : (!t) -> !t");
        _ = writeln!(text, "%b{at} = \"ttir.sin\"(%q{at}) : (!t) -> !t");
        _ = writeln!(text, "%x{next} = \"ttir.add\"(%a{at}, %b{at}) : (!t, !t) -> !t");
    }
    _ = writeln!(text, "return %x{} : !t\n}}", ops / 5);
    parse_module(&ttir_golden::registry(), text, &ParseOptions::default()).unwrap()
}

fn scaling(criterion: &mut Criterion) {
    let modules = SIZES.map(module);
    for name in ["canonicalize", "cse"] {
        let (pass, mut best) = (ttir_dialect::passes().invocation(name, "").unwrap(), [None::<Duration>; 2]);
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        for ((size, module), best) in SIZES.into_iter().zip(&modules).zip(&mut best) {
            let mut run = || {
                let (mut module, start) = (module.clone(), Instant::now());
                pass.run(&mut module).unwrap();
                let time = start.elapsed();
                assert!(module.root().walk().count() < size, "the pass has work to do");
                *best = Some(best.map_or(time, |best| best.min(time)));
                time
            };
            group.throughput(Throughput::Elements(size as u64));
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                bencher.iter_custom(|runs| (0..runs).map(|_| run()).sum());
            });
        }
        group.finish();
        if let [Some(small), Some(large)] = best {
            println!("{name}: ten times the ops take {:.1} times as long", large.div_duration_f64(small));
        }
    }
}

criterion_group!(benches, scaling);
criterion_main!(benches);
