//! How an input file is saved and named changes nothing.

use std::process::Command;

use crate::support::repository;

/// Runs the example of named ops from `folder`, with both texts changed by `save`, and gives the results' file.
fn results(folder: &str, save: fn(String) -> String) -> Vec<u8> {
    let root = tempfile::tempdir().unwrap();
    let path = |extension: &str| root.path().join(folder).join(format!("{folder}.{extension}"));
    std::fs::create_dir(root.path().join(folder)).unwrap();
    for extension in ["mlir", "tc"] {
        let text = std::fs::read_to_string(repository(&format!("examples/named_ops.{extension}"))).unwrap();
        std::fs::write(path(extension), save(text)).unwrap();
    }
    for (flag, output) in [("--save-inputs", "first"), ("--inputs", "second")] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ttir"));
        command.args(["run", "--backend=cpu"]).arg(path("mlir")).arg("--ops").arg(path("tc"));
        let finished = command.arg(flag).arg(path("npz")).arg("-o").arg(path(output)).output().unwrap();
        assert!(finished.status.success(), "{finished:?}");
    }
    std::fs::read(path("second")).unwrap()
}

#[test]
fn crlf_a_byte_order_mark_and_accents_in_paths_give_the_same_results() {
    let from_windows = |text: String| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    assert!(results("modèle d'été", from_windows) == results("plain", |text| text));
}
