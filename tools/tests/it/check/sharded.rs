//! Modules of other dialects and with per-device shapes.

use ttir_golden::DType;

use super::{Bench, Outcome, tensor};

/// A product whose inner size is cut in two.
const WHOLE: &str = r#"sdy.mesh @mesh = <["data"=2, "model"=2]>
func.func @main(%x: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {"model"}]>},
                %w: tensor<8x3xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>})
    -> (tensor<4x3xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>}) {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<4x8xf32>, tensor<8x3xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}"#;

/// What each device runs. It adds up along `axis` of the mesh.
fn per_device(axis: Option<u32>) -> String {
    let total = match axis {
        Some(axis) => format!(
            r#""ttir.all_reduce"(%0) <{{cluster_axis = {axis} : ui32, reduce_type = #ttcore.reduce_type<sum>}}>"#
        ),
        None => r#""ttir.add"(%0, %0)"#.into(),
    };
    let operands = if axis.is_some() { "!t" } else { "!t, !t" };
    format!(
        r#"!t = tensor<2x3xf32>
        module attributes {{ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>}} {{
          func.func @main(%x: tensor<2x4xf32>, %w: tensor<4x3xf32>) -> !t {{
            %0 = "ttir.matmul"(%x, %w) : (tensor<2x4xf32>, tensor<4x3xf32>) -> !t
            %1 = {total} : ({operands}) -> !t
            return %1 : !t
          }}
        }}"#
    )
}

fn against(first: &str, second: &str) -> Outcome {
    let bench = Bench::new(first);
    bench.write("other.mlir", second);
    bench.check("--against other.mlir")
}

#[test]
fn per_device_shapes_take_their_layout_from_the_other_stage_whichever_comes_first() {
    for (axis, status) in [(Some(1), 0), (Some(0), 1), (None, 1)] {
        let local = per_device(axis);
        for outcome in [against(WHOLE, &local), against(&local, WHOLE)] {
            assert_eq!(outcome.status, Some(status), "{axis:?}: {}{}", outcome.stdout, outcome.stderr);
            assert_eq!(outcome.stdout.contains("to hold equal tensors"), status == 1, "{}", outcome.stdout);
        }
    }
}

#[test]
fn a_layout_that_is_open_or_does_not_fit_is_refused() {
    let unmarked = WHOLE.replace("sdy.sharding = ", "my.note = ");
    against(&unmarked, &per_device(Some(1))).is_refused("a 2x2 mesh can cut it so in 2 ways");
    let misdeclared = WHOLE.replace(r#"[{"model"}, {}]"#, r#"[{"model", "data"}, {}]"#);
    against(&misdeclared, &per_device(Some(1))).is_refused("its sharding cuts [8, 3] into [4, 1] parts");
}

#[test]
fn a_whole_tensor_is_laid_over_the_mesh_if_its_shape_leaves_one_way() {
    let bench = Bench::new("!t = tensor<1x2xi32>\nfunc.func @f(%x: !t) -> !t { return %x : !t }");
    let row = |values: [f64; 2]| tensor(DType::I32, &[1, 2], &values);
    bench.save("in", &[("arg0", tensor(DType::I32, &[1, 4], &[1.0, 2.0, 3.0, 4.0]))]);
    bench.save("dump", &[("result0@0", row([1.0, 2.0])), ("result0@1", row([3.0, 4.0]))]);
    bench.check("--mesh 1x2 --inputs in --actual dump").blames(&[]);
    bench.check("--mesh 2x2 --inputs in").is_refused("nothing says which");
    bench.check("--mesh 1x3 --inputs in").is_refused("has shape [1, 4], but [1, 2] is expected");
}

#[test]
fn replicas_that_differ_fail_a_module_on_its_own() {
    let module = |results: &str| {
        format!(
            r#"sdy.mesh @mesh = <["x"=2]>
            func.func @f(%x: tensor<4xf32>) -> tensor<{results}xf32> {{
              %0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{{"x"}}]>] out_shardings=[<@mesh, [{{{}}}]>]
                  manual_axes={{"x"}} (%part: tensor<2xf32>) {{
                %1 = stablehlo.negate %part : tensor<2xf32>
                sdy.return %1 : tensor<2xf32>
              }} : (tensor<4xf32>) -> tensor<{results}xf32>
              return %0 : tensor<{results}xf32>
            }}"#,
            if results == "4" { "\"x\"" } else { "" }
        )
    };
    Bench::new(&module("4")).check("").blames(&[]);
    let outcome = Bench::new(&module("2")).check("");
    assert!(outcome.blames(&["%0"]).stdout.contains("devices 0 and 1"), "{}", outcome.stdout);
}

#[test]
fn locations_show_where_two_dialects_part() {
    let first = r#"func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
      %0 = stablehlo.sine %x : tensor<8xf32> loc("f"("model.py":1:1))
      %1 = stablehlo.negate %0 : tensor<8xf32> loc("f"("model.py":2:1))
      return %1 : tensor<8xf32>
    }"#;
    let second = r#"!t = tensor<8xf32>
    func.func @main(%x: !t) -> !t {
      %0 = "ttir.cos"(%x) : (!t) -> !t loc("f"("model.py":1:1))
      %1 = "ttir.neg"(%0) : (!t) -> !t loc("f"("model.py":2:1))
      return %1 : !t
    }"#;
    against(first, &second.replace("cos", "sin")).blames(&[]);
    assert_eq!(against(first, second).blames(&["%0", "%1"]).of("%0")["decides"], false);
}
