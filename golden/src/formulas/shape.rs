//! Formulas that move, repeat or join elements. All but [`CONCAT`] and [`PAD`] are views.
//! A negative dimension counts from the end.

use super::formula::Formula;
use crate::Expr;

/// The same elements, in row-major order, under the result's shape.
pub const RESHAPE: Formula = Formula::new(|g, x, ()| x[0].reshape(g.result_shape(0))).moves_data();
/// Broadcasts to the result's shape, as NumPy does.
pub const BROADCAST: Formula = Formula::new(|g, x, ()| x[0].broadcast(g.result_shape(0))).moves_data();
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
    factors.fold(x[0], |x, (dim, &copies)| x.replicate(dim, copies as usize).flatten(dim..dim + 2))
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
