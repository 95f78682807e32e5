//! Groups of devices, and the shardings of values.

use ttir_stablehlo::replica_groups;
use ttir_stablehlo::sdy::kinds::Sharding;

use crate::files::verified;

fn groups(attribute: &str) -> Vec<Vec<i64>> {
    let module = verified(&format!(
        r#"sdy.mesh @m = <["x"=2, "y"=4]>
        func.func @f(%x: tensor<f32>) {{
          "stablehlo.collective_broadcast"(%x) {{replica_groups = {attribute}}} : (tensor<f32>) -> tensor<f32>
          return
        }}"#
    ));
    module.root().walk().find_map(|op| replica_groups(op).ok()).unwrap()
}

#[test]
fn axes_of_a_mesh_give_groups() {
    let along =
        |mesh, axes| groups(&format!("#stablehlo.replica_group_mesh_axes<mesh = {mesh}, axes = [{axes}]>"));
    assert_eq!(groups("dense<[[3, 1]]> : tensor<1x2xi64>"), [[3, 1]]);
    assert_eq!(along("@m", r#"#sdy<axis_ref"x">"#), [[0, 4], [1, 5], [2, 6], [3, 7]]);
    assert_eq!(along("@m", r#"#sdy<axis_ref"y">, #sdy<axis_ref"x">"#), [[0, 4, 1, 5, 2, 6, 3, 7]]);
    assert_eq!(
        along("@m", r#"#stablehlo.axis_ref<name = "y", sub_axis_info = (1)2>"#),
        [[0, 2], [1, 3], [4, 6], [5, 7]]
    );
    let inline =
        r#"#stablehlo.mesh<axes=[<name = "a", size = 2>], device_ids=dense<[1, 0]> : tensor<2xi64>>"#;
    assert_eq!(along(inline, r#"#stablehlo.axis_ref<name = "a">"#), [[1, 0]]);
}

#[test]
fn a_value_has_the_sharding_of_what_defines_it() {
    let module = verified(include_str!("../text/sdy.mlir"));
    let find = |name| module.root().walk().find(|op| op.name() == name).unwrap();
    let axes = |value| {
        let dims = Sharding::of(value)?.dims.into_iter();
        Some(
            dims.map(|dim| dim.axes.into_iter().map(|axis| axis.name).collect::<String>())
                .collect::<Vec<_>>()
                .join(","),
        )
    };
    let (slice, manual) = (find("sdy.all_slice"), find("sdy.manual_computation"));
    assert_eq!(axes(slice.operand(0)).unwrap(), "x,");
    assert_eq!(axes(slice.result(0)).unwrap(), "x,y");
    assert_eq!(axes(manual.body().unwrap().argument(0)).unwrap(), "y,");
    assert_eq!(axes(manual.result(0)).unwrap(), ",x");
    assert_eq!(axes(find("sdy.constant").result(0)), None);
}

#[test]
fn a_sharding_that_has_outlived_every_mesh_is_accepted() {
    let module =
        verified(r#"func.func @f(%x: tensor<2xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}]>}) { return }"#);
    let function = module.body().first_op().unwrap();
    let sharding = Sharding::of(function.body().unwrap().argument(0)).unwrap();
    assert_eq!(sharding.mesh(function).unwrap_err().message(), "refers to '@m', which is not a mesh here");
}

#[test]
fn a_mesh_has_64_axes_at_most() {
    let mesh = |count| {
        let axes: Vec<_> = (0..count).map(|axis| format!("\"a{axis}\"=1")).collect();
        format!("sdy.mesh @m = <[{}]>", axes.join(", "))
    };
    let registry = verified(&mesh(64)).registry().clone();
    let module = ttir_ir::text::parse_module(&registry, mesh(65), &Default::default()).unwrap();
    assert!(module.verify().unwrap_err().message.contains("more axes than the limit of 64"));
}
