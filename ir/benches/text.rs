//! Parsing and printing, next to splitting the same text into words, which any reader must at least do.
#![allow(missing_docs)]

use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ttir_ir::Registry;
use ttir_ir::text::{ParseOptions, PrintOptions, UnknownOps, parse_module, write_module};

const OPS: usize = 20_000;
const TYPE: &str = "tensor<32x64xbf16>";

/// Like a model's dump: few distinct types and dictionaries, and a location alias for each op.
fn chain() -> String {
    let (mut body, mut locs) = (String::new(), String::new());
    for op in 1..=OPS {
        let (last, dim) = (op - 1, op % 4);
        let signature = format!("({TYPE}, {TYPE}) -> {TYPE}");
        writeln!(
            body,
            "  %{op} = \"my.op\"(%{last}, %0) <{{dim = {dim} : si32}}> : {signature} loc(#loc{op})"
        )
        .unwrap();
        writeln!(locs, "#loc{op} = loc(\"op.{op}\")").unwrap();
    }
    format!("func.func @chain(%0: {TYPE}) -> {TYPE} {{\n{body}  return %{OPS} : {TYPE}\n}}\n{locs}")
}

fn wide() -> String {
    let (operands, types) = (vec!["%0"; 10 * OPS].join(", "), vec![TYPE; 10 * OPS].join(", "));
    format!("%0 = \"my.source\"() : () -> {TYPE}\n\"my.sink\"({operands}) : ({types}) -> ()\n")
}

fn text(criterion: &mut Criterion) {
    let registry = Registry::new();
    let options = ParseOptions::default().with_unknown_ops(UnknownOps::AllowInOpenDialects);
    for (name, text) in [("chain", chain()), ("wide", wide())] {
        let parse = || parse_module(&registry, black_box(&text), &options).unwrap();
        let (module, printing) = (parse(), PrintOptions::with_debug_info());
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Bytes(text.len() as u64)).sample_size(20);
        group.bench_function("split into words", |b| {
            b.iter(|| black_box(&text).split_ascii_whitespace().count())
        });
        group.bench_function("parse", |b| b.iter(parse));
        group.bench_function("print", |b| b.iter(|| write_module(&module, &printing, &mut std::io::sink())));
        group.finish();
    }
}

criterion_group!(benches, text);
criterion_main!(benches);
