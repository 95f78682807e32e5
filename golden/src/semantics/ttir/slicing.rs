//! Ops that select evenly spaced positions.

use ttir_dialect::ops::{Index, IndexSelect, SliceDynamic, SliceRange, SliceStatic};
use ttir_ir::OpError;

use crate::formulas::indexing::{runs, slice_from};
use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(slice_static).moves_data();
    table.define(index).moves_data();
    table.define(index_select).moves_data();
    table
        .define(slice_dynamic)
        .moves_data()
        .draws("begins", |_| Draw::Indices(1))
        .draws("ends", |_| Draw::Positive);
}

fn sliced(x: Expr<'_>, (dim, range): (usize, SliceRange)) -> Expr<'_> {
    x.strided_slice(dim, range.start as usize, range.len as usize, range.step)
}

fn slice_static<'g>(g: &'g Graph, op: SliceStatic<'_>) -> Result<Expr<'g>, OpError> {
    Ok(op.ranges()?.into_iter().enumerate().fold(g.operand(op.input()), sliced))
}

fn index<'g>(g: &'g Graph, op: Index<'_>) -> Result<Expr<'g>, OpError> {
    Ok(sliced(g.operand(op.input()), op.range()?))
}

fn index_select<'g>(g: &'g Graph, op: IndexSelect<'_>) -> Expr<'g> {
    let x = g.operand(op.input());
    let dim = x.axis(op.dim());
    runs(x, dim, [op.begin() as usize, g.result_shape(0)[dim]], [op.length(), op.stride()])
}

/// The ends are not read, since the result's shape already says where each dimension stops.
fn slice_dynamic<'g>(g: &'g Graph, op: SliceDynamic<'_>) -> Expr<'g> {
    slice_from(g.operand(op.input()), g.operand(op.begins()), g.result_shape(0), &op.steps())
}
