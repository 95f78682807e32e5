//! Arrays as `dense<...>` attributes, and back.

use pyo3::prelude::*;
use ttir_golden::{Storage, Tensor, dtype_of};
use ttir_ir::{AttrValue, DenseElements, TensorType};

use crate::error::error;
use crate::tensor::{Sharing, import};

/// A splat takes no memory in a module, so reading an attribute must not expand one of any size.
const MOST_EXPANDED_ELEMENTS: usize = 1 << 24;

pub(super) fn from_array(array: &Bound<'_, PyAny>) -> PyResult<DenseElements> {
    let tensor = import(array, Sharing::Borrow)?;
    let ty = TensorType::new(
        tensor.shape().iter().map(|&size| size as i64),
        ttir_golden::element_type_of(tensor.dtype()),
    );
    DenseElements::from_bytes(ty.clone(), tensor.bytes().to_vec())
        .ok_or_else(|| error(format_args!("a constant cannot be a {ty}")))
}

/// `None` for a huge splat, or an element type that no tensor has.
pub(super) fn to_tensor(elements: &DenseElements) -> Option<Tensor> {
    let dtype = dtype_of(elements.ty().element())?;
    let shape: Vec<_> = elements.ty().shape().iter().map(|&size| size as usize).collect();
    let bytes = match elements.is_splat() {
        true if elements.len() > MOST_EXPANDED_ELEMENTS => return None,
        true => elements.bytes().repeat(elements.len()).into(),
        false => elements.bytes().clone(),
    };
    let len = bytes.len();
    Tensor::new(dtype, &shape, Storage::borrowed(std::sync::Arc::new(bytes), 0..len)?).ok()
}

/// `new` with the element type of `old`, if both are stored alike: NumPy cannot tell `si32` from `i32`.
pub(super) fn retyped(new: &DenseElements, old: &DenseElements) -> Option<DenseElements> {
    let element = Some(old.ty().element()).filter(|&old| dtype_of(old) == dtype_of(new.ty().element()))?;
    DenseElements::from_bytes(new.ty().with_element(element), new.bytes().clone())
}

/// An array as a number or as nested lists, for an attribute that is no constant.
pub(super) fn as_lists(value: &AttrValue) -> Option<AttrValue> {
    let AttrValue::Dense(elements) = value else { return None };
    (elements.ty().rank() <= 2).then(|| nest(elements, elements.ty().shape(), &mut 0))
}

fn nest(elements: &DenseElements, shape: &[i64], next: &mut usize) -> AttrValue {
    if let Some((&size, inner)) = shape.split_first() {
        return (0..size).map(|_| nest(elements, inner, next)).collect();
    }
    let index = std::mem::replace(next, *next + 1);
    match elements.ty().element() {
        element if element.is_bool() => (elements.i64_at(index) != 0).into(),
        element if element.is_int() => elements.i64_at(index).into(),
        _ => elements.f64_at(index).into(),
    }
}
