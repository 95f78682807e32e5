//! Ops that take or give sizes as values, and not as attributes.

use ttir_ir::kinds::*;
use ttir_ir::{DYNAMIC, Dims, ElementType, OpError, OpRef, TensorRef, TensorType, ensure, ops};

use super::shape::{PADDINGS, check_broadcast, check_reshape, padded_type};
use super::slicing::{RANGES, sliced_type};
use crate::elements::Class;
use crate::elements::classes::{ANY, ANY_OR_PER_AXIS};
use crate::operands::{check_value, ensure_scalar, integers_in, result_of, shape_in};
use crate::rules::Rules;
use crate::shapes::{axis, distinct_axes, ensure_shape, shaped};
use crate::syntax::Forms;

ops! {
    /// Builders of ops on dynamic shapes.
    pub trait DynamicOps in "stablehlo" on crate::Stablehlo;

    /// The size of `dimension`.
    GetDimensionSize = get_dimension_size(operand) { dimension: I64 } [PURE] => gives(size_type), over(ANY_OR_PER_AXIS),
        format("$operand `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)");
    /// The operand, of which only the first `size` elements along `dimension` count.
    SetDimensionSize = set_dimension_size(operand, size) { dimension: I64 } [PURE] => gives(resized), over(ANY),
        format("$operand `,` $size `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)");
    /// `broadcast_in_dim` to the shape `output_dimensions`.
    DynamicBroadcastInDim = dynamic_broadcast_in_dim(operand, output_dimensions) {
        broadcast_dimensions: I64Array,
        known_expanding_dimensions: Option<I64Array>,
        known_nonexpanding_dimensions: Option<I64Array>,
    } [PURE] => verify(fills_given_shape),
        format("$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions
                attr-dict `:` functional-type(operands, results)");
    /// `iota` of the shape `output_shape`.
    DynamicIota = dynamic_iota(output_shape) { iota_dimension: I64 } [PURE] => verify(counts_in_given_shape),
        format("$output_shape `,` `dim` `=` $iota_dimension attr-dict `:` functional-type(operands, results)");
    /// `reshape` to `output_shape`.
    DynamicReshape = dynamic_reshape(operand, output_shape) {} [PURE] => signature_form(), verify(takes_given_shape);
    /// `pad` by amounts that are values.
    DynamicPad = dynamic_pad(operand, padding_value, edge_padding_low, edge_padding_high, interior_padding) {} [PURE]
        => signature_form(), gives(padded_by_values);
    /// `slice` by starts, limits and strides that are values.
    RealDynamicSlice = real_dynamic_slice(operand, start_indices, limit_indices, strides) {} [PURE]
        => signature_form(), gives(sliced_by_values);
}

fn size_type(op: GetDimensionSize<'_>) -> Result<TensorType, OpError> {
    axis("dimension", op.dimension(), op.operand().ty().rank())?; // C1
    Ok(TensorType::new([], ElementType::I32))
}

fn resized(op: SetDimensionSize<'_>) -> Result<TensorType, OpError> {
    ensure_scalar("'size'", op.size(), ElementType::I32)?;
    let mut shape = Dims::from(op.operand().shape());
    shape[axis("dimension", op.dimension(), op.operand().ty().rank())?] = DYNAMIC;
    Ok(shaped(op.operand(), shape))
}

/// The result of `op`, which must have the shape that the operand `vector` gives.
fn result_in_shape<'m>(
    op: OpRef<'m>,
    role: &str,
    vector: TensorRef<'_>,
    class: Class,
) -> Result<TensorRef<'m>, OpError> {
    let result = result_of(op);
    check_value("its result", *result, class)?;
    ensure_shape("its result", result, &shape_in(role, vector, result.ty().rank())?).map(|()| result)
}

fn fills_given_shape(op: DynamicBroadcastInDim<'_>) -> Result<(), OpError> {
    let result = result_in_shape(*op, "'output_dimensions'", op.output_dimensions(), ANY_OR_PER_AXIS)?; // C7
    check_broadcast(op.operand(), op.broadcast_dimensions(), result)?;
    let hints = [
        ("known_expanding_dimensions", op.known_expanding_dimensions().unwrap_or_default()),
        ("known_nonexpanding_dimensions", op.known_nonexpanding_dimensions().unwrap_or_default()),
    ];
    distinct_axes(&hints, op.operand().ty().rank()).map(drop) // C8 to C10
}

fn counts_in_given_shape(op: DynamicIota<'_>) -> Result<(), OpError> {
    let result = result_in_shape(*op, "'output_shape'", op.output_shape(), ANY)?; // C2
    axis("iota_dimension", op.iota_dimension(), result.ty().rank()).map(drop) // C1
}

fn takes_given_shape(op: DynamicReshape<'_>) -> Result<(), OpError> {
    let result = result_in_shape(*op, "'output_shape'", op.output_shape(), ANY_OR_PER_AXIS)?; // C4
    check_reshape(op.operand(), result)?;
    let given = shaped(result, shape_in("'output_shape'", op.output_shape(), result.ty().rank())?);
    if let (Some(from), Some(to)) = (op.operand().ty().element_count(), given.element_count()) {
        ensure!(from == to, "cannot make {to} elements of {from}"); // C2
    }
    Ok(())
}

/// The last three operands, which have an integer for each dimension of the first, if all are constant.
fn constant_lists(op: OpRef<'_>, names: [&str; 3]) -> Result<Option<[Dims; 3]>, OpError> {
    let operands = op.operands().tensors();
    ANY.check("'operand'", operands.at(0))?;
    let list = |index: usize| {
        integers_in(
            &format!("'{}'", names[index]),
            operands.at(operands.len() - 3 + index),
            operands.at(0).ty().rank(),
        )
    };
    Ok(list(0)?.zip(list(1)?).zip(list(2)?).map(|((first, second), third)| [first, second, third]))
}

fn padded_by_values(op: DynamicPad<'_>) -> Result<TensorType, OpError> {
    let amounts = constant_lists(*op, PADDINGS)?;
    padded_type(
        op.operand(),
        op.padding_value(),
        amounts.as_ref().map(|lists| lists.each_ref().map(Dims::as_slice)),
    )
}

fn sliced_by_values(op: RealDynamicSlice<'_>) -> Result<TensorType, OpError> {
    match constant_lists(*op, RANGES)? {
        Some(ranges) => sliced_type(op.operand(), ranges.each_ref().map(Dims::as_slice)),
        None => Ok(shaped(op.operand(), op.operand().shape().iter().map(|_| DYNAMIC))),
    }
}
