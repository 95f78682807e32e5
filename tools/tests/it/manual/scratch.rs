//! A folder with the files that the manual's commands take for granted.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;
use ttir_golden::files::{TensorSet, TensorWriter};

use crate::support::{Finished, repository};

/// `ttmlir-opt` stands in for a compiler that miscompiles SiLU, and `crashes.sh` for one that crashes on it.
const SCRIPTS: [(&str, &str); 2] =
    [("ttmlir-opt", r#"sed s/ttir.silu/ttir.gelu/ "$2""#), ("crashes.sh", r#"grep -q ttir.silu "$1""#)];

const SET_UP: &str = "
    mkdir -p docs inputs dump artifacts/BINARY/run/program_0 captured/run_0
    cp examples/transformer_block.mlir model.mlir
    cp model.mlir before.mlir
    cp model.mlir tests.mlir
    cp model.mlir captured/run_0/ttnn.mlir
    ttir-opt before.mlir --canonicalize --ttir-fusing -o after.mlir
    ttir run model.mlir --backend cpu --all-values --save-inputs inputs.safetensors -o dump.safetensors
";

pub(super) struct Scratch(TempDir);

impl Scratch {
    pub(super) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(super) fn new() -> Self {
        let scratch = Self::empty();
        symlink(repository("examples"), scratch.path("examples")).unwrap();
        fs::copy(repository("tools/tests/upgrade/renames.mlir"), scratch.path("old.mlir")).unwrap();
        for (name, script) in SCRIPTS {
            fs::write(scratch.path(name), format!("#!/bin/sh\n{script}\n")).unwrap();
            fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let finished = scratch.run(SET_UP);
        assert_eq!(finished.status, Some(0), "{finished:?}");
        scratch.write_folders();
        scratch
    }

    /// One tensor a file, under the names that tt-mlir's tools use. The content tells the format.
    fn write_folders(&self) {
        let copy = |from: &str, key: &str, to: &str| {
            let tensors =
                TensorSet::open(self.path(from)).unwrap().get(key).unwrap().unwrap().load().unwrap();
            let own = from.trim_end_matches(".safetensors");
            for folder in ["artifacts/BINARY/run/program_0", "captured/run_0", own] {
                let mut writer = TensorWriter::create(self.path(folder).join(to)).unwrap();
                writer.add("tensor", &tensors[0]).unwrap();
                writer.finish().unwrap();
            }
        };
        (0..10).for_each(|n| copy("inputs.safetensors", &format!("block/arg{n}"), &format!("input_{n}.pt")));
        copy("dump.safetensors", "block/result0", "device_output_0.pt");
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs `script` in the shell, with the tools of this build first on the path.
    pub(super) fn run(&self, script: &str) -> Finished {
        let tools = Path::new(env!("CARGO_BIN_EXE_ttir")).parent().unwrap();
        let path =
            format!("{}:{}:{}", tools.display(), self.0.path().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.0).env("PATH", path).stdin(Stdio::null());
        Finished::of(&mut shell)
    }
}
