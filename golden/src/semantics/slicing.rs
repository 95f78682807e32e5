//! Ops that select evenly spaced positions.

use ttir_dialect::ops::{Index, IndexSelect, SliceDynamic, SliceRange, SliceStatic};
use ttir_ir::OpError;

use crate::{Draw, Expr, Graph, Scalar, SemanticsTable};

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
    let (dim, begin) = (x.axis(op.dim()), op.begin() as usize);
    let len = g.result_shape(0)[dim];
    if len as i64 == op.length() {
        return x.slice(dim, begin..begin + len);
    }
    let place = g.positions(&[len]);
    x.take(dim, place / op.length() * op.stride() + place % op.length() + begin)
}

/// The ends are not read, since the result's shape already says where each dimension stops.
fn slice_dynamic<'g>(g: &'g Graph, op: SliceDynamic<'_>) -> Expr<'g> {
    let begins = g.operand(op.begins()).cast(Scalar::I64);
    op.steps().into_iter().enumerate().fold(g.operand(op.input()), |x, (dim, step)| {
        let (begin, size, len) = (begins.at(0, dim), x.dim(dim), g.result_shape(0)[dim]);
        if len == size && step == 1 {
            return x;
        }
        let start = begin.lt(0).select(begin + size, begin).clamp(0, size);
        x.take(dim, start + g.positions(&[len]) * step)
    })
}
