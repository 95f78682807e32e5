//! The questions that fusions ask of a subgraph.

use std::iter::{repeat_n, successors};
use std::ops::Range;

use ttir_ir::{Dims, ElementType, OpRef, TensorRef, View};

use crate::ops::{Broadcast, Concat, Div, Multiply, Reshape, SliceStatic, Typecast, reduced_dims};
use crate::passes::support::{MAX_LOOK_THROUGH, holds_all_of, keeps_element, splat};

/// Whether `op` works on one element type, and on tensors that are static, not empty and not encoded.
pub(super) fn is_uniform(op: OpRef<'_>) -> bool {
    let is_ordinary = |tensor: TensorRef<'_>| {
        let is_real = tensor.element().is_float() || tensor.element().is_int();
        is_real && tensor.ty().encoding().is_none() && !tensor.shape().contains(&0)
    };
    keeps_element(op) && op.operands().tensors().iter().chain(op.results().tensors()).all(is_ordinary)
}

/// Whether `op` [is uniform](is_uniform) and works on floats, where the identities of real numbers hold.
pub(super) fn is_uniform_float(op: OpRef<'_>) -> bool {
    is_uniform(op) && op.results().tensors().first().is_some_and(|result| result.element().is_float())
}

/// The first result of an op on tensors.
pub(super) fn output(op: OpRef<'_>) -> TensorRef<'_> {
    op.results().tensors().at(0)
}

/// The [plain](is_uniform) op that makes `value`, if it is a `V`.
pub(super) fn made_by<'m, V: View<'m>>(value: TensorRef<'m>) -> Option<V> {
    value.producer::<V>().filter(|op| is_uniform(op.op()))
}

/// As [`made_by`], for a value with one use, so that fusing its producer computes nothing twice.
pub(super) fn solely_made_by<'m, V: View<'m>>(value: TensorRef<'m>) -> Option<V> {
    made_by(value).filter(|_| value.has_one_use())
}

/// The first match of `test` on the two operands of a commutative op, in either order.
pub(super) fn either_order<'m, T>(
    op: OpRef<'m>,
    test: impl Fn(TensorRef<'m>, TensorRef<'m>) -> Option<T>,
) -> Option<T> {
    let [lhs, rhs] = [0, 1].map(|index| op.operands().tensors().at(index));
    test(lhs, rhs).or_else(|| test(rhs, lhs))
}

/// The operands of a commutative op as a tensor of the result's shape and a number.
pub(super) fn tensor_and_number(op: OpRef<'_>) -> Option<(TensorRef<'_>, f64)> {
    either_order(op, |x, number| Some((x, splat(*number)?)).filter(|_| x.shape() == output(op).shape()))
}

/// The other operand of a commutative op on [the number](is_number) `number`, if it has the result's shape.
pub(super) fn beside(op: OpRef<'_>, number: f64) -> Option<TensorRef<'_>> {
    either_order(op, |x, other| (x.shape() == output(op).shape() && is_number(other, number)).then_some(x))
}

/// `x`, if `op` is `x / divisor` or `x * (1 / divisor)` on floats.
pub(super) fn divided_by(op: OpRef<'_>, divisor: f64) -> Option<TensorRef<'_>> {
    let x = dividend(op)?;
    let is_divisor = op
        .cast::<Div<'_>>()
        .map_or_else(|| beside(op, divisor.recip()).is_some(), |quotient| is_number(quotient.rhs(), divisor));
    is_divisor.then_some(x)
}

/// `x`, if `op` divides or multiplies the floats `x` by some number.
pub(super) fn dividend(op: OpRef<'_>) -> Option<TensorRef<'_>> {
    ((op.is::<Div<'_>>() || op.is::<Multiply<'_>>()) && is_uniform_float(op)).then_some(())?;
    let (x, _) = tensor_and_number(op)?;
    (op.is::<Multiply<'_>>() || op.operand(0).id() == x.id()).then_some(x)
}

/// Whether every element of `value` is `number`, as nearly as its type can say it.
pub(super) fn is_number(value: TensorRef<'_>, number: f64) -> bool {
    let nearest = match value.element() {
        ElementType::Float(kind) => kind.decode(kind.encode(number)),
        _ => number,
    };
    // Far from 1 and in the narrowest types, the nearest float may be no likeness at all.
    let is_faithful = nearest == number || (nearest / number - 1.0).abs() <= BF16_ROUNDING;
    is_faithful && splat(*value) == Some(nearest)
}

const BF16_ROUNDING: f64 = 1.0 / 256.0;

/// Whether an `f32` attribute is precise enough to hold `number` for an op on `element`.
pub(super) fn fits_attribute(number: f64, element: ElementType) -> bool {
    element != ElementType::F64 || f64::from(number as f32) == number
}

/// `value` before a cast that lost nothing, or else `value`.
pub(super) fn before_widening(value: TensorRef<'_>) -> TensorRef<'_> {
    let input = value.producer::<Typecast<'_>>().map(Typecast::input);
    let was_widened = |input: &TensorRef<'_>| {
        input.element().is_float()
            && input.shape() == value.shape()
            && holds_all_of(value.element(), input.element())
    };
    input.filter(was_widened).unwrap_or(value)
}

/// `value` before a cast from a wider float, or else `value`.
pub(super) fn before_narrowing(value: TensorRef<'_>) -> TensorRef<'_> {
    let input = value.producer::<Typecast<'_>>().map(Typecast::input).filter(|input| input.has_one_use());
    let is_wider = |input: &TensorRef<'_>| {
        value.element().is_float()
            && input.shape() == value.shape()
            && holds_all_of(input.element(), value.element())
    };
    input.filter(is_wider).unwrap_or(value)
}

/// The tensor and the positions of its last dimension that `value` is a slice of, if it keeps all else.
pub(super) fn columns_of(value: TensorRef<'_>) -> Option<(TensorRef<'_>, Range<i64>)> {
    let slice = made_by::<SliceStatic<'_>>(value)?;
    let ranges = slice.ranges().ok().filter(|ranges| ranges.iter().all(|range| range.step == 1))?;
    let (last, others) = ranges.split_last()?;
    let keeps_others = others.iter().zip(slice.input().shape()).all(|(range, &size)| range.len == size);
    keeps_others.then(|| (slice.input(), last.start..last.start + last.len))
}

/// The two parts of `value`, if it joins them along its last dimension.
pub(super) fn side_by_side(value: TensorRef<'_>) -> Option<[TensorRef<'_>; 2]> {
    let join = made_by::<Concat<'_>>(value).filter(|join| join.inputs().len() == 2)?;
    (value.ty().axis(join.dim())? + 1 == value.ty().rank())
        .then(|| [0, 1].map(|index| join.inputs().at(index)))
}

/// `value`, and the operands of the chain of `V`s that makes it.
fn chain<'m, V: View<'m>>(value: TensorRef<'m>) -> impl Iterator<Item = TensorRef<'m>> {
    successors(Some(value), |&value| made_by::<V>(value)?.op().operands().tensors().first())
        .take(MAX_LOOK_THROUGH)
}

/// `value` before any reshapes.
pub(super) fn before_reshapes(value: TensorRef<'_>) -> TensorRef<'_> {
    chain::<Reshape<'_>>(value).last().unwrap_or(value)
}

/// `value` before any broadcasts.
pub(super) fn before_broadcasts(value: TensorRef<'_>) -> TensorRef<'_> {
    chain::<Broadcast<'_>>(value).last().unwrap_or(value)
}

/// The source of `value`, if `value` broadcasts just as that source would once reshaped to `shape`.
pub(super) fn spread_from<'m>(value: TensorRef<'m>, shape: &[i64]) -> Option<TensorRef<'m>> {
    let compact = before_broadcasts(value);
    let missing = shape.len().checked_sub(compact.shape().len())?;
    repeat_n(&1, missing).chain(compact.shape()).eq(shape).then(|| before_reshapes(compact))
}

/// Whether no reshape or broadcast that leads to `value`, nor their source, has a second use.
pub(super) fn is_unshared(value: TensorRef<'_>) -> bool {
    let mut links = chain::<Broadcast<'_>>(value).chain(chain::<Reshape<'_>>(before_broadcasts(value)));
    links.all(|link| link.has_one_use())
}

/// `shape`, with size 1 in each dimension that `keeps` does not pick.
pub(super) fn only_along(shape: &[i64], keeps: impl Fn(usize) -> bool) -> Dims {
    shape.iter().enumerate().map(|(dim, &size)| if keeps(dim) { size } else { 1 }).collect()
}

/// The shape that a plain reduction has with `keep_dim`.
pub(super) fn kept_shape(reduction: OpRef<'_>) -> Option<Dims> {
    let (dims, input) = (reduced_dims(reduction).ok()?, reduction.operands().tensors().first()?);
    Some(only_along(input.shape(), |dim| !dims.contains(&dim)))
}

/// The one dimension along which a reduction `V` of `x` runs, if `value` lines its result up with `x`.
pub(super) fn reduction_along<'m, V: View<'m>>(value: TensorRef<'m>, x: TensorRef<'m>) -> Option<usize> {
    let reduction = made_by::<V>(before_reshapes(before_broadcasts(value)))?.op();
    spread_from(value, &kept_shape(reduction)?)?;
    let &[dim] = reduced_dims(reduction).ok()?.as_slice() else { return None };
    (reduction.operand(0).id() == x.id()).then_some(dim)
}
