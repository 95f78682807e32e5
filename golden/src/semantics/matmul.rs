//! Matrix products. Sums are carried in at least `f32`, and rounded once.

use std::iter::successors;

use ttir_dialect::ops::{DotGeneral, Factor, Linear, Matmul, product_shape};
use ttir_ir::{OpError, OpRef, ValueRef};

use crate::kernel::Shape;
use crate::{Draw, Expr, Graph, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table
        .define(matmul)
        .adds(Terms::Sum)
        .draws("a", |op| left_draw(*op, terms(*op)))
        .draws("b", |op| Draw::Weights(terms(*op)));
    table
        .define(linear)
        .adds(Terms::Sum)
        .draws("a", |op| left_draw(*op, terms(*op)))
        .draws("b", |op| Draw::Weights(terms(*op)));
    table
        .define(dot_general)
        .adds(Terms::Sum)
        .draws("lhs", |op| left_draw(*op, dot_terms(op)))
        .draws("rhs", |op| Draw::Weights(dot_terms(op)));
}

fn matmul<'g>(g: &'g Graph, op: Matmul<'_>) -> Expr<'g> {
    rounded_product(g, *op)
}

fn linear<'g>(g: &'g Graph, op: Linear<'_>) -> Result<Expr<'g>, OpError> {
    let Some(bias) = op.bias() else { return Ok(rounded_product(g, *op)) };
    let [a, b] = matrices(g, *op);
    let shape: Shape = product_shape(*op)?.iter().map(|&size| size as usize).collect();
    Ok(a.matmul(b).reshape(&shape) + g.operand(bias))
}

fn rounded_product<'g>(g: &'g Graph, op: OpRef<'_>) -> Expr<'g> {
    let [a, b] = matrices(g, op);
    a.matmul_as(b, g.result_dtype(0)).reshape(g.result_shape(0))
}

/// Both factors, transposed as the op says. A vector is a row on the left, and a column on the right.
fn matrices<'g>(g: &'g Graph, op: OpRef<'_>) -> [Expr<'g>; 2] {
    let [a, b] = Factor::both(op);
    [(a, 0), (b, 1)].map(|(factor, missing_dim)| match g.promoted(factor.value) {
        x if factor.is_transposed => x.matrix_transpose(),
        x if x.rank() == 1 => x.unsqueeze(missing_dim),
        x => x,
    })
}

fn dot_general<'g>(g: &'g Graph, op: DotGeneral<'_>) -> Result<Expr<'g>, OpError> {
    let [left, right] = op.dims()?;
    let a = batch_of_matrices(g.promoted(op.lhs()), &left.batch, &left.free, &left.contracted);
    let b = batch_of_matrices(g.promoted(op.rhs()), &right.batch, &right.contracted, &right.free);
    Ok(a.matmul_as(b, g.result_dtype(0)).reshape(g.result_shape(0)))
}

fn batch_of_matrices<'g>(x: Expr<'g>, batch: &[usize], rows: &[usize], columns: &[usize]) -> Expr<'g> {
    let first_column = batch.len() + rows.len();
    x.permute(&[batch, rows, columns].concat())
        .flatten(first_column..x.rank())
        .flatten(batch.len()..first_column)
}

/// The number of products in each sum.
fn terms(op: OpRef<'_>) -> usize {
    Factor::both(op)[0].shape().last().map_or(1, |&size| size as usize)
}

fn dot_terms(op: DotGeneral<'_>) -> usize {
    let sizes = op.contract_dims_lhs().iter().map(|&dim| op.lhs().ty().dim(dim) as usize);
    sizes.fold(1, usize::saturating_mul)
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
