//! `ttir-opt` as a process.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

const VALID: &str = "func.func @f(%x: f32) -> f32 { return %x : f32 }\n";
const PRINTED: &str = "module {\n  func.func @f(%arg0: f32) -> f32 {\n    return %arg0 : f32\n  }\n}\n\n";
const INVALID: &str = "func.func @f() -> f32 { return }\n";

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ttir-opt"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, stdout and stderr.
fn finish(mut child: Child, input: &str) -> (Option<i32>, String, String) {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub(crate) fn opt(args: &[&str], input: &str) -> (Option<i32>, String, String) {
    finish(start(args), input)
}

#[test]
fn prints_standard_input() {
    assert_eq!(opt(&[], VALID), (Some(0), PRINTED.to_owned(), String::new()));
}

#[test]
fn threading_can_be_switched_off() {
    let flags = ["--mlir-disable-threading", "--canonicalize"];
    assert_eq!(opt(&flags, VALID), (Some(0), PRINTED.to_owned(), String::new()));
}

#[test]
fn rewrites_a_file_in_place_unless_it_has_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.mlir");
    let name = path.to_str().unwrap();
    for (before, status, after) in [(VALID, 0, PRINTED), (INVALID, 1, INVALID)] {
        fs::write(&path, before).unwrap();
        let (code, _, stderr) = opt(&[name, "-o", name], "");
        assert_eq!((code, fs::read_to_string(&path).unwrap().as_str()), (Some(status), after));
        assert_eq!(stderr.starts_with(&format!("{name}:1:25: error: 'func.return' op")), status == 1);
        assert_eq!(stderr.contains(before), status == 1);
    }
}

#[test]
fn parts_fail_alone_and_keep_their_line_numbers() {
    let (code, stdout, stderr) = opt(&["-split-input-file"], &[VALID, INVALID, VALID].join("// -----\n"));
    assert_eq!((code, stdout), (Some(1), [PRINTED, "", PRINTED].join("// -----\n")));
    assert!(stderr.starts_with("<stdin>:3:25: error:"), "{stderr}");
}

#[test]
fn expected_diagnostics_decide_the_status() {
    let expectation = "// expected-error @+1 {{'func.return' op}}\n";
    for (comment, text, status) in [(expectation, INVALID, 0), (expectation, VALID, 1), ("", INVALID, 1)] {
        let input = format!("{VALID}// -----\n{comment}{text}");
        assert_eq!(opt(&["--split-input-file", "--verify-diagnostics"], &input).0, Some(status), "{input}");
    }
}

#[test]
fn bad_usage_and_missing_files_exit_with_1() {
    for (args, status) in
        [("--help", 0), ("-version", 0), ("--no-such-option", 1), ("no-such-file.mlir", 1), ("--seed=1", 1)]
    {
        assert_eq!(opt(&[args], "").0, Some(status), "{args}");
    }
}
