//! Ops that read or replace one box of a tensor.

use ttir_ir::kinds::*;
use ttir_ir::{Dims, OpError, TensorRef, TensorType, Tensors, ensure, ops};

use crate::elements::classes::{ANY, INTEGER};
use crate::elements::ensure_one_element;
use crate::operands::ensure_scalar;
use crate::rules::Rules;
use crate::shapes::{ensure_len, ensure_slice_sizes, fits_within, shaped, show};
use crate::syntax::Forms;
use crate::syntax::attributes::{has_whole_ranges, parse_ranges, parse_starts, print_ranges, print_starts};

ops! {
    /// Builders of slices.
    pub trait SlicingOps in "stablehlo" on crate::Stablehlo;

    /// In each dimension, every `strides`-th element from `start_indices` up to, but without, `limit_indices`.
    Slice = slice(operand) { start_indices: I64Array, limit_indices: I64Array, strides: I64Array } [PURE]
        => gives(sliced), over(ANY),
        format("$operand custom<Ranges>($start_indices, $limit_indices, $strides)
                attr-dict `:` functional-type(operands, results)"),
        directive("Ranges", parse_ranges, print_ranges), format_only_if(has_whole_ranges);
    /// The box of `slice_sizes` at `start_indices`, which are clamped so that it lies within the operand.
    DynamicSlice = dynamic_slice(operand, start_indices: variadic) { slice_sizes: I64Array } [PURE]
        => gives(box_of_sizes), over(ANY),
        format("$operand `,` custom<Starts>($start_indices) `sizes` `=` $slice_sizes
                attr-dict `:` functional-type(operands, results)"),
        directive("Starts", parse_starts, print_starts);
    /// The operand with `update` written at `start_indices`, which are clamped so that it fits.
    DynamicUpdateSlice = dynamic_update_slice(operand, update, start_indices: variadic) {} [PURE]
        => signature_form(), gives(updated), over(ANY);
}

fn sliced(op: Slice<'_>) -> Result<TensorType, OpError> {
    sliced_type(op.operand(), [op.start_indices(), op.limit_indices(), op.strides()])
}

/// The names of the lists that describe a slice.
pub(super) const RANGES: [&str; 3] = ["start_indices", "limit_indices", "strides"];

/// The type of the slice of `operand` that `ranges` describe.
pub(super) fn sliced_type(operand: TensorRef<'_>, ranges: [&[i64]; 3]) -> Result<TensorType, OpError> {
    let shape = operand.shape();
    RANGES.iter().zip(ranges).try_for_each(|(name, list)| ensure_len(name, list.len(), shape.len()))?; // C2
    let size = |dim: usize| {
        let [start, limit, stride] = ranges.map(|list| list[dim]);
        let is_inside = 0 <= start && start <= limit && fits_within(limit, shape[dim]); // C3
        ensure!(is_inside, "cannot take {start}:{limit} of dimension {dim} of {}", show(shape));
        ensure!(stride > 0, "needs strides above 0, but has {stride}"); // C4
        Ok(((limit - start) as u64).div_ceil(stride as u64) as i64) // C5
    };
    Ok(shaped(operand, (0..shape.len()).map(size).collect::<Result<Dims, OpError>>()?))
}

fn box_of_sizes(op: DynamicSlice<'_>) -> Result<TensorType, OpError> {
    check_starts(op.operand(), op.start_indices())?; // C2, C3
    ensure_slice_sizes(op.slice_sizes(), op.operand().shape())?; // C2, C4
    Ok(shaped(op.operand(), op.slice_sizes().iter().copied()))
}

fn updated(op: DynamicUpdateSlice<'_>) -> Result<TensorType, OpError> {
    let (shape, update) = (op.operand().shape(), op.update().shape());
    ensure_one_element([op.operand(), op.update()])?; // C2
    check_starts(op.operand(), op.start_indices())?; // C4, C5
    let fits = update.len() == shape.len()
        && update.iter().zip(shape).all(|(&size, &limit)| fits_within(size, limit));
    ensure!(fits, "cannot fit an update of shape {} into {}", show(update), show(shape)); // C3, C6
    Ok(op.operand().ty().clone())
}

fn check_starts(operand: TensorRef<'_>, starts: Tensors<'_>) -> Result<(), OpError> {
    ensure_len("start_indices", starts.len(), operand.ty().rank())?;
    starts.iter().try_for_each(|start| {
        INTEGER.check("'start_indices'", start)?;
        ensure_scalar("each of 'start_indices'", start, starts.at(0).element())
    })
}
