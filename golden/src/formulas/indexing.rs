//! Lookups and scatters. A read out of range is clamped, and a write out of range is dropped.

use ttir_ir::OpRef;

use super::formula::Formula;
use crate::kernel::{Combiner, Shape};
use crate::{Expr, Scalar, Terms};

/// The rows of the second operand that the first names.
pub const EMBEDDING: Formula = Formula::new(|_, x, ()| x[1].flatten(0..x[1].rank() - 1).take(0, x[0]))
    .exact()
    .indexes(0, |op, ()| extent(op, 1, -2));
/// For indices, a table and gradients: adds each gradient to the row that its index names.
pub const EMBEDDING_GRADIENT: Formula = Formula::new(|g, x, ()| {
    let (count, shape) = (x[0].count(), g.result_shape(0));
    let table = &shape[shape.len() - 2..];
    let rows = x[2].promoted_for(g.result_dtype(0)).reshape(&[count, table[1]]);
    let indices = x[0].reshape(&[count, 1]);
    g.full(table, 0, rows.scalar()).scatter(&[0, 0], 0, indices, rows, Some(Combiner::Sum)).reshape(shape)
})
.adds(Terms::Sum)
.indexes(0, |op, ()| extent(op, 1, -2));
/// Reads a dimension of the first operand at the positions in the second, which has the same rank.
pub const GATHER_ALONG: Formula<i64> = Formula::new(|_, x, dim| {
    let (x, index, dim) = (x[0], x[1], x[0].axis(dim));
    let others = (0..x.rank()).filter(|&other| other != dim);
    others.fold(x, |x, other| x.slice(other, 0..index.dim(other))).gather(dim, index)
})
.exact()
.indexes(1, |op, dim| extent(op, 0, dim));
/// Writes the third operand into the first, at the positions along a dimension that the second holds.
/// With a combiner, each value is joined with what is there.
pub const SCATTER_ALONG: Formula<(i64, Option<Combiner>)> = Formula::new(|g, x, (dim, combiner)| {
    let target = x[0].promoted_for(g.result_dtype(0));
    target.scatter(&Shape::from_elem(0, target.rank()), target.axis(dim), x[1], x[2], combiner)
})
.indexes(1, |op, (dim, _)| extent(op, 0, dim));

/// An index that no write reaches.
pub(crate) const NOWHERE: i32 = -1;

pub(crate) fn lies_below(index: Expr<'_>, limit: usize) -> Expr<'_> {
    index.ge(0) & index.lt(limit)
}

/// `len` positions of `dim` from `begin` on, in runs of `run` that start `stride` apart.
pub(crate) fn runs(x: Expr<'_>, dim: usize, [begin, len]: [usize; 2], [run, stride]: [i64; 2]) -> Expr<'_> {
    if len as i64 == run {
        return x.slice(dim, begin..begin + len);
    }
    let place = x.graph().positions(&[len]);
    x.take(dim, place / run * stride + place % run + begin)
}

/// A slice of `shape` that starts at `begins`, of which a negative one counts from the end.
pub(crate) fn slice_from<'g>(x: Expr<'g>, begins: Expr<'g>, shape: &[usize], steps: &[i64]) -> Expr<'g> {
    let begins = begins.cast(Scalar::I64);
    steps.iter().enumerate().fold(x, |x, (dim, &step)| {
        let (begin, size, len) = (begins.at(0, dim), x.dim(dim), shape[dim]);
        if len == size && step == 1 {
            return x;
        }
        let start = begin.lt(0).select(begin + size, begin).clamp(0, size);
        x.take(dim, start + x.graph().positions(&[len]) * step)
    })
}

fn extent(op: OpRef<'_>, operand: usize, dim: i64) -> usize {
    op.operands().tensors().at(operand).ty().dim(dim) as usize
}
