//! Dumps whose tensors are named after values.

use ttir_golden::DType;

use super::{Bench, floats, integers, negations, tensor};

const CHAIN: &str = r#"!t = tensor<2xf32>
func.func @f(%x: !t) -> !t {
  %0 = "ttir.neg"(%x) : (!t) -> !t
  %1 = "ttir.add"(%0, %0) : (!t, !t) -> !t
  %2 = "ttir.abs"(%1) : (!t) -> !t
  %3 = "ttir.add"(%2, %x) : (!t, !t) -> !t
  return %3 : !t
}"#;

#[test]
fn a_fault_is_blamed_on_its_op_alone_even_if_a_nan_flows_on() {
    let bench = Bench::new(CHAIN);
    let run = |second: f64| {
        bench.check_dump(&[
            ("arg0", floats(&[1.0, 2.0])),
            ("f/%0", floats(&[-1.0, -2.0])),
            ("f/%1", floats(&[-2.0, second])),
            ("f/%2", floats(&[2.0, -second])),
            ("f/%3", floats(&[3.0, 2.0 - second])),
        ])
    };
    run(-4.0).blames(&[]);
    run(f64::NAN).blames(&["%1"]);
    let outcome = run(-8.0);
    let last = outcome.blames(&["%1"]).of("%3");
    assert_eq!((&last["max_abs"], &last["accumulated"]["max_abs"]), (&0.0.into(), &4.0.into()));
    assert!(outcome.stdout.starts_with("m.mlir:4: first guilty op: %1 = ttir.add"), "{}", outcome.stdout);
    assert!(outcome.stdout.contains("[1] is -8.0, expected -4.0"), "{}", outcome.stdout);
}

#[test]
fn a_partial_dump_blames_the_span_between_known_values() {
    let outcome = Bench::new(CHAIN).check_dump(&[
        ("arg0", floats(&[1.0, 2.0])),
        ("f/%0", floats(&[-1.0, -2.0])),
        ("f/%2", floats(&[2.0, 5.0])),
        ("device_output_0", floats(&[3.0, 7.0])),
        ("f/%9", floats(&[0.0])),
    ]);
    assert_eq!(outcome.blames(&["%2"]).span("%2"), ["%1", "%2"]);
    assert_eq!(outcome.of("%3")["result"], 0);
    assert!(outcome.stdout.contains("unmatched: f/%9"));
}

#[test]
fn a_dump_needs_its_arguments_and_a_value_to_compare() {
    let bench = Bench::new(CHAIN);
    bench.check_dump(&[("f/%0", floats(&[-1.0, -2.0]))]).is_refused("no file holds arg0 of @f");
    bench
        .check_dump(&[("arg0", floats(&[1.0, 2.0])), ("g/%0", floats(&[0.0]))])
        .is_refused("nothing was compared");
    bench.check_dump(&[("arg0", floats(&[1.0, 2.0])), ("f/%0", floats(&[0.0]))]).is_refused("has shape [1]");
    bench.ttir(&["run", "m.mlir", "--all-values", "--seed", "7", "-o", "dump"]);
    bench.check("--actual dump --seed 7").blames(&[]);
    bench.check("--actual dump --seed 8").blames(&["%0", "%3"]);
}

#[test]
fn given_limits_replace_the_default_ones() {
    let bench = Bench::new(&negations(1, |_| String::new()));
    bench.check_dump(&[("arg0", floats(&[1.0, 2.0])), ("f/%0", floats(&[-1.05, -2.1]))]).blames(&["%0"]);
    for loose in ["--pcc 0.99", "--rel-l2 0.06", "--atol 0.11", "--rtol 0.06", "--low-fidelity"] {
        bench.check(&format!("--actual dump {loose}")).blames(&[]);
    }
    bench.check("--actual dump --atol 0.09").blames(&["%0"]);
    bench.check("--actual dump --rtol nan").is_refused("expected a number");
}

#[test]
fn a_bad_write_is_blamed_on_the_writer_and_a_missing_one_is_replayed() {
    let bench = Bench::new(
        r#"!cache = tensor<1x1x2x1xf32>
        !token = tensor<1x1x1x1xf32>
        func.func @f(%cache: !cache, %x: !token, %at: tensor<1xi32>) -> !cache {
          %0 = "ttir.neg"(%x) : (!token) -> !token
          "ttir.update_cache"(%cache, %0, %at) <{batch_offset = 0 : i32}> : (!cache, !token, tensor<1xi32>) -> ()
          %1 = "ttir.neg"(%cache) : (!cache) -> !cache
          return %1 : !cache
        }"#,
    );
    let run = |dumped: &[(&str, &[f64])]| {
        let given = [("arg0", floats(&[1.0, 2.0])), ("arg1", floats(&[3.0])), ("arg2", integers(&[1.0]))];
        let dumped = dumped.iter().map(|&(key, values)| (key, floats(values)));
        bench.check_dump(&given.into_iter().chain(dumped).collect::<Vec<_>>())
    };
    let misplaced = run(&[("f/%0", &[-3.0]), ("f/%cache.1", &[-3.0, 2.0]), ("f/%1", &[3.0, -2.0])]);
    assert_eq!(misplaced.blames(&["%cache.1"]).of("%cache.1")["op"], "ttir.update_cache");
    bench.write("m.mlir", &bench.read("m.mlir").replace("return %1", "return %cache"));
    run(&[("f/%1", &[-1.0, 3.0])]).blames(&[]);
    run(&[("f/%0", &[-3.0])]).is_unsure("lacks result 0");
    run(&[("f/%0", &[-9.0]), ("f/%1", &[-1.0, 9.0])]).blames(&["%0"]);
    assert_eq!(
        run(&[("f/%0", &[-3.0]), ("f/%1", &[3.0, -2.0])]).blames(&["%1"]).span("%1"),
        ["%cache.1", "%1"]
    );
}

#[test]
fn missing_arguments_are_generated_only_without_a_dump_and_are_saved_from_every_source() {
    let bench = Bench::new("!t = tensor<2xf32>\nfunc.func @f(%x: !t, %y: !t) -> !t { return %y : !t }");
    bench.save("part", &[("arg0", floats(&[1.0, 2.0]))]);
    assert!(
        bench.check("--inputs part").blames(&[]).stderr.contains("generated these arguments of @f: arg1")
    );
    bench.save("result", &[("result0", floats(&[3.0, 4.0]))]);
    bench.check("--inputs part --actual result").is_refused("--seed");
    bench.save("dump", &[("arg1", floats(&[3.0, 4.0])), ("result0", floats(&[3.0, 4.0]))]);
    bench.check("--inputs part --actual dump --save-inputs all").blames(&[]);
    bench.check("--inputs all --actual dump").blames(&[]);
}

#[test]
fn ties_are_not_faults_but_wrong_picks_are() {
    let bench = Bench::new(
        r#"func.func @f(%x: tensor<2x3xf32>) {
          %best = "ttir.argmax"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xi32>
          %sorted, %order = "ttir.sort"(%x) <{dim = 0 : si32}> : (tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
          %top, %places = "ttir.topk"(%x) <{k = 2 : i32}> : (tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
          return
        }"#,
    );
    let run = |key: &str, picked| {
        bench.check_dump(&[("arg0", floats(&[5.0, 1.0, 5.0, 5.0, 7.0, 6.99])), (key, picked)])
    };
    run("f/%best", integers(&[2.0, 1.0])).blames(&[]);
    run("f/%best", integers(&[0.0, 2.0])).blames(&["%best"]);
    run("f/%best", integers(&[3.0, 1.0])).blames(&["%best"]);
    run("f/%best", floats(&[2.0, 1.0])).blames(&[]);
    run("f/%best", floats(&[f64::NAN, 1.0])).blames(&["%best"]);
    run("f/%best", floats(&[2.0, 1.5])).blames(&["%best"]);
    run("f/%order", integers(&[1.0, 0.0, 0.0, 0.0, 1.0, 1.0])).blames(&[]);
    run("f/%order", integers(&[1.0, 0.0, 0.0, 1.0, 1.0, 1.0])).blames(&["%order"]);
    // Without `sorted`, the best need not come first.
    run("f/%places", integers(&[2.0, 0.0, 2.0, 1.0])).blames(&[]);
    run("f/%top", floats(&[5.0, 5.0, 6.99, 7.0])).blames(&[]);
    run("f/%places", integers(&[2.0, 0.0, 0.0, 1.0])).blames(&["%places"]);
}

#[test]
fn cancellation_is_not_a_fault() {
    let bench = Bench::new(
        r#"func.func @f(%x: tensor<4xbf16>) {
          %0 = "ttir.sum"(%x) <{keep_dim = true}> : (tensor<4xbf16>) -> tensor<1xbf16>
          return
        }"#,
    );
    let run = |sum: f64| {
        bench.check_dump(&[
            ("arg0", floats(&[256.0, 0.5, -256.0, 0.5])),
            ("f/%0", tensor(DType::BF16, &[1], &[sum])),
        ])
    };
    // Adding from the left in bf16 loses the first half.
    run(0.5).blames(&[]);
    run(32.0).blames(&["%0"]);
}

#[test]
fn a_fault_is_found_inside_a_callee_and_on_one_device() {
    let bench = Bench::new(
        r#"!t = tensor<1xf32>
        func.func private @g(%x: !t) -> !t {
          %0 = "ttir.neg"(%x) : (!t) -> !t
          return %0 : !t
        }
        func.func @f(%x: !t) -> !t {
          %a = call @g(%x) : (!t) -> !t
          %b = call @g(%a) : (!t) -> !t
          return %b : !t
        }"#,
    );
    let keys = ["arg0@0", "arg0@1", "g/%0@0", "g/%0@1", "f/%a@1", "f/%b@0", "f/%b@1"];
    let values = [1.0, 2.0, -1.0, -5.0, -5.0, 1.0, 5.0].map(|value| floats(&[value]));
    bench.save("dump", &keys.into_iter().zip(values).collect::<Vec<_>>());
    let outcome = bench.check("--actual dump --mesh 1x2");
    let guilty = outcome.blames(&["%0"]).of("%0");
    assert_eq!((&guilty["function"], &guilty["device"]), (&"g".into(), &1.into()));
    assert!(outcome.stdout.contains("--value g/%0 --actual dump --mesh 1x2"), "{}", outcome.stdout);
    assert_eq!(bench.check("--mesh 1x2").blames(&[]).checks().len(), 2);
}

#[test]
fn random_numbers_of_another_runtime_are_taken_as_given() {
    let bench = Bench::new(
        r#"!t = tensor<2xf32>
        func.func @f(%x: !t) -> !t {
          %0 = "ttir.dropout"(%x) <{prob = 0.5 : f32, scale = 2.0 : f32, seed = 1 : ui32}> : (!t) -> !t
          %1 = "ttir.neg"(%0) : (!t) -> !t
          return %1 : !t
        }"#,
    );
    for kept in [[2.0, 0.0], [0.0, 4.0]] {
        let dump =
            [("arg0", floats(&[1.0, 2.0])), ("f/%0", floats(&kept)), ("f/%1", floats(&kept.map(|x| -x)))];
        bench.check_dump(&dump).blames(&[]);
    }
}

#[test]
fn later_ops_read_the_very_bits_that_a_dump_has_for_a_moved_value() {
    let bench = Bench::new(
        r#"!t = tensor<2xf32>
        func.func @f(%x: !t, %y: !t) -> !t {
          %0 = "ttir.reshape"(%x) <{shape = [2 : i32]}> : (!t) -> !t
          %1 = "ttir.div"(%y, %0) : (!t, !t) -> !t
          %2 = "ttir.abs"(%1) : (!t) -> !t
          return %2 : !t
        }"#,
    );
    let run = |zero: f64, quotient: f64| {
        let values = [[0.0, 2.0], [1.0, 1.0], [zero, 2.0], [quotient, 0.5], [f64::INFINITY, 0.5]];
        let keys = ["arg0", "arg1", "f/%0", "f/%1", "f/%2"];
        bench.save("dump", &keys.into_iter().zip(values.map(|it| floats(&it))).collect::<Vec<_>>());
        bench.check("--actual dump --chip ideal")
    };
    run(0.0, f64::INFINITY).blames(&[]);
    run(-0.0, f64::NEG_INFINITY).blames(&[]);
    run(-0.0, f64::INFINITY).blames(&["%1"]);
}
