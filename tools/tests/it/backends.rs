//! Where a job runs, and its profile.

use std::sync::{Arc, Mutex};

use serde_json::Value;
use ttir_golden::{Backend, BackendError};
use ttir_tools::BackendChoice;
use ttir_tools::job::{self, Check, Host, Options, Other, Program, Source};

use crate::support::{Finished, GPU, load, ttir};

fn product(m: usize, k: usize, n: usize, element: &str) -> String {
    let [a, b, c] =
        [(m, k), (k, n), (m, n)].map(|(rows, columns)| format!("tensor<{rows}x{columns}x{element}>"));
    format!(
        "func.func @f(%a: {a}, %b: {b}) -> {c} {{
           %0 = \"ttir.matmul\"(%a, %b) : ({a}, {b}) -> {c}
           return %0 : {c}
         }}"
    )
}

fn folder_with_a_module() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.mlir"), product(16, 8, 32, "f32")).unwrap();
    folder
}

/// Notes the adapter that it is asked for, and so ends the job before it computes.
#[derive(Default)]
struct Refusing(Mutex<Option<String>>);

impl Host for Refusing {
    fn open(&self, _: BackendChoice, adapter: Option<&str>) -> Result<Arc<dyn Backend>, BackendError> {
        *self.0.lock().unwrap() = adapter.map(String::from);
        Err(BackendError::Device("it is missing".into()))
    }
}

#[test]
fn auto_opens_a_gpu_only_for_a_large_job() {
    let opens = |text: String, is_compared: bool| {
        let (host, module) = (Arc::new(Refusing::default()), load("m.mlir", &text).unwrap());
        let mut options = Options::hosted(host.clone());
        (options.adapter, options.max_memory) = (Some("7".into()), Some(1));
        let (program, mut how) =
            (Program { source: &Source::from_text("m.mlir", &*text), module: &module }, Check::default());
        if is_compared {
            how.other = Other::Module(program);
        }
        let error = job::check(&options, program, &how).unwrap_err().to_string();
        let opened = host.0.lock().unwrap().take();
        assert!(
            error.contains(if opened.is_some() { "it is missing" } else { "bytes of memory" }),
            "{error}"
        );
        opened.is_some_and(|adapter| adapter == "7")
    };
    assert!(!opens(product(2048, 2048, 2048, "f32"), false));
    assert!(opens(product(2048, 2048, 2048, "f32"), true));
    assert!(opens(product(8192, 4096, 4096, "f32"), false));
    assert!(!opens(product(8192, 4096, 4096, "f64"), false));
    // Copying the weights would take longer than using them.
    assert!(!opens(product(32, 1 << 16, 1 << 16, "bf16"), false));
}

#[test]
fn an_adapter_is_chosen_as_devices_lists_it() {
    let folder = folder_with_a_module();
    let run = |flags: &str| ttir(folder.path(), &format!("run m.mlir {flags}"));
    assert!(run("--adapter 0 --backend cpu").stderr.contains("does not go with the backend 'cpu'"));
    if GPU.is_none() {
        return;
    }
    let first = ttir_tools::adapters().remove(0);
    let listed = ttir(folder.path(), "devices").stdout;
    assert!(listed.lines().nth(1).is_some_and(|row| row.starts_with("0 ") && row.contains(&first.name)));
    let missing = run("--adapter 99");
    assert_eq!(missing.status, Some(2));
    assert!(missing.stderr.contains("no adapter '99'") && missing.stderr.contains(&format!("  0  {first}")));
}

/// The events of the profile in `folder`, once it is known that they nest.
fn events(folder: &std::path::Path) -> Vec<Value> {
    let trace: Value = serde_json::from_slice(&std::fs::read(folder.join("p.json")).unwrap()).unwrap();
    let all = trace["traceEvents"].as_array().unwrap();
    let events: Vec<_> = all.iter().filter(|event| event["ph"] == "X").cloned().collect();
    for (index, first) in events.iter().enumerate() {
        assert!(all.iter().any(|it| it["name"] == "thread_name" && it["tid"] == first["tid"]));
        for later in events[index + 1..].iter().filter(|later| later["tid"] == first["tid"]) {
            assert!(holds(first, later) || times(first)[1] <= times(later)[0], "{first} overlaps {later}");
        }
    }
    events
}

/// The start and the end, in nanoseconds.
fn times(event: &Value) -> [u64; 2] {
    let [start, length] = ["ts", "dur"].map(|key| (event[key].as_f64().unwrap() * 1e3).round() as u64);
    [start, start + length]
}

fn holds(outer: &Value, inner: &Value) -> bool {
    times(outer)[0] <= times(inner)[0] && times(inner)[1] <= times(outer)[1]
}

fn named<'e>(events: &'e [Value], category: &str, name: &str) -> Vec<&'e Value> {
    events.iter().filter(|event| event["cat"] == category && event["name"] == name).collect()
}

#[test]
fn a_profile_has_each_op_and_its_kernels() {
    let folder = folder_with_a_module();
    assert_eq!(ttir(folder.path(), "run m.mlir --backend cpu --profile p.json").status, Some(0));
    let run = events(folder.path());
    let ([op], [kernel]) = (&named(&run, "op", "ttir.matmul")[..], &named(&run, "kernel", "matmul")[..])
    else {
        panic!("{run:?}")
    };
    assert!(holds(op, kernel) && op["args"]["line"] == 2);
    assert_eq!(kernel["args"], serde_json::json!({"backend": "cpu", "type": "f32", "elements": 512}));

    let mut opt = std::process::Command::new(env!("CARGO_BIN_EXE_ttir-opt"));
    let flags = ["m.mlir", "--cse", "--check-numerics", "--profile", "p.json"];
    assert_eq!(Finished::of(opt.current_dir(folder.path()).args(flags)).status, Some(0));
    assert_eq!(named(&events(folder.path()), "open", "open cpu").len(), 1);
}

#[test]
fn a_profile_of_the_gpu_has_dispatches_and_transfers() {
    if GPU.is_none() {
        return;
    }
    let folder = folder_with_a_module();
    assert_eq!(ttir(folder.path(), "check m.mlir --adapter 0 --profile p.json").status, Some(0));
    let events = events(folder.path());
    let kernels = named(&events, "kernel", "matmul");
    assert!(kernels.iter().any(|kernel| kernel["args"]["backend"] == "reference"));
    let on_gpu = kernels.iter().find(|kernel| kernel["args"]["backend"] == "gpu").unwrap();
    let (dispatches, timed) = (named(&events, "dispatch", "matmul"), named(&events, "gpu", "matmul"));
    assert!(holds(on_gpu, dispatches[0]) && dispatches[0]["args"]["workgroups"].as_u64() > Some(0));
    assert!(
        timed.is_empty() || timed.iter().map(|it| &it["args"]).eq(dispatches.iter().map(|it| &it["args"]))
    );
    assert!(named(&events, "transfer", "download").iter().any(|it| it["args"]["bytes"] == 16 * 32 * 4));
}

#[test]
fn a_profile_replaces_no_other_file_and_an_error_leaves_none() {
    let folder = folder_with_a_module();
    for (line, why) in [
        ("run --profile m.mlir m.mlir", "ends in .json"),
        ("check m.mlir --report p.json --profile p.json", "two outputs name the same file"),
        ("run m.mlir --max-memory 1 --profile p.json", "bytes of memory"),
    ] {
        let finished = ttir(folder.path(), line);
        assert!(finished.status == Some(2) && finished.stderr.contains(why), "{finished:?}");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
