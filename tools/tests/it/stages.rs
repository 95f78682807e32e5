//! Files that hold several versions of a module.

use std::fs;

use tempfile::TempDir;

use crate::opt::opt;
use crate::planted::chain;
use crate::support::{Finished, ttir, ttir_in};

/// `one.mlir`, and files in which a version of it that is wrong follows one that is right.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let [right, wrong] = ["sin", "cos"].map(|op| format!("module {{\n{}}}\n", chain("@f", &[op])));
    let heading = |pass| format!("// -----// IR Dump After {pass} //----- //\n");
    for (name, text) in [
        ("one.mlir", right.clone()),
        ("pasted.mlir", format!("{right}{wrong}")),
        ("twice.mlir", right.repeat(2)),
        ("dumps.mlir", format!("{}{right}{}{wrong}", heading("CSE"), heading("Fusing"))),
        ("test.log", format!("1| MLIR Module ttir:\n{right}1| MLIR Module ttnn:\n{wrong}")),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

const PASTED: &str = "   0  @f, line 2\n   1  @f#2, line 8\n";
const DUMPS: &str = "   0  CSE, line 1\n   1  Fusing, line 8\n";

#[test]
fn a_command_that_needs_one_version_lists_them_all() {
    let folder = folder();
    assert_eq!(ttir(folder.path(), "run one.mlir -o one.npz").status, Some(0));
    for (command, list) in [
        ("check one.mlir --against dumps.mlir", DUMPS),
        ("check dumps.mlir --against one.mlir", DUMPS),
        ("check dumps.mlir --upgrade", DUMPS),
        ("run dumps.mlir", DUMPS),
        ("split test.log -o pieces", "   0  ttir, line 1\n   1  ttnn, line 8\n"),
        ("check one.mlir --against pasted.mlir", PASTED),
        ("check pasted.mlir --against one.mlir", PASTED),
        ("check pasted.mlir --against one.mlir --function f", PASTED),
        ("check pasted.mlir --actual one.npz --seed 0", PASTED),
    ] {
        let finished = ttir(folder.path(), command);
        assert!(finished.status == Some(2) && finished.stderr.ends_with(list), "{command}: {finished:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_pass_command_must_print_one_version() {
    let folder = folder();
    for (line, list) in [("cat pasted.mlir #", PASTED), ("cat dumps.mlir #", DUMPS)] {
        let arguments = ["reduce", "one.mlir", "-o", "small.mlir", "--pass-command", line];
        let finished = Finished::of(ttir_in(folder.path()).args(arguments));
        assert!(finished.status == Some(2) && finished.stderr.ends_with(list), "{line}: {finished:?}");
    }
}

#[test]
fn modules_that_share_a_file_are_all_run_and_all_compared() {
    let folder = folder();
    for (command, status) in [
        ("run pasted.mlir -o both.npz", 0),
        ("check pasted.mlir --actual both.npz --seed 0", 0),
        ("check twice.mlir --actual both.npz --seed 0", 1),
        ("check pasted.mlir --against pasted.mlir", 0),
        ("check twice.mlir --against pasted.mlir", 1),
    ] {
        let finished = ttir(folder.path(), command);
        assert_eq!(finished.status, Some(status), "{command}: {finished:?}");
    }
}

#[test]
fn a_stage_is_picked_by_its_number_or_its_name() {
    let folder = folder();
    for (flags, status) in [("0", 0), ("ttir", 0), ("1", 1), ("ttnn", 1), ("2", 2), ("vhlo", 2)] {
        let finished = ttir(folder.path(), &format!("check one.mlir --against test.log --stage {flags}"));
        assert_eq!(finished.status, Some(status), "{flags}: {finished:?}");
    }
    let log = fs::read_to_string(folder.path().join("test.log")).unwrap();
    assert!(opt(&["--stage", "ttnn"], &log).1.contains("ttir.cos"));
    assert!(opt(&[], &log).2.contains("1  ttnn, line 8"));
}

#[test]
fn a_paste_s_only_module_is_read_and_its_errors_name_the_paste_s_lines() {
    let (folder, paste) =
        (folder(), |op| format!("It fails:\r\n\r\n```mlir\r\n{}```\r\nWhy?", chain("@f", &[op])));
    fs::write(folder.path().join("issue.md"), paste("sin")).unwrap();
    assert_eq!(ttir(folder.path(), "check issue.md --against one.mlir").status, Some(0));
    assert!(opt(&[], &paste("sin")).1.contains("ttir.sin"));
    fs::write(folder.path().join("issue.md"), paste("sine")).unwrap();
    assert!(ttir(folder.path(), "run issue.md").stderr.starts_with("issue.md:5:"));
    assert!(opt(&[], &paste("sine")).2.starts_with("<stdin>:5:"));
}
