//! Lookups and scatters.

use ttir_ir::{OpError, TensorType, bail, ensure, ops};

use crate::kinds::*;
use crate::shapes::{axis, dims_of, product};

ops! {
    /// Builders of lookups and scatters.
    pub trait IndexingOps in "ttir";

    /// The row of `weight`, `[1, .., 1, rows, width]`, for each index in `input`.
    ///
    /// Indices may be whole numbers of a float type. One out of range reads the nearest row.
    Embedding = embedding(input, weight) {} [PURE] => shape(looked_up);

    /// The gradient of an `embedding`'s weight: row `r` is the sum of the rows of `in_gradient` whose
    /// index in `input` is `r`. `weight` gives only its shape. An index out of range adds nothing.
    EmbeddingBackward = embedding_backward(input, weight, in_gradient) {} [PURE] => shape(weight_gradient);

    /// Reads `input` along `dim` at the positions in `index`: for `dim = 1`, `result[i][j][k]` is
    /// `input[i][index[i][j][k]][k]`. An index out of range reads the nearest position.
    Gather = gather(input, index) { dim: I32 } [PURE] => shape(gathered);

    /// `input` with `source` written along `dim` at the positions in `index`: for `dim = 1`,
    /// `source[i][j][k]` goes to `result[i][index[i][j][k]][k]`.
    ///
    /// The reduce types `sum`, `prod`, `max` and `min` join each value with what is there, and `invalid`
    /// overwrites it. A value whose index is out of range is dropped.
    Scatter = scatter(input, index, source) { dim: I32, scatter_reduce_type: ReduceType } [PURE] => shape(scattered);
}

fn looked_up(op: Embedding<'_>) -> Result<TensorType, OpError> {
    let (indices, weight) = (op.input().ty(), op.weight().ty());
    ensure!(indices.rank() <= 2, "needs at most rank 2 for its indices, but has {indices}");
    looked_up_type(indices, weight)
}

/// The type of the rows of `weight` that `indices` name.
pub fn looked_up_type(indices: &TensorType, weight: &TensorType) -> Result<TensorType, OpError> {
    let (rows, width) = match weight.shape() {
        [leading @ .., rows, width] if leading.iter().all(|&size| size == 1) => (*rows, *width),
        _ => bail!("needs a weight of shape [1, .., 1, rows, width], but has {weight}"),
    };
    ensure!(rows > 0 || indices.shape().contains(&0), "cannot look up rows in the empty {weight}");
    Ok(weight.with_shape(indices.shape().iter().copied().chain([width])))
}

fn weight_gradient(op: EmbeddingBackward<'_>) -> Result<TensorType, OpError> {
    let ([_, width], gradient) = (dims_of(op.weight().ty(), "its weight")?, op.in_gradient().ty());
    let rows = product(op.input().shape().iter().copied())?;
    let fits =
        gradient.shape().last() == Some(&width) && gradient.element_count() == Some(product([rows, width])?);
    ensure!(fits, "needs a gradient of {rows} rows of {width}, but has {gradient}");
    Ok(op.weight().ty().with_element(gradient.element()))
}

fn gathered(op: Gather<'_>) -> Result<TensorType, OpError> {
    gathered_type(op.input().ty(), op.index().ty(), op.dim())
}

/// The type of what a [`Gather`] reads.
pub fn gathered_type(input: &TensorType, index: &TensorType, dim: i64) -> Result<TensorType, OpError> {
    ensure!(index.element().is_int(), "needs integers for its index, but has {index}");
    let dim = indexed_axis(input, index, dim)?;
    ensure!(
        input.dim(dim) > 0 || index.shape().contains(&0),
        "cannot read the empty dimension {dim} of {input}"
    );
    Ok(input.with_shape(index.shape().iter().copied()))
}

fn scattered(op: Scatter<'_>) -> Result<TensorType, OpError> {
    scattered_type([op.input().ty(), op.index().ty(), op.source().ty()], op.dim())
}

/// The type of a [`Scatter`]'s result.
pub fn scattered_type([input, index, source]: [&TensorType; 3], dim: i64) -> Result<TensorType, OpError> {
    indexed_axis(input, index, dim)?;
    ensure!(
        index.shape() == source.shape(),
        "needs one shape for its index and its source, but has {index} and {source}"
    );
    Ok(input.clone())
}

/// The position of `dim`. In every other dimension, `index` must lie within `input`.
fn indexed_axis(input: &TensorType, index: &TensorType, dim: i64) -> Result<usize, OpError> {
    let (dim, rank) = (axis(dim, input.rank())?, input.rank());
    ensure!(index.rank() == rank, "needs rank {rank} for its index, but has {index}");
    match (0..rank).find(|&other| other != dim && index.dim(other) > input.dim(other)) {
        Some(other) => bail!("has an index {index} that exceeds {input} in dimension {other}"),
        None => Ok(dim),
    }
}
