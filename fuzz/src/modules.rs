//! What must hold for every module that verifies.

use std::error::Error;
use std::sync::Arc;

use ttir_golden::check::Checker;
use ttir_golden::{Entry, Evaluator, Reference, Tensor, Value, generate_arguments, stored_type};
use ttir_ir::pass::Pipeline;
use ttir_ir::text::{ParseOptions, PrintOptions, parse_module, print_module};
use ttir_ir::{Diagnostic, Module, Registry, ValueRef};

const MOST_BYTES: u64 = 1 << 20;

/// A module with a larger tensor is only planned, since it may rightly take long in little memory.
const MOST_ELEMENTS: i64 = 1 << 12;

/// Parses and verifies.
pub fn load(registry: &Registry, text: &[u8]) -> Result<Module, Diagnostic> {
    let module = parse_module(registry, text, &ParseOptions::default())?;
    module.verify().map(|()| module)
}

/// The module that the text of a verified `module` gives. It must verify, and print as that text.
pub fn read_back(module: &Module, style: &PrintOptions, parsing: &ParseOptions) -> Module {
    let printed = print_module(module, style);
    let again =
        parse_module(module.registry(), &printed, parsing).and_then(|again| again.verify().map(|()| again));
    let again = again.unwrap_or_else(|error| panic!("{}", error.render("printed", printed.as_bytes())));
    assert_eq!(print_module(&again, style), printed);
    again
}

/// Every function runs or is refused.
pub fn run(module: &Module) {
    let is_small = is_small(module);
    for entry in Entry::all(module) {
        _ = run_function(&entry, is_small);
    }
}

/// Each pass leaves a valid module or refuses its input.
pub fn transform(module: &mut Module, pipeline: &Pipeline) -> Result<(), Diagnostic> {
    pipeline.run(module).inspect_err(|error| {
        let report = error.render("input", b"");
        assert!(!report.contains("made the module invalid"), "{report}");
    })
}

fn is_small(module: &Module) -> bool {
    let fits = |value: ValueRef<'_>| {
        let times = |count: i64, &size: &i64| count.saturating_mul(size.max(1));
        value.tensor_type().is_none_or(|ty| ty.shape().iter().fold(1, times) <= MOST_ELEMENTS)
    };
    module.root().walk().all(|op| op.operands().iter().chain(op.results()).all(fits))
}

fn run_function(entry: &Entry<'_>, is_small: bool) -> Result<(), Box<dyn Error>> {
    let function = entry.function();
    let (cpu, generated) = (Evaluator::default(), generate_arguments(function, 0)?);
    cpu.peak_memory(function, &generated, MOST_BYTES)?;
    if !is_small {
        return Ok(());
    }
    let extremes = function.body().into_iter().flat_map(|body| body.arguments()).map(extreme_values);
    let extremes: Vec<_> = extremes.collect::<Result<_, _>>()?;
    let reference = Evaluator::new(Arc::new(Reference));
    // The backends may rightly differ, as where a float is cut to an integer.
    Checker::new(&reference).backend(std::slice::from_ref(entry), &cpu)?;
    for evaluator in [cpu, reference] {
        for result in evaluator.run(function, extremes.clone())? {
            assert!(evaluator.fetch(&result)?.iter().all(|tensor| tensor.shape() == result.shape()));
        }
    }
    Ok(())
}

/// What generated arguments avoid: indices out of range, zero divisors and NaN.
fn extreme_values(argument: ValueRef<'_>) -> Result<Value, String> {
    const VALUES: [f64; 7] = [-1.0, 2147483647.0, 0.0, f64::NEG_INFINITY, 3.0, f64::NAN, f64::INFINITY];
    let (dtype, shape) = stored_type(argument)?;
    let values = VALUES.into_iter().cycle().skip(shape.iter().sum::<usize>() % VALUES.len());
    Ok(Value::deferred(dtype, &shape.clone(), move || {
        Tensor::from_values(dtype, &shape, values.clone().take(shape.iter().product()))
    }))
}
