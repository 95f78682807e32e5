//! Reductions, scans and sorts. A negative dim counts from the end.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of reductions, scans and sorts.
    pub trait ReductionOps in "ttnn" on crate::Ttnn;

    /// The sum over the dimensions `dim_arg`, or over all if it is absent. With `keep_dim` they stay, with size 1.
    Sum = sum(input) { keep_dim: Bool, dim_arg: Option<I32List>, compute_config: Option<ComputeConfig> } [PURE];
    /// The mean over `dim_arg`, with dimensions as for `sum`.
    Mean = mean(input) { keep_dim: Bool, dim_arg: Option<I32List>, compute_config: Option<ComputeConfig> } [PURE];
    /// The largest element over `dim_arg`, with dimensions as for `sum`.
    Max = max(input) { keep_dim: Bool, dim_arg: Option<I32List>, compute_config: Option<ComputeConfig> } [PURE];
    /// The smallest element over `dim_arg`, with dimensions as for `sum`.
    Min = min(input) { keep_dim: Bool, dim_arg: Option<I32List>, compute_config: Option<ComputeConfig> } [PURE];
    /// The product over the one dimension `dim_arg`, or over all if it is absent.
    Prod = prod(input) { dim_arg: Option<Si64OrInt>, keep_dim: Bool } [PURE];
    /// The position of the first largest element along `dim` or, without it, in row-major order.
    Argmax = argmax(input) { dim: Option<Si32OrInt>, keep_dim: Bool = false } [PURE];
    /// Running sums along `dim`.
    Cumsum = cumsum(input) { dim: Si32OrInt } [PURE];
    /// Running products along `dim`.
    Cumprod = cumprod(input) { dim: Si32OrInt } [PURE];
    /// The elements in sorted order along `dim`, and the position that each came from.
    Sort = sort(input) -> (values, indices) { dim: Si8OrInt = -1, descending: Bool = false, stable: Bool = false }
        [PURE];
    /// The `k` largest or smallest elements along `dim`, and their positions.
    Topk = topk(input_tensor) -> (values, indices) {
        k: I32, dim: Si32OrInt = -1, largest: Bool = true, sorted: Bool = false,
    } [PURE];
}
