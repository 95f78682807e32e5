//! `ttir reduce`.

use std::ffi::OsString;
use std::fs;
use std::process::ExitCode;

use ttir_golden::check::Checker;
use ttir_golden::files::TensorSet;
use ttir_golden::{Entry, Evaluator, InputSources};
use ttir_tools::opt::NumericCheck;
use ttir_tools::reduce::{Case, Compiler, Verdict};

use crate::planted::{CACHE, chain, hundred_ops, passes};
use crate::support::{Finished, REGISTRY, load, ttir_in};

/// A folder with `in.mlir`, in which `out.mlir` is made.
struct Job(tempfile::TempDir);

impl Job {
    fn new(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.mlir"), text).unwrap();
        Self(folder)
    }

    fn arguments(&self, flags: &[&str]) -> Vec<OsString> {
        let [input, output] = ["in.mlir", "out.mlir"].map(|name| self.0.path().join(name).into());
        let words = ["reduce", "--backend=cpu"].iter().chain(flags).map(OsString::from);
        words.chain([input, "-o".into(), output]).collect()
    }

    /// Runs a `ttir` that has the planted faults.
    fn reduce(self, flags: &[&str]) -> Self {
        let arguments = [OsString::from("ttir")].into_iter().chain(self.arguments(flags));
        assert_eq!(ttir_tools::cli::main(&REGISTRY, &passes(), arguments), ExitCode::SUCCESS);
        self
    }

    /// Asserts that the real `ttir` fails, says `why`, and writes nothing.
    fn refuses(&self, flags: &[&str], why: &str) {
        let finished = Finished::of(ttir_in(self.0.path()).args(self.arguments(flags)));
        assert!(finished.status == Some(2) && finished.stderr.contains(why), "{finished:?}");
        assert_eq!(fs::read_dir(self.0.path()).unwrap().count(), 1);
    }

    fn text(&self) -> String {
        fs::read_to_string(self.0.path().join("out.mlir")).unwrap()
    }

    fn ops(&self) -> Vec<String> {
        let module = load("out.mlir", &self.text()).unwrap();
        module.root().walk().filter_map(|op| op.name().strip_prefix("ttir.")).map(String::from).collect()
    }

    /// Whether `pass` changes the reduced module's results, on the saved arguments or on generated ones.
    fn is_miscompiled(&self, pass: &str, uses_saved: bool) -> bool {
        let (mut module, evaluator) = (load("out.mlir", &self.text()).unwrap(), Evaluator::default());
        let saved = TensorSet::open(self.0.path().join("out.safetensors")).unwrap();
        let checker =
            Checker::new(&evaluator).with_inputs(InputSources::new(uses_saved.then_some(&saved), None));
        let mut check = NumericCheck::new(&module, checker).unwrap();
        check.run(&passes().pipeline(pass).unwrap(), &mut module).is_err()
    }
}

#[test]
fn a_hundred_ops_shrink_to_the_two_that_are_miscompiled_and_keep_their_values() {
    assert_eq!(Case::new(load("m.mlir", &hundred_ops()).unwrap()).op_count(), 100);
    let job = Job::new(&hundred_ops()).reduce(&["--passes", "--cse -trust-sine --canonicalize"]);
    assert_eq!(job.ops(), ["sin", "relu"]);
    assert!(job.text().contains("@main(%arg0: tensor<16xf32>) -> tensor<16xf32>"), "{}", job.text());
    assert!(job.is_miscompiled("trust-sine", true) && !job.is_miscompiled("cse", true));
}

#[test]
fn halving_takes_few_tests() {
    let (evaluator, compiler) =
        (Evaluator::default(), Compiler::Passes(passes().pipeline("trust-sine").unwrap()));
    let inputs = |entry: &Entry<'_>| {
        entry.inputs(&evaluator, InputSources::default()).map(|inputs| Some(inputs.values))
    };
    let case = Case::with_inputs(load("m.mlir", &hundred_ops()).unwrap(), &evaluator, inputs).unwrap();
    let reduced = ttir_tools::reduce::reduce(case, |case| compiler.miscompiles(case, &evaluator)).unwrap();
    assert!(reduced.case.op_count() == 2 && reduced.tests < 60, "{} tests", reduced.tests);
}

#[test]
fn reaches_into_callees_and_drops_other_functions() {
    let callee = chain("private @inner", &["tanh", "sin", "relu", "exp"]);
    let kept_apart = callee.replacen(" {\n", " attributes {no_inline} {\n", 1);
    for callee in [callee, kept_apart] {
        let text = chain("@other", &["cos"]) + &chain("@main", &["neg", "@inner", "add"]) + &callee;
        let job = Job::new(&text).reduce(&["--passes", "builtin.module(trust-sine)"]);
        assert_eq!(job.ops(), ["sin", "relu"]);
        assert_eq!(job.text().matches("func.func").count(), 1);
        assert!(job.is_miscompiled("trust-sine", true));
    }
}

#[test]
fn writes_in_place_stay_meaningful() {
    for (pass, ops) in [("trust-sine", &["sin", "relu"][..]), ("forget-write", &["fill_cache"])] {
        let job = Job::new(CACHE).reduce(&["--passes", pass]);
        assert_eq!(job.ops(), ops);
        assert!(job.is_miscompiled(pass, true));
    }
}

#[test]
fn an_op_between_two_that_matter_is_bypassed() {
    let case = Case::new(load("m.mlir", &chain("@f", &["sin", "exp", "neg", "cos"])).unwrap());
    let reduced = ttir_tools::reduce::reduce(case, |case| {
        let cosine = case.module().root().walk().find(|op| op.name() == "ttir.cos");
        let mut sources = std::iter::successors(cosine, |op| op.operand(0).defining_op());
        let verdict =
            if sources.any(|op| op.name() == "ttir.sin") { Verdict::Interesting } else { Verdict::Dull };
        Ok(verdict(String::new()))
    });
    assert_eq!(reduced.unwrap().case.op_count(), 2);
}

#[test]
fn a_module_without_the_fault_and_bad_usage_are_errors() {
    let job = Job::new(&chain("@f", &["sin"]));
    job.refuses(&["--passes", "--cse"], "nothing to reduce: the passes change no result");
    job.refuses(&["--passes", "--canonicalise"], "did you mean 'canonicalize'?");
    job.refuses(&["--passes", "cse", "--test", "true"], "cannot be used with");
    job.refuses(&[], "--test");
}

#[cfg(unix)]
#[test]
fn a_test_command_gets_the_path_of_each_candidate() {
    let job = Job::new(&hundred_ops()).reduce(&["--test", "grep -q 'ttir.relu'"]);
    assert_eq!(job.ops(), ["relu"]);
    assert!(!job.0.path().join("out.safetensors").exists());
}

#[cfg(unix)]
#[test]
fn the_path_stays_one_word_whatever_it_holds() {
    let job = Job::new(&chain("@f", &["sin", "cos"]));
    let folder = job.0.path().join("a b'\"$(exit 1);");
    fs::create_dir(&folder).unwrap();
    let arguments = job.arguments(&["--test", "grep -q ttir.cos"]);
    assert_eq!(Finished::of(ttir_in(job.0.path()).args(arguments).env("TMPDIR", folder)).status, Some(0));
    assert_eq!(job.ops(), ["cos"]);
}

#[cfg(unix)]
#[test]
fn another_tools_miscompile_is_reduced() {
    let job = Job::new(&hundred_ops()).reduce(&["--pass-command", "sed s/ttir.relu/ttir.abs/"]);
    assert_eq!(job.ops(), ["relu"]);
}

#[cfg(unix)]
#[test]
fn commands_that_fail_hang_or_are_right_are_errors() {
    let job = Job::new(&chain("@f", &["neg", "neg"]));
    job.refuses(&["--test", "echo broken >&2; false"], "fails (exit status: 1)\n  broken");
    job.refuses(&["--test", "sleep 600; true", "--timeout", "0.05"], "takes more than 50ms");
    job.refuses(&["--pass-command", "echo"], "prints no valid module");
    let ours = format!("'{}' --canonicalize", env!("CARGO_BIN_EXE_ttir-opt"));
    job.refuses(&["--pass-command", &ours], "the passes change no result");
}

/// Three rounds of a loop, in which a branch takes the magnitude of `x - 9`.
const LOOP: &str = r#"!t = tensor<4xf32>
func.func @main(%x: !t) -> !t {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %nine = stablehlo.constant dense<9.0> : !t
  %start = stablehlo.subtract %x, %nine : !t
  %end:2 = stablehlo.while(%i = %zero, %y = %start) : tensor<i32>, !t
  cond {
    %goes_on = stablehlo.compare LT, %i, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %z = "stablehlo.case"(%i) ({
      %magnitude = stablehlo.abs %y : !t
      %scaled = stablehlo.multiply %magnitude, %nine : !t
      stablehlo.return %scaled : !t
    }, {
      %negated = stablehlo.negate %y : !t
      stablehlo.return %negated : !t
    }) : (tensor<i32>) -> !t
    stablehlo.return %next, %z : tensor<i32>, !t
  }
  return %end#1 : !t
}"#;

#[cfg(unix)]
#[test]
fn a_miscompile_is_taken_out_of_its_loop_and_its_branch() {
    let job = Job::new(LOOP).reduce(&["--pass-command", "sed s/stablehlo.abs/stablehlo.floor/"]);
    assert!(
        job.text().contains("stablehlo.abs") && job.text().matches("stablehlo.").count() == 1,
        "{}",
        job.text()
    );
    let saved = TensorSet::open(job.0.path().join("out.safetensors")).unwrap();
    let operand = saved.get("main/arg0").unwrap().unwrap().load().unwrap()[0].to_f64_vec();
    assert!(operand.iter().all(|&element| element < -5.0), "{operand:?}");
}

#[test]
fn a_region_that_must_stay_loses_the_ops_that_need_not() {
    let reduced = ttir_tools::reduce::reduce(Case::new(load("m.mlir", LOOP).unwrap()), |case| {
        let mut ops = case.module().root().walk().filter(|op| op.name() == "stablehlo.abs");
        let is_in_loop = ops.any(|op| op.self_and_ancestors().any(|op| op.name() == "stablehlo.while"));
        Ok(if is_in_loop { Verdict::Interesting } else { Verdict::Dull }(String::new()))
    });
    let case = reduced.unwrap().case;
    assert!(case.op_count() == 4 && !case.text().contains("multiply"), "{}", case.text());
}
