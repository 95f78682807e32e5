//! Ops that read or replace one box of a tensor.

use ttir_ir::{kinds::*, ops};

use crate::syntax::Forms;
use crate::syntax::attributes::{has_whole_ranges, parse_ranges, print_ranges};

ops! {
    /// Builders of slices.
    pub trait SlicingOps in "stablehlo";

    /// In each dimension, every `strides`-th element from `start_indices` up to, but without, `limit_indices`.
    Slice = slice(operand) { start_indices: I64Array, limit_indices: I64Array, strides: I64Array } [PURE]
        => format("$operand custom<Ranges>($start_indices, $limit_indices, $strides)
                attr-dict `:` functional-type(operands, results)"),
        directive("Ranges", parse_ranges, print_ranges), format_only_if(has_whole_ranges);
    /// The box of `slice_sizes` at `start_indices`, which are clamped so that it lies within the operand.
    DynamicSlice = dynamic_slice(operand, start_indices: variadic) { slice_sizes: I64Array } [PURE]
        => format("$operand `,` ($start_indices^ `,`)? `sizes` `=` $slice_sizes
                attr-dict `:` functional-type(operands, results)");
    /// The operand with `update` written at `start_indices`, which are clamped so that it fits.
    DynamicUpdateSlice = dynamic_update_slice(operand, update, start_indices: variadic) {} [PURE]
        => signature_form();
}
