//! Every file of `tests/refused`. `// -----` parts its cases, and each says which error it expects.

use std::fs;

use ttir_ir::text::{ParseOptions, check_expected, parse_module};
use ttir_ir::{Diagnostic, Registry};

fn errors(registry: &Registry, case: &str, options: &ParseOptions) -> Vec<Diagnostic> {
    parse_module(registry, case, options).map_or_else(|error| vec![error], |module| module.verify_all())
}

#[test]
fn each_case_gives_the_error_that_it_expects() {
    let (registry, mut failures) = (ttir_dialect::registry(), Vec::new());
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/refused")).unwrap() {
        let path = entry.unwrap().path();
        let mut options = ParseOptions::default();
        for case in fs::read_to_string(&path).unwrap().split("// -----") {
            let place = format!("{}:{}", path.display(), options.first_line);
            assert!(case.contains("expected-error"), "{place}: the case expects no error");
            let surprises =
                check_expected(case.as_bytes(), options.first_line, &errors(&registry, case, &options));
            failures.extend(surprises.iter().map(|surprise| format!("{place}: {surprise}")));
            options.first_line += case.matches('\n').count() as u32;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
