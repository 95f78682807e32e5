//! `--check-numerics`.

use ttir_golden::Evaluator;
use ttir_golden::check::Checker;
use ttir_ir::Diagnostic;
use ttir_ir::pass::Numerics;
use ttir_tools::opt::NumericCheck;

use crate::opt::opt;
use crate::planted::{CACHE, chain, hundred_ops, passes};
use crate::support::load;

fn check_with(passes: &ttir_ir::pass::Passes, text: &str, pipeline: &str) -> Result<(), Diagnostic> {
    let (mut module, evaluator) = (load("m.mlir", text).unwrap(), Evaluator::default());
    NumericCheck::new(&module, Checker::new(&evaluator))?
        .run(&passes.pipeline(pipeline).unwrap(), &mut module)
}

fn check(text: &str, pipeline: &str) -> Result<(), Diagnostic> {
    check_with(&passes(), text, pipeline)
}

#[test]
fn names_the_pass_that_changes_a_result() {
    assert_eq!(check(&hundred_ops(), "cse,canonicalize,ttir-fusing"), Ok(()));
    let error = check(&hundred_ops(), "cse,trust-sine,canonicalize").unwrap_err();
    assert!(error.message.starts_with("the pass 'trust-sine' changed result 0 of @main"), "{error}");
    assert!(error.message.contains("rel L2"), "{error}");
    assert_eq!(error.position.unwrap().line, 101);
}

#[test]
fn a_fault_shows_in_bf16_too() {
    let error = check(&hundred_ops().replace("f32", "bf16"), "trust-sine").unwrap_err();
    assert!(error.message.starts_with("the pass 'trust-sine' changed result 0"), "{error}");
}

#[test]
fn three_percent_is_too_much_for_a_steady_bf16_result() {
    let scaled = |gain: f32| {
        let text = format!(
            r#"!t = tensor<256xbf16>
            func.func @f(%x: !t) -> !t {{
              %0 = "ttir.full"() <{{shape = array<i32: 256>, fill_value = {gain:?} : f32}}> : () -> !t
              %1 = "ttir.multiply"(%x, %0) : (!t, !t) -> !t
              return %1 : !t
            }}"#
        );
        load("m.mlir", &text).unwrap()
    };
    let (evaluator, passes) = (Evaluator::default(), passes());
    let mut check = NumericCheck::new(&scaled(1.0), Checker::new(&evaluator)).unwrap();
    let verdicts = [1.008, 1.03].map(|gain| check.after(passes.get("cse").unwrap(), &scaled(gain)).is_ok());
    assert_eq!(verdicts, [true, false]);
}

#[test]
fn writes_in_place_count() {
    for pass in ["trust-sine", "forget-write"] {
        let error = check(CACHE, pass).unwrap_err();
        let start = format!("the pass '{pass}' changed an in-place write of @step");
        assert!(error.message.starts_with(&start), "{error}");
    }
}

#[test]
fn a_function_may_not_vanish() {
    assert_eq!(
        check(CACHE, "drop-functions").unwrap_err().message,
        "the pass 'drop-functions' removed @step"
    );
}

#[test]
fn only_a_pass_that_says_so_may_lower_precision() {
    const LOWER: &str = "ttir-global-data-format-conversion";
    let (text, mut passes) = (chain("@f", &["exp", "exp", "sin"]), passes());
    assert_eq!(check(&text, &format!("{LOWER},canonicalize")), Ok(()));
    assert!(check(&chain("@f", &["neg", "sin", "relu"]), &format!("trust-sine,{LOWER}")).is_err());
    passes.add(passes.get(LOWER).unwrap().clone().with_numerics(Numerics::Kept));
    assert!(check_with(&passes, &text, LOWER).unwrap_err().message.contains("changed result 0"));
}

#[test]
fn a_function_that_is_lowered_to_block_floats_is_checked() {
    let flags = ["--check-numerics", "--ttir-global-data-format-conversion=target-format=bfp_bf8"];
    let (status, stdout, stderr) = opt(&flags, &chain("@f", &["sin"]));
    assert!(status == Some(0) && stdout.contains("bfp_bf8") && stderr.is_empty(), "{stderr}");
}

#[test]
fn a_function_without_goldens_is_stepped_over_only_on_request_and_nothing_is_an_error() {
    let (scalar, flags) =
        ("func.func @g(%x: f32) -> f32 { return %x : f32 }\n", ["--check-numerics", "--cse", "--partial"]);
    let (status, _, stderr) = opt(&flags[..2], &(chain("@f", &["sin"]) + scalar));
    assert!(status == Some(1) && stderr.contains("error: @g is not checked"), "{stderr}");
    let (status, stdout, stderr) = opt(&flags, &(chain("@f", &["sin"]) + scalar));
    assert!(status == Some(0) && stdout.contains("ttir.sin"), "{stderr}");
    assert!(stderr.contains("warning: @g is not checked") && !stderr.contains("@f"), "{stderr}");

    for text in [scalar, "func.func @empty() { return }", &chain("private @f", &["sin"])] {
        let (status, stdout, stderr) = opt(&flags, text);
        assert!(
            status == Some(1) && stdout.is_empty() && stderr.contains("nothing was compared"),
            "{stderr}"
        );
    }
}

#[test]
fn needs_a_pass_and_inputs_that_exist() {
    for (flags, why) in [
        (&["--check-numerics"][..], "no pass is given"),
        (&["--check-numerics", "--cse", "--inputs=absent.npz"], "absent.npz"),
    ] {
        let (status, _, stderr) = opt(flags, "");
        assert!(status == Some(1) && stderr.contains(why), "{stderr}");
    }
}
