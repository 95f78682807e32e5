//! A tensor's type and its elements in the IR.

use ttir_golden::Tensor;
use ttir_ir::{DenseElements, TensorType};

use crate::Result;
use crate::error::misuse;

pub(crate) fn type_of(tensor: &Tensor) -> TensorType {
    TensorType::new(
        tensor.shape().iter().map(|&size| size as i64),
        ttir_golden::element_type_of(tensor.dtype()),
    )
}

/// `tensor` as the value of a constant of any dialect.
pub fn elements_of(tensor: &Tensor) -> Result<DenseElements> {
    let elements = DenseElements::from_bytes(type_of(tensor), tensor.bytes().to_vec());
    elements.ok_or_else(|| misuse!("a constant cannot be a {}", type_of(tensor)))
}
