//! Formulas that move, repeat or join elements. All but [`CONCAT`] and [`PAD`] are views.
//! A negative dimension counts from the end.

use super::formula::Formula;
use crate::{Expr, IntoExpr, Scalar};

/// The same elements, in row-major order, under the result's shape.
pub const RESHAPE: Formula = Formula::new(|g, x, ()| x[0].reshape(g.result_shape(0))).moves_data();
/// Broadcasts to the result's shape, as NumPy does.
pub const BROADCAST: Formula = Formula::new(|g, x, ()| x[0].broadcast(g.result_shape(0))).moves_data();
/// Broadcasts to the result's shape, in which each dimension of the operand has a given place.
pub const BROADCAST_INTO: Formula<Vec<usize>> = Formula::new(|g, x, places: Vec<usize>| {
    placed(x[0], &places, g.result_shape(0).len()).broadcast(g.result_shape(0))
})
.moves_data();
/// Puts the dimensions in an order, and then takes the result's shape.
pub const PERMUTE: Formula<Vec<usize>> =
    Formula::new(|g, x, order: Vec<usize>| x[0].permute(&order).reshape(g.result_shape(0)))
        .permutes(|order| order);
/// Reverses each of some dimensions.
pub const REVERSE: Formula<Vec<i64>> =
    Formula::new(|_, x, dims: Vec<i64>| dims.iter().fold(x[0], |x, &dim| x.reverse(x.axis(dim))))
        .moves_data();
/// Lays copies of the tensor side by side, a number of them for each dimension.
pub const TILE: Formula<Vec<i64>> = Formula::new(|_, x, copies: Vec<i64>| {
    let factors = copies.iter().enumerate();
    let x = x[0].reshape_dims(0..0, &vec![1; copies.len().saturating_sub(x[0].rank())]);
    factors.fold(x, |x, (dim, &copies)| x.replicate(dim, copies as usize).flatten(dim..dim + 2))
})
.moves_data();
/// Repeats each position of a dimension a number of times.
pub const REPEAT_EACH: Formula<(i64, usize)> =
    Formula::new(|g, x, (dim, copies)| x[0].replicate(x[0].axis(dim) + 1, copies).reshape(g.result_shape(0)))
        .moves_data();
/// Joins all operands along a dimension.
pub const CONCAT: Formula<i64> = Formula::new(|g, x, dim| {
    let parts: Vec<_> = x.iter().map(|part| part.cast(g.result_dtype(0))).collect();
    g.concat(&parts, parts[0].axis(dim))
})
.moves_data();
/// Adds a number before and after each dimension, by the amounts for it. A negative amount crops.
pub const PAD: Formula<(Vec<(i64, i64)>, f64)> = Formula::new(|g, x, (amounts, fill): (Vec<_>, f64)| {
    let dtype = g.result_dtype(0);
    x[0].cast(dtype).pad(&amounts, g.full(&[], fill, dtype))
})
.moves_data();

/// `x` with `rank` dimensions, among which its own have `places`. The others have size 1.
pub(crate) fn placed<'g>(x: Expr<'g>, places: &[usize], rank: usize) -> Expr<'g> {
    let (mut order, mut shape): (Vec<_>, _) = ((0..places.len()).collect(), vec![1; rank]);
    order.sort_by_key(|&dim| places[dim]);
    places.iter().enumerate().for_each(|(dim, &place)| shape[place] = x.dim(dim));
    x.permute(&order).reshape(&shape)
}

/// Moves the positions of `dim` `step` apart, with `fill` between them.
pub(crate) fn spread<'g>(x: Expr<'g>, dim: usize, step: usize, fill: impl IntoExpr<'g>) -> Expr<'g> {
    if step == 1 || x.dim(dim) < 2 {
        return x;
    }
    let mut amounts = vec![(0, 0); x.rank() + 1];
    amounts[dim + 1].1 = step as i64 - 1;
    x.unsqueeze(dim + 1).pad(&amounts, fill).flatten(dim..dim + 2).slice(dim, 0..(x.dim(dim) - 1) * step + 1)
}

/// Makes `dim` `size` long: the positions of `x` lie `step` apart from `start` on, and `fill` elsewhere.
pub(crate) fn spread_from<'g>(
    x: Expr<'g>,
    (dim, size): (usize, usize),
    [start, step]: [Expr<'g>; 2],
    fill: Expr<'g>,
) -> Expr<'g> {
    let offset = x.graph().positions(&[size]).cast(Scalar::I64) - start.cast(Scalar::I64);
    let step = step.cast(Scalar::I64).maximum(1);
    let is_own = offset.ge(0) & (offset % step).eq(0) & (offset / step).lt(x.dim(dim));
    along(x, dim, is_own).select(x.take(dim, offset / step), fill)
}

/// Shapes `values` so that they broadcast against `x`, one for each position along `dim`.
pub(crate) fn along<'g>(x: Expr<'g>, dim: usize, values: Expr<'g>) -> Expr<'g> {
    let mut line = vec![1; x.rank()];
    line[dim] = values.count();
    values.reshape(&line)
}

/// `[users, heads, positions, width]` as `[users, positions, heads * width]`.
pub(crate) fn joined_heads(x: Expr<'_>) -> Expr<'_> {
    x.transpose(1, 2).flatten(2..4)
}

/// Undoes [`joined_heads`] for `count` heads of `width`, from the `first` on.
pub(crate) fn heads(x: Expr<'_>, first: usize, count: usize, width: usize) -> Expr<'_> {
    x.slice(2, first * width..(first + count) * width).reshape_dims(2..3, &[count, width]).transpose(1, 2)
}
