//! `--chip`: values that were worked out from the chips' arithmetic, and dumps of a healthy and of a faulty one.

use ttir_golden::chip::{Chip, Settings};
use ttir_golden::files::TensorSet;
use ttir_golden::{DType, Entry, Evaluator, Rounding, Tensor, generate_arguments};

use super::{Bench, Outcome, floats, tensor};
use crate::support::{backends, load};

/// A function `@f` of one op. Types are given as `4x8xf32`, and may be followed by their argument's attributes.
fn one_op(op: &str, attributes: &str, operands: &[&str], result: &str) -> String {
    let (mut arguments, mut names, mut types) = (Vec::new(), Vec::new(), Vec::new());
    for (index, operand) in operands.iter().enumerate() {
        let (ty, own) = operand.split_once(' ').unwrap_or((operand, ""));
        arguments.push(format!("%a{index}: tensor<{ty}> {own}"));
        names.push(format!("%a{index}"));
        types.push(format!("tensor<{ty}>"));
    }
    let [arguments, names, types] = [arguments, names, types].map(|list| list.join(", "));
    format!(
        "func.func @f({arguments}) -> tensor<{result}> {{
           %0 = \"{op}\"({names}) {{{attributes}}} : ({types}) -> tensor<{result}>
           return %0 : tensor<{result}>
         }}"
    )
}

const BFP4: &str = r#"{ttcore.weight_dtype = "bfp_bf4"}"#;

impl Bench {
    /// The result of `m.mlir` on generated arguments, or on those that the `flags` give. Both are left in files.
    fn result(&self, flags: &str) -> Tensor {
        let words = "run m.mlir --save-inputs in.safetensors -o out.safetensors".split(' ');
        let ended = self.ttir(&words.chain(flags.split_whitespace()).collect::<Vec<_>>());
        assert_eq!(ended.status, Some(0), "{}", ended.stderr);
        let results = TensorSet::open(self.path("out.safetensors")).unwrap();
        results.get("f/result0").unwrap().unwrap().shared().unwrap().load().unwrap()
    }

    /// Checks `result`, with each element changed, as what a device made of the last run's arguments.
    fn check_result(&self, result: &Tensor, change: impl Fn(usize, f64) -> f64, flags: &str) -> Outcome {
        let values: Vec<_> =
            result.to_f64_vec().into_iter().enumerate().map(|(at, x)| change(at, x)).collect();
        self.save("dump", &[("result0", tensor(result.dtype(), result.shape(), &values))]);
        self.check(&format!("--inputs in.safetensors --actual dump {flags}"))
    }
}

fn as_it_is(_: usize, x: f64) -> f64 {
    x
}

#[track_caller]
fn gives(module: &str, arguments: &[&[f64]], flags: &str, expected: &[f64]) {
    let (bench, keys) = (Bench::new(module), ["arg0", "arg1", "arg2"]);
    bench.save("given", &keys.into_iter().zip(arguments.iter().map(|it| floats(it))).collect::<Vec<_>>());
    assert_eq!(bench.result(&format!("--inputs given {flags}")).to_f64_vec(), expected);
}

#[test]
fn a_product_reads_as_many_bits_as_its_fidelity_says() {
    let module = one_op("ttir.matmul", "", &["1x1xf32", "1x2xf32"], "1x2xf32");
    // 1 + 2^-10 + 2^-12, and 1 + 2^-5.
    let arguments: [&[f64]; 2] = [&[1.001220703125], &[1.0, 1.03125]];
    let on =
        |flags: &str, expected| gives(&module, &arguments, &format!("--chip wormhole {flags}"), expected);
    on("--fidelity lofi", &[1.0, 1.0]);
    on("--fidelity hifi2", &[1.0, 1.03125]);
    on("--fidelity hifi3", &[1.0009765625, 1.0322265625]);
    on("", &[1.0009765625, 1.0009765625 * 1.03125]);
    on("--fp32-acc false", &[1.0, 1.03125]);
    // Wormhole's own choice for two f32 operands is HiFi3.
    on("--optimization-level 1", &[1.0009765625, 1.0322265625]);
}

#[test]
fn sums_in_bf16_round_a_tie_away_from_zero_and_products_to_even() {
    let binary = |op| one_op(op, "", &["2xbf16", "2xbf16"], "2xbf16");
    gives(&binary("ttir.add"), &[&[256.0, -256.0], &[1.0, -1.0]], "", &[256.0, -256.0]);
    gives(&binary("ttir.add"), &[&[256.0, -256.0], &[1.0, -1.0]], "--chip blackhole", &[258.0, -258.0]);
    gives(&binary("ttir.subtract"), &[&[256.0, 3.0], &[-1.0, 3.0]], "--chip blackhole", &[258.0, 0.0]);
    gives(&binary("ttir.multiply"), &[&[87.0, 37.0], &[3.0, 7.0]], "--chip blackhole", &[260.0, 260.0]);
    let specials: [&[f64]; 2] = [&[f64::NAN, 2f64.powi(-130)], &[1.0, 2f64.powi(100)]];
    gives(&binary("ttir.multiply"), &specials, "--chip blackhole", &[f64::INFINITY, 0.0]);
    let linear = one_op("ttir.linear", "", &["1x1xbf16", "1x1xbf16", "1xbf16"], "1x1xbf16");
    gives(&linear, &[&[16.0], &[16.0], &[1.0]], "--chip blackhole", &[258.0]);
}

#[test]
fn a_marked_weight_becomes_block_floats_on_a_chip_alone() {
    let with = |mark: &str| one_op("ttir.matmul", "", &["1x1xbf16", &format!("1x3xbf16 {mark}")], "1x3xbf16");
    let arguments: [&[f64]; 2] = [&[1.0], &[7.75, -2.5, 0.15625]];
    gives(&with(BFP4), &arguments, "", arguments[1]);
    // The unit is 1 in bfp4, which the host rounds to even, and 1/16 in bfp8, which the device rounds away.
    gives(&with(BFP4), &arguments, "--chip blackhole", &[7.0, -2.0, 0.0]);
    gives(&with(&BFP4.replace("bf4", "bf8")), &arguments, "--chip blackhole", &[7.75, -2.5, 0.1875]);
}

#[test]
fn every_backend_predicts_the_same_bits() {
    let window = "dilation = 1 : i32, groups = 1 : i32, padding = 1 : i32, stride = 1 : i32";
    let bfp8 = BFP4.replace("bf4", "bf8");
    for text in [
        one_op("ttir.linear", "", &["3x70xbf16", &format!("70x20xbf16 {BFP4}"), "20xbf16"], "3x20xbf16"),
        one_op("ttir.conv2d", window, &["1x3x3x2xf32", "2x2x3x3xf32"], "1x3x3x2xf32"),
        one_op("ttir.matmul", "transpose_b = true", &["3x40xf32", &format!("5x40xf32 {bfp8}")], "3x5xf32"),
    ] {
        let module = load("m.mlir", &text).unwrap();
        let function = Entry::public(&module)[0].function();
        let run = |evaluator: Evaluator| {
            let results = evaluator.run(function, generate_arguments(function, 0).unwrap()).unwrap();
            evaluator.fetch(&results[0]).unwrap().swap_remove(0)
        };
        let chip = Rounding::Chip(Chip::BLACKHOLE.with(Settings::default()));
        let all: Vec<_> =
            backends().into_iter().map(|it| run(Evaluator::new(it).with_rounding(chip))).collect();
        assert!(all.iter().all(|other| *other == all[0]), "{text}");
        let ideal = run(Evaluator::default());
        let error = ttir_golden::compare::Comparison::new(&ideal, &all[0], &Default::default()).unwrap();
        assert!((1e-5..0.15).contains(&error.metrics().rel_l2), "{text}");
    }
}

#[test]
fn a_healthy_product_passes_with_no_flag_and_five_percent_more_does_not() {
    for (types, flags) in [
        (["8x96xf32", "96x32xf32", "8x32xf32"], "--chip wormhole --optimization-level 1"),
        (["8x96xbf16", &format!("96x32xbf16 {BFP4}"), "8x32xbf16"], "--chip blackhole"),
        (["8x256xbf16", "256x32xbf16", "8x32xbf16"], "--chip blackhole --optimization-level 2"),
    ] {
        let bench = Bench::new(&one_op("ttir.matmul", "", &types[..2], types[2]));
        let healthy = bench.result(flags);
        let passed = bench.check_result(&healthy, as_it_is, "");
        let chip = flags.split(' ').nth(1).unwrap();
        assert!(passed.blames(&[]).json["files"][0]["fitted"].as_str().unwrap().contains(chip));
        assert!(passed.of("%0")["by_design"].as_f64() > Some(5e-4) && passed.of("%0")["unexplained"] == 0.0);
        bench.check_result(&healthy, as_it_is, "--chip ideal").blames(&["%0"]);
        bench.check_result(&healthy, |_, x| 1.05 * x, "").blames(&["%0"]);

        let ideal = bench.result("");
        assert_eq!(bench.check_result(&ideal, as_it_is, "").blames(&[]).json["files"][0]["fitted"], "ideal");
        bench.check_result(&ideal, as_it_is, "--chip blackhole").blames(&["%0"]);
    }
}

#[test]
fn a_dump_at_another_setting_than_was_asked_for_names_it() {
    let asking = |config: &str| {
        let config = format!("compute_config = #ttnn.device_compute_kernel_config<{config}>");
        one_op("ttnn.matmul", &config, &["8x64xbf16", "64x32xbf16"], "8x32xbf16")
    };
    for (used, said) in [
        ("math_fidelity = lofi, fp32_dest_acc_en = true", "computed at LoFi; the module asks for HiFi4"),
        ("math_fidelity = hifi2, fp32_dest_acc_en = true", "computed at HiFi2; the module asks for HiFi4"),
        ("math_fidelity = hifi3, fp32_dest_acc_en = true", "computed at HiFi3; the module asks for HiFi4"),
        ("math_fidelity = hifi4", "computed without f32 accumulation"),
    ] {
        let bench = Bench::new(&asking(used));
        let result = bench.result("--chip wormhole");
        bench.check_result(&result, as_it_is, "--chip wormhole").blames(&[]);
        bench.write("m.mlir", &asking("math_fidelity = hifi4, fp32_dest_acc_en = true"));
        let failed = bench.check_result(&result, as_it_is, "");
        assert!(failed.blames(&["%0"]).stdout.contains(said), "{}", failed.stdout);
    }

    let bench = Bench::new(&one_op("ttir.matmul", "", &["8x64xf32", "64x32xf32"], "8x32xf32"));
    let result = bench.result("--chip wormhole --fidelity hifi2");
    bench.check_result(&result, as_it_is, "").is_unsure("--fidelity hifi2 --fp32-acc true");
    bench.check_result(&result, as_it_is, "--fidelity hifi2").blames(&[]);
    bench.check_result(&result, as_it_is, "--fidelity hifi3").blames(&["%0"]);
}

#[test]
fn values_behind_several_ops_are_held_to_a_chips_run_of_them() {
    let module = |activation: &str| {
        format!(
            r#"!x = tensor<8x64xf32>
            func.func @f(%x: !x, %w: tensor<64x64xf32> {BFP4}) -> !x {{
              %0 = "ttir.matmul"(%x, %w) : (!x, tensor<64x64xf32>) -> !x
              %1 = "ttir.{activation}"(%0) : (!x) -> !x
              %2 = "ttir.add"(%1, %x) : (!x, !x) -> !x
              return %2 : !x
            }}"#
        )
    };
    let bench = Bench::new(&module("gelu"));
    let faulty = bench.result("--chip blackhole");
    bench.write("m.mlir", &module("silu"));
    let healthy = bench.result("--chip blackhole --optimization-level 1");
    assert!(bench.check_result(&healthy, as_it_is, "").blames(&[]).stdout.contains("by the chip's design"));
    bench.check_result(&healthy, as_it_is, "--chip blackhole").blames(&[]);
    bench.check_result(&healthy, as_it_is, "--chip ideal").blames(&["%2"]);
    bench.check_result(&healthy, |_, x| 1.01 * x, "").blames(&["%2"]);
    bench.check_result(&faulty, as_it_is, "").blames(&["%2"]);
    bench.check_result(&bench.result("--chip wormhole --optimization-level 2"), as_it_is, "").blames(&[]);
    bench.check_result(&bench.result(""), as_it_is, "--chip blackhole").blames(&["%2"]);
}

#[test]
fn an_op_that_is_not_predicted_has_its_measured_error_or_says_that_it_has_none() {
    let wobble = |size: f64| move |at: usize, x: f64| x * (1.0 + size * (1.7 * at as f64).sin());
    let bench = Bench::new(&one_op("ttir.softmax", "dimension = 1 : si32", &["8x64xf32"], "8x64xf32"));
    let ideal = bench.result("");
    bench.check_result(&ideal, wobble(0.04), "").blames(&[]);
    bench.check_result(&ideal, wobble(0.04), "--chip ideal").blames(&["%0"]);
    for scale in [0.95, 1.05] {
        bench.check_result(&ideal, |_, x| scale * x, "").blames(&["%0"]);
    }

    bench.write("m.mlir", &one_op("ttir.cumsum", "dim = 1 : i64", &["8x64xf32"], "8x64xf32"));
    let ideal = bench.result("");
    bench.check_result(&ideal, wobble(0.002), "").is_unsure("no chip's error was measured");
    bench.check_result(&ideal, wobble(0.002), "--chip ideal").blames(&["%0"]);
    bench.check_result(&ideal, |_, x| 1.05 * x, "").blames(&["%0"]);
}

#[test]
fn a_chips_way_with_nan_and_infinity_is_named_and_a_lost_mask_still_fails() {
    let bench = Bench::new(&one_op("ttir.sigmoid", "", &["2xbf16"], "2xbf16"));
    let bf16 = |values: &[f64]| tensor(DType::BF16, &[2], values);
    let swallowed = bench.check_dump(&[("arg0", bf16(&[f64::NAN, 0.0])), ("result0", bf16(&[0.0, 0.5]))]);
    assert!(swallowed.blames(&["%0"]).of("%0")["lost"] == true, "{}", swallowed.stdout);
    assert!(
        swallowed.stdout.contains("stores a NaN as an infinity")
            && swallowed.stdout.contains("ttir precision")
    );

    bench.write("m.mlir", &one_op("ttir.add", "", &["2xbf16", "2xbf16"], "2xbf16"));
    let masked = [("arg0", bf16(&[1.0, 2.0])), ("arg1", bf16(&[0.0, f64::NEG_INFINITY]))];
    let unmasked = bench.check_dump(&[&masked[..], &[("result0", bf16(&[1.0, 2.0]))]].concat());
    assert!(unmasked.blames(&["%0"]).of("%0")["lost"] == false, "{}", unmasked.stdout);
}

#[test]
fn weights_in_another_format_than_was_asked_for_are_named() {
    let with =
        |mark: &str| one_op("ttir.matmul", "", &["8x64xbf16", &format!("64x32xbf16 {mark}")], "8x32xbf16");
    let bench = Bench::new(&with(BFP4));
    let result = bench.result("--chip wormhole");
    bench.write("m.mlir", &with(&BFP4.replace("bf4", "bf8")));
    let failed = bench.check_result(&result, as_it_is, "");
    assert!(failed.blames(&["%0"]).stdout.contains("with bfp_bf4 weights; the module asks for bfp_bf8"));
    bench.write("m.mlir", &with(""));
    bench.check_result(&result, as_it_is, "").is_unsure("mark the weight");
}

#[test]
fn damage_outside_the_sample_that_found_the_setup_is_seen() {
    let bench = Bench::new(&one_op("ttir.matmul", "", &["4x512xbf16", "512x640xbf16"], "4x640xbf16"));
    let healthy = bench.result("--chip wormhole --optimization-level 2");
    bench.check_result(&healthy, as_it_is, "").blames(&[]);
    let last_core = |at: usize, x: f64| if at % 640 >= 608 { 1.01 * x } else { x };
    bench.check_result(&healthy, last_core, "--chip wormhole").blames(&["%0"]);
}

#[test]
fn block_floats_that_are_scaled_fail() {
    let result = "8x32x!ttcore.tile<32x32, bfp_bf4>";
    let bench = Bench::new(&one_op("ttnn.multiply", "", &["8x32xbf16", "8x32xbf16"], result));
    let ideal = bench.result("");
    bench.check_result(&ideal, as_it_is, "").blames(&[]);
    bench.check_result(&ideal, |_, x| 1.05 * x, "").blames(&["%0"]);
}

#[test]
fn a_job_that_knows_no_chip_refuses_one() {
    let bench = Bench::new(&one_op("ttir.neg", "", &["2xf32"], "2xf32"));
    bench.check("--against m.mlir --chip wormhole").is_refused("takes no chip");
    bench.ttir(&["run", "m.mlir", "--fidelity", "lofi"]).is_refused("need a chip");
}
