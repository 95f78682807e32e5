//! Checks of operands and results that many ops share.

use ttir_ir::{
    Context, DYNAMIC, Dims, ElementType, OpError, OpRef, TensorRef, TensorType, Type, TypeKind, ValueRef,
    ensure,
};

use crate::elements::classes::INDICES;
use crate::elements::{Class, elements_agree, ensure_one_element};
use crate::kinds::{Bounds, Future, Token};
use crate::shapes::{constant_integers, ensure_static_shape, one_shape, shapes_agree, show};

/// The type of the first operand, with the shape that all operands have.
pub(crate) fn common_shape(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let tensors = op.operands().tensors();
    let shape = one_shape(tensors)?;
    Ok(tensors.at(0).ty().with_shape(shape))
}

/// The type that all operands have.
pub(crate) fn common_type(op: OpRef<'_>) -> Result<TensorType, OpError> {
    ensure_one_element(op.operands().tensors())?;
    common_shape(op)
}

/// Booleans in the shape of operands of one type.
pub(crate) fn predicate(op: OpRef<'_>) -> Result<TensorType, OpError> {
    Ok(common_type(op)?.with_element(ElementType::I1))
}

pub(crate) fn operand_types(op: OpRef<'_>) -> Result<Vec<Type>, OpError> {
    Ok(op.operands().type_ids().collect())
}

/// Result 0 of an op whose schema makes that a tensor.
pub(crate) fn result_of(op: OpRef<'_>) -> TensorRef<'_> {
    op.results().tensors().at(0)
}

/// Whether two types are equal but for dynamic sizes, encodings, scales and zero points.
pub(crate) fn types_agree(context: &Context, a: Type, b: Type) -> bool {
    let tensors = context.as_tensor(a).zip(context.as_tensor(b));
    a == b || tensors.is_some_and(|(a, b)| tensors_agree(context, a, b))
}

pub(crate) fn tensors_agree(context: &Context, a: &TensorType, b: &TensorType) -> bool {
    shapes_agree(a.shape(), b.shape()) && elements_agree(context, a.element(), b.element())
}

/// Checks that `value` is a tensor of `class`, or one of the other things that ops pass around.
pub(crate) fn check_value(role: &str, value: ValueRef<'_>, class: Class) -> Result<(), OpError> {
    if let Some(tensor) = value.as_tensor() {
        return class.check(role, tensor).and_then(|()| check_bounds(tensor));
    }
    let is_known =
        matches!(value.context().type_kind(value.type_id()), TypeKind::Tuple(_) | TypeKind::MemRef { .. })
            || value.type_as::<Token>().is_some()
            || value.type_as::<Future>().is_some();
    ensure!(is_known, "cannot have {} for {role}", value.context().display(value.type_id()));
    Ok(())
}

fn bounds_of(tensor: TensorRef<'_>) -> Option<Dims> {
    Some(tensor.context().read::<Bounds>(tensor.ty().encoding()?)?.bounds)
}

fn check_bounds(tensor: TensorRef<'_>) -> Result<(), OpError> {
    let (Some(bounds), shape) = (bounds_of(tensor), tensor.shape()) else { return Ok(()) };
    let fits = |(&size, &bound): (&i64, &i64)| bound == DYNAMIC || size == DYNAMIC && bound >= 0;
    ensure!(
        bounds.len() == shape.len() && shape.iter().zip(&bounds).all(fits),
        "needs a bound or '?' for each dynamic size and '?' for each other, but has {} for {}",
        show(&bounds),
        show(shape)
    );
    Ok(())
}

/// Checks that each size of a result that no operand gives is static or has a bound.
pub(crate) fn ensure_bounded(result: TensorRef<'_>) -> Result<(), OpError> {
    let bounds = bounds_of(result).unwrap_or_default();
    let is_known =
        |(position, &size): (usize, &i64)| size >= 0 || bounds.get(position).is_some_and(|&it| it >= 0);
    ensure!(
        result.shape().iter().enumerate().all(is_known),
        "needs a result whose sizes are static or have bounds"
    );
    Ok(())
}

pub(crate) fn ensure_scalar(role: &str, tensor: TensorRef<'_>, element: ElementType) -> Result<(), OpError> {
    let is_scalar = tensor.shape().is_empty() && tensor.element() == element;
    ensure!(
        is_scalar,
        "needs tensor<{element}> for {role}, but has {}",
        tensor.context().display(tensor.type_id())
    );
    Ok(())
}

/// Checks that `vector` holds `count` integers, and gives them if they are constant.
pub(crate) fn integers_in(role: &str, vector: TensorRef<'_>, count: usize) -> Result<Option<Dims>, OpError> {
    INDICES.check(role, vector)?;
    ensure_static_shape(role, vector, &[count as i64])?;
    Ok(constant_integers(vector, count))
}

/// The shape of `rank` dimensions that `vector` gives. Its sizes are dynamic unless that is constant.
pub(crate) fn shape_in(role: &str, vector: TensorRef<'_>, rank: usize) -> Result<Dims, OpError> {
    let Some(shape) = integers_in(role, vector, rank)? else { return Ok(Dims::from_elem(DYNAMIC, rank)) };
    ensure!(shape.iter().all(|&size| size >= 0), "has a negative size in {role}: {shape:?}");
    Ok(shape)
}
