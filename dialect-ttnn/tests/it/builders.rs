//! The types that builders infer.

use ttir_ir::{ElementType, InsertPoint, Module, OpBuilder, OpError, TensorType};
use ttir_ttnn::Namespace;
use ttir_ttnn::ops::ConvGeometry;

use crate::REGISTRY;

#[test]
fn a_convolution_and_a_pool_give_flattened_images() -> Result<(), OpError> {
    let mut module = Module::new(&REGISTRY);
    let types = [[2, 5, 6, 3], [4, 3, 2, 2]]
        .map(|shape| module.context_mut().tensor_type(&TensorType::new(shape, ElementType::BF16)));
    let block = module.create_block(&types);
    let [x, weight] = [0, 1].map(|index| module.block(block).argument(index).id());
    let mut b = OpBuilder::new(&mut module, InsertPoint::End(block));
    let device = b.ttnn().get_device()?;
    // Two rows below the image and one column to its left make it 7x7, which gives 6x6.
    let conv = b.ttnn().conv2d(
        x,
        weight,
        None,
        device,
        3,
        4,
        2,
        5,
        6,
        &[2, 2],
        &[1, 1],
        &[0, 2, 1, 0],
        &[1, 1],
        1,
    )?;
    let pool = b.ttnn().max_pool2d(conv, 2, 6, 6, 4, &[3, 3], &[2, 2], &[0, 0], &[1, 1], true)?;
    let relu = b.ttnn().relu(pool)?;

    let shapes = [conv, relu].map(|value| module.value(value).tensor_type().unwrap().shape());
    assert_eq!(shapes, [[1, 1, 72, 4], [1, 1, 18, 4]]);
    let slides = ConvGeometry::of(module.value(conv).defining_op().unwrap())?.sliding.slides;
    assert_eq!([0, 1].map(|axis| (slides[axis].before, slides[axis].after)), [(0, 2), (1, 0)]);
    Ok(())
}
