//! The types and values of inputs and constants.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use ttir_golden::{DType, Tensor};
use ttir_ir::{Context, DenseElements, OutputType, TensorType};

use crate::any::Any;
use crate::error::error;
use crate::ir::Type;
use crate::tensor::{Sharing, fitted, import};

fn sizes(tensor: &Tensor) -> impl Iterator<Item = i64> {
    tensor.shape().iter().map(|&size| size as i64)
}

/// The type that `Builder.input` is asked for. `value` supplies what is left out.
pub(super) fn input_type<'py>(
    py: Python<'py>,
    shape: Option<&Any<'py>>,
    dtype: Option<&Any<'py>>,
    value: Option<&Tensor>,
    context: &mut Context,
) -> PyResult<ttir_ir::Type> {
    let shape: Vec<Option<i64>> = match (shape, value) {
        (Some(whole), _) if whole.is_instance_of::<PyString>() || whole.is_instance_of::<Type>() => {
            return match dtype {
                Some(_) => Err(PyTypeError::new_err("input() takes no dtype beside a whole type")),
                None => Type::intern(whole, context),
            };
        }
        (Some(shape), _) => shape.extract()?,
        (None, Some(value)) => sizes(value).map(Some).collect(),
        (None, None) => return Err(PyTypeError::new_err("input() needs a shape or a value")),
    };
    let default = PyString::new(py, value.map_or(DType::F32, Tensor::dtype).name());
    Type::intern_tensor(&shape, dtype.unwrap_or(default.as_any()), context)
}

/// Converts `tensors` where the value's `dtype` is known. Otherwise the builder has the last word.
pub(super) fn all_fitted(
    py: Python<'_>,
    tensors: Vec<Tensor>,
    dtype: Option<DType>,
) -> PyResult<Vec<Tensor>> {
    tensors.iter().map(|tensor| fitted(py, tensor, dtype.unwrap_or(tensor.dtype()))).collect()
}

/// TTIR's own attributes spell "no dimension" as -1.
pub(super) fn shard_dim(dim: Option<isize>) -> PyResult<Option<usize>> {
    let refusal = |_| PyValueError::new_err("shard_dims holds dimensions, or None or -1 for copies");
    dim.filter(|&dim| dim != -1).map(usize::try_from).transpose().map_err(refusal)
}

/// The elements of a constant whose result is to have the type `output`.
pub(super) fn dense_elements(
    array: &Any<'_>,
    output: Option<&OutputType>,
    context: &Context,
) -> PyResult<DenseElements> {
    let tensor = import(array, Sharing::Borrow)?;
    let wanted = match output {
        Some(OutputType::Element(element)) => Some(*element),
        Some(OutputType::Interned(ty)) => context.as_tensor(*ty).map(|ty| ty.element()),
        _ => None,
    };
    let own = (ttir_golden::element_type_of(tensor.dtype()), tensor.dtype());
    let (element, dtype) =
        wanted.and_then(|element| Some((element, ttir_golden::dtype_of(element)?))).unwrap_or(own);
    let (ty, bytes) =
        (TensorType::new(sizes(&tensor), element), fitted(array.py(), &tensor, dtype)?.bytes().to_vec());
    DenseElements::from_bytes(ty.clone(), bytes)
        .ok_or_else(|| error(format_args!("a constant cannot be a {ty}")))
}
