//! The dumps of `ttir-opt` around its passes. Headings, their order and file names are as `mlir-opt` 22 has them.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::opt::opt;
use crate::pastes::folder_with;
use crate::planted::chain;
use crate::support::{Finished, ttir};

/// Only `canonicalize` changes `@f`, and no pass changes `@g`.
fn two_functions() -> String {
    format!("module @m {{\n{}{}}}\n", chain("@f", &["neg", "neg", "sin"]), chain("@g", &["cos"]))
}

fn headings(flags: &str) -> Vec<String> {
    let (_, _, stderr) = opt(&flags.split(' ').collect::<Vec<_>>(), &two_functions());
    let heading =
        |line: &str| Some(line.strip_prefix("// -----// IR Dump ")?.strip_suffix(" //----- //")?.to_owned());
    stderr.lines().filter_map(heading).collect()
}

fn opt_in(folder: &Path, flags: &str) -> Finished {
    Finished::of(Command::new(env!("CARGO_BIN_EXE_ttir-opt")).current_dir(folder).args(flags.split(' ')))
}

fn files(folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => found.extend(files(&entry.path()).iter().map(|inner| format!("{name}/{inner}"))),
            false => found.push(name),
        }
    }
    found.sort();
    found
}

#[test]
fn flags_pick_the_dumps() {
    let (cse, canonical) = ("After CSE (cse)", "After Canonicalizer (canonicalize)");
    for (flags, expected) in [
        (
            "--mlir-print-ir-before=cse --mlir-print-ir-after canonicalize",
            &["Before CSE (cse)", canonical][..],
        ),
        ("--mlir-print-ir-after=canonicalize,cse", &[cse, canonical]),
        ("--mlir-print-ir-after=cse --mlir-print-ir-after=canonicalize", &[cse, canonical]),
        ("--mlir-print-ir-after-all --mlir-print-ir-after-change", &[canonical]),
        ("--mlir-print-ir-after-change", &[]),
        ("--mlir-print-ir-after-all --mlir-print-ir-after-failure", &[]),
        ("--mlir-print-ir-after-all=false", &[]),
    ] {
        assert_eq!(headings(&format!("--cse --canonicalize {flags}")), expected, "{flags}");
    }
    let (status, _, stderr) = opt(&["--mlir-print-ir-after=csee"], "");
    assert!(status == Some(1) && stderr.contains("did you mean 'cse'"), "{stderr}");
}

#[test]
fn a_failed_pass_is_dumped_as_such() {
    let flags = "-p func.func(cse,symbol-dce) --mlir-print-ir-after-failure";
    assert_eq!(headings(flags), ["After SymbolDCE Failed (symbol-dce)"]);
}

#[test]
fn anchored_passes_dump_one_function_after_the_other() {
    let flags = "-p func.func(cse,canonicalize) --mlir-print-ir-after-all";
    let in_order = ["f", "g"].into_iter().flat_map(|function| {
        ["CSE (cse)", "Canonicalizer (canonicalize)"]
            .map(|pass| format!("After {pass} ('func.func' operation: @{function})"))
    });
    assert_eq!(headings(&format!("{flags} --mlir-print-ir-module-scope")), Vec::from_iter(in_order));
    let (_, _, parts) = opt(&flags.split(' ').collect::<Vec<_>>(), &two_functions());
    assert_eq!((parts.matches("\nfunc.func").count(), parts.contains("module")), (4, false));
}

#[test]
fn a_tree_has_a_folder_for_each_op_and_no_name_leaves_it() {
    let names = ["@f", "@\"../../x\"", "@\".._.._X\""].map(|name| chain(name, &["sin"])).concat();
    let folder = folder_with(&[("in", &names)]);
    let flags = "in -p cse,func.func(cse,canonicalize),symbol-dce --mlir-print-ir-after-all --mlir-print-ir-tree-dir=t";
    let finished = opt_in(folder.path(), flags);
    assert_eq!((finished.status, finished.stderr.as_str()), (Some(0), ""));
    let mut expected = vec!["0_cse".to_owned(), "1_symbol-dce".into()];
    for function in [".._.._X~2", ".._.._x", "f"] {
        expected.extend(["0_0_cse", "0_1_canonicalize"].map(|file| format!("func_func_{function}/{file}")));
    }
    let expected = expected.iter().map(|file| format!("t/builtin_module_no-symbol-name/{file}.mlir"));
    assert_eq!(files(folder.path())[1..], Vec::from_iter(expected));

    let blocked = opt_in(folder.path(), "in --cse --mlir-print-ir-after-all --mlir-print-ir-tree-dir=in");
    assert!(blocked.status == Some(1) && blocked.stderr.contains("cannot make this folder"), "{blocked:?}");
}

/// Each position is returned plus 1. The pass that merges them changes a result unless they are equal.
const POSITIONS: &str = r#"!c = tensor<1x1x4x2xf32>
!p = tensor<1xi32>
func.func @f(%a: !c, %b: !c, %x: tensor<1x1x1x2xf32>, %p: !p, %q: !p) -> (!p, !p) {
  %one = "ttir.full"() <{shape = array<i32: 1>, fill_value = 1 : i32}> : () -> !p
  "ttir.update_cache"(%a, %x, %p) <{batch_offset = 0 : i32}> : (!c, tensor<1x1x1x2xf32>, !p) -> ()
  "ttir.update_cache"(%b, %x, %q) <{batch_offset = 0 : i32}> : (!c, tensor<1x1x1x2xf32>, !p) -> ()
  %0 = "ttir.add"(%p, %one) : (!p, !p) -> !p
  %1 = "ttir.add"(%q, %one) : (!p, !p) -> !p
  return %0, %1 : !p, !p
}
"#;

#[test]
fn bisect_finds_the_guilty_pass_in_every_kind_of_dump() {
    const GUILTY: &str = "ttir-consolidate-static-cache-updates";
    let (whole, anchored) = (format!("cse,{GUILTY},cse"), format!("func.func(cse,{GUILTY},cse)"));
    for (pipeline, flags, dumps) in [
        (&whole, "--mlir-print-ir-after-change", "log"),
        (&anchored, "--mlir-print-debuginfo", "log"),
        (&anchored, "--mlir-print-ir-module-scope", "log"),
        (&whole, "--mlir-print-ir-before-all --mlir-print-ir-tree-dir=t", "t"),
        (&anchored, "--mlir-print-ir-tree-dir=t", "t"),
        (&anchored, "--mlir-print-ir-module-scope --mlir-print-ir-tree-dir=t", "t"),
    ] {
        let folder = folder_with(&[("in", &(POSITIONS.to_owned() + &chain("@g", &["sin"])))]);
        let finished = opt_in(folder.path(), &format!("in -p {pipeline} --mlir-print-ir-after-all {flags}"));
        std::fs::write(folder.path().join("log"), finished.stderr).unwrap();
        let finished =
            ttir(folder.path(), &format!("bisect in {dumps} --backend cpu --draws 4 --report r.json"));
        assert_eq!(finished.status, Some(1), "{flags}: {finished:?}");
        let report: Value =
            serde_json::from_slice(&std::fs::read(folder.path().join("r.json")).unwrap()).unwrap();
        let stage = &report["stages"][report["first_bad"].as_u64().unwrap() as usize];
        assert!(stage["name"].as_str().unwrap().ends_with(&format!("({GUILTY})")), "{flags}: {report:#}");
    }
}

#[test]
fn bisect_reads_what_print_ir_prints() {
    let (_, _, log) = opt(&["--print-ir", "--canonicalize", "--print-ir=label=late"], &two_functions());
    let finished = ttir(folder_with(&[("log", &log)]).path(), "bisect log --backend cpu");
    assert!(finished.status == Some(0) && finished.stdout.contains("(print-ir to late)"), "{finished:?}");
}

#[test]
fn bisect_reads_one_dump_that_other_output_follows() {
    let (_, _, log) = opt(&["--canonicalize", "--mlir-print-ir-after-all"], &two_functions());
    let folder = folder_with(&[("in", &two_functions()), ("log", &(log + "in:2:1: warning: mind this\n"))]);
    let finished = ttir(folder.path(), "bisect in log --backend cpu");
    assert_eq!(finished.status, Some(0), "{finished:?}");
}

#[test]
fn a_dump_that_could_be_of_either_of_two_functions_blames_no_pass() {
    let inner = |op| format!("module {{\n{}}}\n", chain("@f", &[op]));
    let text = format!("module {{\n{}{}}}\n", inner("neg"), inner("sin"));
    let flags = ["-p", "builtin.module(builtin.module(func.func(cse)))", "--mlir-print-ir-after-all"];
    let folder = folder_with(&[("in", &text), ("log", &opt(&flags, &text).2)]);
    let finished = ttir(folder.path(), "bisect in log --backend cpu");
    assert!(finished.status == Some(2) && finished.stdout.contains("any of several"), "{finished:?}");
}
