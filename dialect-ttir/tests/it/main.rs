//! The dialect, through its text format.

mod long_chains;
mod refused;

#[test]
fn layouts_print_as_their_usual_aliases() {
    let text =
        "func.func private @f(tensor<2xf32, #ttnn.ttnn_layout<a>>) -> tensor<2xf32, #ttcore.metal_layout<b>>";
    let module = ttir_ir::text::parse_module(&ttir_dialect::registry(), text, &Default::default()).unwrap();
    assert!(module.to_string().contains("(tensor<2xf32, #ttnn_layout>) -> tensor<2xf32, #layout>"));
}
