//! The trailing operands, one for each result, that older ops took as the places for their results.

use ttir_ir::{Attr, Count, OPERAND_SEGMENT_SIZES, OpDef, OpRef, Traits, ValueRef};

use super::attributes::any_attr;
use super::renames::current_name;
use crate::ops::{Empty, TensorEmpty};

/// How many of the last operands of `op` are such destinations.
pub(super) fn count(op: OpRef<'_>) -> usize {
    // Every module is searched, so most ops must be ruled out at once.
    let operands = op.operands();
    let ends_in_empty = operands.len().checked_sub(1).is_some_and(|last| is_empty_tensor(op.operand(last)));
    if !ends_in_empty && op.dropped_properties() == Attr::EMPTY_DICT {
        return 0;
    }
    let results = op.results();
    let Some(inputs) = operands.len().checked_sub(results.len()) else { return 0 };
    let last = operands.slice(inputs..operands.len());
    let is_declared = || op.dropped_properties() != Attr::EMPTY_DICT && has_output_segment(op, inputs);
    let are_destinations = !last.is_empty()
        && last.type_ids().eq(results.type_ids())
        && (last.iter().all(is_empty_tensor) || is_declared())
        && op.name().starts_with("ttir.")
        && can_do_with(op, inputs);
    if are_destinations { results.len() } else { 0 }
}

pub(super) fn is_empty_tensor(value: ValueRef<'_>) -> bool {
    value.defining_op().is_some_and(|op| op.is::<Empty<'_>>() || op.is::<TensorEmpty<'_>>())
}

fn segment_sizes(op: OpRef<'_>) -> Option<&[i64]> {
    op.context().as_int_array(any_attr(op, OPERAND_SEGMENT_SIZES)?)
}

/// Elementwise ops had one list of inputs and one of outputs, which could then be any tensors.
fn has_output_segment(op: OpRef<'_>, inputs: usize) -> bool {
    segment_sizes(op).is_some_and(|sizes| sizes == [inputs as i64, op.results().len() as i64])
}

/// Whether the first `inputs` operands of `op` are all that it needs today.
fn can_do_with(op: OpRef<'_>, inputs: usize) -> bool {
    let Some(def) = op.def().cloned().or_else(|| op.module().registry().get(current_name(op)?)) else {
        return inputs >= if op.name() == "ttir.convolution" { 2 } else { 1 };
    };
    let required = def.operands.iter().filter(|group| group.count != Count::Optional).count();
    let fills_segments = def.traits.contains(Traits::OPERAND_SEGMENT_SIZES)
        && segment_sizes(op).is_some_and(|sizes| sizes.len() == def.operands.len());
    inputs >= required && !still_takes_outputs(&def) && !fills_segments
}

fn still_takes_outputs(def: &OpDef) -> bool {
    def.traits.contains(Traits::DESTINATION_STYLE) || def.operand_group("output").is_some()
}
