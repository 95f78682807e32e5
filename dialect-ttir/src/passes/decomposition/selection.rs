//! Ops that pick or reorder positions, as slices and lookups.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{DenseElements, Dims, ElementType, TensorType};

use super::dims::{merged_size, order_of, other_dims};
use crate::ops::{Index, IndexSelect, Pad, Reverse};
use crate::passes::support::*;
use crate::prelude::*;
use crate::shapes::forward_axes;

/// The most slices that replace one op, and the most indices of a table. Larger ops stay, so that the
/// module does not grow with its tensors.
const MAX_SLICES: i64 = 1 << 12;
const MAX_INDICES: i64 = 1 << 20;

/// index(x) = slice_static(x), with the other dimensions whole
pub(super) fn index(op: Index<'_>) -> Option<impl Edit + use<>> {
    let (dim, _) = is_plain(*op).then(|| op.range().ok())??;
    let (x, bounds) = (op.input().id(), [op.begin(), op.end(), op.step()]);
    Some(move |b: &mut Rewriter<'_>| slice_along(b, x, dim, bounds))
}

/// index_select(x) = concat(a slice of x for each run)
pub(super) fn index_select(op: IndexSelect<'_>) -> Option<impl Edit + use<>> {
    let dim = op.input().ty().axis(op.dim()).filter(|_| is_plain(*op))?;
    let (x, size, begin, length) = (op.input().id(), op.input().ty().dim(dim), op.begin(), op.length());
    let stride = if op.stride() == 0 { size } else { op.stride() };
    ((size - begin) / stride <= MAX_SLICES).then_some(move |b: &mut Rewriter<'_>| {
        let starts = (begin..size).step_by(stride as usize);
        let runs = starts.map(|start| slice_along(b, x, dim, [start, size.min(start + length), 1]));
        let runs = runs.collect::<Result<Vec<_>, _>>()?;
        let joined = if let [run] = runs[..] { run } else { b.concat(&runs, dim as i64)? };
        as_result(b, joined, 0)
    })
}

/// pad(x, amounts) = pad(the slice of x that the negative amounts leave, the other amounts)
pub(super) fn negative_pad(op: Pad<'_>) -> Option<impl Edit + use<>> {
    let crops = op.padding().iter().any(|&amount| amount < 0);
    let (input, result) = (crops && is_plain(*op)).then(|| (op.input(), op.result_type(0).clone()))?;
    let (mut begins, mut ends, mut padding) = (Dims::new(), Dims::new(), Vec::new());
    // An amount may crop the whole input, and then some of the other side's padding.
    for ((&size, &padded), (before, after)) in input.shape().iter().zip(result.shape()).zip(op.amounts()) {
        let begin = (-before).clamp(0, size);
        let (end, leading) = ((size + after).clamp(begin, size), before.clamp(0, padded));
        begins.push(begin);
        ends.push(end);
        padding.extend([leading, padded - leading - (end - begin)]);
    }
    let (x, value) = (input.id(), op.value());
    Some(move |b: &mut Rewriter<'_>| {
        let kept = b.slice_static(x, &begins, &ends, &vec![1; ends.len()])?;
        if padding.iter().all(|&amount| amount == 0) {
            return as_result(b, kept, 0);
        }
        b.with(Options::new().output(result)).pad(kept, &padding, value)
    })
}

/// reverse(x, dims) = embedding([rows - 1, .., 0], x with dims merged into rows)
pub(super) fn reverse(op: Reverse<'_>) -> Option<impl Edit + use<>> {
    let input = is_plain(*op).then(|| op.input().ty())?;
    let dims = forward_axes(op.dimensions(), input.rank()).ok()?;
    let kept = other_dims(input, &dims);
    let rows = merged_size(input, &dims).filter(|rows| (1..=MAX_INDICES).contains(rows))?;
    let (table, order) = ([rows, merged_size(input, &kept)?], order_of(&[&dims, &kept]));
    let indices = DenseElements::from_i64s(TensorType::new([rows], ElementType::SI32), (0..rows).rev())?;
    let (x, ordered_shape) = (op.input().id(), permutation::apply(input.shape(), &order));
    Some(move |b: &mut Rewriter<'_>| {
        let x = permute_by(b, x, &order)?;
        let (table, indices) = (reshape_to(b, x, &table)?, b.constant(&indices)?);
        let reversed = b.embedding(indices, table)?;
        let reversed = reshape_to(b, reversed, &ordered_shape)?;
        let reversed = permute_by(b, reversed, &permutation::inverse(&order))?;
        as_result(b, reversed, 0)
    })
}
