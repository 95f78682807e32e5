//! A tensor's type in the IR.

use ttir_golden::Tensor;
use ttir_ir::TensorType;

pub(crate) fn type_of(tensor: &Tensor) -> TensorType {
    TensorType::new(
        tensor.shape().iter().map(|&size| size as i64),
        ttir_golden::element_type_of(tensor.dtype()),
    )
}
