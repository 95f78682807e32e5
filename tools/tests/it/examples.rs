//! Every file of `examples/ops`. `TTIR_EXAMPLE=add,stablehlo.sort` selects some.

use std::collections::BTreeSet;

use ttir_golden::{Entry, Evaluator, SEMANTICS, Storage, Tensor, Value, generate_arguments, stored_type};
use ttir_ir::dialects::Func;
use ttir_ir::text::{PrintOptions, print_module};
use ttir_ir::{Attr, Module, ValueRef};

use crate::support::{REGISTRY, backends, close_on_each_device, load, repository};

/// The dialects whose examples lie in a folder of their name. Those of TTIR lie above them.
const DIALECTS: [&str; 4] = ["stablehlo", "chlo", "sdy", "ttnn"];

/// The name and text of each example. A name starts with its folder's, as in `chlo.erf`.
pub(crate) fn examples() -> Vec<(String, String)> {
    let folders = DIALECTS.map(|dialect| (dialect, format!("{dialect}.")));
    let mut examples = Vec::new();
    for (folder, prefix) in folders.into_iter().chain([("", String::new())]) {
        let paths = std::fs::read_dir(repository("examples/ops").join(folder)).unwrap();
        for path in paths.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            let name = format!("{prefix}{}", path.file_stem().unwrap().display());
            examples.push((name, std::fs::read_to_string(&path).unwrap()));
        }
    }
    examples
}

/// Runs `check` on each selected example, and reports all failures together.
pub(crate) fn for_each_example(check: impl Fn(&Module) -> Result<(), String>) {
    let selected = std::env::var("TTIR_EXAMPLE").ok();
    let mut examples = examples();
    examples.retain(|(name, _)| {
        selected.as_ref().is_none_or(|names| names.split(',').any(|wanted| wanted == name))
    });
    assert!(!examples.is_empty(), "no example is selected");
    let failure = |(name, text): &(String, String)| {
        load(name, text).and_then(|module| check(&module)).err().map(|why| format!("{name}: {why}"))
    };
    let failures: Vec<_> = examples.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The tensors that `example.value` in `attributes` gives `value`.
fn written_value(value: ValueRef<'_>, attributes: Attr) -> Option<Vec<Tensor>> {
    let (context, (dtype, shape)) = (value.context(), stored_type(value).ok()?);
    let attribute = context.dict_get(attributes, "example.value")?;
    let tensor = |&item| {
        let dense = context.as_dense(item).expect("example.value holds dense elements");
        let bytes: Vec<u8> = (0..dense.len()).flat_map(|index| dense.bytes_at(index).to_vec()).collect();
        Tensor::new(dtype, &shape, Storage::copied(&bytes).unwrap())
            .expect("example.value has the value's type")
    };
    Some(context.as_array(attribute).unwrap_or(&[attribute]).iter().map(tensor).collect())
}

/// The arguments that an example gives, and generated ones for the rest.
pub(crate) fn arguments(function: Func<'_>) -> Result<Vec<Value>, String> {
    let mut values = generate_arguments(function, 0).map_err(|error| error.to_string())?;
    for (index, argument) in function.body().unwrap().arguments().iter().enumerate() {
        if let Some(tensors) = written_value(argument, function.argument_attrs(index)) {
            values[index] = Value::per_device(&tensors).unwrap();
        }
    }
    Ok(values)
}

/// The words that evaluating `function` must fail with, if it has no values.
pub(crate) fn expected_error(function: Func<'_>) -> Option<&str> {
    function.context().as_string(function.attr("example.error")?)
}

fn results(evaluator: &Evaluator, function: Func<'_>) -> Result<Vec<Vec<Tensor>>, String> {
    let results = evaluator.run(function, arguments(function)?).map_err(|error| error.to_string())?;
    results.iter().map(|result| evaluator.fetch(result).map_err(|error| error.to_string())).collect()
}

pub(crate) fn check_values(function: Func<'_>) -> Result<(), String> {
    let returned = function.return_op().unwrap().operands();
    let mut expected: Vec<_> = returned
        .iter()
        .enumerate()
        .map(|(index, value)| written_value(value, function.result_attrs(index)))
        .collect();
    for backend in backends() {
        let place = format!("@{} on {}", function.sym_name(), backend.name());
        match (results(&Evaluator::new(backend).without_fallback(), function), expected_error(function)) {
            (Err(error), Some(words)) if error.contains(words) => {}
            (Err(error), _) => return Err(format!("{place}: {error}")),
            (Ok(_), Some(words)) => return Err(format!("{place}: no error says `{words}`")),
            (Ok(results), None) => results.iter().zip(&mut expected).enumerate().try_for_each(
                |(index, (actual, expected))| {
                    let expected = expected.get_or_insert_with(|| actual.clone());
                    close_on_each_device(actual, expected)
                        .map_err(|why| format!("{place}, result {index}, {why}"))
                },
            )?,
        }
    }
    Ok(())
}

#[test]
fn each_gives_its_values_on_every_backend() {
    for_each_example(|module| {
        let entries = Entry::all(module);
        entries.iter().map(Entry::function).filter(|function| function.is_public()).try_for_each(check_values)
    });
}

#[test]
fn each_reads_back_as_it_prints() {
    for_each_example(|module| {
        let mut generic = PrintOptions::default();
        generic.generic = true;
        [PrintOptions::default(), generic].iter().try_for_each(|options| {
            let again = load("printed", &print_module(module, options))?;
            if again.to_string() == module.to_string() { Ok(()) } else { Err(format!("it became\n{again}")) }
        })
    });
}

#[test]
fn every_ttir_op_has_one() {
    let uses_its_op = |(name, text): &(String, String)| text.contains(&format!("ttir.{name}"));
    let covered: BTreeSet<_> =
        examples().into_iter().filter(uses_its_op).map(|(name, _)| format!("ttir.{name}")).collect();
    let mut missing = REGISTRY.op_names();
    missing.retain(|name| name.starts_with("ttir.") && !covered.contains(name));
    assert!(missing.is_empty(), "examples/ops has no file for {missing:?}");
}

#[test]
fn every_other_op_with_values_has_one() {
    let covered: BTreeSet<_> =
        examples().into_iter().filter(|(name, text)| text.contains(name)).map(|(name, _)| name).collect();
    let has_values = |name: &str| {
        let semantics = REGISTRY.get_attr(&REGISTRY.get(name).unwrap(), &SEMANTICS).unwrap();
        semantics.is_some_and(|semantics| semantics.why_undefined().is_none())
    };
    let mut missing = REGISTRY.op_names();
    missing.retain(|name| DIALECTS.contains(&name.split('.').next().unwrap()) && has_values(name));
    missing.retain(|name| !covered.contains(name));
    assert!(missing.is_empty(), "examples/ops has no file for {missing:?}");
}
