//! Reading and making constants.

use ttir_ir::rewrite::Rewriter;
use ttir_ir::{DenseElements, OpError, TensorType, ValueId, ValueRef, View, op_error};

use super::query::{gives_truths, origin};
use crate::kinds::Number;
use crate::ops::{Constant, Full, Ones, Zeros};
use crate::prelude::*;

/// The elements of `value`, if a constant op makes it.
pub(crate) fn constant(value: ValueRef<'_>) -> Option<DenseElements> {
    as_written(value).or_else(|| value.constant())
}

/// The elements of a constant that needs no conversion, and so no evaluation.
fn as_written(value: ValueRef<'_>) -> Option<DenseElements> {
    let (op, ty) = (value.defining_op()?, value.tensor_type()?);
    let number = match op.name() {
        Constant::NAME => return op.context().as_dense(op.attr("value")?).filter(|it| it.ty() == ty),
        Zeros::NAME => 0.0,
        Ones::NAME => 1.0,
        _ => op.cast::<Full<'_>>()?.fill_value().to_f64(),
    };
    DenseElements::from_f64s(ty.clone(), [number]).filter(|elements| elements.f64_at(0) == number)
}

/// A constant of one repeated element that `value` holds, perhaps reshaped, broadcast or otherwise moved.
pub(crate) fn splat_elements(value: ValueRef<'_>) -> Option<DenseElements> {
    let is_real =
        |elements: &DenseElements| elements.ty().element().is_int() || elements.ty().element().is_float();
    constant(origin(value))
        .filter(|elements| elements.is_splat() && !elements.is_empty() && is_real(elements))
}

/// The number that every element of `value` is known to be, as rounded to its element type.
pub(crate) fn splat(value: ValueRef<'_>) -> Option<f64> {
    Some(splat_elements(value)?.f64_at(0))
}

/// Whether every element of `value` is known to be 0 or 1.
pub(crate) fn is_zero_or_one(value: ValueRef<'_>) -> bool {
    value.as_tensor().is_some_and(|tensor| tensor.element().is_bool())
        || origin(value).defining_op().is_some_and(gives_truths)
        || splat(value).is_some_and(|number| number.to_bits() == 0 || number == 1.0)
}

/// The one element of a splat as an `f32` or `i32` attribute, if that holds it exactly.
pub(crate) fn fill_value(elements: &DenseElements) -> Option<Number> {
    let element = elements.ty().element();
    let value = (elements.is_splat() && !elements.is_empty()).then(|| elements.f64_at(0))?;
    if element.is_int() {
        (f64::from(value as i32) == value).then_some(Number::Int(value as i64))
    } else {
        (element.is_float() && f64::from(value as f32) == value).then_some(Number::Float(value))
    }
}

/// The plainest op that gives `elements`: `zeros`, `ones`, `full` or `constant`.
pub(crate) fn materialize(b: &mut Rewriter<'_>, elements: &DenseElements) -> Result<ValueId, OpError> {
    let (mut b, shape) = (b.with(Options::new().output(elements.ty())), elements.ty().shape());
    match fill_value(elements) {
        Some(number) if number.to_f64().to_bits() == 0 => b.zeros(shape),
        Some(number) if number.to_f64() == 1.0 => b.ones(shape),
        Some(number) => b.full(shape, number),
        None => b.constant(elements),
    }
}

/// A constant of type `ty` whose elements are all `value`.
pub(crate) fn filled(b: &mut Rewriter<'_>, ty: &TensorType, value: f64) -> Result<ValueId, OpError> {
    let elements = DenseElements::from_f64s(ty.clone(), [value]);
    materialize(b, &elements.ok_or_else(|| op_error!("cannot make a constant of type {ty}"))?)
}
