//! CHLO's ops that are not elementwise.

use ttir_ir::{kinds::*, ops};

use super::kinds::{Precisions, RaggedDotDimensions};
use crate::syntax::Forms;
use ttir_ir::OpRef;
use ttir_ir::text::{OpParser, OpPrinter, ParseResult, Variable};

ops! {
    /// Builders of CHLO's constants, selections, products and scans.
    pub trait StructuredOps in "chlo";

    /// The tensor `value`.
    Constant = constant() -> (output) { value: Elements } [PURE | CONSTANT] => constant_form();
    /// The scalar `value`, in the shape of the operand.
    ConstantLike = constant_like(operand) { value: AnyAttr } [PURE];
    /// The `k` largest elements along the last dimension, from the largest down, and their positions.
    TopK = top_k(operand) -> (values, indices) { k: I64, is_stable: Bool = true } [PURE] => format("`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict
                `:` type($operand) `->` `(` type($values) `,` type($indices) `)`");
    /// A product in which one dimension of `lhs` is cut into runs of `group_sizes`, each of which is multiplied
    /// on its own.
    RaggedDot = ragged_dot(lhs, rhs, group_sizes) {
        ragged_dot_dimension_numbers: RaggedDotDimensions, precision_config: Option<Precisions>,
    } [PURE];
    /// Runs the region on each slice of the inputs along `dimension` and on values that it carries on from `inits`.
    /// The results are its outputs, stacked, and then the last carried values.
    Scan = scan(inputs: variadic, inits: variadic) -> (results: variadic) {
        dimension: I64,
        scan_dim_size: Option<I64>,
        is_reverse: Bool = false,
        is_associative: Option<Bool>,
        result_segment_sizes as "resultSegmentSizes": I32Array,
    } [PURE | SINGLE_BLOCK | ISOLATED_FROM_ABOVE] => region("body"), format("`(` $inputs `)` `inits` ` ` `(` $inits `)` `dimension` `` `=` `` $dimension attr-dict-with-keyword $body
                `:` custom<Signature>(ref($inits), type(operands), type(results), $resultSegmentSizes)"),
        directive("Signature", parse_scan_signature, print_scan_signature), format_only_if(has_implied_segments);
}

/// The signature, which also says how many results are outputs: all but one for each of `inits`.
fn parse_scan_signature(
    parser: &mut OpParser<'_, '_>,
    [inits, operands, results, segments]: [Variable; 4],
) -> ParseResult<()> {
    let (misfit, signature) = (parser.error("expected a signature"), parser.ty()?);
    let (from, to) =
        parser.context().as_function(signature).map(|it| (it.0.to_vec(), it.1.to_vec())).ok_or(misfit)?;
    parser.set_types(operands, &from)?;
    parser.set_types(results, &to)?;
    parser.set(segments, segment_sizes(to.len(), parser.operand_count(inits)))
}

fn print_scan_signature(printer: &mut OpPrinter<'_>, _: OpRef<'_>, _: [Variable; 4]) {
    printer.signature();
}

fn has_implied_segments(op: OpRef<'_>) -> bool {
    op.cast().is_some_and(|op: Scan<'_>| {
        op.result_segment_sizes() == segment_sizes(op.results().len(), op.inits().len())
    })
}

fn segment_sizes(results: usize, carries: usize) -> [i64; 2] {
    [results as i64 - carries as i64, carries as i64]
}
