//! Reductions, scans and sorts. A negative dim counts from the end.

use ttir_ir::{ElementType, OpError, OpRef, TensorType, ensure, kinds::*, ops};

use crate::shapes::{axes, axis, like_input, with_dim};

ops! {
    /// Builders of reductions, scans and sorts.
    pub trait ReductionOps in "ttir";

    /// The sum over the dimensions `dim_arg`, or over all if it is absent. With `keep_dim` they stay, with
    /// size 1. Integers wrap, and the sum of nothing is 0.
    Sum = sum(input) { keep_dim: Bool, dim_arg: Option<I32List> } [PURE] => shape(reduced);
    /// The mean over `dim_arg`, with dimensions as for `sum`. An integer result is cut toward zero.
    Mean = mean(input) { keep_dim: Bool, dim_arg: Option<I32List> } [PURE] => shape(reduced);
    /// The product over `dim_arg`, with dimensions as for `sum`. The product of nothing is 1.
    Prod = prod(input) { keep_dim: Bool, dim_arg: Option<I32List> } [PURE] => shape(reduced);
    /// The largest element over `dim_arg`, with dimensions as for `sum`; NaN if any is.
    Max = max(input) { keep_dim: Bool, dim_arg: Option<I32List> } [PURE] => shape(reduced);
    /// The smallest element over `dim_arg`, with dimensions as for `sum`; NaN if any is.
    Min = min(input) { keep_dim: Bool, dim_arg: Option<I32List> } [PURE] => shape(reduced);
    /// 1 where no element over `dim_arg` is zero, and 0 elsewhere, with dimensions as for `sum`.
    ReduceAnd = reduce_and(input) { keep_dim: Bool, dim_arg: Option<I32List> } [PURE] => shape(reduced);
    /// 0 where every element over `dim_arg` is zero, and 1 elsewhere, with dimensions as for `sum`.
    ReduceOr = reduce_or(input) { keep_dim: Bool, dim_arg: Option<I32List> } [PURE] => shape(reduced);
    /// The position of the first largest element over `dim_arg`, with dimensions as for `sum`. Several are
    /// counted through in row-major order. NaN is largest.
    Argmax = argmax(input) { keep_dim: Bool, dim_arg: Option<I32List> } [PURE] => shape(reduced_to_positions);
    /// Running sums along `dim`: position `i` holds the sum of positions 0 to `i`.
    Cumsum = cumsum(input) { dim: I64 } [PURE] => shape(scanned);
    /// Running products along `dim`: position `i` holds the product of positions 0 to `i`.
    Cumprod = cumprod(input) { dim: I64 } [PURE] => shape(scanned);
    /// The elements in sorted order along `dim`, and the position that each came from. NaN is largest.
    /// With `stable`, ties keep their order; in a golden they always do.
    Sort = sort(input) -> (values, indices) { dim: Si32 = -1, descending: Bool = false, stable: Bool = false }
        [PURE] => shape(ordered);
    /// The `k` largest or smallest elements along `dim`, and their positions. NaN is largest. A golden lists
    /// the best first, even without `sorted`, and of ties the earliest.
    Topk = topk(input_tensor) -> (values, indices) { k: I32, dim: I32 = -1, largest: Bool = true, sorted: Bool = false }
        [PURE] => shape(best);
}

/// The dimensions over which a reduction such as [`Sum`] runs, in ascending order.
pub fn reduced_dims(op: OpRef<'_>) -> Result<Vec<usize>, OpError> {
    let input = op.operands().tensors().at(0).ty();
    let Some(listed) = op.read::<I32List>("dim_arg") else { return Ok((0..input.rank()).collect()) };
    let mut dims = axes(&listed, input.rank())?;
    dims.sort_unstable();
    Ok(dims)
}

fn reduced(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let input = op.operands().tensors().at(0).ty();
    Ok(reduced_type(input, &reduced_dims(op)?, op.read::<Bool>("keep_dim") == Some(true)))
}

/// The type of `input` after a reduction over `dims`, which ascend. They stay, with size 1, if `keeps_dims`.
pub fn reduced_type(input: &TensorType, dims: &[usize], keeps_dims: bool) -> TensorType {
    let size =
        |dim| if dims.binary_search(&dim).is_ok() { keeps_dims.then_some(1) } else { Some(input.dim(dim)) };
    input.with_shape((0..input.rank()).filter_map(size))
}

fn reduced_to_positions(op: Argmax<'_>) -> Result<TensorType, OpError> {
    Ok(reduced(*op)?.with_element(ElementType::I32))
}

fn scanned(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let input = like_input(op)?;
    axis(op.read::<I64>("dim").unwrap_or_default(), input.rank())?;
    Ok(input)
}

fn with_positions(values: TensorType) -> [TensorType; 2] {
    let positions = values.with_element(ElementType::I32);
    [values, positions]
}

fn ordered(op: Sort<'_>) -> Result<[TensorType; 2], OpError> {
    sorted_types(op.input().ty(), op.dim())
}

/// The types of a [`Sort`]'s results.
pub fn sorted_types(input: &TensorType, dim: i64) -> Result<[TensorType; 2], OpError> {
    axis(dim, input.rank())?;
    Ok(with_positions(input.clone()))
}

fn best(op: Topk<'_>) -> Result<[TensorType; 2], OpError> {
    topk_types(op.input_tensor().ty(), op.k(), op.dim())
}

/// The types of a [`Topk`]'s results.
pub fn topk_types(input: &TensorType, k: i64, dim: i64) -> Result<[TensorType; 2], OpError> {
    let dim = axis(dim, input.rank())?;
    ensure!((1..=input.dim(dim)).contains(&k), "needs k from 1 to {}, but has {k}", input.dim(dim));
    Ok(with_positions(with_dim(input, dim, k)))
}
