//! Lookups and scatters. A read out of range is clamped, and a write out of range is dropped.

use ttir_dialect::kinds::ReduceType;
use ttir_dialect::ops::{Embedding, EmbeddingBackward, Gather, Scatter};
use ttir_ir::{OpError, TensorRef, bail};

use crate::kernel::{Combiner, Shape};
use crate::{Expr, Graph, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(embedding).exact().indexes("input", |op| extent(op.weight(), -2));
    table.define(embedding_backward).adds(Terms::Sum).indexes("input", |op| extent(op.weight(), 0));
    table.define(gather).exact().indexes("index", |op| extent(op.input(), op.dim()));
    table.define(scatter).indexes("index", |op| extent(op.input(), op.dim()));
}

fn embedding<'g>(g: &'g Graph, op: Embedding<'_>) -> Expr<'g> {
    let weight = g.operand(op.weight());
    weight.flatten(0..weight.rank() - 1).take(0, g.operand(op.input()))
}

fn embedding_backward<'g>(g: &'g Graph, op: EmbeddingBackward<'_>) -> Expr<'g> {
    let (indices, shape) = (g.operand(op.input()), g.result_shape(0));
    let rows = g.promoted(op.in_gradient()).reshape(&[indices.count(), shape[1]]);
    let indices = indices.reshape(&[indices.count(), 1]);
    g.full(shape, 0, rows.scalar()).scatter(&[0, 0], 0, indices, rows, Some(Combiner::Sum))
}

fn gather<'g>(g: &'g Graph, op: Gather<'_>) -> Expr<'g> {
    let (x, index) = (g.operand(op.input()), g.operand(op.index()));
    let dim = x.axis(op.dim());
    let others = (0..x.rank()).filter(|&other| other != dim);
    others.fold(x, |x, other| x.slice(other, 0..index.dim(other))).gather(dim, index)
}

fn scatter<'g>(g: &'g Graph, op: Scatter<'_>) -> Result<Expr<'g>, OpError> {
    let combiner = match op.scatter_reduce_type() {
        ReduceType::Invalid => None,
        ReduceType::Sum => Some(Combiner::Sum),
        ReduceType::Prod => Some(Combiner::Product),
        ReduceType::Max => Some(Combiner::Max),
        ReduceType::Min => Some(Combiner::Min),
        other => bail!("the reduce type '{other}' has no meaning for a scatter"),
    };
    let x = g.promoted(op.input());
    let origin = Shape::from_elem(0, x.rank());
    Ok(x.scatter(&origin, x.axis(op.dim()), g.operand(op.index()), g.operand(op.source()), combiner))
}

fn extent(tensor: TensorRef<'_>, dim: i64) -> usize {
    tensor.ty().dim(dim) as usize
}
