//! `ttir bisect`: which stage it names, which ops, and what it writes.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::pastes::folder_with;
use crate::planted::chain;
use crate::support::ttir;

/// The status and the JSON report. If it fails, so must the reproducer.
fn bisect(folder: &Path, arguments: &str) -> (i32, Value) {
    let finished = ttir(folder, &format!("bisect {arguments} --backend cpu --report r.json -o repro"));
    let report = fs::read(folder.join("r.json")).unwrap_or_else(|_| panic!("{finished:?}"));
    let report: Value = serde_json::from_slice(&report).unwrap();
    if finished.status == Some(1) {
        let command = report["reproducer"].as_str().unwrap();
        assert!(finished.stdout.contains(command), "{finished:?}");
        let again = ttir(folder, &format!("{} --backend cpu", &command["ttir ".len()..]));
        assert_eq!(again.status, Some(1), "{again:?}");
    }
    (finished.status.unwrap(), report)
}

/// The names of the ops on each side, without their dialects.
fn groups(report: &Value) -> [String; 2] {
    assert_eq!(report["groups"]["confirmed"], true, "{report:#}");
    [0, 1].map(|side| {
        let ops = report["groups"]["sides"][side]["ops"].as_array().unwrap().iter();
        ops.map(|op| op["op"].as_str().unwrap().split_once('.').unwrap().1).collect::<Vec<_>>().join(" ")
    })
}

fn groups_of(before: &str, after: &str) -> [String; 2] {
    let (status, report) = bisect(folder_with(&[("a", before), ("b", after)]).path(), "a b");
    assert_eq!((status, &report["first_bad"]), (1, &json!(1)));
    groups(&report)
}

fn dump(pass: &str, text: &str) -> String {
    format!("// -----// IR Dump After {pass} //----- //\n{text}\n")
}

fn module(name: &str, functions: &str) -> String {
    format!("module @{name} {{\n{functions}}}\n")
}

#[test]
fn the_first_stage_that_differs_is_named_and_no_unreadable_last_one_passes() {
    let run = |stages: &[(&str, &str)]| {
        let dump =
            |(name, op): &(&str, &str)| format!("12:00 MLIR Module {name}:\n{}--- END\n", chain("@f", &[op]));
        let (status, report) =
            bisect(folder_with(&[("log", &stages.iter().map(dump).collect::<String>())]).path(), "log");
        assert_eq!(report["stages"].as_array().unwrap().len(), stages.len());
        (
            status,
            report["first_bad"].as_u64(),
            report["summary"].to_string().contains("one of the stages 2 to 3"),
        )
    };
    let (good, bad, unknown) = (("a", "sin"), ("b", "cos"), ("c", "sine"));
    assert_eq!(run(&[good, good]), (0, None, false));
    assert_eq!(run(&[good, ("shlo_compiler_cleaned", "cos"), good]), (0, None, false));
    assert_eq!(run(&[unknown, good, good]), (2, None, false));
    assert_eq!(run(&[good, good, good, bad, bad, unknown]), (1, Some(3), false));
    assert_eq!(run(&[good, good, unknown, bad]), (1, Some(3), true));
    assert_eq!(run(&[good, good, unknown]), (2, None, false));
    assert_eq!(run(&[unknown, good]), (2, None, false));
}

#[test]
fn what_was_not_compared_is_said() {
    let sine = module("m", &chain("@f", &["sin"]));
    let stage = |name: &str| format!("1| MLIR Module {name}:\n{sine}");
    let whole = stage("ttir") + &stage("ttnn");
    let vhlo = "1| MLIR Module vhlo:\nmodule {\n  vhlo.func_v1 @f() -> () {\n  }\n}\n";
    let unknown = stage("shlo").replace("ttir.sin", "ttir.sine") + &whole;
    for (log, flags, status, said) in [
        (format!("{vhlo}{whole}"), "", 0, "the versioned form"),
        (unknown.clone(), "", 2, "`--stage 1` would settle it"),
        (unknown, "--stage 1", 0, "passed, 1 value compared (ttir to ttnn)"),
        (stage("shlo") + &stage("ttir"), "", 0, "`ttnn` is missing"),
        (format!("  %1 = x.y %0\n}}\n{whole}"), "", 0, "the log starts inside"),
        (dump("A", &sine) + &dump("B Failed (b)", &sine), "", 0, "did not finish"),
    ] {
        let finished =
            ttir(folder_with(&[("log", &log)]).path(), &format!("bisect log --backend cpu {flags}"));
        assert!(finished.status == Some(status) && finished.stdout.contains(said), "{finished:?}");
        assert_eq!(finished.stdout.contains("UNSURE"), status == 2, "{finished:?}");
    }
}

#[test]
fn a_compressed_log_is_refused_as_such() {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("log"), b"\x1F\x8B\x08\0\0\0\0\0").unwrap();
    assert!(ttir(folder.path(), "bisect log").stderr.contains("'log' is compressed"));
}

#[test]
fn the_first_stage_that_has_lost_a_result_is_named() {
    let stage = |number: usize| {
        let (types, values) = if number < 11 { ("!S, !S", "%y, %y") } else { ("!S", "%y") };
        let body = format!(
            "func.func @f(%x: !S) -> ({types}) {{ // {number}\n%y = \"ttir.neg\"(%x) : (!S) -> !S\nreturn {values} : {types}\n}}\n"
        );
        dump(&format!("P{number}"), &module("m", &body))
    };
    let (status, report) =
        bisect(folder_with(&[("log", &(0..40).map(stage).collect::<String>())]).path(), "log");
    let summary = report["summary"][0].as_str().unwrap();
    assert!(
        status == 2 && summary.starts_with("stage 11, P11, is the first that has this error"),
        "{report:#}"
    );
    let tried = report["stages"].as_array().unwrap().iter().filter(|stage| !stage["verdict"].is_null());
    assert!(tried.count() < 12, "{report:#}");
}

#[test]
fn a_boolean_is_not_paired_with_other_numbers_than_zero_and_one() {
    let module = |compare: &str| {
        format!(
            r#"func.func @f(%x: !M) -> !M {{
              %0 = "ttir.exp"(%x) : (!M) -> !M
              %1 = "ttir.neg"(%0) : (!M) -> !M
              %2 = "ttir.{compare}"(%1, %0) : (!M, !M) -> tensor<4x8xi1>
              %3 = "ttir.where"(%2, %0, %1) : (tensor<4x8xi1>, !M, !M) -> !M
              return %3 : !M
            }}"#
        )
    };
    assert_eq!(groups_of(&module("gt"), &module("lt")), ["gt", "lt"]);
}

#[test]
fn a_side_is_not_left_empty_because_an_earlier_value_would_do() {
    // `where` takes the exponential, which is never zero, as it takes the comparison, which is always true.
    let module = |compare: &str| {
        format!(
            r#"func.func @f(%x: !M) -> !M {{
              %0 = "ttir.exp"(%x) : (!M) -> !M
              %1 = "ttir.neg"(%0) : (!M) -> !M
              %zero = "ttir.zeros"() <{{shape = array<i32: 4, 8>}}> : () -> !M
              %2 = "ttir.{compare}"(%0, %zero) : (!M, !M) -> !M loc("sign")
              %3 = "ttir.where"(%2, %x, %1) : (!M, !M, !M) -> !M
              return %3 : !M
            }}"#
        )
    };
    assert_eq!(groups_of(&module("gt"), &module("lt")), ["zeros gt", "zeros lt"]);
}

#[test]
fn the_groups_hold_only_the_ops_that_changed_wherever_those_lie() {
    let ops: Vec<_> = [&["sin"][..], &["add"; 101], &["cos", "neg"], &["add"; 96]].concat();
    let edited = |at: usize, removed: usize, new: &[&'static str]| {
        chain("@f", &[&ops[..at], new, &ops[at + removed..]].concat())
    };
    for (after, expected) in [
        (edited(0, 1, &["exp"]), ["sin", "exp"]),
        (edited(102, 1, &["sigmoid"]), ["cos", "sigmoid"]),
        (edited(103, 1, &[]), ["neg", ""]),
        (edited(103, 0, &["abs"]), ["", "abs"]),
        (edited(199, 1, &["exp"]), ["add", "exp"]),
        (chain("@f", &ops).replace("ttir.add", "ttir.subtract"), ["add", "subtract"]),
    ] {
        assert_eq!(groups_of(&chain("@f", &ops), &after), expected);
    }
}

#[test]
fn a_wrong_op_is_shown_even_if_it_would_spare_the_right_value() {
    let [before, after] = ["relu", "abs"].map(|op| chain("@f", &["sin", op, "exp"]));
    assert_eq!(groups_of(&before, &after), ["relu", "abs"]);
}

#[test]
fn the_groups_of_swapped_values_start_where_those_come_from() {
    let module = |used: &str| {
        format!(
            r#"func.func @f(%x: !M) -> (!M, !M) {{
              %0 = "ttir.exp"(%x) : (!M) -> !M
              %a = "ttir.sin"(%0) : (!M) -> !M
              %b = "ttir.cos"(%0) : (!M) -> !M
              %1 = "ttir.tanh"({used}) : (!M) -> !M
              %2 = "ttir.add"(%a, %b) : (!M, !M) -> !M
              %3 = "ttir.multiply"(%1, %2) : (!M, !M) -> !M
              return %3, %2 : !M, !M
            }}"#
        )
    };
    assert_eq!(groups_of(&module("%a"), &module("%b")), ["sin tanh", "cos tanh"]);
}

const STABLEHLO: &str = r#"func.func @main(%x: !M, %w: !S) -> !M {
  %0 = call @silu(%x) : (!M) -> !M
  %1 = stablehlo.dot %0, %w : (!M, !S) -> !M
  %half = stablehlo.constant dense<0.5> : !M
  %2 = stablehlo.multiply %1, %half : !M loc("scale"("model.py":12:4))
  %3 = stablehlo.tanh %2 : !M
  %4 = call @silu(%3) : (!M) -> !M
  return %4 : !M
}
func.func private @silu(%x: !M) -> !M {
  %0 = stablehlo.logistic %x : !M
  %1 = stablehlo.multiply %x, %0 : !M
  return %1 : !M
}"#;

/// The same, with every value between the ends transposed.
const TTIR: &str = r#"func.func @main(%x: !M, %w: !S) -> !M {
  %t = "ttir.permute"(%x) <{permutation = array<i64: 1, 0>}> : (!M) -> !T
  %0 = "ttir.silu"(%t) : (!T) -> !T
  %1 = "ttir.matmul"(%w, %0) <{transpose_a = true}> : (!S, !T) -> !T
  %two = "ttir.full"() <{shape = array<i32: 8, 4>, fill_value = 2.0 : f32}> : () -> !T
  %2 = "ttir.div"(%1, %two) : (!T, !T) -> !T
  %3 = "ttir.tanh"(%2) : (!T) -> !T
  %4 = "ttir.silu"(%3) : (!T) -> !T
  %5 = "ttir.permute"(%4) <{permutation = array<i64: 1, 0>}> : (!T) -> !M
  return %5 : !M
}"#;

#[test]
fn groups_are_found_across_dialects_calls_and_orders_of_axes() {
    assert_eq!(bisect(folder_with(&[("a", STABLEHLO), ("b", TTIR)]).path(), "a b").0, 0);
    for (old, new, expected) in [
        ("2.0", "4.0", ["constant multiply", "full div"]),
        ("transpose_a = true", "transpose_a = false", ["dot", "matmul"]),
        ("silu\"(%3)", "gelu\"(%3)", ["logistic multiply", "gelu"]),
        (
            "\"ttir.permute\"(%x) <{permutation = array<i64: 1, 0>}>",
            "\"ttir.reshape\"(%x) <{shape = [8 : i32, 4 : i32]}>",
            ["dot", "matmul"],
        ),
    ] {
        assert_eq!(groups_of(STABLEHLO, &TTIR.replace(old, new)), expected, "{new}");
    }
    let (_, report) =
        bisect(folder_with(&[("a", STABLEHLO), ("b", &TTIR.replace("2.0", "4.0"))]).path(), "a b");
    let op = &report["groups"]["sides"][0]["ops"][1];
    assert_eq!(
        json!([op["value"], op["line"], op["loc"], op["source"]]),
        json!(["%2", 5, "scale", "model.py:12"])
    );
}

#[test]
fn a_dump_of_one_function_takes_its_place_in_the_stage_before() {
    let [f, g, h, wrong_g] = [("@f", "@g"), ("private @g", "sin"), ("@h", "exp"), ("private @g", "cos")];
    let [f, g, h, wrong_g] = [f, g, h, wrong_g].map(|(head, op)| chain(head, &[op, "neg"]));
    let whole = module("m", &format!("{f}{g}{h}"));
    let log = |dumps: &[&String]| {
        dumps.iter().enumerate().map(|(at, text)| dump(&format!("P{at}"), text)).collect::<String>()
    };
    let wrapped = module("m", &module("m", &format!("{f}{g}{h}")));
    for (dumps, first_bad) in [
        (vec![&whole, &f, &g, &h], None),
        (vec![&whole, &f, &wrong_g, &h, &f], Some(2)),
        (vec![&h, &g, &f, &h, &wrong_g, &f], Some(4)),
        (vec![&wrapped, &whole, &wrong_g, &h], Some(2)),
    ] {
        let (status, report) = bisect(folder_with(&[("log", &log(&dumps))]).path(), "log");
        assert_eq!(
            (status, report["first_bad"].as_u64()),
            (i32::from(first_bad.is_some()), first_bad),
            "{report:#}"
        );
        assert!(first_bad.is_none() || groups(&report) == ["sin", "cos"]);
    }
    let folder = folder_with(&[
        ("log", &log(&[&whole, &wrong_g, &h])),
        ("whole", &whole),
        ("part", &dump("P", &wrong_g)),
    ]);
    assert_eq!(ttir(folder.path(), "check whole --against log --stage 2").status, Some(1));
    assert_eq!(groups(&bisect(folder.path(), "whole part").1), ["sin", "cos"]);
}

#[test]
fn the_stages_of_different_programs_are_not_compared() {
    let stage =
        |name: &str, op: &str| format!("1| MLIR Module {name}:\n{}", module("m", &chain("@f", &[op])));
    let exported = |last: &str| {
        [("shlo", "sin"), ("ttir", "sin"), ("shlo", "exp"), ("ttir", last)]
            .map(|it| stage(it.0, it.1))
            .concat()
    };
    let pass = |pass: &str, name: &str, op: &str| dump(pass, &module(name, &chain("@f", &[op])));
    let passes =
        [pass("A", "m", "sin"), pass("B", "m", "sin"), pass("A", "n", "exp"), pass("B", "n", "exp")].concat();
    let renamed =
        [pass("A", "m", "sin"), pass("B", "m", "sin"), pass("C", "n", "exp"), pass("A", "n", "exp")].concat();
    let folder = folder_with(&[
        ("good", &exported("exp")),
        ("bad", &exported("cos")),
        ("passes", &passes),
        ("renamed", &renamed),
    ]);
    for (arguments, status, first_bad) in [
        ("good", 0, None),
        ("bad", 1, Some(3)),
        ("bad --stage 0", 0, None),
        ("bad --stage 2", 1, Some(3)),
        ("passes", 0, None),
        ("renamed", 1, Some(2)),
    ] {
        let found = bisect(folder.path(), arguments);
        assert_eq!((found.0, found.1["first_bad"].as_u64()), (status, first_bad), "{arguments}");
    }
}

#[test]
fn a_pass_that_adds_a_public_function_starts_no_other_program() {
    let helper = "func.func @helper(%x: !2) -> !2 {\n  return %x : !2\n}\n";
    let stage = |pass, op, more: &str| dump(pass, &module("m", &(chain("@f", &[op]) + more)));
    let log =
        [stage("A", "sin", ""), stage("B", "sin", ""), stage("A", "cos", helper), stage("B", "cos", helper)];
    assert_eq!(bisect(folder_with(&[("log", &log.concat())]).path(), "log").1["first_bad"], 2);
}

#[test]
fn a_folder_is_read_in_the_compiler_s_order() {
    let [right, wrong] = ["sin", "cos"].map(|op| chain("@f", &[op]));
    let folder = folder_with(&[
        ("export/irs/shlo_1767225600100.mlir", &right),
        ("export/irs/shlo_compiler_cleaned_1767225600101.mlir", &wrong),
        ("export/irs/shlo_frontend_1767225600100.mlir", &right),
        ("export/irs/ttir_1767225600101.mlir", &wrong),
        ("export/ttnn.mlir", "no stage"),
        ("tree/m/9_cse.mlir", &dump("CSE", &module("m", &right))),
        ("tree/m/10_inline.mlir", &dump("Inliner", &module("m", &wrong))),
        ("tree/m/f/9_0_fusing.mlir", &dump("Fusing", &wrong)),
        ("loose/before.mlir", &right),
        ("loose/after.mlir", &wrong),
    ]);
    for (path, name) in [("export", "ttir"), ("tree", "Fusing")] {
        let (_, report) = bisect(folder.path(), path);
        assert_eq!(report["stages"][report["first_bad"].as_u64().unwrap() as usize]["name"], name);
    }
    assert!(ttir(folder.path(), "bisect loose").stderr.contains("show no order"));
    let finished = ttir(folder.path(), "bisect loose/before.mlir loose/after.mlir -o loose");
    assert!(
        finished.status == Some(2)
            && fs::read_to_string(folder.path().join("loose/before.mlir")).unwrap() == right
    );
}

#[test]
fn the_stage_that_gives_up_precision_is_named() {
    let stage = |number: usize| {
        let narrow = if number < 6 { "f32" } else { "bf16" };
        let body = format!(
            "func.func @f(%x: !S) -> !S {{ // {number}\n%{number} = \"ttir.typecast\"(%x) : (!S) -> tensor<8x8x{narrow}>\n\
             %y = \"ttir.typecast\"(%{number}) : (tensor<8x8x{narrow}>) -> !S\nreturn %y : !S\n}}\n"
        );
        dump(&format!("P{number}"), &module("m", &body))
    };
    let (status, report) =
        bisect(folder_with(&[("log", &(0..16).map(stage).collect::<String>())]).path(), "log");
    let summary = report["summary"][0].as_str().unwrap();
    assert!(status == 0 && summary.starts_with("stage 6, P6, gives up precision"), "{report:#}");
    let rounding = |stage: usize| report["stages"][stage]["rounding"].as_f64().unwrap();
    assert!(rounding(5) == 0.0 && (5e-4..4e-3).contains(&rounding(6)));
}
