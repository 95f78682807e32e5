//! `--against`.

use ttir_golden::check::{Against, CheckError, Checker};
use ttir_golden::{Entry, Evaluator};

use super::{Bench, floats, negations};
use crate::examples::examples;
use crate::support::{load, repository};

fn block() -> String {
    std::fs::read_to_string(repository("examples/transformer_block.mlir")).unwrap()
}

fn against(bench: &Bench, other: &str, flags: &str) -> super::Outcome {
    bench.write("other.mlir", other);
    bench.check(&format!("--against other.mlir {flags}"))
}

#[test]
fn other_rounding_passes_and_a_wrong_op_is_located() {
    let bench = Bench::new(&block());
    against(&bench, &block().replace("xbf16>", "xf32>"), "").blames(&[]);
    let outcome = against(&bench, &block().replace("ttir.silu", "ttir.sigmoid"), "");
    assert_eq!(outcome.blames(&["%21", "%25"]).of("%21")["decides"], false);
}

/// A function of `%x` whose `body` goes on from `%0`, its square, to `%2`.
fn cancelling(body: &str) -> String {
    format!(
        r#"!t = tensor<2xbf16>
        func.func @f(%x: !t) -> !t {{
          %0 = "ttir.multiply"(%x, %x) : (!t, !t) -> !t loc("first")
          {body}
          return %2 : !t
        }}"#
    )
}

#[test]
fn what_rounding_costs_is_reported_apart_from_the_meaning() {
    let lossy = r#"%1 = "ttir.add"(%0, %x) : (!t, !t) -> !t loc("second")
        %d = "ttir.subtract"(%1, %0) : (!t, !t) -> !t
        %2 = "ttir.square"(%d) : (!t) -> !t"#;
    let exact = r#"%1 = "ttir.subtract"(%0, %0) : (!t, !t) -> !t loc("second")
        %d = "ttir.add"(%1, %x) : (!t, !t) -> !t
        %2 = "ttir.square"(%d) : (!t) -> !t"#;
    let bench = Bench::new(&cancelling(lossy));
    // In bf16, 50 * 50 + 50 - 50 * 50 is 48.
    bench.save("in", &[("arg0", floats(&[50.0, 50.0]))]);
    let outcome = against(&bench, &cancelling(exact), "--inputs in");
    let result = outcome.blames(&[]).of("%2");
    assert!(result["rel_l2"] == 0.0 && result["rounding"][0].as_f64() > Some(0.07), "{result}");
    against(&bench, &cancelling(&exact.replace("square", "abs")), "--inputs in").blames(&["%1", "%2"]);
}

#[test]
fn lower_precision_passes_with_its_cost_and_hides_no_fault() {
    let module = |element: &str| {
        format!(
            r#"!t = tensor<8x8xf32>
            !inner = tensor<8x8x{element}>
            func.func @f(%x: !t) -> !t {{
              %0 = "ttir.typecast"(%x) : (!t) -> !inner
              %1 = "ttir.exp"(%0) : (!inner) -> !inner
              %2 = "ttir.typecast"(%1) : (!inner) -> !t
              return %2 : !t
            }}"#
        )
    };
    let bench = Bench::new(&module("f32"));
    let outcome = against(&bench, &module("bf16"), "");
    assert!(outcome.blames(&[]).of("%2")["rounding"][1].as_f64() > Some(1e-3));
    against(&bench, &module("bf16"), "--narrower").blames(&[]);
    against(&bench, &module("bf16").replace("exp", "exp2"), "--narrower").blames(&["%2"]);
}

#[test]
fn integers_may_not_pass_through_a_float_that_cannot_hold_them() {
    let module = |element: &str| {
        format!(
            r#"func.func @f(%x: tensor<64xi32>) -> tensor<64xi32> {{
              %0 = "ttir.typecast"(%x) : (tensor<64xi32>) -> tensor<64x{element}>
              %1 = "ttir.typecast"(%0) : (tensor<64x{element}>) -> tensor<64xi32>
              return %1 : tensor<64xi32>
            }}"#
        )
    };
    let bench = Bench::new(&module("i32"));
    against(&bench, &module("i64"), "").blames(&[]);
    against(&bench, &module("i16"), "").blames(&["%1"]);
    assert_eq!(against(&bench, &module("bf16"), "").blames(&["%1"]).of("%1")["lost"], true);
}

#[test]
fn a_failure_names_its_draw_which_can_be_saved_and_tried_again() {
    let module = |op: &str| negations(1, |_| String::new()).replace("neg", op);
    let bench = Bench::new(&module("abs"));
    against(&bench, &module("relu"), "--draws 1").blames(&[]);
    let outcome = against(&bench, &module("relu"), "--save-inputs telling");
    assert!(outcome.blames(&["%0"]).of("%0")["draw"].as_u64() > Some(0));
    against(&bench, &module("relu"), "--inputs telling").blames(&["%0"]);
}

#[test]
fn wild_draws_see_a_dropped_mask_or_guard_and_blame_no_overflow() {
    let module = |body: &str| {
        format!("!t = tensor<16x32xf32>\nfunc.func @f(%x: !t, %y: !t) -> !t {{\n{body}\nreturn %r : !t\n}}")
    };
    let status = |first: &str, second: &str| against(&Bench::new(&module(first)), &module(second), "").status;
    let choice = |constant: &str, chosen: &str| {
        format!(
            r#"%c = "ttir.constant"() <{{value = dense<{constant}> : !t}}> : () -> !t
            %s = "ttir.{chosen}"(%x) : (!t) -> !t
            %r = "ttir.where"(%x, %s, %c) : (!t, !t, !t) -> !t"#
        )
    };
    assert_eq!(status(&choice("0xFF800000", "abs"), r#"%r = "ttir.abs"(%x) : (!t) -> !t"#), Some(1));
    assert_eq!(status(&choice("0.0", "rsqrt"), r#"%r = "ttir.rsqrt"(%x) : (!t) -> !t"#), Some(1));
    let naive = r#"%e = "ttir.exp"(%x) : (!t) -> !t
        %s = "ttir.sum"(%e) <{dim_arg = [1 : i32], keep_dim = true}> : (!t) -> tensor<16x1xf32>
        %r = "ttir.div"(%e, %s) : (!t, tensor<16x1xf32>) -> !t"#;
    assert_eq!(status(naive, r#"%r = "ttir.softmax"(%x) <{dimension = 1 : si32}> : (!t) -> !t"#), Some(0));
}

#[test]
fn an_argmax_may_flip_between_near_logits_and_types_may_be_normalised() {
    let module = |op: &str, index: &str| {
        format!(
            r#"!t = tensor<1x3xbf16>
            func.func @f(%x: !t, %error: !t, %unused: tensor<1x{index}>) -> tensor<1x1x{index}> {{
              %0 = "ttir.{op}"(%x, %error) : (!t, !t) -> !t
              %1 = "ttir.argmax"(%0) <{{dim_arg = [1 : i32], keep_dim = false}}> : (!t) -> tensor<1x{index}>
              %2 = "ttir.reshape"(%1) <{{shape = [1 : i32, 1 : i32]}}> : (tensor<1x{index}>) -> tensor<1x1x{index}>
              return %2 : tensor<1x1x{index}>
            }}"#
        )
    };
    let bench = Bench::new(&module("add", "i64"));
    let run = |error: &[f64]| {
        bench.save("in", &[("arg0", floats(&[4.0, 4.0, 1.0])), ("arg1", floats(error))]);
        against(&bench, &module("subtract", "si32"), "--inputs in")
    };
    run(&[0.03125, 0.0, 0.0]).blames(&[]);
    run(&[0.0, 0.0, -4.0]).blames(&["%2"]);
}

#[test]
fn writes_to_arguments_are_compared() {
    let module = |write: &str| {
        format!(
            "!t = tensor<2x1x1x2xf32>\n!u = tensor<1x1x1x2xf32>\nfunc.func @f(%cache: !t, %x: !u) {{\n{write}\nreturn\n}}"
        )
    };
    let fill = |user| {
        module(&format!(
            r#""ttir.fill_cache"(%cache, %x) <{{batch_offset = {user} : i32}}> : (!t, !u) -> ()"#
        ))
    };
    let (writer, idler) = (Bench::new(&fill(0)), Bench::new(&module("")));
    against(&writer, &fill(0), "").blames(&[]);
    against(&writer, &fill(1), "").blames(&["%cache.1"]);
    against(&writer, &module(""), "").blames(&["%cache.1"]);
    against(&idler, &fill(0), "").blames(&["arg0"]);
    against(&idler, &module(""), "").is_refused("nothing was compared");
    against(&writer, &fill(0).replace("@f", "@g"), "").is_refused("the other module has no function @f");
    against(&writer, &fill(0).replace("<2x", "<3x"), "").is_refused("has argument 0 of shape [2, 1, 1, 2]");
}

/// Every op has to run without rounding, and on every kind of draw.
#[test]
fn every_example_passes_against_itself_and_can_be_compared_with_its_bf16_form() {
    let (evaluator, mut compared) = (Evaluator::default(), 0);
    let (checker, how) = (Checker::new(&evaluator), Against::results_only().with_draws(8.try_into().ok()));
    for (name, text) in examples() {
        let (wide, narrow) = (load("wide", &text).unwrap(), load("narrow", &text.replace("xf32>", "xbf16>")));
        for entry in
            Entry::public(&wide).into_iter().filter(|entry| checker.rehearse(entry, u64::MAX).is_ok())
        {
            let entry = std::slice::from_ref(&entry);
            match checker.against(entry, &wide, how) {
                Ok(report) => assert_eq!(report.failures().next(), None, "{name}"),
                Err(error) => {
                    assert!(matches!(error, CheckError::Mismatch(_)), "{name}: {error}")
                }
            }
            match narrow.as_ref().map(|narrow| checker.against(entry, narrow, how)) {
                Ok(Err(CheckError::Eval(error))) => panic!("{name}: {error}"),
                outcome => compared += usize::from(matches!(outcome, Ok(Ok(_)))),
            }
        }
    }
    assert!(compared > 150, "{compared}");
}
