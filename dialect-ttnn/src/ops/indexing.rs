//! Lookups and scatters.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of lookups and scatters.
    pub trait IndexingOps in "ttnn" on crate::Ttnn;

    /// The row of `weight` for each index in `input`.
    Embedding = embedding(input, weight) {} [PURE];

    /// The gradient of an `embedding`'s weight: row `r` is the sum of the rows of `in_gradient` whose index in
    /// `input` is `r`.
    EmbeddingBw = embedding_bw(input, weight, in_gradient) {} [PURE];

    /// Reads `input` along `dim` at the positions in `index`: for `dim = 1`, `result[i][j]` is
    /// `input[i][index[i][j]]`.
    Gather = gather(input, index) { dim: Si32OrInt } [PURE];

    /// `input` with `source` written along `dim` at the positions in `index`. The reduce type joins each value with
    /// what is there, and `invalid` overwrites it.
    Scatter = scatter(input, index, source) { dim: Si32OrInt, scatter_reduce_type: ReduceType } [PURE];
}
