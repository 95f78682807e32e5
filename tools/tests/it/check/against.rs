//! `--against`.

use std::cell::Cell;

use ttir_golden::check::{Against, CheckError, Checker};
use ttir_golden::{Entry, Evaluator, generate_arguments};

use super::{Bench, floats};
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
fn the_limits_make_room_for_what_rounding_can_do() {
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
    assert!(outcome.blames(&[]).of("%2")["rel_l2"].as_f64() > Some(0.08));
    assert_eq!(outcome.of("%1")["decides"], false);
    against(&bench, &cancelling(&exact.replace("square", "abs")), "--inputs in").blames(&["%1", "%2"]);
}

#[test]
fn lower_precision_passes_only_if_it_is_expected() {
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
    against(&bench, &module("bf16"), "").blames(&["%2"]);
    against(&bench, &module("bf16"), "--narrower").blames(&[]);
    against(&bench, &module("bf16").replace("exp", "exp2"), "--narrower").blames(&["%2"]);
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

/// Each run gets other arguments, so the results differ, and every op has to run at another precision too.
#[test]
fn every_op_can_be_probed_for_its_sensitivity() {
    let (evaluator, mut failures) = (Evaluator::default(), 0);
    for file in std::fs::read_dir(repository("examples/ops")).unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let (Ok(wide), Ok(narrow)) = (load("wide", &text), load("narrow", &text.replace("xf32>", "xbf16>")))
        else {
            continue;
        };
        for module in [&wide, &narrow] {
            for entry in Entry::public(module) {
                let seed = Cell::new(0);
                let arguments = |entry: &Entry<'_>| {
                    Ok(generate_arguments(entry.function(), seed.replace(seed.get() + 1))?)
                };
                if arguments(&entry)
                    .is_ok_and(|arguments| evaluator.run(entry.function(), arguments).is_err())
                {
                    continue;
                }
                let checker = Checker::new(&evaluator).with_arguments(arguments);
                match checker.against(&[entry], &narrow, Against::results_only().with_narrower(true)) {
                    Ok(report) => failures += usize::from(!report.passed()),
                    Err(CheckError::Eval(error)) => panic!("{}: {error}", path.display()),
                    Err(_) => {}
                }
            }
        }
    }
    assert!(failures > 200, "{failures}");
}
