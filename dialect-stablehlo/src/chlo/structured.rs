//! CHLO's ops that are not elementwise.

use ttir_ir::kinds::*;
use ttir_ir::text::{OpParser, OpPrinter, ParseResult, Variable};
use ttir_ir::{
    AttrKind, DYNAMIC, Dims, ElementType, FloatKind, OpError, OpRef, TensorType, ValueRef, ensure, op_error,
    ops,
};

use super::kinds::{Precisions, RaggedDotDimensions};
use crate::contraction::{check_precisions, product_shape};
use crate::elements::classes::{ANY, INTEGER};
use crate::kinds::DotDimensions;
use crate::regions::Body;
use crate::rules::Rules;
use crate::shapes::{axis, ensure_len, ensure_shape, fits_within, shaped, show, sizes_agree, without};
use crate::syntax::Forms;

ops! {
    /// Builders of CHLO's constants, selections, products and scans.
    pub trait StructuredOps in "chlo" on crate::Chlo;

    /// The tensor `value`.
    Constant = constant() -> (output) { value: Elements } [PURE | CONSTANT] => constant_form(), holds_value(), over(ANY);
    /// The scalar `value`, in the shape of the operand.
    ConstantLike = constant_like(operand) { value: AnyAttr } [PURE] => gives(filled), over(ANY);
    /// The `k` largest elements along the last dimension, from the largest down, and their positions.
    TopK = top_k(operand) -> (values, indices) { k: I64, is_stable: Bool = true } [PURE] => gives(largest), over(ANY),
        format("`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict
                `:` type($operand) `->` `(` type($values) `,` type($indices) `)`");
    /// A product in which one dimension of `lhs` is cut into runs of `group_sizes`, each of which is multiplied
    /// on its own.
    RaggedDot = ragged_dot(lhs, rhs, group_sizes) {
        ragged_dot_dimension_numbers: RaggedDotDimensions, precision_config: Option<Precisions>,
    } [PURE] => gives_shape(ragged_product), over(ANY);
    /// Runs the region on each slice of the inputs along `dimension` and on values that it carries on from `inits`.
    /// The results are its outputs, stacked, and then the last carried values.
    Scan = scan(inputs: variadic, inits: variadic) -> (results: variadic) {
        dimension: I64,
        scan_dim_size: Option<I64>,
        is_reverse: Bool = false,
        is_associative: Option<Bool>,
        result_segment_sizes as "resultSegmentSizes": I32Array,
    } [PURE | SINGLE_BLOCK | ISOLATED_FROM_ABOVE] => region("body"), gives(scanned), over(ANY),
        format("`(` $inputs `)` `inits` ` ` `(` $inits `)` `dimension` `` `=` `` $dimension attr-dict-with-keyword $body
                `:` custom<Signature>(ref($inits), type(operands), type(results), $resultSegmentSizes)"),
        directive("Signature", parse_scan_signature, print_scan_signature), format_only_if(has_implied_segments);
}

fn filled(op: ConstantLike<'_>) -> Result<TensorType, OpError> {
    let element = match op.context().attr_kind(op.value()) {
        AttrKind::Bool(_) => Some(ElementType::I1),
        AttrKind::Int { ty, .. } => Some(op.context().as_element(ty)),
        AttrKind::Float { kind, .. } => Some(ElementType::Float(kind)),
        AttrKind::Opaque(text) => {
            let part = text.strip_prefix("#complex.number<:").and_then(|rest| rest.split_whitespace().next());
            part.and_then(FloatKind::from_name).map(ElementType::Complex)
        }
        _ => None,
    };
    Ok(op.operand().ty().with_element(element.ok_or_else(|| op_error!("needs a number for its value"))?))
}

fn largest(op: TopK<'_>) -> Result<[TensorType; 2], OpError> {
    let (shape, k) = (op.operand().shape(), op.k());
    let split = shape.split_last().filter(|&(&last, _)| k >= 0 && fits_within(k, last));
    let (_, outer) = split
        .ok_or_else(|| op_error!("cannot take {k} elements along the last dimension of {}", show(shape)))?;
    let values = shaped(op.operand(), outer.iter().copied().chain([k]));
    Ok([values.clone(), values.with_element(ElementType::I32)])
}

fn ragged_product(op: RaggedDot<'_>) -> Result<TensorType, OpError> {
    let (lhs, rhs, numbers) = (op.lhs().shape(), op.rhs().shape(), op.ragged_dot_dimension_numbers());
    check_precisions(op.precision_config())?;
    INTEGER.check("'group_sizes'", op.group_sizes())?;
    let dims = DotDimensions {
        lhs_batching_dimensions: numbers.lhs_batching_dimensions,
        rhs_batching_dimensions: numbers.rhs_batching_dimensions,
        lhs_contracting_dimensions: numbers.lhs_contracting_dimensions,
        rhs_contracting_dimensions: numbers.rhs_contracting_dimensions,
    };
    let mut shape = product_shape(lhs, rhs, &dims, &numbers.rhs_group_dimensions)?;
    ensure_len("lhs_ragged_dimensions", numbers.lhs_ragged_dimensions.len(), 1)?;
    let ragged = axis("lhs_ragged_dimensions", numbers.lhs_ragged_dimensions[0], lhs.len())? as i64;

    // The groups may differ for each index of the batch, and of the earlier dimensions of the ragged one's role.
    let (batch, contracted) = (&dims.lhs_batching_dimensions, &dims.lhs_contracting_dimensions);
    let is_free = |dim: &i64| !batch.contains(dim) && !contracted.contains(dim);
    let peers = if is_free(&ragged) { (0..ragged).filter(is_free).collect() } else { contracted.clone() };
    let outer = batch.iter().chain(&peers).take_while(|&&dim| dim != ragged).map(|&dim| lhs[dim as usize]);
    if op.group_sizes().ty().rank() != 1 {
        ensure_shape("'group_sizes'", op.group_sizes(), &outer.chain([DYNAMIC]).collect::<Dims>())?;
    }
    let groups = op.group_sizes().ty().dim(-1);

    ensure_len("rhs_group_dimensions", numbers.rhs_group_dimensions.len(), usize::from(is_free(&ragged)))?;
    let has_one_per_group =
        numbers.rhs_group_dimensions.iter().all(|&dim| sizes_agree(rhs[dim as usize], groups));
    ensure!(has_one_per_group, "needs an 'rhs' with one index for each of its {groups} groups");
    if contracted.contains(&ragged) {
        shape.insert(0, groups);
    }
    Ok(shaped(op.lhs(), shape))
}

fn scanned(op: Scan<'_>) -> Result<Vec<TensorType>, OpError> {
    let (mut steps, mut arguments) = (op.scan_dim_size().unwrap_or(DYNAMIC), Vec::new());
    ensure!(op.scan_dim_size().is_none_or(|size| size >= 0), "cannot have {steps} steps");
    for input in op.inputs() {
        let along = axis("dimension", op.dimension(), input.ty().rank())?;
        let size = input.shape()[along];
        ensure!(sizes_agree(size, steps), "needs one number of steps, but has {steps} and {size}");
        steps = steps.max(size);
        arguments.push(shaped(input, without(input.shape(), &[along])));
    }
    let carried: Vec<_> = op.inits().iter().map(|init| init.ty().clone()).collect();
    let body = Body::of(*op, 0, "a body")?;
    body.ensure_takes_tensors(&[arguments, carried.clone()].concat())?;

    let [outputs, _] = segment_sizes(body.results.len(), carried.len());
    ensure!(outputs >= 0, "needs a body that gives each carried value");
    let segments = [outputs, carried.len() as i64];
    ensure!(op.result_segment_sizes() == segments, "needs {segments:?} for 'resultSegmentSizes'");
    let outputs = body.results.slice(0..outputs as usize);
    body.ensure_gives(outputs.type_ids().chain(op.inits().type_ids()).collect::<Vec<_>>().into_iter())?;
    let stack = |(index, output): (usize, ValueRef<'_>)| {
        let output = output.as_tensor().ok_or_else(|| body.misfit("result", index, output, "a tensor"))?;
        let mut shape = Dims::from(output.shape());
        shape.insert(axis("dimension", op.dimension(), shape.len() + 1)?, steps);
        Ok(shaped(output, shape))
    };
    outputs.iter().enumerate().map(stack).chain(carried.into_iter().map(Ok)).collect()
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
