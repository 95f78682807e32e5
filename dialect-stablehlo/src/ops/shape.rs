//! Ops that lay the same elements out in another shape.

use ttir_ir::{kinds::*, ops};

use crate::syntax::Forms;

ops! {
    /// Builders of shape ops.
    pub trait ShapeOps in "stablehlo";

    /// Repeats the operand along new leading dimensions of `broadcast_sizes`.
    Broadcast = broadcast(operand) { broadcast_sizes: I64Array } [PURE] => format("$operand `,` `sizes` `=` $broadcast_sizes attr-dict `:` functional-type(operands, results)");
    /// Repeats the operand to fill the result. Its dimension `i` becomes `broadcast_dimensions[i]`.
    BroadcastInDim = broadcast_in_dim(operand) { broadcast_dimensions: I64Array } [PURE]
        => format("$operand `,` `dims` `=` $broadcast_dimensions attr-dict `:` functional-type(operands, results)");
    /// The same elements, in row-major order, in the result's shape.
    Reshape = reshape(operand) {} [PURE | TENSOR_MANIPULATION]
        => signature_form();
    /// Reorders dimensions: result dimension `i` is operand dimension `permutation[i]`.
    Transpose = transpose(operand) { permutation: I64Array } [PURE | TENSOR_MANIPULATION]
        => format("$operand `,` `dims` `=` $permutation attr-dict `:` functional-type(operands, results)");
    /// Reverses the order of the elements along each of `dimensions`.
    Reverse = reverse(operand) { dimensions: I64Array } [PURE] => one_type_format("$operand `,` `dims` `=` $dimensions
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Joins the inputs along `dimension`.
    Concatenate = concatenate(inputs: variadic) { dimension: I64 } [PURE] => format("($inputs^ `,`)? `dim` `=` $dimension attr-dict `:` functional-type(operands, results)");
    /// Puts `padding_value` before, after and between the elements. A negative amount at an edge cuts.
    Pad = pad(operand, padding_value) {
        edge_padding_low: I64Array, edge_padding_high: I64Array, interior_padding: I64Array,
    } [PURE] => format("$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,`
                `interior` `=` $interior_padding attr-dict `:` functional-type(operands, results)");
}
