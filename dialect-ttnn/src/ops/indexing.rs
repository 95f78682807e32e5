//! Lookups and scatters.

use ttir_dialect::ops::{gathered_type, looked_up_type, scattered_type};
use ttir_ir::{OpError, TensorType, ensure, ops};

use crate::kinds::*;

ops! {
    /// Builders of lookups and scatters.
    pub trait IndexingOps in "ttnn" on crate::Ttnn;

    /// The row of `weight` for each index in `input`.
    Embedding = embedding(input, weight) {} [PURE] => shape(looked_up);

    /// The gradient of an `embedding`'s weight: row `r` is the sum of the rows of `in_gradient` whose index in
    /// `input` is `r`.
    EmbeddingBw = embedding_bw(input, weight, in_gradient) {} [PURE]
        => suggest(like_weight), check(has_a_gradient_per_row);

    /// Reads `input` along `dim` at the positions in `index`: for `dim = 1`, `result[i][j]` is
    /// `input[i][index[i][j]]`.
    Gather = gather(input, index) { dim: Si32OrInt } [PURE] => shape(gathered);

    /// `input` with `source` written along `dim` at the positions in `index`. The reduce type joins each value with
    /// what is there, and `invalid` overwrites it.
    Scatter = scatter(input, index, source) { dim: Si32OrInt, scatter_reduce_type: ReduceType } [PURE]
        => shape(scattered);
}

fn looked_up(op: Embedding<'_>) -> Result<TensorType, OpError> {
    looked_up_type(op.input().ty(), op.weight().ty())
}

fn like_weight(op: EmbeddingBw<'_>) -> Result<TensorType, OpError> {
    Ok(op.weight().ty().with_element(op.in_gradient().element()))
}

/// The kernel wants rank 4, so the compiler regroups the gradient's rows and puts ones before the result's shape.
fn has_a_gradient_per_row(op: EmbeddingBw<'_>) -> Result<(), OpError> {
    let (rows, gradient) = (looked_up_type(op.input().ty(), op.weight().ty())?, op.in_gradient().ty());
    let holds = |given: &TensorType, wanted: &TensorType| {
        let count = wanted.element_count();
        given.shape().last() == wanted.shape().last() && count.is_some() && given.element_count() == count
    };
    ensure!(holds(gradient, &rows), "needs a gradient with the rows of {rows}, but has {gradient}");
    let (weight, result) = (op.weight().ty(), op.result_type(0));
    ensure!(holds(result, weight), "needs a result with the rows of {weight}, but has {result}");
    Ok(())
}

fn gathered(op: Gather<'_>) -> Result<TensorType, OpError> {
    gathered_type(op.input().ty(), op.index().ty(), op.dim())
}

fn scattered(op: Scatter<'_>) -> Result<TensorType, OpError> {
    scattered_type([op.input().ty(), op.index().ty(), op.source().ty()], op.dim())
}
