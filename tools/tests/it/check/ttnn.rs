//! TTNN modules as a compiler writes them: with devices, layouts, cached constants and freed values.

use ttir_golden::files::TensorSet;
use ttir_golden::{DType, Tensor};

use super::{Bench, floats, integers, tensor};

const DEVICE: &str = r#"%device = "ttnn.get_device"() : () -> !ttnn.device"#;

/// Looks up rows of a table that is quantised once, and negates them.
fn lookup() -> String {
    format!(
        r#"#blocks = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<1x1x!ttcore.tile<32x32, bfp_bf8>, #ttnn.buffer_type<dram>>, <interleaved>>
!table = tensor<3x2xf32>
!blocks = tensor<3x2x!ttcore.tile<32x32, bfp_bf8>, #blocks>
!ids = tensor<2xui32>
!rows = tensor<2x2xf32>
func.func private @prepare(%ids: tensor<2xsi32>, %table: !table) -> (!ids, !blocks) {{
  {DEVICE}
  %0 = "ttnn.typecast"(%ids) : (tensor<2xsi32>) -> !ids
  %1 = "ttnn.to_device"(%0, %device) : (!ids, !ttnn.device) -> !ids
  %2 = "ttnn.typecast"(%table) : (!table) -> !blocks
  return %1, %2 : !ids, !blocks
}}
func.func @main(%ids: tensor<2xsi32>, %table: !table) -> !rows {{
  %0:2 = ttcore.load_cached(@prepare, [%ids, %table]) : (tensor<2xsi32>, !table) -> (!ids, !blocks)
  %1 = "ttnn.embedding"(%0#0, %0#1) : (!ids, !blocks) -> !rows loc("rows")
  "ttnn.deallocate"(%0#1) <{{force = false}}> : (!blocks) -> () loc("rows")
  %2 = "ttnn.neg"(%1) : (!rows) -> !rows
  return %2 : !rows
}}"#
    )
}

const LOOKUP_IN_TTIR: &str = r#"func.func @main(%ids: tensor<2xi64>, %table: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = "ttir.embedding"(%ids, %table) : (tensor<2xi64>, tensor<3x2xf32>) -> tensor<2x2xf32>
  %1 = "ttir.neg"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}"#;

/// Beside 100, a block float holds whole numbers.
fn lookup_arguments() -> Vec<(&'static str, Tensor)> {
    let table = tensor(DType::F32, &[3, 2], &[100.0, 1.75, 0.0, 0.0, 3.0, 0.5]);
    vec![("arg0", integers(&[2.0, 0.0])), ("arg1", table)]
}

fn values(bench: &Bench, file: &str, key: &str) -> Option<Vec<f64>> {
    let stored = TensorSet::open(bench.path(file)).unwrap().get(key).unwrap()?;
    Some(stored.load().unwrap()[0].to_f64_vec())
}

#[test]
fn a_run_dumps_every_tensor_and_no_device() {
    let bench = Bench::new(&lookup());
    bench.save("inputs", &lookup_arguments());
    bench.ttir(&["run", "m.mlir", "--inputs", "inputs", "--all-values", "-o", "dump.safetensors"]);
    let dumped = |key| values(&bench, "dump.safetensors", key);
    assert_eq!(dumped("main/result0").unwrap(), [-3.0, -0.5, -100.0, -2.0]);
    assert_eq!((dumped("prepare/%1"), dumped("prepare/%device")), (Some(vec![2.0, 0.0]), None));
    let outcome = bench.check("--inputs inputs --actual dump.safetensors");
    assert_eq!(outcome.blames(&[]).checks().len(), 7, "{}", outcome.stdout);
}

#[test]
fn the_tensor_of_a_location_is_that_of_its_own_op() {
    let negated = floats(&[-3.0, -0.5, -100.0, -2.0]);
    for (rows, blamed) in [(floats(&[3.0, 0.5, 100.0, 2.0]), &[][..]), (negated, &["%1"])] {
        let tensors = [lookup_arguments(), vec![("loc(_rows_)_0_device", rows)]].concat();
        let freed = r#""ttnn.deallocate"(%0#1) <{force = false}> : (!blocks) -> () loc("rows")"#;
        Bench::new(&lookup().replace(freed, "")).check_part(&tensors).blames(blamed);
    }
}

#[test]
fn generated_indices_suit_an_op_beyond_a_cached_call() {
    let bench = Bench::new(&lookup());
    bench.write("ttir.mlir", LOOKUP_IN_TTIR);
    for seed in ["0", "1", "2"] {
        bench.ttir(&["run", "m.mlir", "--seed", seed, "--save-inputs", "inputs.safetensors"]);
        let ids = values(&bench, "inputs.safetensors", "main/arg0").unwrap();
        assert!(ids.iter().all(|id| (0.0..3.0).contains(id)), "{ids:?}");
    }
    // Quantising changes no meaning.
    bench.check("--against ttir.mlir").blames(&[]);
}

#[test]
fn a_piece_opens_its_own_device() {
    let bench = Bench::new(&lookup());
    assert_eq!(bench.ttir(&["split", "m.mlir", "-o", "pieces"]).stdout, "wrote 5 pieces to pieces\n");
    let piece = bench.read("pieces/0002-ttnn_to_device.mlir");
    assert!(
        piece.contains("@main(%arg0: tensor<2xui32> loc(unknown))") && piece.contains("ttnn.get_device"),
        "{piece}"
    );
}

#[test]
fn a_use_after_deallocate_names_both_ops() {
    let bench = Bench::new(&lookup().replace("(%0#1) <{force = false}> : (!blocks)", "(%1) : (!rows)"));
    let outcome = bench.ttir(&["run", "m.mlir"]);
    outcome.is_refused("m.mlir:16:3: error: 'ttnn.deallocate'");
    outcome.is_refused("it frees %1, but 'ttnn.neg' on line 17 still uses it");
}

#[test]
fn conversions_and_fused_activations_are_not_blamed_for_a_later_fault() {
    let function = |body: &str| {
        format!(
            r#"!t = tensor<2x2xf32>
            !i = tensor<2x2xsi32>
            func.func @main(%x: !t) -> (!t, !i) {{ {body} return %y, %order : !t, !i }}"#
        )
    };
    let bench = Bench::new(&function(
        r#"%sorted, %order = "ttir.sort"(%x) : (!t) -> (!t, !i) loc("sort")
        %0 = "ttir.matmul"(%sorted, %x) : (!t, !t) -> !t loc("product")
        %1 = "ttir.sigmoid"(%0) : (!t) -> !t
        %2 = "ttir.multiply"(%0, %1) : (!t, !t) -> !t
        %y = "ttir.neg"(%2) : (!t) -> !t loc("last")"#,
    ));
    let lowered = function(
        r#"%sorted, %narrow = "ttnn.sort"(%x) : (!t) -> (!t, tensor<2x2xui16>) loc("sort")
        %order = "ttnn.typecast"(%narrow) : (tensor<2x2xui16>) -> !i loc("sort")
        %0 = "ttnn.matmul"(%sorted, %x) <{activation = "silu"}> : (!t, !t) -> !t loc("product")
        %y = "ttnn.abs"(%0) : (!t) -> !t loc("last")"#,
    );
    std::fs::write(bench.path("ttnn.mlir"), lowered).unwrap();
    let stdout = bench.check("--against ttnn.mlir").stdout;
    assert!(stdout.lines().next().is_some_and(|line| line.contains("%y = ttir.neg")), "{stdout}");
}

#[test]
fn prepared_weights_are_judged_by_their_consumer() {
    let sizes = "in_channels = 1 : i32, out_channels = 1 : i32, batch_size = 1 : i32, input_height = 1 : i32, \
        input_width = 2 : i32, kernel_size = array<i32: 1, 1>, stride = array<i32: 1, 1>, padding = array<i32: 0, 0>, \
        dilation = array<i32: 1, 1>, groups = 1 : i32";
    let bench = Bench::new(&format!(
        r#"!t = tensor<1x1x2x1xf32>
        func.func @f(%x: !t, %w: tensor<1x1x1x1xf32>) -> !t {{
          {DEVICE}
          %0 = "ttnn.prepare_conv2d_weights"(%w, %device) <{{{sizes}, weights_format = "OIHW", has_bias = false,
            input_memory_config = #ttnn.memory_config<#ttnn.buffer_type<dram>, <interleaved>>,
            input_tensor_layout = #ttnn.layout<tile>, input_dtype = #ttcore.supportedDataTypes<f32>}}>
            : (tensor<1x1x1x1xf32>, !ttnn.device) -> !t
          %1 = "ttnn.to_layout"(%0) : (!t) -> !t
          %2 = "ttnn.conv2d"(%x, %1, %device) <{{{sizes}}}> : (!t, !t, !ttnn.device) -> !t
          return %2 : !t
        }}"#
    ));
    for (result, blamed) in [([3.0, 6.0], &[][..]), ([0.0, 0.0], &["%2"])] {
        let given = [("arg0", floats(&[1.0, 2.0])), ("arg1", floats(&[3.0])), ("f/%2", floats(&result))];
        let packed = ["f/%0", "f/%1"].map(|key| (key, floats(&[0.0, 3.0])));
        bench.check_dump(&[&given[..], &packed].concat()).blames(blamed);
    }
}

#[test]
fn the_padding_of_a_result_may_hold_anything() {
    let bench = Bench::new(
        r#"func.func @f(%x: tensor<1x2x1x1xf32>) -> tensor<1x1x32x1xf32> {
          %0 = "ttnn.nlp_concat_heads_decode"(%x) <{num_heads = 1 : ui32}> : (tensor<1x2x1x1xf32>) -> tensor<1x1x32x1xf32>
          return %0 : tensor<1x1x32x1xf32>
        }"#,
    );
    for (second, blamed) in [(2.0, &[][..]), (9.0, &["%0"])] {
        let result = [&[1.0, second][..], &[9.0; 30]].concat();
        bench.check_dump(&[("arg0", floats(&[1.0, 2.0])), ("f/%0", floats(&result))]).blames(blamed);
    }
}

/// Whether any flag of a row is set, as a value of type `element`.
fn any_in_ttir(element: &str) -> String {
    format!(
        r#"func.func @f(%flags: tensor<2x3xi1>) -> tensor<2x{element}> {{
          %0 = "ttir.reduce_or"(%flags) <{{dim_arg = [1 : i32], keep_dim = false}}> : (tensor<2x3xi1>) -> tensor<2xi1>
          %1 = "ttir.typecast"(%0) : (tensor<2xi1>) -> tensor<2x{element}>
          return %1 : tensor<2x{element}>
        }}"#
    )
}

const COUNT: &str = r#"func.func @f(%flags: tensor<2x3xbf16>) -> (tensor<2xbf16> {}) {
  %0 = "ttnn.sum"(%flags) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x3xbf16>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}"#;

#[test]
fn a_count_may_stand_for_a_boolean_but_not_for_a_number() {
    let bench = Bench::new(COUNT);
    for (element, status) in [("i1", 0), ("bf16", 1)] {
        bench.write("ttir.mlir", &any_in_ttir(element));
        for [first, second] in [["m.mlir", "ttir.mlir"], ["ttir.mlir", "m.mlir"]] {
            let outcome = bench.ttir(&["check", first, "--against", second]);
            assert_eq!(outcome.status, Some(status), "{}{}", outcome.stdout, outcome.stderr);
        }
    }
}

#[test]
fn the_host_reads_a_boolean_result_as_zero_or_one() {
    let local = "{ttcore.local_shape = #ttcore<local_shape local_shape = tensor<2xi1>>}";
    let bench = Bench::new(&COUNT.replace("{}", local));
    let flags = ("arg0", tensor(DType::BF16, &[2, 3], &[1.0, 1.0, 1.0, 0.0, 0.0, 0.0]));
    bench.save("inputs", std::slice::from_ref(&flags));
    bench.ttir(&["run", "m.mlir", "--inputs", "inputs", "--all-values", "-o", "out.safetensors"]);
    let given = ["f/%0", "f/result0"].map(|key| values(&bench, "out.safetensors", key).unwrap());
    assert_eq!(given, [[3.0, 0.0], [1.0, 0.0]]);
    bench.check("--inputs inputs --actual out.safetensors").blames(&[]);
    for (result, blamed) in [([3.0, 0.0], &[][..]), ([1.0, 0.0], &[]), ([1.0, 1.0], &["%0"])] {
        bench.check_dump(&[flags.clone(), ("f/result0", tensor(DType::BF16, &[2], &result))]).blames(blamed);
    }
}

#[test]
fn a_call_finds_the_function_that_was_hoisted_to_the_cpu() {
    for (declared, body) in
        [("flip", r#""ttir.neg"(%x) : (!t) -> !t"#), ("flip_decl", "stablehlo.negate %x : !t")]
    {
        let bench = Bench::new(&format!(
            r#"!t = tensor<2xf32>
            ttcore.cpu_module {{ builtin.module {{
              func.func @flip(%x: !t) -> !t {{ %0 = {body} return %0 : !t }}
            }} }}
            ttcore.device_module {{ builtin.module {{
              func.func private @{declared}(!t) -> !t
              func.func @main(%x: !t) -> !t {{ %0 = call @{declared}(%x) : (!t) -> !t return %0 : !t }}
            }} }}"#
        ));
        bench.save("inputs", &[("arg0", floats(&[1.0, -2.0]))]);
        bench.ttir(&["run", "m.mlir", "--inputs", "inputs", "--all-values", "-o", "out.safetensors"]);
        let given =
            ["main/result0", "flip/%0", "flip/result0"].map(|key| values(&bench, "out.safetensors", key));
        assert_eq!(given, [Some(vec![-1.0, 2.0]), Some(vec![-1.0, 2.0]), None]);
    }
}

#[test]
fn a_module_without_a_mesh_runs_on_the_one_that_it_opens() {
    let bench = Bench::new(
        r#"func.func @f(%x: tensor<1xf32>) -> tensor<2xf32> {
          %0 = "ttnn.get_device"() <{mesh_shape = #ttnn<mesh_shape 1x2>}> : () -> !ttnn.device
          %1 = "ttnn.all_gather"(%x) <{all_gather_dim = 0 : si32, cluster_axis = 1 : ui32}> : (tensor<1xf32>) -> tensor<2xf32>
          return %1 : tensor<2xf32>
        }"#,
    );
    let parts = [("arg0@0", floats(&[1.0])), ("arg0@1", floats(&[2.0])), ("f/%1", floats(&[1.0, 2.0]))];
    bench.check_dump(&parts).blames(&[]);
}
