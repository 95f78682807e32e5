//! Ops that lay the same elements out in another shape.

use ttir_ir::kinds::*;
use ttir_ir::{DYNAMIC, Dims, OpError, TensorRef, TensorType, ensure, op_error, ops};

use crate::elements::classes::{ANY, ANY_OR_PER_AXIS};
use crate::elements::{ensure_one_element, quantized};
use crate::operands::{ensure_bounded, result_of};
use crate::rules::Rules;
use crate::shapes::{
    axis, distinct_axes, ensure_len, ensure_shape, resize, shaped, shapes_agree, show, sizes_agree, without,
};
use crate::syntax::Forms;

ops! {
    /// Builders of shape ops.
    pub trait ShapeOps in "stablehlo" on crate::Stablehlo;

    /// Repeats the operand along new leading dimensions of `broadcast_sizes`.
    Broadcast = broadcast(operand) { broadcast_sizes: I64Array } [PURE] => gives(with_leading_sizes), over(ANY),
        format("$operand `,` `sizes` `=` $broadcast_sizes attr-dict `:` functional-type(operands, results)");
    /// Repeats the operand to fill the result. Its dimension `i` becomes `broadcast_dimensions[i]`.
    BroadcastInDim = broadcast_in_dim(operand) { broadcast_dimensions: I64Array } [PURE]
        => over(ANY_OR_PER_AXIS), verify(fills_result),
        format("$operand `,` `dims` `=` $broadcast_dimensions attr-dict `:` functional-type(operands, results)");
    /// The same elements, in row-major order, in the result's shape.
    Reshape = reshape(operand) {} [PURE | TENSOR_MANIPULATION]
        => signature_form(), over(ANY_OR_PER_AXIS), verify(keeps_count);
    /// Reorders dimensions: result dimension `i` is operand dimension `permutation[i]`.
    Transpose = transpose(operand) { permutation: I64Array } [PURE | TENSOR_MANIPULATION]
        => gives(transposed), over(ANY_OR_PER_AXIS), verify(moves_quantized_axis),
        format("$operand `,` `dims` `=` $permutation attr-dict `:` functional-type(operands, results)");
    /// Reverses the order of the elements along each of `dimensions`.
    Reverse = reverse(operand) { dimensions: I64Array } [PURE] => gives(reversed), over(ANY),
        one_type_format("$operand `,` `dims` `=` $dimensions
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Joins the inputs along `dimension`.
    Concatenate = concatenate(inputs: variadic) { dimension: I64 } [PURE] => gives(joined), over(ANY),
        format("($inputs^ `,`)? `dim` `=` $dimension attr-dict `:` functional-type(operands, results)");
    /// Puts `padding_value` before, after and between the elements. A negative amount at an edge cuts.
    Pad = pad(operand, padding_value) {
        edge_padding_low: I64Array, edge_padding_high: I64Array, interior_padding: I64Array,
    } [PURE] => gives(padded), over(ANY),
        format("$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,`
                `interior` `=` $interior_padding attr-dict `:` functional-type(operands, results)");
}

fn with_leading_sizes(op: Broadcast<'_>) -> Result<TensorType, OpError> {
    let sizes = op.broadcast_sizes();
    ensure!(sizes.iter().all(|&size| size >= 0), "has a negative size in 'broadcast_sizes': {sizes:?}");
    Ok(shaped(op.operand(), sizes.iter().chain(op.operand().shape()).copied()))
}

fn fills_result(op: BroadcastInDim<'_>) -> Result<(), OpError> {
    ensure_bounded(result_of(*op))?;
    check_broadcast(op.operand(), op.broadcast_dimensions(), result_of(*op))
}

/// Checks that `result` can repeat `operand`, whose dimensions go to `dims`.
pub(super) fn check_broadcast(
    operand: TensorRef<'_>,
    dims: &[i64],
    result: TensorRef<'_>,
) -> Result<(), OpError> {
    ensure_one_element([operand, result])?; // C1
    ensure_len("broadcast_dimensions", dims.len(), operand.ty().rank())?; // C2
    let targets = distinct_axes(&[("broadcast_dimensions", dims)], result.ty().rank())?; // C3, C4
    for (dim, (&size, &target)) in operand.shape().iter().zip(&targets).enumerate() {
        let fits = size == 1 || sizes_agree(size, result.shape()[target]); // C5
        ensure!(
            fits,
            "cannot broadcast dimension {dim} of {} to dimension {target} of {}",
            show(operand.shape()),
            show(result.shape())
        );
    }
    let moved = quantized_axis(operand).and_then(|axis| targets.get(axis).copied());
    ensure!(moved == quantized_axis(result), "needs a result that is quantized along the same dimension"); // C6
    Ok(())
}

fn quantized_axis(tensor: TensorRef<'_>) -> Option<usize> {
    quantized(tensor)?.axis
}

fn keeps_count(op: Reshape<'_>) -> Result<(), OpError> {
    ensure_bounded(result_of(*op))?;
    check_reshape(op.operand(), result_of(*op))
}

/// Checks that `result` can hold the elements of `operand`.
pub(super) fn check_reshape(operand: TensorRef<'_>, result: TensorRef<'_>) -> Result<(), OpError> {
    ensure_one_element([operand, result])?; // C1
    if let (Some(from), Some(to)) = (operand.ty().element_count(), result.ty().element_count()) {
        ensure!(from == to, "cannot make {to} elements of {from}"); // C2
    }
    let slices = |tensor: TensorRef<'_>| {
        let outer = tensor.shape().get(..quantized_axis(tensor)?)?;
        tensor.ty().with_shape(outer.iter().copied()).element_count()
    };
    let keeps_axis = slices(operand).zip(slices(result)).is_none_or(|(from, to)| from == to); // C3
    ensure!(keeps_axis, "must keep the dimension that is quantized per axis");
    Ok(())
}

fn transposed(op: Transpose<'_>) -> Result<TensorType, OpError> {
    let shape = op.operand().shape();
    ensure_len("permutation", op.permutation().len(), shape.len())?;
    let order = distinct_axes(&[("permutation", op.permutation())], shape.len())?; // C2
    Ok(shaped(op.operand(), order.into_iter().map(|position| shape[position]))) // C3
}

fn moves_quantized_axis(op: Transpose<'_>) -> Result<(), OpError> {
    let source = quantized_axis(result_of(*op)).map(|axis| op.permutation()[axis] as usize);
    ensure!(
        source == quantized_axis(op.operand()),
        "needs a result that is quantized along the same dimension"
    ); // C4
    Ok(())
}

fn reversed(op: Reverse<'_>) -> Result<TensorType, OpError> {
    distinct_axes(&[("dimensions", op.dimensions())], op.operand().ty().rank())?; // C2, C3
    Ok(op.operand().ty().clone())
}

fn joined(op: Concatenate<'_>) -> Result<TensorType, OpError> {
    let first = op.inputs().first().ok_or_else(|| op_error!("needs at least one input"))?; // C3
    ensure_one_element(op.inputs())?; // C1
    let along = axis("dimension", op.dimension(), first.ty().rank())?; // C4
    let mut shape = Dims::from(first.shape());
    for other in op.inputs().iter().skip(1).map(TensorRef::shape) {
        let agrees =
            other.len() == shape.len() && shapes_agree(&without(&shape, &[along]), &without(other, &[along]));
        ensure!(agrees, "cannot join {} and {} along dimension {along}", show(first.shape()), show(other)); // C2
        let total = if other[along] == DYNAMIC {
            DYNAMIC
        } else {
            resize(shape[along], |size| size + i128::from(other[along]))?
        };
        shape.iter_mut().zip(other).for_each(|(size, &other)| *size = other.max(*size));
        shape[along] = total; // C6
    }
    Ok(shaped(first, shape))
}

fn padded(op: Pad<'_>) -> Result<TensorType, OpError> {
    let amounts = [op.edge_padding_low(), op.edge_padding_high(), op.interior_padding()];
    padded_type(op.operand(), op.padding_value(), Some(amounts))
}

/// The names of the amounts of padding.
pub(super) const PADDINGS: [&str; 3] = ["edge_padding_low", "edge_padding_high", "interior_padding"];

/// The type of `operand` after padding by `amounts`, or by unknown ones.
pub(super) fn padded_type(
    operand: TensorRef<'_>,
    value: TensorRef<'_>,
    amounts: Option<[&[i64]; 3]>,
) -> Result<TensorType, OpError> {
    ensure_shape("'padding_value'", value, &[])?;
    ensure_one_element([operand, value])?; // C1
    let shape = operand.shape();
    let Some(amounts @ [_, _, interior]) = amounts else {
        return Ok(shaped(operand, shape.iter().map(|_| DYNAMIC)));
    };
    PADDINGS.iter().zip(amounts).try_for_each(|(name, list)| ensure_len(name, list.len(), shape.len()))?; // C2
    ensure!(interior.iter().all(|&amount| amount >= 0), "has a negative 'interior_padding': {interior:?}"); // C3
    let size = |dim: usize| {
        let [low, high, interior] = amounts.map(|list| i128::from(list[dim]));
        resize(shape[dim], |size| low + size + (size - 1).max(0) * interior + high) // C4
    };
    Ok(shaped(operand, (0..shape.len()).map(size).collect::<Result<Dims, _>>()?))
}
