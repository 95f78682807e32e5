//! A matrix product that is written in `.tc`, beside `ttir.matmul`.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};
use ttir_golden::{Entry, Evaluator, generate_arguments, registry, tc};
use ttir_ir::text::parse_module;

const SPEC: &str = "def matmul(A: f32(M, K), B: f32(K, N)) -> (C: f32(M, N)) {
  C(m, n) = std_addf<k>(std_mulf(A(m, k), B(k, n)));
}";

fn matmul(criterion: &mut Criterion) {
    let (registry, evaluator) = (registry(), Evaluator::default());
    tc::load(&registry, "tc", SPEC).unwrap();
    let mut group = criterion.benchmark_group("matmul 512x512x512");
    for op in ["ttir.matmul", "tc.matmul"] {
        let text = format!(
            r#"!t = tensor<512x512xf32>
            func.func @main(%a: !t, %b: !t) -> !t {{ %0 = "{op}"(%a, %b) : (!t, !t) -> !t return %0 : !t }}"#
        );
        let module = parse_module(&registry, text, &Default::default()).unwrap();
        let function = Entry::all(&module)[0].function();
        let arguments = generate_arguments(function, 0).unwrap();
        let run = || evaluator.fetch(&evaluator.run(function, arguments.clone()).unwrap()[0]).unwrap();
        group.bench_function(op, |bencher| bencher.iter(run));
    }
}

criterion_group!(benches, matmul);
criterion_main!(benches);
