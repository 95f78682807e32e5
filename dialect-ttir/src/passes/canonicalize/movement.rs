//! Reshapes, permutes, slices and the like that do nothing, or that follow one another.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Dims, OpRef, View};

use crate::ops::*;
use crate::passes::support::*;
use crate::prelude::*;

/// The folds of ops that only move elements.
pub(crate) fn folds() -> Patterns {
    Patterns::new()
        .add(drop_idle_move)
        .add(merge_reshapes)
        .add(merge_permutes)
        .add(merge_slices)
        .add(merge_repeats)
}

pub(super) fn rewrites() -> Patterns {
    Patterns::new()
        .add(transpose_to_permute)
        .add(merge_reverses)
        .add(merge_broadcasts)
        .add(drop_idle_pad)
        .add(permute_at_lower_rank)
}

/// The op of the same kind that makes the input of `outer`, if neither converts its elements.
fn inner_of<'m, V: View<'m>>(outer: V) -> Option<V> {
    let inner: V = outer.op().operand(0).producer()?;
    (keeps_element(inner.op()) && keeps_element(outer.op())).then_some(inner)
}

/// move(x) = x, where every element stays in its place
fn drop_idle_move(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let input = op.operands().first().filter(|&input| {
        op.results().first().is_some_and(|result| result.type_id() == input.type_id()) && only_moves(op)
    })?;
    let moves = |place: i64, dim: i64| place != dim && op.result_type(0).dim(place) != 1;
    let reorders = op.is::<Transpose<'_>>()
        || op
            .cast::<Permute<'_>>()
            .is_some_and(|op| (0..).zip(op.permutation()).any(|(place, &dim)| moves(place, dim)))
        || op.cast::<Reverse<'_>>().is_some_and(|op| !op.dimensions().is_empty())
        || op.cast::<SliceStatic<'_>>().is_some_and(|op| op.step().iter().any(|&step| step < 0));
    (!reorders).then(|| input.id())
}

/// pad(x, 0) = x
fn drop_idle_pad(op: Pad<'_>) -> Option<impl Edit + use<>> {
    op.padding().iter().all(|&amount| amount == 0).then(|| op.input().id())
}

/// reshape(reshape(x, s), t) = reshape(x, t)
fn merge_reshapes(outer: Reshape<'_>) -> Option<impl Edit + use<>> {
    let x = inner_of(outer)?.input().id();
    Some(move |b: &mut Rewriter<'_>| b.set_operand(b.root(), 0, x))
}

/// permute(permute(x, p), q) = permute(x, p[q]), unless a pass has split them on purpose
fn merge_permutes(outer: Permute<'_>) -> Option<impl Edit + use<>> {
    let is_split = |op: Permute<'_>| op.attr("decomposed").is_some();
    let inner = inner_of(outer).filter(|&inner| !is_split(inner) && !is_split(outer))?;
    let (x, order) = (inner.input().id(), permutation::compose(inner.permutation(), outer.permutation()));
    Some(move |b: &mut Rewriter<'_>| {
        b.set_operand(b.root(), 0, x)?;
        b.set_attr(b.root(), "permutation", order)
    })
}

/// x[a::s][b::t] = x[a + b * s::s * t], for forward steps
fn merge_slices(outer: SliceStatic<'_>) -> Option<impl Edit + use<>> {
    let inner = inner_of(outer).filter(|_| outer.input().has_one_use())?;
    let [mut begins, mut ends, mut steps] = [Dims::new(), Dims::new(), Dims::new()];
    for (dim, (first, second)) in inner.ranges().ok()?.into_iter().zip(outer.ranges().ok()?).enumerate() {
        (first.step > 0 && second.step > 0 && second.len > 0).then_some(())?;
        let (begin, step) = (first.start + second.start * first.step, first.step * second.step);
        begins.push(begin);
        let end = outer.ends()[dim];
        let end = if end < 0 { end + first.len } else { end.min(first.len) };
        ends.push(first.start + (end - 1) * first.step + 1);
        steps.push(step);
    }
    let x = inner.input().id();
    Some(move |b: &mut Rewriter<'_>| b.slice_static(x, &begins, &ends, &steps))
}

/// repeat(repeat(x, m), n) = repeat(x, m * n)
fn merge_repeats(outer: Repeat<'_>) -> Option<impl Edit + use<>> {
    let inner = inner_of(outer).filter(|_| outer.input().has_one_use())?;
    let factors = inner.repeat_dimensions().iter().zip(outer.repeat_dimensions());
    let factors: Dims = factors.map(|(first, second)| first.checked_mul(*second)).collect::<Option<_>>()?;
    let x = inner.input().id();
    Some(move |b: &mut Rewriter<'_>| b.repeat(x, &factors))
}

/// reshape(permute(reshape(x))) = permute(reshape(x)), where the last reshape only drops leading dimensions
/// of size 1 that led before the permute too
fn permute_at_lower_rank(op: Reshape<'_>) -> Option<impl Edit + use<>> {
    let permute: Permute<'_> = op.input().producer().filter(|_| op.input().has_one_use())?;
    let x = before_reshape(permute.input())?.id();
    (is_plain(*op) && keeps_element(*op) && keeps_element(*permute)).then_some(())?;
    let dropped = op.input().shape().strip_suffix(op.result_type(0).shape())?;
    let (leading, rest) = permute.permutation().split_at(dropped.len());
    let count = dropped.len() as i64;
    (count > 0 && dropped.iter().all(|&size| size == 1) && leading.iter().all(|&dim| dim < count))
        .then_some(())?;
    let order: Dims = rest.iter().map(|dim| dim - count).collect();
    let shape = Dims::from(&permute.input().shape()[dropped.len()..]);
    Some(move |b: &mut Rewriter<'_>| reshape_to(b, x, &shape).and_then(|x| permute_by(b, x, &order)))
}

/// transpose(x, i, j) = permute(x, the order that swaps i and j)
fn transpose_to_permute(op: Transpose<'_>) -> Option<impl Edit + use<>> {
    let input = is_static(*op).then(|| op.input().ty())?;
    let order = permutation::swapping(input.rank(), input.axis(op.dim0())?, input.axis(op.dim1())?);
    let (x, like_old) = (op.input().id(), Options::new().output(op.result_type(0)));
    Some(move |b: &mut Rewriter<'_>| b.with(like_old).permute(x, &order))
}

/// reverse(reverse(x, c), d) = reverse(x, the dimensions in only one of c and d)
fn merge_reverses(outer: Reverse<'_>) -> Option<impl Edit + use<>> {
    let inner = inner_of(outer)?;
    let is_flipped = |dim: &i64| inner.dimensions().contains(dim) != outer.dimensions().contains(dim);
    let dims: Dims = (0..inner.input().ty().rank() as i64).filter(is_flipped).collect();
    let x = inner.input().id();
    Some(move |b: &mut Rewriter<'_>| b.reverse(x, &dims))
}

/// broadcast(broadcast(x, f), g) = broadcast(x, f * g)
fn merge_broadcasts(outer: Broadcast<'_>) -> Option<impl Edit + use<>> {
    let (x, shape) = (inner_of(outer)?.input().id(), Dims::from(outer.result_type(0).shape()));
    Some(move |b: &mut Rewriter<'_>| broadcast_to(b, x, &shape))
}
