//! Ops that combine or order elements by a region on scalars.

use ttir_ir::{kinds::*, ops};

use crate::syntax::reduce;
use ttir_ir::text::OP_SYNTAX;

ops! {
    /// Builders of reductions, sorts and maps.
    pub trait ReductionOps in "stablehlo";

    /// Folds the inputs along `dimensions` with the region, from `init_values`. The region takes the
    /// values so far and then the next elements.
    Reduce = reduce(inputs: variadic, init_values: variadic) -> (results: variadic) { dimensions: I64Array }
        [PURE | SINGLE_BLOCK | EQUAL_VARIADIC_OPERANDS]
        => regions(1), column(&OP_SYNTAX, reduce::syntax());
    /// Folds each position of a sliding window as `reduce` does. Padding and holes hold `init_values`.
    ReduceWindow = reduce_window(inputs: variadic, init_values: variadic) -> (results: variadic) {
        window_dimensions: I64Array,
        window_strides: Option<I64Array>,
        base_dilations: Option<I64Array>,
        window_dilations: Option<I64Array>,
        padding: Option<I64Elements>,
    } [PURE | SINGLE_BLOCK | EQUAL_VARIADIC_OPERANDS] => regions(1);
    /// In each window, the first region picks an element of the operand, and the second combines that window's
    /// element of `source` into its place. It is the gradient of max pooling.
    SelectAndScatter = select_and_scatter(operand, source, init_value) {
        window_dimensions: Option<I64Array>, window_strides: Option<I64Array>, padding: Option<I64Elements>,
    } [PURE | SINGLE_BLOCK] => regions(2);
    /// Sorts the inputs together along `dimension`. The region takes two elements of each input in turn, and says
    /// whether the first goes before the second.
    Sort = sort(inputs: variadic) -> (results: variadic) { dimension: I64 = -1, is_stable: Bool = false }
        [PURE | SINGLE_BLOCK] => regions(1);
    /// Applies the region to the elements at each position. `dimensions` lists all dimensions.
    Map = map(inputs: variadic) { dimensions: I64Array } [PURE | SINGLE_BLOCK] => regions(1);
}
