//! Dump folders in tt-mlir's naming.

use super::{Bench, Outcome, floats};

/// The convolution doubles its input, and the bias is -3.
const MODEL: &str = r#"!image = tensor<1x2x2x1xf32>
!one = tensor<1x1x1x1xf32>
func.func @main(%x: !image, %weight: !one, %bias: tensor<1xf32>) -> !image {
  %0 = "ttir.neg"(%x) : (!image) -> !image loc("prepare")
  %1 = "ttir.abs"(%0) : (!image) -> !image loc("prepare")
  %2 = "ttir.conv2d"(%1, %weight) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32}>
    : (!image, !one) -> !image loc("net/conv:1")
  %3 = "ttir.reshape"(%bias) <{shape = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1xf32>) -> !one loc("bias")
  %4 = "ttir.add"(%2, %3) : (!image, !one) -> !image loc("biased")
  %5 = "ttir.relu"(%4) : (!image) -> !image loc("relu")
  %6 = "ttir.square"(%5) : (!image) -> !image loc("lost")
  %7 = "ttir.add"(%6, %1) : (!image, !image) -> !image loc("residual")
  return %7 : !image
}"#;
const INPUT: [f64; 4] = [1.0, -2.0, 3.0, -4.0];
const PREPARED: [f64; 4] = [1.0, 2.0, 3.0, 4.0];
const ACTIVATED: [f64; 4] = [0.0, 1.0, 3.0, 5.0];

/// Checks a run in which the ops after `prepared` and `activated` did their work on those values.
fn check(prepared: [f64; 4], activated: [f64; 4], offset: f64) -> Outcome {
    let result: Vec<_> = activated.iter().zip(prepared).map(|(y, x)| y * y + x + offset).collect();
    let bench = Bench::new(MODEL);
    let files: [(&str, &[f64]); 9] = [
        ("input_0", &INPUT),
        ("input_1", &[2.0]),
        ("input_2", &[-3.0]),
        ("loc(_prepare_)_0_device", &prepared),
        ("loc(_prepare_)_0_golden", &PREPARED),
        ("loc(_net_conv_1_)_0_device", &activated),
        ("loc(_residual_)_0_device", &result),
        ("loc(_to_layout_)_0_device", &INPUT),
        ("device_output_0", &result),
    ];
    for (name, values) in files {
        bench.save(&format!("dump/program_0/{name}.pt"), &[("tensor", floats(values))]);
    }
    bench.check("--actual dump")
}

#[test]
fn repeated_locations_missing_files_and_fusion_are_no_faults() {
    let outcome = check(PREPARED, ACTIVATED, 0.0);
    assert_eq!(outcome.blames(&[]).of("%2")["fused_through"], "%5");
    for line in [
        "fused through %5",
        "unmatched: program_0/loc(_to_layout_)_0_device",
        "2 ops have this location; taken to be %1",
    ] {
        assert!(outcome.stdout.contains(line), "{}", outcome.stdout);
    }
}

#[test]
fn a_fault_is_blamed_on_the_span_that_holds_it() {
    assert_eq!(
        check([1.0, 2.0, 3.0, 5.0], [0.0, 1.0, 3.0, 7.0], 0.0).blames(&["%1"]).span("%1"),
        ["%0", "%1"]
    );
    assert_eq!(check(PREPARED, ACTIVATED, 1.0).blames(&["%7"]).span("%7"), ["%6", "%7"]);
    let fused = check(PREPARED, ACTIVATED.map(|y| y * 1.05), 0.0);
    assert_eq!(fused.blames(&["%2"]).span("%2"), ["%2", "%3", "%4", "%5"]);
    assert!(fused.stdout.contains("the expected ones times 1.05"), "{}", fused.stdout);
}

#[test]
fn independent_ops_at_one_location_may_have_run_in_either_order() {
    let bench = Bench::new(
        r#"!t = tensor<2xf32>
        func.func @f(%x: !t) -> (!t, !t) {
          %0 = "ttir.neg"(%x) : (!t) -> !t loc("both")
          %1 = "ttir.square"(%x) : (!t) -> !t loc("both")
          return %0, %1 : !t, !t
        }"#,
    );
    let run = |left: &[f64]| {
        bench.check_part(&[("arg0", floats(&[2.0, 3.0])), ("loc(_both_)_0_device", floats(left))])
    };
    run(&[4.0, 9.0]).blames(&[]).of("%1");
    run(&[-2.0, -3.0]).blames(&[]).of("%0");
    run(&[2.0, 3.0]).blames(&["%1"]);
}

#[test]
fn a_value_that_may_be_anything_excuses_no_other() {
    let bench = Bench::new(
        r#"!t = tensor<2xf32>
        func.func @f(%x: !t) -> (!t, !t, !t) {
          %0 = "ttir.empty"() : () -> !t loc("shared")
          %1 = "ttir.neg"(%x) : (!t) -> !t loc("shared")
          %2 = "ttir.square"(%x) : (!t) -> !t loc("dropped")
          %3 = "ttir.dropout"(%2) <{prob = 0.5 : f32, scale = 2.0 : f32, seed = 1 : ui32}> : (!t) -> !t
          %4 = "ttir.dropout"(%x) <{prob = 0.0 : f32, scale = 1.0 : f32, seed = 1 : ui32}> : (!t) -> !t loc("kept")
          return %0, %1, %3 : !t, !t, !t
        }"#,
    );
    for (location, right, value) in
        [("shared", [-2.0, -3.0], "%1"), ("dropped", [4.0, 9.0], "%2"), ("kept", [2.0, 3.0], "%4")]
    {
        let name = format!("loc(_{location}_)_0_device");
        let run = |found: &[f64]| bench.check_part(&[("arg0", floats(&[2.0, 3.0])), (&name, floats(found))]);
        run(&right).blames(&[]);
        run(&[7.0, 8.0]).blames(&[value]);
    }
}
