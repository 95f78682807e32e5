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
fn patterns_say_why_only_when_asked() {
    let text = r#"!t = tensor<2x4xf32> func.func @f(%x: !t) -> (!t, !t) {
  %0 = "ttir.exp"(%x) : (!t) -> !t
  %1 = "ttir.sum"(%0) <{dim_arg = [1 : i32], keep_dim = true}> : (!t) -> tensor<2x1xf32>
  %2 = "ttir.div"(%0, %1) : (!t, tensor<2x1xf32>) -> !t
  %3 = "ttir.matmul"(%x, %x) <{transpose_b = true}> : (!t, !t) -> tensor<2x2xf32>
  %4 = "ttir.softmax"(%3) <{dimension = 1 : si32}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %5 = "ttir.matmul"(%4, %0) : (tensor<2x2xf32>, !t) -> !t
  return %2, %5 : !t, !t
}"#;
    let (status, stdout, stderr) = opt(&["--ttir-fusing", "--explain-patterns"], text);
    let remarks = [
        "4:8: remark: 'ttir.div' op was not rewritten by fuse_softmax: another op uses the exponentials",
        "7:8: remark: 'ttir.matmul' op was not rewritten by fuse_attention: the softmax gives NaN for a query \
         that sees no key, where the fused op gives zeros",
    ];
    assert_eq!(after("<stdin>:", &stderr), remarks.map(|remark| format!("{remark} [ttir-fusing]")));
    assert_eq!(opt(&["--ttir-fusing"], text), (status, stdout, String::new()));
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
