//! `ttir check` as a process, with files that stand for a device's.

mod against;
mod browser;
mod chips;
mod command;
mod dumps;
mod locations;
mod precision;
mod reports;
mod sharded;
mod ttnn;
mod verdicts;

use std::fs;

use serde_json::Value as Json;
use tempfile::TempDir;
use ttir_golden::files::TensorWriter;
use ttir_golden::{DType, Tensor};

use crate::support::{Finished, ttir_in};

/// A working folder.
struct Bench(TempDir);

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
    /// Null unless `report.json` was written.
    json: Json,
}

impl Bench {
    /// A folder that holds `module` as `m.mlir`.
    fn new(module: &str) -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        bench.write("m.mlir", module);
        bench
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes safetensors, whatever the extension.
    fn save(&self, name: &str, tensors: &[(&str, Tensor)]) {
        let mut writer = TensorWriter::create(self.path(name)).unwrap();
        tensors.iter().for_each(|(key, tensor)| writer.add(key, tensor).unwrap());
        writer.finish().unwrap();
    }

    fn ttir(&self, words: &[&str]) -> Outcome {
        _ = fs::remove_file(self.path("report.json"));
        let Finished { status, stdout, stderr } =
            Finished::of(ttir_in(self.0.path()).args(words).args(["--backend", "cpu"]));
        let report = fs::read(self.path("report.json")).ok();
        let json = report.map_or(Json::Null, |report| serde_json::from_slice(&report).unwrap());
        Outcome { status, stdout, stderr, json }
    }

    /// Checks `m.mlir`.
    fn check(&self, flags: &str) -> Outcome {
        let words =
            ["check", "m.mlir", "--report", "report.json"].into_iter().chain(flags.split_whitespace());
        self.ttir(&words.collect::<Vec<_>>())
    }

    /// Checks `m.mlir` against a dump that holds its arguments too.
    fn check_dump(&self, tensors: &[(&str, Tensor)]) -> Outcome {
        self.save("dump", tensors);
        self.check("--actual dump")
    }

    /// The same for a dump that lacks results.
    fn check_part(&self, tensors: &[(&str, Tensor)]) -> Outcome {
        self.save("dump", tensors);
        self.check("--actual dump --partial")
    }
}

impl Outcome {
    fn checks(&self) -> &[Json] {
        self.json["checks"].as_array().unwrap()
    }

    fn of(&self, value: &str) -> &Json {
        self.checks()
            .iter()
            .find(|check| check["value"] == value)
            .unwrap_or_else(|| panic!("{}", self.stdout))
    }

    /// Asserts that exactly these values failed, and that the exit status says so.
    #[track_caller]
    fn blames(&self, values: &[&str]) -> &Self {
        assert_eq!(self.status, Some(i32::from(!values.is_empty())), "{}{}", self.stdout, self.stderr);
        let failed = self.checks().iter().filter(|check| check["passed"] == false);
        assert_eq!(failed.map(|check| &check["value"]).collect::<Vec<_>>(), values, "{}", self.stdout);
        assert_eq!(self.json["passed"], values.is_empty());
        self
    }

    /// The values of the ops that may be at fault for `value`.
    fn span(&self, value: &str) -> Vec<&str> {
        self.of(value)["span"]
            .as_array()
            .unwrap()
            .iter()
            .map(|site| site["value"].as_str().unwrap())
            .collect()
    }

    /// Asserts that the verdict is inconclusive, and that the reason is given.
    #[track_caller]
    fn is_unsure(&self, why: &str) {
        assert!(self.status == Some(2) && self.stdout.contains(why), "{}{}", self.stdout, self.stderr);
        assert_eq!((&self.json["verdict"], &self.json["passed"]), (&"inconclusive".into(), &false.into()));
    }

    #[track_caller]
    fn is_refused(&self, why: &str) {
        assert!(self.status == Some(2) && self.stderr.contains(why), "{}{}", self.stdout, self.stderr);
    }
}

fn tensor(dtype: DType, shape: &[usize], values: &[f64]) -> Tensor {
    Tensor::from_values(dtype, shape, values.iter().copied()).unwrap()
}

/// Flat `f32`s, which take the shape of the value that they are matched with.
fn floats(values: &[f64]) -> Tensor {
    tensor(DType::F32, &[values.len()], values)
}

fn integers(values: &[f64]) -> Tensor {
    tensor(DType::I32, &[values.len()], values)
}

/// A function `@f` that negates `%x` `count` times, with `loc` on each op.
fn negations(count: usize, loc: impl Fn(usize) -> String) -> String {
    let op = |index: usize| {
        let operand = index.checked_sub(1).map_or("%x".into(), |previous| format!("%{previous}"));
        format!("%{index} = \"ttir.neg\"({operand}) : (!t) -> !t {}\n", loc(index))
    };
    let ops: String = (0..count).map(op).collect();
    format!("!t = tensor<2xf32>\nfunc.func @f(%x: !t) -> !t {{\n{ops}return %{} : !t\n}}", count - 1)
}
