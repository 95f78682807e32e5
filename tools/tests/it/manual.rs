//! The pages that repeat what the product says, and `ttir ops`, which writes one of them.

use crate::support::{repository, ttir};

fn page(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_op_reference_is_current() {
    let generated = ttir(&repository(""), "ops --markdown").stdout;
    assert!(page("docs/ops.md") == generated, "run `cargo run --bin ttir -- ops --markdown > docs/ops.md`");
}

#[test]
fn the_guide_to_adding_an_op_shows_the_real_one() {
    let sources =
        ["dialect-ttir/src/ops/shape.rs", "golden/src/semantics/shape.rs", "examples/ops/reverse.mlir"]
            .map(page)
            .concat();
    let guide = page("docs/adding-an-op.md");
    let code = guide.split("```").skip(1).step_by(2).filter(|block| !block.starts_with("sh"));
    let lines: Vec<_> = code.flat_map(|block| block.lines().skip(1)).collect();
    assert!(lines.len() > 10);
    lines.iter().for_each(|line| assert!(sources.contains(line), "the guide is stale: {line}"));
}

#[test]
fn an_op_is_described_as_json() {
    let op: serde_json::Value =
        serde_json::from_str(&ttir(&repository(""), "ops fill_cache --json").stdout).unwrap();
    assert_eq!(op["operands"][0], serde_json::json!({"name": "cache", "count": "single", "written": true}));
    assert_eq!(op["backends"], serde_json::json!(["cpu", "gpu", "reference"]));
}

#[test]
fn a_misspelled_op_gets_the_nearest_name() {
    let finished = ttir(&repository(""), "ops sofmax");
    assert_eq!(finished.status, Some(2));
    assert!(finished.stderr.contains("did you mean 'ttir.softmax'"), "{finished:?}");
}

#[test]
fn the_example_spec_runs_and_is_listed() {
    let summary = ttir(&repository("examples"), "run --backend cpu --ops named_ops.tc named_ops.mlir");
    assert!(summary.stdout.contains("12, 34, 56"), "{summary:?}");
    assert!(
        ttir(&repository("examples"), "ops --ops mine=named_ops.tc").stdout.contains("mine.strided_filter")
    );
}
