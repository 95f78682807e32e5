//! The flags of `ttir-opt` that run and describe passes.

use crate::opt::opt;
use crate::planted::chain;
use crate::support::repository;

/// The lines of `text` that start with `prefix`, without it.
fn after<'t>(prefix: &str, text: &'t str) -> Vec<&'t str> {
    text.lines().filter_map(|line| line.strip_prefix(prefix)).collect()
}

#[test]
fn passes_run_in_order_and_each_is_dumped() {
    let text = chain("@f", &["@g"]) + &chain("private @g", &["sin"]);
    let flags = ["--cse", "-pass-pipeline=inline", "--mlir-print-ir-before-all", "--mlir-print-ir-after-all"];
    let (status, stdout, stderr) = opt(&flags, &text);
    let moments = ["Before cse", "After cse", "Before inline", "After inline"];
    assert_eq!(after("// -----// IR Dump ", &stderr), moments.map(|moment| format!("{moment} //----- //")));
    assert_eq!((status, stderr.matches("call @g").count(), stdout.contains("@g")), (Some(0), 3, false));
}

#[test]
fn options_reach_their_pass() {
    for (options, has_bf16) in [("", true), ("=target-format=f32", false)] {
        let flag = format!("--ttir-global-data-format-conversion{options}");
        let (status, stdout, _) = opt(&[&flag], &chain("@f", &["sin"]));
        assert_eq!((status, stdout.contains("bf16")), (Some(0), has_bf16));
    }
}

#[test]
fn mistakes_are_named() {
    for (flag, why) in [
        ("--canonicalise", "--canonicalize"),
        ("--cse=fast=1", "the pass 'cse' has no option 'fast'"),
        ("--ttir-global-data-format-conversion=target-format=f8", "not 'f8'"),
        ("--pass-pipeline=builtin.module(cse", "expected ')'"),
    ] {
        let (status, _, stderr) = opt(&[flag], "");
        assert!(status == Some(1) && stderr.contains(why), "{stderr}");
    }
}

#[test]
fn timing_has_a_row_for_each_step() {
    let (_, _, stderr) = opt(&["--cse", "--check-numerics", "--mlir-timing"], &chain("@f", &["sin"]));
    let rows: Vec<_> = stderr.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!(rows, ["Parser", "Verifier", "Numerics", "cse", "Output", "Total"]);
}

#[test]
fn the_list_describes_options_and_lowered_precision() {
    let (status, list, _) = opt(&["--list-passes"], "");
    let entry = |name| list.split("\n--").find(|entry| entry.starts_with(name)).unwrap();
    let lowering = entry("ttir-global-data-format-conversion\n");
    assert!(lowering.contains("Lowers precision") && lowering.contains("target-format=bf16|"), "{lowering}");
    assert!(status == Some(0) && !entry("cse\n").contains("Lowers precision"));
}

#[test]
fn the_manual_has_a_row_for_each_pass() {
    let manual = std::fs::read_to_string(repository("docs/passes.md")).unwrap();
    let table = manual.split("\n## ").next().unwrap();
    let mut rows: Vec<_> = after("| `--", table).iter().map(|row| row.split('`').next().unwrap()).collect();
    let passes = ttir_dialect::passes();
    let mut names: Vec<_> = passes.iter().map(|pass| pass.name()).collect();
    rows.sort_unstable();
    names.sort_unstable();
    assert_eq!(rows, names, "the table in docs/passes.md is stale");
}
