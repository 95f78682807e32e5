//! Matrix products. Sums are carried in at least `f32`, and rounded once.

use std::iter::successors;

use ttir_ir::{OpRef, ValueRef};

use super::formula::Formula;
use super::shape::placed;
use crate::kernel::{Combiner, Shape};
use crate::{DType, Draw, Expr, Terms, is_handle};

/// The product of two batches of matrices, each of which may be transposed first. A vector is a row on
/// the left, and a column on the right. A third operand is added.
pub const MATMUL: Formula<[bool; 2]> = Formula::new(|g, x, transposes: [bool; 2]| {
    let dtype = g.result_dtype(0);
    let [a, b] = [0, 1].map(|side| match x[side].promoted_for(dtype) {
        x if transposes[side] => x.matrix_transpose(),
        x if x.rank() == 1 => x.unsqueeze(side),
        x => x,
    });
    let Some(&bias) = x.get(2) else { return a.matmul_as(b, dtype).reshape(g.result_shape(0)) };
    let product = a.matmul(b);
    let is_kept = |dim: usize| dim.checked_sub(product.rank() - 2).is_none_or(|side| x[side].rank() > 1);
    let shape: Shape = (0..product.rank()).filter(|&dim| is_kept(dim)).map(|dim| product.dim(dim)).collect();
    product.reshape(&shape).plus(bias)
})
.adds(Terms::Sum)
.draws(0, |op, [is_transposed, _]| left_draw(op, row_terms(op, is_transposed)))
.draws(1, |op, [is_transposed, _]| Draw::Weights(row_terms(op, is_transposed)));

/// Sums products over some pairs of dimensions. The result has the batch dimensions, the other ones of
/// the first operand, and then the other ones of the second.
pub const DOT_GENERAL: Formula<Contraction> =
    Formula::new(|g, x, dims: Contraction| dims.apply([x[0], x[1]], g.result_dtype(0)))
        .adds(Terms::Sum)
        .draws(0, |op, dims| left_draw(op, dims.terms(op)))
        .draws(1, |op, dims| Draw::Weights(dims.terms(op)));

/// The dimensions that [`DOT_GENERAL`] pairs: of the first operand, and of the second.
#[derive(Debug, Clone)]
pub struct Contraction {
    /// Those along which products are independent.
    pub batch: [Vec<usize>; 2],
    /// Those that are summed over.
    pub summed: [Vec<usize>; 2],
}

impl Contraction {
    /// The sums, converted to `dtype`.
    pub(crate) fn apply<'g>(&self, x: [Expr<'g>; 2], dtype: DType) -> Expr<'g> {
        let free = [0, 1].map(|side| self.free(side, x[side].rank()));
        let a = batch_of_matrices(x[0].promoted_for(dtype), &self.batch[0], &free[0], &self.summed[0]);
        let b = batch_of_matrices(x[1].promoted_for(dtype), &self.batch[1], &self.summed[1], &free[1]);
        let left = self.batch[0].iter().chain(&free[0]).map(|&dim| x[0].dim(dim));
        a.matmul_as(b, dtype)
            .reshape(&left.chain(free[1].iter().map(|&dim| x[1].dim(dim))).collect::<Shape>())
    }

    /// The product in which `sizes` cuts the dimension `ragged` of the first factor into groups. A summed
    /// dimension gives a result for each group. On a free one, each group has its own second factor, along `own`.
    pub(crate) fn ragged<'g>(
        &self,
        [a, b, sizes]: [Expr<'g>; 3],
        ragged: usize,
        own: Option<usize>,
    ) -> Expr<'g> {
        let (g, last) = (a.graph(), sizes.rank() - 1);
        let dtype = g.result_dtype(0);
        if self.batch[0].contains(&ragged) {
            return self.apply([a, b], dtype);
        }
        // Each group masks all of the first factor, since a formula's shapes cannot depend on values.
        let peers = if own.is_some() { self.free(0, a.rank()) } else { self.summed[0].clone() };
        let mut places: Vec<_> = self.batch[0].iter().copied().chain(peers).take(last).collect();
        places.push(ragged);
        let (ends, rows) = (sizes.scan(last, Combiner::Sum), g.positions(&[a.dim(ragged)]));
        let result = g.full(g.result_shape(0), 0, dtype).promoted_for(dtype);
        for group in (0..sizes.dim(last)).take_while(|_| !g.has_failed()) {
            g.scoped(|| {
                let [end, size] = [ends, sizes].map(|x| x.slice(last, group..group + 1));
                let a = placed(rows.lt(end) & rows.ge(end - size), &places, a.rank()).select(a, 0);
                let b = own.map_or(b, |dim| b.slice(dim, group..group + 1));
                let product = self.apply([a, b], result.scalar().dtype());
                let mut start = vec![0; result.rank()];
                start[0] = if own.is_some() { 0 } else { group };
                let values = match own {
                    Some(_) => (result + product.reshape(&result.shape())).stored(),
                    None => product.unsqueeze(0),
                };
                result.write(&start, values);
                []
            });
        }
        result
    }

    fn free(&self, side: usize, rank: usize) -> Vec<usize> {
        (0..rank).filter(|dim| !self.batch[side].contains(dim) && !self.summed[side].contains(dim)).collect()
    }

    fn terms(&self, op: OpRef<'_>) -> usize {
        let left = op.operands().tensors().at(0).ty();
        self.summed[0].iter().map(|&dim| left.dim(dim as i64) as usize).fold(1, usize::saturating_mul)
    }
}

fn batch_of_matrices<'g>(x: Expr<'g>, batch: &[usize], rows: &[usize], columns: &[usize]) -> Expr<'g> {
    let first_column = batch.len() + rows.len();
    x.permute(&[batch, rows, columns].concat())
        .flatten(first_column..x.rank())
        .flatten(batch.len()..first_column)
}

/// The number of products in each sum.
fn row_terms(op: OpRef<'_>, is_transposed: bool) -> usize {
    let mut sizes = op.operands().tensors().at(0).shape().iter().rev();
    sizes.nth(is_transposed.into()).map_or(1, |&size| size as usize)
}

/// The left factor is the weight only if the right one is computed, and so cannot be scaled as one.
fn left_draw(op: OpRef<'_>, terms: usize) -> Draw {
    const MOST_VIEWS: usize = 16;
    fn sole_source<'m>(value: &ValueRef<'m>) -> Option<ValueRef<'m>> {
        let mut tensors = value.defining_op()?.operands().iter().filter(|operand| !is_handle(*operand));
        tensors.next().filter(|_| tensors.next().is_none())
    }
    let mut sources = successors(Some(op.operand(1)), sole_source).take(MOST_VIEWS);
    if sources.any(|source| source.argument_index().is_some()) { Draw::Any } else { Draw::Weights(terms) }
}

/// For `[users, heads, positions, width]` queries and keys of one head: each query's score for each key, as
/// the weighted sum over its heads of the positive products. Query `i` sees the keys up to `start + i`.
pub(crate) fn indexer_scores<'g>([queries, keys, weights]: [Expr<'g>; 3], start: i64) -> Expr<'g> {
    let g = queries.graph();
    let scores = (queries.float().matmul(keys.matrix_transpose()).maximum(0) * weights).sum(&[1]);
    let last_seen = g.positions(&[queries.dim(2), 1]).cast(DType::I64) + start;
    g.positions(&[keys.dim(2)]).le(last_seen).select(scores, f64::NEG_INFINITY)
}
