//! Reductions, scans and sorts. A negative dim counts from the end.

use ttir_dialect::ops::{reduced_type, sorted_types, topk_types};
use ttir_dialect::shapes::{axis, like_input};
use ttir_ir::{ElementType, OpError, OpRef, TensorType, ops};

use crate::kinds::*;

ops! {
    /// Builders of reductions, scans and sorts.
    pub trait ReductionOps in "ttnn" on crate::Ttnn;

    /// The sum over the dimensions `dim_arg`, or over all if it is absent. With `keep_dim` they stay, with size 1.
    Sum = sum(input) { keep_dim: Bool, dim_arg: Option<I32List>, compute_config: Option<ComputeConfig> } [PURE]
        => like("ttir.sum");
    /// The mean over `dim_arg`, with dimensions as for `sum`.
    Mean = mean(input) { keep_dim: Bool, dim_arg: Option<I32List>, compute_config: Option<ComputeConfig> } [PURE]
        => like("ttir.mean");
    /// The largest element over `dim_arg`, with dimensions as for `sum`.
    Max = max(input) { keep_dim: Bool, dim_arg: Option<I32List>, compute_config: Option<ComputeConfig> } [PURE]
        => like("ttir.max");
    /// The smallest element over `dim_arg`, with dimensions as for `sum`.
    Min = min(input) { keep_dim: Bool, dim_arg: Option<I32List>, compute_config: Option<ComputeConfig> } [PURE]
        => like("ttir.min");
    /// The product over the one dimension `dim_arg`, or over all if it is absent.
    Prod = prod(input) { dim_arg: Option<Si64OrInt>, keep_dim: Bool } [PURE] => shape(multiplied);
    /// The position of the first largest element along `dim` or, without it, in row-major order.
    Argmax = argmax(input) { dim: Option<Si32OrInt>, keep_dim: Bool = false } [PURE] => shape(positions);
    /// Running sums along `dim`.
    Cumsum = cumsum(input) { dim: Si32OrInt } [PURE] => shape(scanned);
    /// Running products along `dim`.
    Cumprod = cumprod(input) { dim: Si32OrInt } [PURE] => shape(scanned);
    /// The elements in sorted order along `dim`, and the position that each came from.
    Sort = sort(input) -> (values, indices) { dim: Si8OrInt = -1, descending: Bool = false, stable: Bool = false }
        [PURE] => shape(ordered);
    /// The `k` largest or smallest elements along `dim`, and their positions.
    Topk = topk(input_tensor) -> (values, indices) {
        k: I32, dim: Si32OrInt = -1, largest: Bool = true, sorted: Bool = false,
    } [PURE] => shape(best);
}

fn reduced(input: &TensorType, dim: Option<i64>, keeps_dims: bool) -> Result<TensorType, OpError> {
    let dims = match dim {
        Some(dim) => vec![axis(dim, input.rank())?],
        None => (0..input.rank()).collect(),
    };
    Ok(reduced_type(input, &dims, keeps_dims))
}

fn multiplied(op: Prod<'_>) -> Result<TensorType, OpError> {
    reduced(op.input().ty(), op.dim_arg(), op.keep_dim())
}

fn positions(op: Argmax<'_>) -> Result<TensorType, OpError> {
    Ok(reduced(op.input().ty(), op.dim(), op.keep_dim())?.with_element(ElementType::UI32))
}

fn scanned(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let input = like_input(op)?;
    axis(op.read::<Si32OrInt>("dim").unwrap_or_default(), input.rank())?;
    Ok(input)
}

fn ordered(op: Sort<'_>) -> Result<[TensorType; 2], OpError> {
    sorted_types(op.input().ty(), op.dim())
}

fn best(op: Topk<'_>) -> Result<[TensorType; 2], OpError> {
    topk_types(op.input_tensor().ty(), op.k(), op.dim())
}
