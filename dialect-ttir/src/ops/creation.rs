//! Ops that make a tensor from attributes, or draw random numbers.

use ttir_ir::{AttrKind, ElementType, OpError, OpRef, TensorType, ensure, kinds::*, op_error, ops};

use crate::kinds::{F32OrI32, Number};
use crate::shapes::{forward_axis, like_input};

ops! {
    /// Builders of ops that make tensors.
    pub trait CreationOps in "ttir";

    /// A tensor of `shape` whose elements are all 0.
    Zeros = zeros() { shape: I32Array } [CONSTANT | CREATION | PURE] => shape(floats_of_shape);
    /// A tensor of `shape` whose elements are all 1.
    Ones = ones() { shape: I32Array } [CONSTANT | CREATION | PURE] => shape(floats_of_shape);
    /// A tensor of `shape` whose elements are all `fill_value`, converted as by `typecast`.
    Full = full() { shape: I32Array, fill_value: F32OrI32 } [CONSTANT | CREATION | PURE] => shape(filled);
    /// The tensor `value`, converted to the result's element type as by `typecast`.
    Constant = constant() { value: Elements } [CONSTANT | CREATION | PURE] => shape(like_value);
    /// Holds `start + i * step` at position `i` of `arange_dimension`, and repeats along the other
    /// dimensions. There are `(end - start) / step` positions, rounded down: 0 to 5 by 2 is `[0, 2]`.
    Arange = arange() { start: Si64, end: Si64, step: Si64, arange_dimension: I64 } [CREATION | PURE]
        => suggest(counting_line), check(counts_along_its_dimension);
    /// The size of one dimension of `operand`, as a tensor of one element.
    GetDimensionSize = get_dimension_size(operand) { dimension: I32 } []
        => suggest(one_integer), check(names_a_dimension);
    /// A tensor of shape `size`, drawn uniformly from `[low, high)` and then converted to the result's
    /// element type. One `seed` always gives the same elements.
    Rand = rand() { size: I32List, low: F32 = 0.0, high: F32 = 1.0, seed: Ui32 = 0 }
        [CREATION | NON_CACHEABLE | PURE] => shape(drawn);
    /// Replaces each element by 0 with probability `prob`, and multiplies the others by `scale`. The choice
    /// depends on `seed` and, with `use_per_device_seed`, on the device.
    Dropout = dropout(input) { prob: F32 = 0.0, scale: F32 = 1.0, seed: Ui32 = 0, use_per_device_seed: Bool = true }
        [NON_CACHEABLE] => shape(like_input), check(has_a_probability);
}

fn tensor_of(shape: &[i64], element: ElementType) -> Result<TensorType, OpError> {
    ensure!(shape.iter().all(|&size| size >= 0), "cannot have a negative size in the shape {shape:?}");
    Ok(TensorType::new(shape.iter().copied(), element))
}

fn floats_of_shape(op: OpRef<'_>) -> Result<TensorType, OpError> {
    tensor_of(op.read::<I32Array>("shape").unwrap_or_default(), ElementType::F32)
}

fn filled(op: Full<'_>) -> Result<TensorType, OpError> {
    let is_integer = matches!(op.fill_value(), Number::Int(_));
    tensor_of(op.shape(), if is_integer { ElementType::I32 } else { ElementType::F32 })
}

fn like_value(op: Constant<'_>) -> Result<TensorType, OpError> {
    let ty = match op.context().attr_kind(op.value()) {
        AttrKind::Dense { elements, .. } => Some(elements.ty()),
        AttrKind::DenseResource { ty, .. } => op.context().as_tensor(ty),
        _ => None,
    };
    let ty = ty.ok_or_else(|| op_error!("needs a dense or dense_resource tensor as its value"))?;
    let element = ty.element();
    ensure!(
        element.is_int() || element.is_float(),
        "needs integers or floats as its value, but has {element}"
    );
    Ok(ty.clone())
}

impl Arange<'_> {
    /// The number of values.
    pub(crate) fn count(self) -> Result<i64, OpError> {
        let (start, end, step) = (self.start(), self.end(), self.step());
        let count = (i128::from(end) - i128::from(start)).checked_div(step.into());
        let count = count.and_then(|count| i64::try_from(count).ok()).filter(|&count| count >= 0);
        count.ok_or_else(|| op_error!("cannot count from {start} to {end} in steps of {step}"))
    }
}

fn counting_line(op: Arange<'_>) -> Result<TensorType, OpError> {
    let dim = op.arange_dimension();
    ensure!(dim == 0, "needs an explicit result type to count along dimension {dim}");
    Ok(TensorType::new([op.count()?], ElementType::I64))
}

fn counts_along_its_dimension(op: Arange<'_>) -> Result<(), OpError> {
    let (result, dim, count) = (op.result_type(0), op.arange_dimension(), op.count()?);
    let size = result.shape()[forward_axis(dim, result.rank())?];
    ensure!(size == count, "counts {count} values, but dimension {dim} of its result has size {size}");
    Ok(())
}

fn one_integer(_: GetDimensionSize<'_>) -> Result<TensorType, OpError> {
    Ok(TensorType::new([1], ElementType::I32))
}

fn names_a_dimension(op: GetDimensionSize<'_>) -> Result<(), OpError> {
    forward_axis(op.dimension(), op.operand().ty().rank())?;
    let result = op.result_type(0);
    ensure!(result.element_count() == Some(1), "needs a result of one element, but has {result}");
    Ok(())
}

fn drawn(op: Rand<'_>) -> Result<TensorType, OpError> {
    let (low, high) = (op.low(), op.high());
    ensure!(
        low < high && (high - low).is_finite(),
        "needs finite bounds with low < high, but has {low} and {high}"
    );
    tensor_of(&op.size(), ElementType::F32)
}

fn has_a_probability(op: Dropout<'_>) -> Result<(), OpError> {
    ensure!((0.0..=1.0).contains(&op.prob()), "needs a probability from 0 to 1, but has {}", op.prob());
    Ok(())
}
