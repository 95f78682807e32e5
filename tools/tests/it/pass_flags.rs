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
    let moments =
        ["Before CSE (cse)", "After CSE (cse)", "Before Inliner (inline)", "After Inliner (inline)"];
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
    let text = r#"!t = tensor<2x4xf32> !h = tensor<1x1x2x2xf32> func.func @f(%x: !t, %q: !h) -> (!t, !t, !h) {
  %0 = "ttir.exp"(%x) : (!t) -> !t
  %1 = "ttir.sum"(%0) <{dim_arg = [1 : i32], keep_dim = true}> : (!t) -> tensor<2x1xf32>
  %2 = "ttir.div"(%0, %1) : (!t, tensor<2x1xf32>) -> !t
  %3 = "ttir.matmul"(%q, %q) <{transpose_b = true}> : (!h, !h) -> !h
  %4 = "ttir.softmax"(%3) <{dimension = 2 : si32}> : (!h) -> !h
  %5 = "ttir.matmul"(%4, %q) : (!h, !h) -> !h
  return %0, %2, %5 : !t, !t, !h
}"#;
    let (status, stdout, stderr) = opt(&["--ttir-fusing", "--explain-patterns"], text);
    let remarks = [
        "4:8: remark: 'ttir.div' op was not rewritten by fuse_softmax: another op uses the exponentials",
        "7:8: remark: 'ttir.matmul' op was not rewritten by fuse_attention: the softmax is not along the keys",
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
    let table = manual.split("\n## ").find(|section| section.starts_with("The passes\n")).unwrap();
    let mut rows: Vec<_> = after("| `--", table).iter().map(|row| row.split('`').next().unwrap()).collect();
    let passes = ttir_dialect::passes();
    let mut names: Vec<_> = passes.iter().map(|pass| pass.name()).collect();
    rows.sort_unstable();
    names.sort_unstable();
    assert_eq!(rows, names, "the table in docs/passes.md is stale");
}

#[test]
fn a_pass_warns_without_failing_and_a_test_can_expect_that() {
    let text = r#"!t = tensor<2x2xf32>
func.func @f(%x: tensor<2x4xf32>, %a: !t {ttcore.weight_dtype = "bfp_bf4"}, %b: !t {ttcore.weight_dtype = "bfp_bf8"}) -> !t {
  %0 = "ttir.concat"(%a, %b) <{dim = 0 : si32}> : (!t, !t) -> tensor<4x2xf32>
  // expected-warning @+1 {{differing weight dtype}}
  %1 = "ttir.matmul"(%x, %0) : (tensor<2x4xf32>, tensor<4x2xf32>) -> !t
  return %1 : !t
}"#;
    let run = |flag| opt(&["--ttir-propagate-weight-dtype", flag], text);
    let (status, stdout, stderr) = run("--verify-each");
    assert!(status == Some(0) && stderr.starts_with("<stdin>:5:8: warning: "), "{stderr}");
    for flag in ["--verify-diagnostics", "--mlir-diagnostic-verbosity-level=errors"] {
        assert_eq!(run(flag), (status, stdout.clone(), String::new()));
    }
}

#[test]
fn a_printed_pipeline_can_be_read_again() {
    let pipeline =
        "--pass-pipeline=builtin.module(cse, func.func(canonicalize, print-ir{label='a b'}), inline)";
    let (_, _, printed) = opt(&[pipeline, "--dump-pass-pipeline"], "");
    let text = printed.split_once('\n').unwrap().1;
    assert!(text.starts_with("builtin.module(\n  cse,\n  func.func(\n    canonicalize{"), "{text}");
    assert_eq!(opt(&["-p", text, "--dump-pass-pipeline"], "").2, printed);
}

#[test]
fn flags_that_only_check_change_no_output() {
    let text = chain("@f", &["neg", "neg", "sin"]);
    for flag in ["--verify-roundtrip", "--verify-each", "--verify-each=false", "--verify-roundtrip=0"] {
        assert_eq!(opt(&["--canonicalize", flag], &text), opt(&["--canonicalize"], &text));
    }
}

#[test]
fn dialects_are_listed_whether_or_not_they_are_loaded() {
    let (status, list, _) = opt(&["--show-dialects"], "");
    let dialects: Vec<_> = list.trim_end().strip_prefix("Available Dialects: ").unwrap().split(',').collect();
    let has_all = ["builtin", "func", "stablehlo", "ttir", "ttnn"].iter().all(|name| dialects.contains(name));
    assert!(status == Some(0) && has_all && dialects.is_sorted(), "{list}");
}

#[test]
fn no_location_outlives_strip_debuginfo() {
    let text = r#"func.func @f(%x: f32 loc("secret")) { return loc("secret") } loc("secret")"#;
    let (_, stripped, _) = opt(&["--strip-debuginfo", "--mlir-print-debuginfo"], text);
    assert!(stripped.contains("loc(unknown)") && !stripped.contains("secret") && !stripped.contains("stdin"));
}

#[test]
fn a_round_trip_needs_no_locations_that_a_custom_form_lacks() {
    let text = "func.func @f(%x: tensor<i1>) -> tensor<i1> {
      %0 = stablehlo.while(%i = %x) : tensor<i1>
      cond { stablehlo.return %i : tensor<i1> } do { stablehlo.return %i : tensor<i1> }
      return %0 : tensor<i1>
    }";
    let (status, _, stderr) = opt(&["--verify-roundtrip"], text);
    assert_eq!(status, Some(0), "{stderr}");
}

#[test]
fn a_number_option_is_checked_before_any_pass_runs() {
    let (status, _, stderr) = opt(&["--print-op-stats", "--view-op-graph=max-label-len=x"], "");
    assert!(
        status == Some(1) && stderr.contains("whole number") && !stderr.contains("Operations"),
        "{stderr}"
    );
}
