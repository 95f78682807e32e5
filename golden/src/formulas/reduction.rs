//! Reductions, scans and sorts. A reduction drops its dimensions unless the result has them.

use ttir_ir::OpRef;

use super::formula::Formula;
use crate::kernel::Combiner;
use crate::{DType, Draw, Expr, Picks, Scalar, Terms};

/// The sum over some dimensions.
pub const SUM: Formula<Vec<usize>> =
    Formula::new(|g, x, dims: Vec<usize>| widened(x[0]).sum(&dims).reshape(g.result_shape(0)))
        .adds(Terms::Sum);
/// The mean over some dimensions; on integers, cut toward zero.
pub const MEAN: Formula<Vec<usize>> =
    Formula::new(|g, x, dims: Vec<usize>| mean(widened(x[0]), &dims).reshape(g.result_shape(0)))
        .adds(Terms::Mean);
/// The product over some dimensions.
pub const PRODUCT: Formula<Vec<usize>> = Formula::new(|g, x, dims: Vec<usize>| {
    widened(x[0]).reduce(&dims, Combiner::Product).reshape(g.result_shape(0))
})
.draws(0, |op, _| factors(op));
/// The largest element over some dimensions.
pub const MAX: Formula<Vec<usize>> =
    Formula::new(|g, x, dims: Vec<usize>| x[0].max(&dims).reshape(g.result_shape(0))).exact();
/// The smallest element over some dimensions.
pub const MIN: Formula<Vec<usize>> =
    Formula::new(|g, x, dims: Vec<usize>| x[0].min(&dims).reshape(g.result_shape(0))).exact();
/// Whether no element over some dimensions is zero.
pub const ALL: Formula<Vec<usize>> =
    Formula::new(|g, x, dims: Vec<usize>| x[0].truth().min(&dims).reshape(g.result_shape(0))).exact();
/// Whether any element over some dimensions is not zero.
pub const ANY: Formula<Vec<usize>> =
    Formula::new(|g, x, dims: Vec<usize>| x[0].truth().max(&dims).reshape(g.result_shape(0))).exact();
/// The position of the first largest element, in row-major order over some dimensions.
pub const ARGMAX: Formula<Vec<usize>> =
    Formula::new(|g, x, dims: Vec<usize>| x[0].argmax(&dims).reshape(g.result_shape(0)))
        .picks(|_, dims| Picks::along(dims));
/// The running sum along a dimension.
pub const CUMSUM: Formula<i64> =
    Formula::new(|_, x, dim| widened(x[0]).scan(x[0].axis(dim), Combiner::Sum)).adds(Terms::Sum);
/// The running product along a dimension.
pub const CUMPROD: Formula<i64> =
    Formula::new(|_, x, dim| widened(x[0]).scan(x[0].axis(dim), Combiner::Product))
        .draws(0, |op, _| factors(op));
/// As many of the first elements in sorted order as the result holds, and their positions.
pub const SORT: Formula<Ranking> = Formula::pair(|g, x, ranking: Ranking| {
    let (x, dim) = (x[0].stored(), x[0].axis(ranking.dim));
    let positions = x.argsort(dim, g.result_shape(0)[dim], ranking.is_descending);
    [x.gather(dim, positions), positions]
})
.picks(|op, ranking| {
    let dim = ranking.dim.checked_rem_euclid(op.result_type(0).rank() as i64);
    Picks::along(dim.map(|dim| dim as usize)).ordered(ranking.promises_order)
});

/// How [`SORT`] ranks elements.
#[derive(Debug, Clone, Copy)]
pub struct Ranking {
    /// The dimension; a negative one counts from the end.
    pub dim: i64,
    /// Whether the largest element comes first.
    pub is_descending: bool,
    /// Whether another runtime must give the elements in that order, and not only the same ones.
    pub promises_order: bool,
}

fn widened(x: Expr<'_>) -> Expr<'_> {
    x.promoted_for(x.graph().result_dtype(0))
}

fn mean<'g>(x: Expr<'g>, dims: &[usize]) -> Expr<'g> {
    if x.scalar().is_float() || x.graph().result_dtype(0) == DType::Bool {
        return x.mean(dims);
    }
    let wide = if x.scalar() == Scalar::U64 { Scalar::U64 } else { Scalar::I64 };
    x.cast(wide).sum(dims) / dims.iter().map(|&dim| x.dim(dim)).product::<usize>()
}

/// Factors whose long products neither vanish nor overflow.
pub(crate) fn factors(op: OpRef<'_>) -> Draw {
    if op.operands().tensors().at(0).element().is_float() { Draw::Between(0.9, 1.1) } else { Draw::Any }
}
