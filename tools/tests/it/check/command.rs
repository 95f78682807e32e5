//! Folders, shards, the table and the reproducer.

use std::sync::Arc;

use ttir_golden::check::Checker;
use ttir_golden::kernel::Kernel;
use ttir_golden::{Backend, BackendError, Buffer, Cpu, DType, Entry, Evaluator, Reference, Storage};

use super::{Bench, floats, negations};
use crate::support::{backends, load, repository};

/// The CPU, except that a matrix product gives zeros.
struct BrokenProducts;

impl Backend for BrokenProducts {
    fn name(&self) -> &str {
        "broken"
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        Cpu.upload(dtype, elements)
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        Cpu.download(buffer)
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        Cpu.allocate(dtype, len)
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        let (dtype, len) = kernel.output();
        match kernel {
            Kernel::Matmul(_) => Cpu.upload(dtype, super::tensor(dtype, &[len], &vec![0.0; len]).storage()),
            _ => Cpu.run(kernel),
        }
    }
}

#[test]
fn every_backend_passes_the_example_and_a_broken_one_fails_at_its_ops() {
    let text = std::fs::read_to_string(repository("examples/transformer_block.mlir")).unwrap();
    let (module, reference) = (load("block", &text).unwrap(), Evaluator::new(Arc::new(Reference)));
    let check = |backend| {
        Checker::new(&reference).backend(&Entry::public(&module), &Evaluator::new(backend)).unwrap()
    };
    for report in backends().into_iter().map(check) {
        assert_eq!((report.findings.len(), report.failures().next()), (26, None));
    }
    // The other products have an operand that is all zeros by then.
    let broken = check(Arc::new(BrokenProducts));
    let blamed: Vec<_> = broken.failures().map(|finding| finding.site.value.as_str()).collect();
    assert_eq!(blamed, ["%1", "%4", "%7", "%20", "%22"]);
}

#[test]
fn a_bad_file_does_not_stop_a_folder_and_shards_divide_it() {
    let (bench, good) = (Bench::new(""), negations(1, |_| String::new()));
    bench.write("models/a.mlir", "func.func @f(");
    ["models/b.MLIR", "models/c/d.mlir", "models/notes.txt"].iter().for_each(|name| bench.write(name, &good));
    let run = |shard: &str| bench.ttir(&["check", "models", "--report", "report.json", "--shard", shard]);
    let all = run("1/1");
    all.is_refused("a.mlir:1:");
    assert!(
        all.stdout.ends_with("3 modules: 2 passed, 0 failed, 1 could not be checked\n"),
        "{}",
        all.stdout
    );
    assert_eq!((&all.json["passed"], all.checks().len()), (&false.into(), 2));
    assert_eq!(run("1/2").json["files"].as_array().unwrap().len(), 2);
    assert!(run("2/2").blames(&[]).stdout.contains("b.MLIR: passed"));
    run("4/4").is_refused("nothing was compared");
    run("3/2").is_refused("expected I/N");
}

#[test]
fn the_table_stays_short() {
    let outcome = Bench::new(&negations(300, |_| String::new())).check("");
    assert_eq!(outcome.blames(&[]).checks().len(), 300);
    assert!(outcome.stdout.lines().count() < 50 && outcome.stdout.contains("260 more values"));
}

#[cfg(unix)]
#[test]
fn the_offered_command_writes_a_reproducer() {
    let (bench, dump) = (Bench::new(&negations(2, |_| String::new())), "it's $(a) dump");
    bench.save(dump, &[("arg0", floats(&[1.0, 2.0])), ("f/%1", floats(&[1.0, 3.0]))]);
    let outcome = bench.ttir(&["check", "m.mlir", "--actual", dump, "--report", "report.json"]);
    let command = outcome.blames(&["%1"]).json["files"][0]["reproducer"].as_str().unwrap();
    assert!(outcome.stdout.contains(command));
    let script = format!("ttir() {{ \"$0\" \"$@\"; }}; {command}");
    let mut shell = std::process::Command::new("sh");
    assert!(
        shell
            .current_dir(&bench.0)
            .args(["-c", &script, env!("CARGO_BIN_EXE_ttir")])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(
        ["repro/0000-neg.mlir", "repro/0001-neg.mlir"]
            .iter()
            .all(|piece| bench.read(piece).contains("ttir.neg"))
    );
}
