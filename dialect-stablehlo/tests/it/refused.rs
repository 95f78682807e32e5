//! Every file of `tests/refused`. `// -----` parts its cases, and each says which errors it expects.

use ttir_ir::text::check_expected;

use crate::files::{files_in, parse};

#[test]
fn each_case_gives_the_errors_that_it_expects() {
    let mut failures = Vec::new();
    for (name, text) in files_in("refused") {
        for (index, case) in text.split("// -----").enumerate() {
            assert!(case.contains("expected-error"), "{name}: case {index} expects no error");
            let errors = parse(case).map_or_else(|error| vec![error], |module| module.verify_all());
            let surprises = check_expected(case.as_bytes(), 1, &errors);
            failures.extend(surprises.iter().map(|surprise| format!("{name}, case {index}: {surprise}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
