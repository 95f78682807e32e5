//! Reductions, scans and sorts.

use ttir_dialect::ops::{
    Argmax, Cumprod, Cumsum, Max, Mean, Min, Prod, ReduceAnd, ReduceOr, Sort, Sum, Topk, reduced_dims,
};
use ttir_ir::{OpError, OpRef};

use crate::kernel::Combiner;
use crate::{DType, Draw, Expr, Graph, Picks, Scalar, SemanticsTable, Terms};

/// Factors whose long products neither vanish nor overflow.
const NEAR_ONE: Draw = Draw::Between(0.9, 1.1);

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(sum).adds(Terms::Sum);
    table.define(mean).adds(Terms::Mean);
    table.define(prod).draws("input", |op| factors(op.input().element().is_float()));
    table.define(max).exact();
    table.define(min).exact();
    table.define(reduce_and).exact();
    table.define(reduce_or).exact();
    table.define(argmax).picks(|op| Picks::along(reduced_dims(*op).unwrap_or_default()));
    table.define(cumsum).adds(Terms::Sum);
    table.define(cumprod).draws("input", |op| factors(op.input().element().is_float()));
    table.define(sort).picks(|op| picks_along(*op, op.dim()));
    table.define(topk).picks(|op| picks_along(*op, op.dim()).ordered(op.sorted()));
}

fn picks_along(op: OpRef<'_>, dim: i64) -> Picks {
    Picks::along(dim.checked_rem_euclid(op.result_type(0).rank() as i64).map(|dim| dim as usize))
}

fn factors(are_floats: bool) -> Draw {
    if are_floats { NEAR_ONE } else { Draw::Any }
}

type Reduced<'g> = Result<Expr<'g>, OpError>;

/// Applies `reduce` to the op's dimensions, and drops them unless the op keeps them.
fn over_dims<'g>(g: &'g Graph, op: OpRef<'_>, reduce: impl FnOnce(&[usize]) -> Expr<'g>) -> Reduced<'g> {
    Ok(reduce(&reduced_dims(op)?).reshape(g.result_shape(0)))
}

fn sum<'g>(g: &'g Graph, op: Sum<'_>) -> Reduced<'g> {
    over_dims(g, *op, |dims| g.promoted(op.input()).sum(dims))
}

fn mean<'g>(g: &'g Graph, op: Mean<'_>) -> Reduced<'g> {
    let x = g.promoted(op.input());
    over_dims(g, *op, |dims| {
        if x.scalar().is_float() || g.result_dtype(0) == DType::Bool {
            return x.mean(dims);
        }
        let wide = if x.scalar() == Scalar::U64 { Scalar::U64 } else { Scalar::I64 };
        x.cast(wide).sum(dims) / dims.iter().map(|&dim| x.dim(dim)).product::<usize>()
    })
}

fn prod<'g>(g: &'g Graph, op: Prod<'_>) -> Reduced<'g> {
    over_dims(g, *op, |dims| g.promoted(op.input()).reduce(dims, Combiner::Product))
}

fn max<'g>(g: &'g Graph, op: Max<'_>) -> Reduced<'g> {
    over_dims(g, *op, |dims| g.operand(op.input()).max(dims))
}

fn min<'g>(g: &'g Graph, op: Min<'_>) -> Reduced<'g> {
    over_dims(g, *op, |dims| g.operand(op.input()).min(dims))
}

fn reduce_and<'g>(g: &'g Graph, op: ReduceAnd<'_>) -> Reduced<'g> {
    over_dims(g, *op, |dims| g.operand(op.input()).truth().min(dims))
}

fn reduce_or<'g>(g: &'g Graph, op: ReduceOr<'_>) -> Reduced<'g> {
    over_dims(g, *op, |dims| g.operand(op.input()).truth().max(dims))
}

fn argmax<'g>(g: &'g Graph, op: Argmax<'_>) -> Reduced<'g> {
    over_dims(g, *op, |dims| g.operand(op.input()).argmax(dims))
}

fn cumsum<'g>(g: &'g Graph, op: Cumsum<'_>) -> Expr<'g> {
    let x = g.promoted(op.input());
    x.scan(x.axis(op.dim()), Combiner::Sum)
}

fn cumprod<'g>(g: &'g Graph, op: Cumprod<'_>) -> Expr<'g> {
    let x = g.promoted(op.input());
    x.scan(x.axis(op.dim()), Combiner::Product)
}

fn sort<'g>(g: &'g Graph, op: Sort<'_>) -> (Expr<'g>, Expr<'g>) {
    leading(g.operand(op.input()), op.dim(), op.descending())
}

fn topk<'g>(g: &'g Graph, op: Topk<'_>) -> (Expr<'g>, Expr<'g>) {
    leading(g.operand(op.input_tensor()), op.dim(), op.largest())
}

/// As many of the first elements in sorted order as the result holds, and their positions.
fn leading(x: Expr<'_>, dim: i64, descending: bool) -> (Expr<'_>, Expr<'_>) {
    let (x, dim) = (x.stored(), x.axis(dim));
    let positions = x.argsort(dim, x.graph().result_shape(0)[dim], descending);
    (x.gather(dim, positions), positions)
}
