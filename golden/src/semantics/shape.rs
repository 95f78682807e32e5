//! Ops that move, repeat or join elements. All but `concat` and `pad` are views.

use ttir_dialect::ops::{
    Broadcast, Concat, Pad, Permute, Rearrange, Repeat, RepeatInterleave, Reshape, Reverse, Squeeze,
    Transpose, Unsqueeze,
};
use ttir_ir::OpError;

use crate::{Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(reshape).moves_data();
    table.define(squeeze).moves_data();
    table.define(unsqueeze).moves_data();
    table.define(transpose).permutes(swapped);
    table.define(permute).permutes(|op| op.order().ok());
    table.define(rearrange).permutes(|op| Some(op.groups().ok()?.concat()));
    table.define(reverse).moves_data();
    table.define(broadcast).moves_data();
    table.define(repeat).moves_data();
    table.define(repeat_interleave).moves_data();
    table.define(concat).moves_data();
    table.define(pad).moves_data();
}

fn reshape<'g>(g: &'g Graph, op: Reshape<'_>) -> Expr<'g> {
    g.operand(op.input()).reshape(g.result_shape(0))
}

fn squeeze<'g>(g: &'g Graph, op: Squeeze<'_>) -> Expr<'g> {
    g.operand(op.input()).reshape(g.result_shape(0))
}

fn unsqueeze<'g>(g: &'g Graph, op: Unsqueeze<'_>) -> Expr<'g> {
    g.operand(op.input()).reshape(g.result_shape(0))
}

fn transpose<'g>(g: &'g Graph, op: Transpose<'_>) -> Expr<'g> {
    let x = g.operand(op.input());
    x.transpose(x.axis(op.dim0()), x.axis(op.dim1()))
}

fn swapped(op: Transpose<'_>) -> Option<Vec<usize>> {
    let rank = op.input().ty().rank();
    let mut order: Vec<_> = (0..rank).collect();
    order.swap(
        op.dim0().checked_rem_euclid(rank as i64)? as usize,
        op.dim1().rem_euclid(rank as i64) as usize,
    );
    Some(order)
}

fn permute<'g>(g: &'g Graph, op: Permute<'_>) -> Result<Expr<'g>, OpError> {
    Ok(g.operand(op.input()).permute(&op.order()?))
}

fn rearrange<'g>(g: &'g Graph, op: Rearrange<'_>) -> Result<Expr<'g>, OpError> {
    Ok(g.operand(op.input()).permute(&op.groups()?.concat()).reshape(g.result_shape(0)))
}

fn reverse<'g>(g: &'g Graph, op: Reverse<'_>) -> Expr<'g> {
    op.dimensions().iter().fold(g.operand(op.input()), |x, &dim| x.reverse(x.axis(dim)))
}

fn broadcast<'g>(g: &'g Graph, op: Broadcast<'_>) -> Expr<'g> {
    g.operand(op.input()).broadcast(g.result_shape(0))
}

fn repeat<'g>(g: &'g Graph, op: Repeat<'_>) -> Expr<'g> {
    let factors = op.repeat_dimensions().iter().enumerate();
    factors.fold(g.operand(op.input()), |x, (dim, &copies)| {
        x.replicate(dim, copies as usize).flatten(dim..dim + 2)
    })
}

fn repeat_interleave<'g>(g: &'g Graph, op: RepeatInterleave<'_>) -> Expr<'g> {
    let x = g.operand(op.input());
    x.replicate(x.axis(op.dim()) + 1, op.repeats() as usize).reshape(g.result_shape(0))
}

fn concat<'g>(g: &'g Graph, op: Concat<'_>) -> Expr<'g> {
    let parts: Vec<_> = op.inputs().iter().map(|part| g.operand(part).cast(g.result_dtype(0))).collect();
    g.concat(&parts, parts[0].axis(op.dim()))
}

fn pad<'g>(g: &'g Graph, op: Pad<'_>) -> Expr<'g> {
    let dtype = g.result_dtype(0);
    g.operand(op.input()).cast(dtype).pad(&op.amounts(), g.full(&[], op.value(), dtype))
}
