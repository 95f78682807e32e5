//! What is no pass: evidence that cannot tell, lost results, and faults that an allowance might cover.

use ttir_golden::DType;

use super::{Bench, floats, integers, negations, tensor};

/// `len` values between -2 and 2, none of them round.
fn wave(len: usize) -> Vec<f64> {
    (0..len).map(|index| 2.0 * (1.7 * index as f64 + 0.3).sin()).collect()
}

#[test]
fn a_dump_without_its_result_settles_nothing_unless_it_is_called_partial() {
    let bench = Bench::new(&negations(2, |_| String::new()));
    let known = [("arg0", floats(&[1.0, 2.0])), ("f/%0", floats(&[-1.0, -2.0]))];
    bench.check_dump(&known).is_unsure("lacks result 0 of @f");
    bench.check("--actual dump --partial").blames(&[]);
    bench.check_dump(&[&known[..], &[("reslut0", floats(&[9.0, 9.0]))]].concat()).is_unsure("lacks result 0");
    bench.check_dump(&[known[0].clone(), ("f/%0", floats(&[1.0, 2.0]))]).blames(&["%0"]);
}

#[test]
fn goldens_that_are_all_nan_settle_nothing() {
    let module = |op: &str| negations(2, |_| String::new()).replace("neg\"(%0", &format!("{op}\"(%0"));
    let (bench, nans) = (Bench::new(&module("sqrt")), floats(&[f64::NAN; 2]));
    bench.check_dump(&[("arg0", floats(&[1.0, 2.0])), ("result0", nans)]).is_unsure("NaN everywhere");
    bench.write("other.mlir", &module("log"));
    bench.check("--against other.mlir --inputs dump").is_unsure("NaN everywhere");
    bench.check("--against other.mlir").blames(&["%1"]);
}

#[test]
fn a_given_index_that_is_out_of_range_settles_nothing() {
    let bench = Bench::new(
        r#"func.func @f(%ids: tensor<2xi32>, %table: tensor<3x1xf32>) -> tensor<2x1xf32> {
          %0 = "ttir.embedding"(%ids, %table) : (tensor<2xi32>, tensor<3x1xf32>) -> tensor<2x1xf32>
          return %0 : tensor<2x1xf32>
        }"#,
    );
    let run = |id: f64| {
        let table = floats(&[5.0, 6.0, 7.0]);
        bench.check_dump(&[("arg0", integers(&[0.0, id])), ("arg1", table), ("result0", floats(&[5.0, 7.0]))])
    };
    run(2.0).blames(&[]);
    run(1.0).blames(&["%0"]);
    run(3.0).is_unsure("the index 3 is out of range");
}

#[test]
fn a_result_is_lost_although_each_op_is_within_its_limit() {
    const OPS: usize = 16;
    let bench = Bench::new(
        &negations(OPS, |_| String::new())
            .replace("2xf32", "64xbf16")
            .replace("ttir.neg", "ttir.leaky_relu")
            .replace(") : (!t)", ") <{parameter = 0.5 : f32}> : (!t)"),
    );
    let run = |gain: f64| {
        let keys: Vec<_> = (0..OPS).map(|op| format!("f/%{op}")).collect();
        let after = |ops: usize| {
            let values: Vec<_> = wave(64).iter().map(|x| (x + 3.0) * gain.powi(ops as i32)).collect();
            tensor(DType::BF16, &[64], &values)
        };
        let values = keys.iter().enumerate().map(|(op, key)| (key.as_str(), after(op + 1)));
        bench.check_dump(&values.chain([("arg0", after(0))]).collect::<Vec<_>>())
    };
    run(1.002).blames(&[]);
    let outcome = run(1.012);
    assert_eq!(outcome.blames(&["%15"]).of("%15")["lost"], true);
    assert!(outcome.stdout.contains("the accumulated error grows most at"), "{}", outcome.stdout);
}

#[test]
fn a_permute_is_exact_and_a_format_that_it_went_through_is_named() {
    let bench = Bench::new(
        r#"func.func @f(%x: tensor<1x64xf32>) -> tensor<64x1xf32> {
          %0 = "ttir.permute"(%x) <{permutation = array<i64: 1, 0>}> : (tensor<1x64xf32>) -> tensor<64x1xf32>
          return %0 : tensor<64x1xf32>
        }"#,
    );
    let given = floats(&wave(64));
    let run = |result| bench.check_dump(&[("arg0", given.clone()), ("result0", result)]);
    run(given.clone()).blames(&[]);
    run(floats(&wave(64).iter().map(|x| x * 1.00001).collect::<Vec<_>>())).blames(&["%0"]);
    let cut = run(given.cast(DType::BF16).unwrap().cast(DType::F32).unwrap());
    assert!(cut.blames(&["%0"]).of("%0")["hints"].to_string().contains("bf16"), "{}", cut.stdout);
}

#[test]
fn a_sensitive_op_excuses_no_wrong_scale() {
    let bench = Bench::new(
        r#"!t = tensor<256xbf16>
        func.func @f(%x: !t) -> !t {
          %0 = "ttir.full"() <{shape = array<i32: 256>, fill_value = 100.0 : f32}> : () -> !t
          %1 = "ttir.multiply"(%x, %0) : (!t, !t) -> !t
          %2 = "ttir.sin"(%1) : (!t) -> !t
          return %2 : !t
        }"#,
    );
    let x = tensor(DType::BF16, &[256], &wave(256));
    let angles: Vec<_> = x.to_f64_vec().iter().map(|x| 100.0 * x).collect();
    let run = |angles: &[f64], gain: f64| {
        let sines: Vec<_> = angles.iter().map(|angle| gain * angle.sin()).collect();
        bench.check_dump(&[("arg0", x.clone()), ("result0", tensor(DType::BF16, &[256], &sines))])
    };
    let rounded = tensor(DType::BF16, &[256], &angles).to_f64_vec();
    run(&rounded, 1.0).blames(&[]);
    run(&angles, 1.0).blames(&[]);
    assert_ne!(run(&rounded, 1.4).status, Some(0));
}

#[test]
fn a_dropout_must_drop_its_share_and_scale_the_rest() {
    let bench = Bench::new(
        r#"!t = tensor<512xf32>
        func.func @f(%x: !t) -> !t {
          %0 = "ttir.dropout"(%x) <{prob = 0.5 : f32, scale = 2.0 : f32, seed = 1 : ui32}> : (!t) -> !t
          return %0 : !t
        }"#,
    );
    let run = |gains: [f64; 2]| {
        let result: Vec<_> = wave(512).iter().zip(gains.iter().cycle()).map(|(x, gain)| x * gain).collect();
        bench.check_dump(&[("arg0", floats(&wave(512))), ("result0", floats(&result))])
    };
    run([2.0, 0.0]).blames(&[]);
    for wrong in [[f64::NAN; 2], [1.0, 0.0], [2.0; 2], [0.0; 2]] {
        run(wrong).blames(&["%0"]);
    }
}

#[test]
fn an_index_behind_a_slice_is_judged_by_what_it_points_to() {
    let bench = Bench::new(
        r#"func.func @f(%x: tensor<5xf32>) -> tensor<2xi32> {
          %0:2 = "ttir.sort"(%x) <{dim = 0 : si32, descending = true}> : (tensor<5xf32>) -> (tensor<5xf32>, tensor<5xi32>)
          %1 = "ttir.slice_static"(%0#1) <{begins = [0 : i32], ends = [2 : i32], step = [1 : i32]}> : (tensor<5xi32>) -> tensor<2xi32>
          return %1 : tensor<2xi32>
        }"#,
    );
    let run = |picked: [f64; 2]| {
        bench.check_dump(&[("arg0", floats(&[7.0, 1.0, 7.0, 7.0, 2.0])), ("result0", integers(&picked))])
    };
    run([3.0, 0.0]).blames(&[]);
    for wrong in [[3.0, 3.0], [1.0, 4.0], [0.0, -12345.0], [0.0, 5.0]] {
        run(wrong).blames(&["%1"]);
    }
}

#[test]
fn a_location_may_hold_its_value_in_the_order_of_a_permute_nearby() {
    let bench = Bench::new(
        r#"func.func @f(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
          %0 = "ttir.neg"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32> loc("moved")
          %1 = "ttir.add"(%0, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> loc("sum")
          %2 = "ttir.add"(%1, %0) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
          %3 = "ttir.permute"(%2) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
          return %3 : tensor<3x2xf32>
        }"#,
    );
    let (plain, turned) = ([-1.0, -2.0, -3.0, -4.0, -5.0, -6.0], [-1.0, -4.0, -2.0, -5.0, -3.0, -6.0]);
    let run = |moved: &[f64], result: &[f64]| {
        let given = ("arg0", floats(&plain.map(|x| -x)));
        bench.check_dump(&[given, ("loc(_moved_)_0_device", floats(moved)), ("result0", floats(result))])
    };
    run(&plain, &turned).blames(&[]);
    run(&turned, &turned).blames(&[]);
    run(&turned, &plain).blames(&["%3"]);
    assert_eq!(run(&[-2.0, -1.0, -4.0, -3.0, -6.0, -5.0], &turned).of("%0")["verdict"], "failed");
}

#[test]
fn a_moved_reshape_may_leave_another_value_under_its_location_if_the_result_is_right() {
    let bench = Bench::new(
        r#"func.func @f(%x: tensor<4xf32>) -> tensor<2x2xf32> {
          %0 = "ttir.reshape"(%x) <{shape = [2 : i32, 2 : i32]}> : (tensor<4xf32>) -> tensor<2x2xf32> loc("moved")
          %1 = "ttir.square"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32> loc("square")
          %2 = "ttir.neg"(%1) : (tensor<2x2xf32>) -> tensor<2x2xf32> loc("neg")
          return %2 : tensor<2x2xf32>
        }"#,
    );
    let (x, squares) = ([1.0, 2.0, 3.0, 4.0], [1.0, 4.0, 9.0, 16.0]);
    let run = |moved: [f64; 4], squared: [f64; 4]| {
        let located =
            [("loc(_moved_)_0_device", floats(&moved)), ("loc(_square_)_0_device", floats(&squared))];
        bench.check_dump(
            &[&located[..], &[("arg0", floats(&x)), ("result0", floats(&squared.map(|y| -y)))]].concat(),
        )
    };
    assert!(run(squares.map(|y| -y), squares).blames(&[]).stdout.contains("it resembles %2"));
    run(squares, squares.map(|y| y * y)).blames(&["%0"]);
    run(x.map(|x| 1.5 * x), squares).blames(&["%0", "%1"]);
}

#[test]
fn a_tie_that_the_dump_does_not_show_settles_nothing_of_what_follows_from_it() {
    let bench = Bench::new(
        r#"!i = tensor<1xi32>
        func.func @f(%x: tensor<1x3xf32>) -> !i {
          %0 = "ttir.argmax"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<1x3xf32>) -> !i
          %1 = "ttir.add"(%0, %0) : (!i, !i) -> !i
          return %1 : !i
        }"#,
    );
    let run =
        |last: f64| bench.check_dump(&[("arg0", floats(&[5.0, 1.0, last])), ("result0", integers(&[4.0]))]);
    run(5.0).is_unsure("picks among equal scores");
    run(4.0).blames(&["%1"]);
}

#[test]
fn a_report_names_the_backend_that_ran() {
    let bench = Bench::new(&negations(1, |_| String::new()));
    let mut command = crate::support::ttir_in(bench.0.path());
    assert!(command.args(["check", "m.mlir", "--report", "r.json"]).output().unwrap().status.success());
    let report: serde_json::Value = serde_json::from_str(&bench.read("r.json")).unwrap();
    let backend = report["files"][0]["backend"].as_str().unwrap();
    assert!(!backend.is_empty() && !report["comparison"].as_str().unwrap().contains("auto"), "{report}");
}
