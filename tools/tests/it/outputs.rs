//! Every command that writes, with a full disk, a closed pipe, a signal, or its own input in the way.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::planted::chain;
use crate::support::Finished;

/// Each gives a file of more than 512 bytes, where [`Desk`] has an old one.
const WRITERS: [&str; 8] = [
    "ttir run m.mlir --all-values -o old.safetensors",
    "ttir run m.mlir --all-values -o old.npz",
    "ttir run m.mlir --save-inputs old.npz",
    "ttir check m.mlir --report old.json --report old.html",
    "ttir check m.mlir --report old.xml",
    "ttir split m.mlir -o .",
    "ttir reduce short.mlir -o old.mlir --pass-command 'sed s/sin/cos/'",
    "ttir-opt m.mlir -o old.mlir",
];

/// A folder with a module, and with files that an output would replace.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        let old =
            "old.safetensors old.npz old.json old.html old.xml old.mlir 0000-sin.mlir 0000-sin.safetensors";
        old.split(' ').for_each(|name| fs::write(desk.path(name), "old").unwrap());
        for (name, ops) in [("m.mlir", 12), ("short.mlir", 1)] {
            fs::write(desk.path(name), chain("@f", &vec!["sin"; ops]).replace("16x", "20000x")).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
    }

    /// A shell in the folder that finds both tools, and keeps its temporary files there too.
    fn shell(&self, script: &str) -> Command {
        let tools = Path::new(env!("CARGO_BIN_EXE_ttir")).parent().unwrap();
        let mut shell = Command::new("sh");
        let script = format!("PATH=\"$0:$PATH\"; {script}");
        shell.current_dir(&self.0).env("TMPDIR", self.0.path()).args(["-c", &script]).arg(tools);
        shell
    }

    fn run(&self, script: &str) -> Finished {
        Finished::of(&mut self.shell(script))
    }
}

fn failure_status(command: &str) -> Option<i32> {
    Some(if command.starts_with("ttir-opt") { 1 } else { 2 })
}

#[test]
fn a_full_disk_is_one_error_and_changes_no_file() {
    let desk = Desk::new();
    let before = desk.files();
    for command in WRITERS {
        // With its signal ignored, a limit on the size of files fails a write as a full disk does.
        let finished = desk.run(&format!("trap '' XFSZ; ulimit -f 1; exec {command}"));
        let lines: Vec<_> = finished.stderr.lines().filter(|line| !line.starts_with("kept")).collect();
        let is_clear =
            matches!(lines[..], [line] if line.starts_with("error: ") && line.contains("too large"));
        assert!(is_clear && finished.status == failure_status(command), "{command}: {finished:?}");
        assert!(desk.files() == before, "{command}");
    }
}

#[test]
fn a_process_that_is_killed_while_it_writes_changes_no_file() {
    let desk = Desk::new();
    let before = desk.files();
    for command in WRITERS {
        // The limit's signal ends the process, without any cleaning up, in the middle of a write.
        let output = desk.shell(&format!("ulimit -c 0; ulimit -f 1; exec {command}")).output().unwrap();
        assert!(output.status.signal().is_some() && desk.files() == before, "{command}: {output:?}");
    }
}

#[test]
fn an_interrupted_reduction_leaves_neither_files_nor_its_command_behind() {
    let desk = Desk::new();
    let before = desk.files();
    for signal in ["TERM", "KILL"] {
        // The command holds our pipe, so that closes only once the command has ended too.
        let script = "exec ttir reduce m.mlir -o old.mlir --test 'echo started >&4; sleep 60; true' 4>&1";
        let mut child = desk.shell(script).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "started");
        let start = Instant::now();
        desk.run(&format!("kill -s {signal} {}", child.id()));
        assert!(child.wait().unwrap().signal().is_some() && lines.next().is_none());
        assert!(start.elapsed() < Duration::from_secs(50) && desk.files() == before, "{signal}");
    }
}

const PRINTERS: [&str; 11] = [
    "ttir run m.mlir",
    "ttir check m.mlir",
    "ttir split m.mlir -o . --value %0",
    "ttir reduce m.mlir -o - --test true",
    "ttir ops --json",
    "ttir completions bash",
    "ttir --help",
    "ttir-opt m.mlir",
    "ttir-opt --list-passes",
    "ttir-opt --completions zsh",
    "ttir-opt --help",
];

#[test]
fn a_full_standard_output_is_an_error() {
    let desk = Desk::new();
    for command in PRINTERS {
        let finished = desk.run(&format!("{command} >/dev/full"));
        let is_clear = finished.stderr.contains("error: <stdout>: cannot write: No space left");
        assert!(is_clear && finished.status == failure_status(command), "{command}: {finished:?}");
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_a_report() {
    let desk = Desk::new();
    fs::write(desk.path("other.mlir"), chain("@f", &["cos"]).replace("16x", "20000x")).unwrap();
    fs::write(desk.path("parts.mlir"), "// -----\nno op").unwrap();
    let failing = [
        "ttir check m.mlir --against other.mlir --report old.json",
        "ttir-opt --split-input-file parts.mlir",
    ];
    for (command, status) in PRINTERS.map(|it| (it, 0)).into_iter().chain(failing.map(|it| (it, 1))) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished = Finished::of(desk.shell(command).stdout(writer));
        assert!(
            finished.status == Some(status) && !finished.stderr.contains("pipe"),
            "{command}: {finished:?}"
        );
    }
    assert!(fs::read_to_string(desk.path("old.json")).unwrap().contains(r#""passed": false"#));
}

#[test]
fn a_module_may_replace_its_mapped_source() {
    let script =
        "ttir-opt m.mlir -o printed && yes '// So long a text is mapped.' | head -n 200000 >>m.mlir &&
        ttir-opt m.mlir -o m.mlir && cmp m.mlir printed";
    let finished = Desk::new().run(script);
    assert_eq!(finished.status, Some(0), "{finished:?}");
}

#[test]
fn no_output_may_replace_a_tensor_input() {
    let desk = Desk::new();
    let setup = "ttir run m.mlir --save-inputs x && ln -s x soft && mkdir in && cp x in/arg0.safetensors &&
        ln x hard.json && ln -f x 0000-sin.safetensors && ln x m.safetensors";
    assert_eq!(desk.run(setup).status, Some(0));
    let before = desk.files();
    for command in [
        "ttir run m.mlir --inputs x -o x",
        "ttir run m.mlir --inputs soft -o x",
        "ttir run m.mlir --inputs x --save-inputs soft",
        "ttir run m.mlir --inputs x -o /dev/stdout >>x",
        "ttir run m.mlir --inputs in -o in/arg0.safetensors",
        "ttir check m.mlir --inputs x --report hard.json",
        "ttir check m.mlir --actual in --save-inputs in/arg0.safetensors",
        "ttir split m.mlir --inputs x -o .",
        "ttir split m.mlir --actual x -o .",
        "ttir split m.mlir --inputs x -o new --save-inputs x",
        "ttir reduce m.mlir --passes cse --inputs x -o soft",
        "ttir reduce m.mlir --passes cse --inputs x -o new --save-inputs x",
        "ttir-opt m.mlir --cse --check-numerics --inputs x -o soft",
    ] {
        let finished = desk.run(command);
        let is_clear = finished.stderr.contains("the tensor input /") && finished.stderr.lines().count() == 1;
        assert!(is_clear && finished.status == failure_status(command), "{command}: {finished:?}");
        assert!(desk.files() == before, "{command}");
    }
    let in_place = desk.run("ttir reduce m.mlir --passes cse --inputs m.safetensors -o m.mlir");
    assert!(in_place.stderr.contains("give --save-inputs"), "{in_place:?}");
    assert_eq!(
        desk.run("cmp x in/arg0.safetensors && ttir run m.mlir --inputs in -o in/new.npz").status,
        Some(0)
    );
}

#[test]
fn tensors_that_shrink_are_named_and_change_no_file() {
    let desk = Desk::new();
    // The pipe holds each command up, with its inputs open, until they have been cut.
    let commands = ["run m.mlir -o old.npz --save-inputs pipe", "check m.mlir --save-inputs pipe"];
    // Losing a few bytes of the last page raises no bus error.
    for (command, size) in commands.into_iter().flat_map(|it| [(it, "0"), (it, "-4")]) {
        let finished = desk.run(&format!(
            "ttir run m.mlir --save-inputs x >/dev/null; rm -f pipe; mkfifo pipe
            (exec <pipe; truncate -s {size} x; cat >/dev/null) & exec ttir {command} --inputs x"
        ));
        let is_clear = finished.stderr.contains("x: the file shrank") && finished.stderr.lines().count() == 1;
        assert!(is_clear && finished.status == Some(2), "{command}, {size}: {finished:?}");
        assert_eq!(fs::read(desk.path("old.npz")).unwrap(), b"old");
    }
}

#[test]
fn tensors_that_shrink_are_named_though_they_are_only_copied() {
    let desk = Desk::new();
    fs::write(desk.path("copy.mlir"), chain("@f", &[]).replace("16x", "200000x")).unwrap();
    let finished = desk.run(
        "ttir run copy.mlir --save-inputs x; mkfifo pipe; (exec <pipe; truncate -s 0 x; cat >/dev/null) &
        exec ttir run copy.mlir --inputs x --save-inputs pipe -o old.safetensors",
    );
    assert!(
        finished.status == Some(2) && finished.stderr.starts_with("error: x: the file shrank"),
        "{finished:?}"
    );
    assert_eq!(fs::read(desk.path("old.safetensors")).unwrap(), b"old");
}

#[test]
fn a_large_source_that_shrinks_is_named() {
    let desk = Desk::new();
    // The first part's text is more than a pipe holds, so the second is parsed only after the cut.
    let parts = [chain("@f", &["sin"; 4000]), "// A long text is mapped.\n".repeat(200_000)];
    fs::write(desk.path("long.mlir"), parts.join("// -----\n")).unwrap();
    let finished = desk.run(
        "mkfifo pipe; (exec <pipe; read -r _; truncate -s 0 long.mlir; cat >/dev/null) &
        exec ttir-opt --split-input-file long.mlir >pipe",
    );
    let is_clear = finished.stderr.starts_with("error: long.mlir: the file shrank");
    assert!(is_clear && finished.status == Some(1), "{finished:?}");
}

#[test]
fn an_output_may_not_replace_another_output_or_an_input_of_another_kind() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("m.mlir", desk.path("link")).unwrap();
    let before = desk.files();
    for (command, why) in [
        ("run m.mlir -o link", "input would be replaced"),
        ("run m.mlir -o new --save-inputs ./new", "two outputs"),
        ("run m.mlir -o -", "name a file"),
        ("split m.mlir -o . --save-inputs link", "input would be replaced"),
        ("reduce m.mlir -o old.mlir --passes cse --inputs old.safetensors", "give --save-inputs"),
        ("reduce m.mlir -o new --passes cse --save-inputs new", "two outputs"),
    ] {
        let finished = desk.run(&format!("ttir {command}"));
        assert!(finished.status == Some(2) && finished.stderr.contains(why), "{command}: {finished:?}");
        assert!(desk.files() == before, "{command}");
    }
}

#[test]
fn without_a_driver_gpu_says_what_to_install_and_auto_works() {
    let desk = Desk::new();
    let run = |command| desk.run(&format!("VK_ICD_FILENAMES=none.json VK_DRIVER_FILES=none.json {command}"));
    for command in ["ttir run m.mlir", "ttir-opt m.mlir --cse --check-numerics"] {
        let finished = run(format!("{command} --backend gpu"));
        assert!(finished.status == failure_status(command) && finished.stderr.contains("install a Vulkan"));
        assert_eq!(run(format!("{command} --backend auto")).status, Some(0));
    }
}
