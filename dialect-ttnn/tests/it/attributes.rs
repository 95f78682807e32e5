//! The text of the attributes.

use ttir_ir::Context;
use ttir_ttnn::kinds::*;

use crate::REGISTRY;

fn read<K: ttir_ir::Declared<Handle = ttir_ir::Attr>>(text: &str) -> K {
    let mut context = Context::with_registry(&REGISTRY);
    let attr = context.parse_attr(text).unwrap();
    context.read(attr).unwrap()
}

#[test]
fn each_is_declared_and_prints_as_it_is_read() {
    let mut context = Context::with_registry(&REGISTRY);
    for line in include_str!("../attributes.txt").lines() {
        let attr = context.parse_attr(line).unwrap();
        assert_eq!(context.as_opaque(attr), None);
        assert_eq!(context.spell(attr), line);
    }
}

#[test]
fn typed_numbers_are_read_whatever_their_types() {
    let leaky: UnaryWithParam = read("#ttnn.unary_with_param<op_type = leaky_relu, params = [0.25 : f32]>");
    assert_eq!((leaky.op_type, leaky.params), (UnaryOpType::LeakyRelu, vec![TypedFloat(0.25)]));
    let config: MeshComposerConfig =
        read("#ttnn.mesh_composer_config<dims = [-1 : i32, 2], mesh_shape_override = [2 : ui32, 4 : ui32]>");
    assert_eq!([config.dims, config.mesh_shape_override], [[-1, 2].map(TypedInt), [2, 4].map(TypedInt)]);
}

#[test]
fn a_range_of_cores_is_read_with_or_without_spaces() {
    let range = CoreRange { start_x: 1, start_y: 2, end_x: 3, end_y: 4 };
    assert_eq!(read::<CoreRange>("#ttnn.core_range<(1, 2), (3,4)>"), range);
}
