//! Matrix products. Sums are carried in at least `f32`, and rounded once.

use std::iter::successors;

use ttir_ir::{OpRef, ValueRef};

use super::formula::Formula;
use crate::kernel::Shape;
use crate::{Draw, Expr, Terms};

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
    product.reshape(&shape) + bias
})
.adds(Terms::Sum)
.draws(0, |op, [is_transposed, _]| left_draw(op, row_terms(op, is_transposed)))
.draws(1, |op, [is_transposed, _]| Draw::Weights(row_terms(op, is_transposed)));

/// Sums products over some pairs of dimensions. The result has the batch dimensions, the other ones of
/// the first operand, and then the other ones of the second.
pub const DOT_GENERAL: Formula<Contraction> = Formula::new(|g, x, dims: Contraction| {
    let dtype = g.result_dtype(0);
    let free = |side: usize| -> Shape {
        let is_free = |dim: &usize| !dims.batch[side].contains(dim) && !dims.summed[side].contains(dim);
        (0..x[side].rank()).filter(is_free).collect()
    };
    let a = batch_of_matrices(x[0].promoted_for(dtype), &dims.batch[0], &free(0), &dims.summed[0]);
    let b = batch_of_matrices(x[1].promoted_for(dtype), &dims.batch[1], &dims.summed[1], &free(1));
    a.matmul_as(b, dtype).reshape(g.result_shape(0))
})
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
        value
            .defining_op()
            .filter(|producer| producer.operands().len() == 1)
            .map(|producer| producer.operand(0))
    }
    let mut sources = successors(Some(op.operand(1)), sole_source).take(MOST_VIEWS);
    if sources.any(|source| source.argument_index().is_some()) { Draw::Any } else { Draw::Weights(terms) }
}
