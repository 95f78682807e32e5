//! Parse, verify, print, plan and split at 20,000 and 200,000 ops. After criterion's report comes a
//! table of the best times, in which linear time shows as a ratio near 10.

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode};
use ttir_builder::Split;
use ttir_golden::{Entry, Evaluator, generate_arguments};
use ttir_ir::Registry;
use ttir_ir::text::{ParseOptions, PrintOptions, parse_module, write_module};

const SIZES: [usize; 2] = [20_000, 200_000];
const STAGES: [&str; 5] = ["parse", "verify", "print", "plan", "split"];
/// Criterion takes ten samples, and ten whole splits would take minutes. So a sample is a tenth of one.
const SPLIT_PARTS: usize = 10;
const ROW: &str = "tensor<1x4xf32>";

/// Makes the text of a function with so many ops.
type Shape = fn(usize) -> String;

const SHAPES: [(&str, Shape); 3] =
    [("one chain", chain), ("many operands", many_operands), ("many uses", many_uses)];

fn main() {
    let criterion = Criterion::default().sample_size(10).nresamples(2000);
    let criterion =
        criterion.warm_up_time(Duration::from_millis(1)).measurement_time(Duration::from_millis(300));
    let (mut criterion, registry) = (criterion.configure_from_args(), ttir_golden::registry());
    let mut table =
        format!("| Shape | Stage | {} ops | {} ops | Ratio |\n|---|---|---|---|---|\n", SIZES[0], SIZES[1]);
    for (name, shape) in SHAPES {
        let [small, large] = SIZES
            .map(|ops| stages(&mut Case { criterion: &mut criterion, name, ops }, &registry, &shape(ops)));
        for (stage, times) in STAGES.into_iter().zip(small.into_iter().zip(large)) {
            if let (Some(small), Some(large)) = times {
                let ratio = large.div_duration_f64(small);
                _ = writeln!(table, "| {name} | {stage} | {small:.1?} | {large:.1?} | {ratio:.1} |");
            }
        }
    }
    criterion.final_summary();
    print!("\n{table}");
}

/// A function of `%0` that returns `%ops`.
fn function(body: impl Iterator<Item = String>, ops: usize, result: &str) -> String {
    let body: String = body.collect();
    format!("func.func @f(%0: {ROW}) -> {result} {{\n{body}return %{ops} : {result}\n}}\n")
}

fn negation(result: usize) -> String {
    format!("%{result} = \"ttir.neg\"(%{}) : ({ROW}) -> {ROW}\n", result - 1)
}

fn chain(ops: usize) -> String {
    function((1..=ops).map(negation), ops, ROW)
}

/// The last op joins all earlier values.
fn many_operands(ops: usize) -> String {
    let operands = (0..ops).map(|value| format!("%{value}")).collect::<Vec<_>>().join(", ");
    let (types, result) = (vec![ROW; ops].join(", "), format!("tensor<{ops}x4xf32>"));
    let concat =
        format!("%{ops} = \"ttir.concat\"({operands}) <{{dim = 0 : si32}}> : ({types}) -> {result}\n");
    function((1..ops).map(negation).chain([concat]), ops, &result)
}

/// Every op uses the argument.
fn many_uses(ops: usize) -> String {
    let sum =
        |result: usize| format!("%{result} = \"ttir.add\"(%{}, %0) : ({ROW}, {ROW}) -> {ROW}\n", result - 1);
    function((1..=ops).map(sum), ops, ROW)
}

/// The best time of each of the [`STAGES`], unless a filter left it out.
fn stages(case: &mut Case<'_>, registry: &Registry, text: &str) -> [Option<Duration>; 5] {
    let parse = || parse_module(registry, text, &ParseOptions::default()).unwrap();
    let (module, evaluator, ops) = (parse(), Evaluator::default(), case.ops);
    let function = Entry::all(&module)[0].function();
    let arguments = generate_arguments(function, 0).unwrap();
    let start_split = || Split::new(&evaluator, vec![(Entry::all(&module).remove(0), arguments.clone())]);
    let mut pieces = std::iter::repeat_with(start_split).flatten();
    [
        case.measure("parse", 1, || drop(black_box(parse()))),
        case.measure("verify", 1, || module.verify().unwrap()),
        case.measure("print", 1, || {
            write_module(&module, &PrintOptions::default(), &mut std::io::sink()).unwrap()
        }),
        case.measure("plan", 1, || {
            _ = black_box(evaluator.peak_memory(function, &arguments, u64::MAX).unwrap())
        }),
        case.measure("a tenth of split", SPLIT_PARTS, || {
            pieces.by_ref().take(ops / SPLIT_PARTS).for_each(|piece| drop(piece.unwrap()));
        }),
    ]
}

struct Case<'a> {
    criterion: &'a mut Criterion,
    name: &'a str,
    ops: usize,
}

impl Case<'_> {
    /// The best time of a job that takes `parts` calls of `step`.
    fn measure(&mut self, stage: &str, parts: usize, mut step: impl FnMut()) -> Option<Duration> {
        let mut times = Vec::new();
        let mut timed_step = |_| {
            let start = Instant::now();
            step();
            let time = start.elapsed();
            times.push(time);
            time
        };
        self.criterion
            .benchmark_group(self.name)
            .sampling_mode(SamplingMode::Flat)
            .bench_function(BenchmarkId::new(stage, self.ops), |bencher| {
                bencher.iter_custom(|steps| (0..steps).map(&mut timed_step).sum())
            });
        times.chunks_exact(parts).map(|job| job.iter().sum()).min()
    }
}
