//! The files of `tests/samples` were written by version 0.1.0, and every later one must open them.
//! Add to them, but never write them again. The values here follow from the inputs by hand.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use ttir_golden::DType::{self, *};
use ttir_golden::files::TensorSet;

use crate::support::{Finished, repository, ttir};

type Stored = (&'static str, DType, &'static [usize], &'static [f64]);

const INPUTS: &[Stored] = &[
    ("main/arg0@0", F32, &[4], &[1.0, 2.0, 3.0, 4.0]),
    ("main/arg0@1", F32, &[4], &[10.0, 40.0, 30.0, 20.0]),
    ("main/arg1", BF16, &[1, 1, 2, 1], &[7.0, 8.0]),
    ("main#2/arg0", F32, &[5], &[1.0, 2.0, 3.0, 4.0, 5.0]),
    ("main#2/arg1", Bool, &[2], &[1.0, 0.0]),
    ("main#2/arg2", I8, &[2], &[-8.0, 1.0]),
    ("main#2/arg3", U8, &[2], &[200.0, 1.0]),
    ("main#2/arg4", I16, &[2], &[-300.0, 1.0]),
    ("main#2/arg5", U16, &[2], &[6e4, 1.0]),
    ("main#2/arg6", U32, &[2], &[4e9, 1.0]),
    ("main#2/arg7", I64, &[2], &[-5e9, 1.0]),
    ("main#2/arg8", U64, &[2], &[1e19, 1.0]),
    ("main#2/arg9", F16, &[2], &[0.25, 1.0]),
    ("main#2/arg10", F64, &[2], &[0.1, 1.0]),
];

const VALUES: &[Stored] = &[
    ("main/%0", F32, &[4], &[11.0, 42.0, 33.0, 24.0]),
    ("main/%values", F32, &[2], &[42.0, 33.0]),
    ("main/%indices", I32, &[2], &[1.0, 2.0]),
    ("main/%1", BF16, &[1, 1, 1, 1], &[1.5]),
    ("main/%arg1.1", BF16, &[1, 1, 2, 1], &[1.5, 8.0]),
    ("main/result0", I32, &[2], &[1.0, 2.0]),
    ("filter/%0", F32, &[2], &[10.0, 1.0]),
    ("filter/%Y", F32, &[2], &[46.0, 90.0]),
    ("filter/%Top", F32, &[], &[90.5]),
    ("main#2/%0#0", F32, &[2], &[46.0, 90.0]),
    ("main#2/%0#1", F32, &[], &[90.5]),
    ("main#2/result0", F32, &[], &[90.5]),
];

const PIECE: &[Stored] = &[
    ("main/arg0", F32, &[4], &[11.0, 42.0, 33.0, 24.0]),
    ("main/result0", F32, &[2], &[42.0, 33.0]),
    ("main/result1", I32, &[2], &[1.0, 2.0]),
];

const CASE: &[Stored] = &[
    ("main/arg0", F32, &[2], &[-1.0, 2.0]),
    ("main/%0", F32, &[2], &[0.0, 2.0]),
    ("main/result0", F32, &[2], &[0.0, 2.0]),
];

fn sample(name: &str) -> PathBuf {
    repository("tools/tests/samples").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

fn assert_holds(path: PathBuf, expected: &[Stored]) {
    let file = TensorSet::open(&path).unwrap();
    assert_eq!(file.names().len(), expected.len(), "{path:?}");
    for &(key, dtype, shape, values) in expected {
        let (name, device) = key.split_once('@').unwrap_or((key, "0"));
        let shards = file.get(name).unwrap().unwrap_or_else(|| panic!("{path:?} lacks {key}"));
        let tensor = &shards.load().unwrap()[device.parse::<usize>().unwrap()];
        let found = (tensor.dtype(), tensor.shape(), &tensor.to_f64_vec()[..]);
        assert_eq!(found, (dtype, shape, values), "{key} of {path:?}");
    }
}

/// Runs `ttir` in a copy of the samples.
fn in_copy(arguments: &str, status: i32) -> (tempfile::TempDir, Finished) {
    let copy = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(sample("")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    fs::write(copy.path().join("wrong.mlir"), text("custom.mlir").replace("1.500000e+00", "3.0")).unwrap();
    let finished = ttir(copy.path(), &format!("{arguments} --backend cpu --ops ops.tc"));
    assert_eq!(finished.status, Some(status), "{finished:?}");
    (copy, finished)
}

#[test]
fn tensor_files_hold_their_values() {
    for extension in ["safetensors", "npz"] {
        assert_holds(sample(&format!("inputs.{extension}")), INPUTS);
        assert_holds(sample(&format!("values.{extension}")), VALUES);
    }
    assert_holds(sample("0001-topk.safetensors"), PIECE);
    assert_holds(sample("module.safetensors"), CASE);
}

#[test]
fn modules_and_the_spec_give_those_values_under_the_same_keys() {
    let (copy, _) = in_copy("run custom.mlir --inputs inputs.safetensors --all-values -o new.npz", 0);
    assert_holds(copy.path().join("new.npz"), VALUES);
    in_copy("check custom.mlir --inputs inputs.npz --against generic.mlir --atol 0", 0);
}

#[test]
fn stored_values_serve_as_dumps() {
    for (arguments, compared) in [
        ("custom.mlir --inputs inputs.npz --actual values.safetensors", "10 values"),
        ("0001-topk.mlir --actual 0001-topk.safetensors", "2 values"),
        ("module.mlir --actual module.safetensors", "1 value"),
    ] {
        let (_, finished) = in_copy(&format!("check {arguments} --atol 0"), 0);
        assert!(finished.stdout.contains(&format!("passed, {compared} compared")), "{finished:?}");
    }
}

/// Fields that hold words for people, a drawing or a limit, and may change.
const FREE: [&str; 9] =
    ["comparison", "reproducer", "violations", "hints", "notes", "levels", "doc", "traits", "rel_l2_limit"];

/// Asserts that `new` has every field of `old`, with the same value.
fn assert_extends(new: &Value, old: &Value, place: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().for_each(|(name, old)| {
            let new = new.get(name).unwrap_or_else(|| panic!("{place} has lost {name}"));
            match FREE.contains(&name.as_str()) || place.ends_with(".limits") {
                true => assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{name}"),
                false => assert_extends(new, old, &format!("{place}.{name}")),
            }
        }),
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).for_each(|(new, old)| assert_extends(new, old, place));
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The stored report with this extension, and today's of the same check, in which a constant is 3 for 1.5.
fn reports(extension: &str) -> [String; 2] {
    let check =
        format!("check custom.mlir --inputs inputs.npz --against wrong.mlir --report new.{extension}");
    let new = fs::read_to_string(in_copy(&check, 1).0.path().join("new").with_extension(extension));
    [text(&format!("report.{extension}")), new.unwrap()]
}

#[test]
fn json_keeps_its_fields() {
    let embedded = |page: String| {
        let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
        rest.split_once("</script>").unwrap().0.to_owned()
    };
    for texts in [reports("json"), reports("html").map(embedded)] {
        let [mut old, new] = texts.map(|text| json(&text));
        assert_eq!((&old["format_version"], &old["passed"]), (&1.into(), &false.into()));
        let cache = &old["checks"][4];
        assert_eq!((&cache["value"], &cache["max_abs"]), (&"%arg1.1".into(), &1.5.into()));
        assert!((cache["rel_l2"].as_f64().unwrap() - 1.5 / 1.5f64.hypot(8.0)).abs() < 1e-12);
        // A function that passes lists only its results.
        assert_eq!(old["checks"].as_array_mut().unwrap().remove(5)["decides"], false);
        assert_extends(&new, &old, "the report");
    }
    let (_, described) = in_copy("ops fill_cache --json", 0);
    assert_extends(&json(&described.stdout), &json(&text("op.json")), "the op");
}

#[test]
fn junit_keeps_its_cases() {
    for report in reports("xml") {
        let document = roxmltree::Document::parse(&report).unwrap();
        let cases = document.descendants().filter(|node| node.has_tag_name("testcase")).count().to_string();
        let counts = ["tests", "failures", "errors"].map(|name| document.root_element().attribute(name));
        assert_eq!(counts, [&cases, "2", "0"].map(Some));
        let failures = document.descendants().filter(|node| node.has_tag_name("failure"));
        let failed: Vec<_> = failures.filter_map(|failure| failure.parent()?.attribute("name")).collect();
        assert_eq!(failed, ["@main %1 = ttir.constant", "@main %arg1.1 = ttir.fill_cache"]);
    }
}
