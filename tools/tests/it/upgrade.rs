//! `--upgrade`. The files of `tests/upgrade` are older dumps that give their values as the examples do.

use std::fs;
use std::process::Command;

use ttir_dialect::upgrade::{find_misread_op, is_outdated, parse_upgraded, upgrade};
use ttir_golden::Entry;
use ttir_ir::text::ParseOptions;
use ttir_ir::{Module, Position};

use crate::examples::{check_values, for_each_example};
use crate::support::{REGISTRY, load, repository};

fn upgraded(text: &str) -> Result<Module, String> {
    let module = parse_upgraded(&REGISTRY, text.as_bytes(), &ParseOptions::default());
    module.and_then(|module| module.verify().map(|()| module)).map_err(|error| error.to_string())
}

/// A function with the empty tensor `%out`, and `op` on its third line.
fn function_with(op: &str) -> String {
    let op = op.replace('!', "tensor<2x2xf32>");
    format!(
        "func.func @f(%x: tensor<2x2xf32>) {{\n%out = ttir.empty() : tensor<2x2xf32>\n%y = {op}\nreturn\n}}"
    )
}

#[test]
fn older_dumps_give_their_values() {
    for entry in fs::read_dir(repository("tools/tests/upgrade")).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(is_outdated(&REGISTRY, text.as_bytes()));
        let module = upgraded(&text).unwrap();
        assert!(!module.to_string().contains("empty"), "{module}");
        Entry::all(&module).iter().map(Entry::function).try_for_each(check_values).unwrap();
    }
}

#[test]
fn leftover_empty_tensors_and_an_unknown_count_are_upgraded() {
    let layout = r#"func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
      %unused = tensor.empty() : tensor<3xf32>
      %out = tensor.empty() : tensor<2xf32>
      %0 = "ttir.to_layout"(%x, %out) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }"#;
    let sparse = r#"func.func @f(%a: tensor<1x1x3x4xf32>, %b: tensor<1x2x4x5xf32>, %s: tensor<1x1x1x2xf32>) {
      %0 = "ttir.sparse_matmul"(%a, %b, %s) <{nnz = 0 : i64}>
        : (tensor<1x1x3x4xf32>, tensor<1x2x4x5xf32>, tensor<1x1x1x2xf32>) -> tensor<1x1x1x2x3x5xf32>
      return
    }"#;
    for (text, gone) in [(layout, &["tensor.empty", "3xf32"][..]), (sparse, &["nnz"])] {
        let printed = upgraded(text).unwrap().to_string();
        assert!(!gone.iter().any(|word| printed.contains(word)), "{printed}");
        let folder = crate::pastes::folder_with(&[("old.mlir", text)]);
        let run = |flags| crate::support::ttir(folder.path(), &format!("run old.mlir --backend cpu {flags}"));
        assert!(run("").status == Some(2) && run("").stderr.contains("--upgrade"));
        assert_eq!(run("--upgrade").status, Some(0));
    }
}

#[test]
fn current_files_stay_as_they_are() {
    for_each_example(|module| {
        let text = module.to_string();
        let mut again = load("printed", &text)?;
        upgrade(&mut again).map_err(|error| error.to_string())?;
        let stays = again.to_string() == text && !is_outdated(&REGISTRY, text.as_bytes());
        if stays && find_misread_op(module).is_none() { Ok(()) } else { Err(format!("it became\n{again}")) }
    });
}

#[test]
fn names_places_and_other_attributes_are_kept() {
    let op = r#""ttir.broadcast"(%x, %out) <{dimension = [1, 0]}> {my.note} : (!, !) -> ! loc("layer")"#;
    let module = upgraded(&function_with(op)).unwrap();
    let new: Vec<_> = module.root().walk().filter(|op| op.name().starts_with("ttir.")).collect();
    assert_eq!(new.iter().map(|op| op.name()).collect::<Vec<_>>(), ["ttir.permute", "ttir.broadcast"]);
    for op in &new {
        assert_eq!(op.position(), Some(Position { line: 3, column: 6 }));
        assert_eq!(module.context().loc_name(op.loc()), Some("layer"));
    }
    assert_eq!(new[1].result(0).spelled_name().unwrap().to_text(module.context()), "%y");
    assert!(new[1].attr("my.note").is_some());
}

#[test]
fn what_cannot_be_upgraded_is_an_error_at_its_op() {
    let cases = [
        (r#""ttir.batch_norm"(%x, %x, %x, %x, %x) <{training = true}> : (!, !, !, !, !) -> !"#, "momentum"),
        (
            r#""ttir.pooling"(%x) <{pooling_method = #ttir<pooling_method Max>, window_dimensions = array<i64: 1, 1>,
            base_dilations = array<i64: 1, 2>}> : (!) -> !"#,
            "base_dilations",
        ),
        (
            r#""ttir.gather"(%x, %x) <{index_vector_dim = 2, start_index_map = array<i64: 0>,
            collapsed_slice_dims = array<i64: 0, 1>, slice_sizes = array<i64: 1, 5>}> : (!, !) -> !"#,
            "slices of [1, 5]",
        ),
        (r#""ttir.all_gather"(%x, %out) <{dim = 0 : si32}> : (!, !) -> !"#, "cluster_axis"),
        (r#""ttir.kernel"(%x, %out) : (!, !) -> !"#, "neither a registered op"),
    ];
    for (op, words) in cases {
        let error = upgraded(&function_with(op)).unwrap_err();
        assert!(error.starts_with("3:6: error: 'ttir.") && error.contains(words), "{error}");
    }
}

#[test]
fn both_tools_suggest_the_flag_for_older_dumps_only() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.mlir");
    // Each op, with whether it is valid today and whether it is an older form.
    let cases = [
        (r#""ttir.abs"(%x, %out) : (!, !) -> !"#, false, true),
        (r#""ttir.power"(%x, %x) : (!, !) -> !"#, false, true),
        (r#""ttir.linear"(%x, %x, %out) : (!, !, !) -> !"#, true, true),
        (r#""ttir.add"(%x, %out) : (!, !) -> !"#, true, false),
        (r#""ttir.abs"(%x, %x) : (!, !) -> !"#, false, false),
        (r#""ttir.powder"(%x, %out) : (!, !) -> !"#, false, false),
    ];
    let tools =
        [(env!("CARGO_BIN_EXE_ttir-opt"), &[][..]), (env!("CARGO_BIN_EXE_ttir"), &["run", "--backend=cpu"])];
    for (op, is_valid, is_older) in cases {
        fs::write(&path, function_with(op)).unwrap();
        for (tool, args) in tools {
            let run = |flags: &[&str]| {
                let finished =
                    crate::support::Finished::of(Command::new(tool).args(args).args(flags).arg(&path));
                (finished.status == Some(0), finished.stderr.contains("--upgrade"))
            };
            assert_eq!(run(&[]), (is_valid, is_older), "{tool}: {op}");
            assert_eq!(run(&["--upgrade"]), (is_valid || is_older, false), "{tool}: {op}");
        }
    }
}
