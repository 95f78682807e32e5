//! Ops that read or write slices at a tensor of indices.

use ttir_ir::{kinds::*, ops};

use crate::kinds::*;

ops! {
    /// Builders of gathers and scatters.
    pub trait IndexingOps in "stablehlo";

    /// A slice of `slice_sizes` for each index in `start_indices`, which is clamped so that the slice fits.
    Gather = gather(operand, start_indices) {
        dimension_numbers: GatherDimensions, slice_sizes: I64Array, indices_are_sorted: Bool = false,
    } [PURE];
    /// `gather` with slice sizes that are a value.
    DynamicGather = dynamic_gather(operand, start_indices, slice_sizes) {
        dimension_numbers: GatherDimensions, indices_are_sorted: Bool = false,
    } [PURE];
    /// The inputs, with each element of `updates` combined into its place by the region. An element whose place
    /// is out of bounds is dropped.
    Scatter = scatter(inputs: variadic, scatter_indices, updates: variadic) -> (results: variadic) {
        scatter_dimension_numbers: ScatterDimensions, indices_are_sorted: Bool = false, unique_indices: Bool = false,
    } [PURE | SINGLE_BLOCK | EQUAL_VARIADIC_OPERANDS] => regions(1);
    /// The slices at `index` along `dim`. The first `batch_dims` dimensions of both operands run in step.
    TorchIndexSelect = torch_index_select(operand, index) { dim: I64, batch_dims: I64 } [PURE];
}
