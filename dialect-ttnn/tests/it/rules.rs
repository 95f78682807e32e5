//! What each op's rules accept and refuse.

use std::collections::BTreeSet;

use ttir_ir::pass::Passes;
use ttir_ir::text::{PrintOptions, print_module};

use crate::cases::{self, Case};
use crate::{REGISTRY, verified};

fn valid_cases() -> impl Iterator<Item = Case> {
    cases::all().into_iter().filter(|case| case.error.is_none())
}

#[test]
fn each_case_is_accepted_or_refused_as_it_says() {
    let surprise = |case: Case| match (verified(&case.text()).err(), &case.error) {
        (None, None) => None,
        (Some(error), Some(words)) if error.message.contains(words) => None,
        (error, _) => Some(format!("{case:?}\n  gives {:?}", error.map(|error| error.message))),
    };
    let surprises: Vec<_> = cases::all().into_iter().filter_map(surprise).collect();
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
fn every_op_has_a_valid_case() {
    let mut missing: BTreeSet<_> =
        REGISTRY.op_names().into_iter().filter(|name| name.starts_with("ttnn.")).collect();
    assert_eq!(missing.len(), 190);
    valid_cases().for_each(|case| _ = missing.remove(&case.name));
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn each_valid_case_comes_back_from_its_custom_and_its_generic_form() {
    let mut generic = PrintOptions::default();
    generic.generic = true;
    for module in valid_cases().filter_map(|case| verified(&case.text()).ok()) {
        let text = module.to_string();
        for form in [&text, &print_module(&module, &generic)] {
            assert_eq!(verified(form).unwrap().to_string(), text);
        }
    }
}

/// `text`, with each of its numbers in turn replaced by each of `numbers`. The widths of types stay.
fn with_each_number(text: &str, numbers: &[&str]) -> Vec<String> {
    let starts_number = |&at: &usize| {
        text.as_bytes()[at].is_ascii_digit() && (at == 0 || b" x[<".contains(&text.as_bytes()[at - 1]))
    };
    let changed = |start: usize| {
        let rest = text[start..].trim_start_matches(|next: char| next.is_ascii_digit());
        numbers.iter().map(move |number| format!("{}{number}{rest}", &text[..start]))
    };
    (0..text.len()).filter(starts_number).flat_map(changed).collect()
}

fn other_types(ty: &str) -> Vec<String> {
    let Some((_, element)) = ty.rsplit_once('x') else { return Vec::new() };
    let mut types = with_each_number(ty, &["0", "9223372036854775807"]);
    types.extend([element.to_owned(), format!("1x{ty}"), format!("?x{element}")]);
    types
}

#[test]
fn no_rule_panics_on_extreme_shapes_and_numbers() {
    let (mut refusals, mut cases) = (0, Vec::from_iter(valid_cases()));
    // The ops of one line share their rules.
    cases.dedup_by(|a, b| (&a.attributes, &a.operands) == (&b.attributes, &b.operands));
    for case in cases {
        let mut read = |changed: Case| refusals += usize::from(verified(&changed.text()).is_err());
        for attributes in with_each_number(&case.attributes, &["0", "-1", "2147483647"]) {
            read(Case { attributes, ..case.clone() });
        }
        for (position, ty) in case.operands.iter().chain(&case.results).enumerate() {
            for other in other_types(ty) {
                let mut changed = case.clone();
                *changed.operands.iter_mut().chain(&mut changed.results).nth(position).unwrap() = other;
                read(changed);
            }
        }
    }
    assert!(refusals > 1000, "only {refusals} changes were refused");
}

#[test]
fn an_unknown_op_is_an_error() {
    let error = verified(r#""ttnn.matmull"() : () -> ()"#).unwrap_err();
    assert!(error.message.contains("did you mean 'ttnn.matmul'"), "{error}");
}

#[test]
fn equal_ops_are_not_merged_if_a_result_is_freed() {
    let text = r#"!t = tensor<2xf32>
        func.func @main(%x: !t) -> !t {
          %0 = "ttnn.neg"(%x) : (!t) -> !t
          "ttnn.deallocate"(%0) : (!t) -> ()
          %1 = "ttnn.neg"(%x) : (!t) -> !t
          return %1 : !t
        }"#;
    let mut module = verified(text).unwrap();
    Passes::generic().pipeline("cse").unwrap().run(&mut module).unwrap();
    assert_eq!(module.root().walk().filter(|op| op.name() == "ttnn.neg").count(), 2);
}
