//! Ops that cut, join and rotate the heads of attention. Some pad their result to whole tiles.

use ttir_ir::{OpError, OpRef, TensorRef, ensure};
use ttir_ttnn::ops::{
    NlpConcatHeads, NlpConcatHeadsDecode, NlpCreateQkvHeadsDecode, RotaryEmbedding, RotaryEmbeddingLlama,
};

use super::shape::padded_to;
use crate::formulas::shape::joined_heads;
use crate::kernel::Shape;
use crate::semantics::ttir::cache::size;
use crate::{Expr, Graph, SemanticsTable};

/// The width of the runs that the matrix of [`RotaryEmbeddingLlama`] turns.
const TILE: usize = 32;

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(concat_heads).moves_data();
    table.define(concat_heads_decode).moves_data().specified_within(|op| with_rows(*op, size(op.input(), 1)));
    table.define(create_heads_decode).moves_data().indexes("batch_offset", |op| {
        size(op.input(), 2).saturating_sub(op.result_type(0).dim(1) as usize) + 1
    });
    table.define(rotary).specified_within(|op| with_rows(*op, op.input().ty().dim(-2) as usize));
    table.define(rotary_by_matrix);
}

/// The shape of the result of `op`, with `rows` in its last but one dimension.
fn with_rows(op: OpRef<'_>, rows: usize) -> Shape {
    let mut shape: Shape = op.result_type(0).shape().iter().map(|&size| size as usize).collect();
    shape.iter_mut().rev().skip(1).take(1).for_each(|size| *size = rows);
    shape
}

fn concat_heads<'g>(g: &'g Graph, op: NlpConcatHeads<'_>) -> Expr<'g> {
    joined_heads(g.operand(op.input())).unsqueeze(1)
}

/// The input is `[positions, users, heads, width]`, and its heads beyond `num_heads` are padding.
fn concat_heads_decode<'g>(g: &'g Graph, op: NlpConcatHeadsDecode<'_>) -> Result<Expr<'g>, OpError> {
    let heads = g.operand(op.input()).slice(2, 0..op.num_heads() as usize);
    padded_to(heads.flatten(2..4).unsqueeze(1), g.result_shape(0))
}

fn create_heads_decode<'g>(g: &'g Graph, op: NlpCreateQkvHeadsDecode<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    let [query, key] = [op.num_heads(), op.num_kv_heads().unwrap_or(op.num_heads())].map(|it| it as usize);
    let (mut x, width) = (g.operand(op.input()).at(1, 0), g.result_shape(0)[3]);
    ensure!(
        x.dim(2) == (query + 2 * key) * width,
        "its input does not hold {query} + 2 * {key} heads of {width}"
    );
    if let Some(offset) = op.batch_offset().map(|offset| g.operand(offset)) {
        x = x.take(1, g.positions(&[g.result_shape(0)[1]]) + offset.reshape(&[offset.count()]).at(0, 0));
    }
    let heads = x.reshape_dims(2..3, &[query + 2 * key, width]);
    let parts = [0..query, query..query + key, query + key..query + 2 * key].into_iter().enumerate();
    parts.map(|(index, range)| padded_to(heads.slice(2, range), g.result_shape(index))).collect()
}

/// `x * cos + turned * sin`. The tables may have more rows than `x`, or one for all.
fn rotated<'g>(
    [x, turned]: [Expr<'g>; 2],
    tables: [TensorRef<'_>; 2],
    row: Option<usize>,
) -> Result<Expr<'g>, OpError> {
    let [cos, sin] = tables.map(|table| {
        let table = x.graph().operand(table);
        let (dim, rows) = (table.axis(-2), table.dim(table.axis(-2)));
        let wanted = row.map_or(0..if rows == 1 { 1 } else { x.dim(x.axis(-2)) }, |row| row..row + 1);
        ensure!(wanted.end <= rows, "it reads {} rows of a table of {rows}", wanted.end);
        Ok(table.slice(dim, wanted))
    });
    Ok(x * cos? + turned * sin?)
}

fn rotary<'g>(g: &'g Graph, op: RotaryEmbedding<'_>) -> Result<Expr<'g>, OpError> {
    let x = g.operand(op.input()).stored().float();
    let (last, half) = (x.rank() - 1, x.dim(x.rank() - 1) / 2);
    ensure!(2 * half == x.dim(last), "it cannot halve a width of {}", x.dim(last));
    let swapped = x.reshape_dims(last..last + 1, &[2, half]).reverse(last);
    let turned = g.positions(&[2, 1]).eq(0).select(-swapped, swapped).flatten(last..last + 2);
    let row = op.token_index().map(|row| row as usize);
    padded_to(rotated([x, turned], [op.cos_cache(), op.sin_cache()], row)?, g.result_shape(0))
}

/// While decoding, each user has one row of each table for all its heads, and a copy of the matrix.
fn rotary_by_matrix<'g>(g: &'g Graph, op: RotaryEmbeddingLlama<'_>) -> Result<Expr<'g>, OpError> {
    let (x, matrix) = (g.operand(op.input()).stored().float(), g.operand(op.trans_mat()));
    let (width, matrices) = (x.dim(x.rank() - 1), matrix.flatten(0..matrix.rank() - 1));
    let run = matrices.dim(1).min(TILE);
    ensure!(
        run > 0 && width.is_multiple_of(run) && matrices.dim(0) >= run,
        "a matrix of {:?} cannot turn a width of {width}",
        matrix.shape()
    );
    let turned = x.reshape(&[x.count() / run, run]).matmul(matrices.slice(0, 0..run).slice(1, 0..run));
    rotated(
        [x, turned.reshape(&x.shape())],
        [op.cos_cache(), op.sin_cache()],
        op.is_decode_mode().then_some(0),
    )
}
