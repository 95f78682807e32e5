//! Sums of products.

use ttir_ir::{kinds::*, ops};

use crate::kinds::*;
use crate::syntax::attributes::{parse_dot_dims, print_dot_dims};

ops! {
    /// Builders of products.
    pub trait ProductOps in "stablehlo";

    /// The product of two vectors or matrices.
    Dot = dot(lhs, rhs) { precision_config: Option<Precisions> } [PURE] => format("$lhs `,` $rhs (`,` `precision` `=` `[` $precision_config^ `]`)?
                attr-dict `:` functional-type(operands, results)");
    /// Sums products over the contracting dimensions. The result has the batching dimensions, then the others of
    /// `lhs`, and then the others of `rhs`.
    DotGeneral = dot_general(lhs, rhs) {
        dot_dimension_numbers: DotDimensions, precision_config: Option<Precisions>, algorithm: Option<DotAlgorithm>,
    } [PURE] => format("$lhs `,` $rhs `,` custom<Dims>($dot_dimension_numbers)
                (`,` `precision` `=` `[` $precision_config^ `]`)? (`,` `algorithm` `=` $algorithm^)?
                attr-dict `:` functional-type(operands, results)"),
        directive("Dims", parse_dot_dims, print_dot_dims);
    /// The sum of products that `einsum_config` describes, as in `ij,jk->ik`.
    Einsum = einsum(lhs, rhs) { einsum_config: Str } [PURE] => format("$lhs `,` $rhs `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)");
    /// The sum or reordering of one tensor that `einsum_config` describes, as in `ij->j`.
    UnaryEinsum = unary_einsum(operand) { einsum_config: Str } [PURE] => format("$operand `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)");
}
