//! Ops that take or give sizes as values, and not as attributes.

use ttir_ir::{kinds::*, ops};

use crate::syntax::Forms;

ops! {
    /// Builders of ops on dynamic shapes.
    pub trait DynamicOps in "stablehlo";

    /// The size of `dimension`.
    GetDimensionSize = get_dimension_size(operand) { dimension: I64 } [PURE] => format("$operand `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)");
    /// The operand, of which only the first `size` elements along `dimension` count.
    SetDimensionSize = set_dimension_size(operand, size) { dimension: I64 } [PURE] => format("$operand `,` $size `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)");
    /// `broadcast_in_dim` to the shape `output_dimensions`.
    DynamicBroadcastInDim = dynamic_broadcast_in_dim(operand, output_dimensions) {
        broadcast_dimensions: I64Array,
        known_expanding_dimensions: Option<I64Array>,
        known_nonexpanding_dimensions: Option<I64Array>,
    } [PURE] => format("$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions
                attr-dict `:` functional-type(operands, results)");
    /// `iota` of the shape `output_shape`.
    DynamicIota = dynamic_iota(output_shape) { iota_dimension: I64 } [PURE] => format("$output_shape `,` `dim` `=` $iota_dimension attr-dict `:` functional-type(operands, results)");
    /// `reshape` to `output_shape`.
    DynamicReshape = dynamic_reshape(operand, output_shape) {} [PURE] => signature_form();
    /// `pad` by amounts that are values.
    DynamicPad = dynamic_pad(operand, padding_value, edge_padding_low, edge_padding_high, interior_padding) {} [PURE]
        => signature_form();
    /// `slice` by starts, limits and strides that are values.
    RealDynamicSlice = real_dynamic_slice(operand, start_indices, limit_indices, strides) {} [PURE]
        => signature_form();
}
