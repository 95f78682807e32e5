//! Rotary embeddings, in the three ways that models spell them.
//!
//! Each becomes `x * cos + concat(-high, low) * sin`, where `low` and `high` are the halves of the last
//! dimension of `x`. Nothing here assumes that the tables hold cosines and sines.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter, require};
use ttir_ir::{Dims, OpError, OpRef, TensorRef, ValueId};

use super::matching::*;
use super::rotary_composite::{may_be_added_at, rotate};
use crate::ops::*;
use crate::passes::support::{
    as_result, broadcast_to, permutation, raise_rank, reshape_to, slice_along, type_of,
};
use crate::shapes::broadcast;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(fuse_rotated_half).add(fuse_rotated_pairs_of_halves).add(fuse_rotated_neighbours)
}

/// `x`, if `value` is its low half, or else its high one.
fn half_of(value: TensorRef<'_>, is_high: bool) -> Option<TensorRef<'_>> {
    let (x, columns) = columns_of(value)?;
    let half = *value.shape().last()?;
    let start = i64::from(is_high) * half;
    (x.shape().last() == Some(&(2 * half)) && columns.start == start).then_some(x)
}

/// If `value` is a product for one user: what `test` finds in one factor, and the other before its broadcasts.
fn weighted<'m, T>(
    value: TensorRef<'m>,
    test: impl Fn(TensorRef<'m>) -> Option<T>,
) -> Option<(T, TensorRef<'m>)> {
    either_order(*solely_made_by::<Multiply<'_>>(value)?, |factor, table| {
        Some((test(factor).filter(|_| factor.shape() == value.shape())?, before_broadcasts(table)))
    })
}

fn is_candidate(op: OpRef<'_>) -> bool {
    is_uniform_float(op) && (3..=4).contains(&output(op).ty().rank())
}

/// x * cos + concat(-high, low) * sin
fn fuse_rotated_half(op: Add<'_>) -> Option<impl Edit + use<>> {
    let rotated_from = |value| {
        let [negated, low] = side_by_side(value).filter(|_| value.has_one_use())?;
        let x = half_of(solely_made_by::<Neg<'_>>(negated)?.input(), true)?;
        (half_of(low, false)? == x).then_some(x)
    };
    is_candidate(*op).then_some(())?;
    let operands = either_order(*op, |straight, crossed| {
        let (x, sin) = weighted(crossed, rotated_from).filter(|(x, _)| x.shape() == output(*op).shape())?;
        let ((), cos) = weighted(straight, |factor| (factor == x).then_some(()))?;
        Some([x, cos, sin].map(|it| it.id()))
    })?;
    may_be_added_at(*op)?;
    Some(move |b: &mut Rewriter<'_>| rotate(b, operands))
}

/// concat(low * cos - high * sin, high * cos + low * sin)
fn fuse_rotated_pairs_of_halves(op: Concat<'_>) -> Option<impl Edit + use<>> {
    let [first, second] = is_candidate(*op).then(|| side_by_side(output(*op)))??;
    let (difference, sum) = (solely_made_by::<Subtract<'_>>(first)?, solely_made_by::<Add<'_>>(second)?);
    let term = |value, is_high| weighted(value, |factor| half_of(factor, is_high));
    let ((x, low_cos), (same, low_sin)) = (term(difference.lhs(), false)?, term(difference.rhs(), true)?);
    let (high_cos, high_sin) = either_order(*sum, |straight, crossed| {
        let ((high, cos), (low, sin)) = (term(straight, true)?, term(crossed, false)?);
        (high == x && low == x).then_some((cos, sin))
    })?;
    (same == x && x.shape() == output(*op).shape()).then_some(())?;
    let is_one_angle = [(low_cos, high_cos), (low_sin, high_sin)]
        .iter()
        .all(|&(low, high)| before_reshapes(low) == before_reshapes(high) && low.shape() == high.shape());
    require(is_one_angle, "the two halves are turned by different tables")?;
    may_be_added_at(*op)?;
    let (x, tables, half) = (x.id(), [low_cos.id(), low_sin.id()], Dims::from(first.shape()));
    Some(move |b: &mut Rewriter<'_>| {
        let [cos, sin] = tables.map(|table| join(b, [table; 2], &half));
        rotate(b, [x, cos?, sin?])
    })
}

/// reshape(a * even + b * odd), where `even` and `odd` are the neighbours in the last dimension of x, and each is
/// spread over a new one of size 2. That is a rotation of x with its even elements first.
fn fuse_rotated_neighbours(op: Reshape<'_>) -> Option<impl Edit + use<>> {
    let (sum, shape) =
        (solely_made_by::<Add<'_>>(op.input()).filter(|_| is_candidate(*op))?, output(*op).shape());
    let (&2, half) = op.input().shape().split_last()? else { return None };
    let last = shape.len() - 1;
    (half.len() == shape.len() && half[..last] == shape[..last]).then_some(())?;
    let neighbour = |value: TensorRef<'_>, position: i64| {
        let compact = before_broadcasts(value);
        let (pairs, column) = columns_of(before_reshapes(compact))?;
        let is_spread =
            compact.shape().split_last() == Some((&1, half)) && value.shape() == op.input().shape();
        (is_spread && pairs.shape().last() == Some(&2) && column == (position..position + 1))
            .then(|| before_reshapes(pairs).id())
    };
    let (x, tables) = either_order(*sum, |first, second| {
        let ((x, a), (same, b)) =
            (weighted(first, |it| neighbour(it, 0))?, weighted(second, |it| neighbour(it, 1))?);
        (x == same).then_some((x, [a, b]))
    })?;
    let is_column = |&table: &TensorRef<'_>| {
        columns_of(before_reshapes(table)).is_some_and(|(all, _)| all.shape().ends_with(&[2, 2]))
    };
    require(tables.iter().any(is_column), "neither factor is a column of a table of 2x2 matrices")?;
    tables.iter().all(|table| table.shape().last() == Some(&2)).then_some(())?;
    may_be_added_at(*op)?;

    let (tables, half, paired) =
        (tables.map(|table| table.id()), Dims::from(half), Dims::from(op.input().shape()));
    Some(move |b: &mut Rewriter<'_>| {
        let [x, for_even, for_odd] =
            [reshape_to(b, x, &paired)?, tables[0], tables[1]].map(|it| unzip(b, it, paired.len()));
        let ([a0, a1], [b0, b1]) = (for_even?, for_odd?);
        let negated = b.neg(b0)?;
        let operands = [join(b, x?, &half)?, join(b, [a0, b1], &half)?, join(b, [negated, a1], &half)?];
        let rotated = rotate(b, operands)?;
        let mut halves = paired.clone();
        halves.swap(last, last + 1);
        let (halves, order) =
            (b.reshape(rotated, &halves)?, permutation::swapping(paired.len(), last, last + 1));
        let zipped = b.permute(halves, &order)?;
        as_result(b, zipped, 0)
    })
}

/// The two positions of the last dimension of `pairs`, without that dimension, once `pairs` has `rank`.
fn unzip(b: &mut Rewriter<'_>, pairs: ValueId, rank: usize) -> Result<[ValueId; 2], OpError> {
    let pairs = raise_rank(b, pairs, rank)?;
    let ty = type_of(b, pairs)?;
    let [first, second] = [0, 1].map(|position| {
        let column = slice_along(b, pairs, rank - 1, [position, position + 1, 1])?;
        reshape_to(b, column, &ty.shape()[..rank - 1])
    });
    Ok([first?, second?])
}

/// Joins two `parts` that broadcast to the shape `half` along its last dimension, and stretches them no further.
fn join(b: &mut Rewriter<'_>, parts: [ValueId; 2], half: &[i64]) -> Result<ValueId, OpError> {
    let last = half.len() - 1;
    let mut shape = only_along(half, |dim| dim == last);
    for part in parts {
        shape = broadcast(&shape, type_of(b, part)?.shape())?;
    }
    let first = broadcast_to(b, parts[0], &shape)?;
    let second = if parts[1] == parts[0] { first } else { broadcast_to(b, parts[1], &shape)? };
    b.concat(&[first, second], last as i64)
}
