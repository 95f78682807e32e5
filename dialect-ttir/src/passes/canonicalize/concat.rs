//! Concats with needless parts, inside other concats, or cut up again.

use std::collections::HashMap;

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{OpId, OpRef, TensorRef, ValueId, ensure};

use crate::ops::{Concat, SliceStatic};
use crate::passes::support::keeps_element;

pub(super) fn folds() -> Patterns {
    Patterns::new().add(drop_lone_concat).add(drop_empty_parts).add(bypass_for_slices)
}

pub(super) fn rewrites() -> Patterns {
    Patterns::new().add(flatten)
}

fn axis_of(op: Concat<'_>) -> Option<usize> {
    op.result_type(0).axis(op.dim())
}

/// Gives the concat, which has `count` inputs, these others.
fn set_inputs(count: usize, inputs: Vec<ValueId>) -> impl Edit {
    move |b: &mut Rewriter<'_>| b.splice_operands(b.root(), "inputs", 0..count, &inputs)
}

/// concat(x) = x
fn drop_lone_concat(op: Concat<'_>) -> Option<impl Edit + use<>> {
    (op.inputs().len() == 1).then(|| op.operand(0).id())
}

/// concat(x, empty, y) = concat(x, y)
fn drop_empty_parts(op: Concat<'_>) -> Option<impl Edit + use<>> {
    let (axis, parts) = (axis_of(op).filter(|_| keeps_element(*op))?, op.inputs());
    let mut kept: Vec<_> = parts.iter().filter(|part| part.shape()[axis] != 0).map(ValueId::from).collect();
    if kept.is_empty() {
        kept.push(parts.first()?.id());
    }
    (kept.len() < parts.len()).then(|| set_inputs(parts.len(), kept))
}

/// concat(x, concat(y, z)) = concat(x, y, z). Only the outermost of a nest is rewritten, so that no
/// operand is copied twice.
fn flatten(outer: Concat<'_>) -> Option<impl Edit + use<>> {
    let axis = axis_of(outer)?;
    let joins_alike = |op: Concat<'_>| axis_of(op) == Some(axis);
    if outer.result(0).sole_user().and_then(OpRef::cast).is_some_and(joins_alike) || !keeps_element(*outer) {
        return None;
    }
    let mut pending: Vec<TensorRef<'_>> = outer.inputs().iter().rev().collect();
    let (mut leaves, mut is_nested) = (Vec::new(), false);
    while let Some(part) = pending.pop() {
        match part.producer::<Concat<'_>>() {
            Some(inner) if part.has_one_use() && joins_alike(inner) && keeps_element(*inner) => {
                pending.extend(inner.inputs().iter().rev());
                is_nested = true;
            }
            _ => leaves.push(part.id()),
        }
    }
    is_nested.then(|| set_inputs(outer.inputs().len(), leaves))
}

/// slice(concat(x, y), where y lies) = y. All slices are served at once, so that the parts are
/// listed only once.
fn bypass_for_slices(op: Concat<'_>) -> Option<impl Edit + use<>> {
    let slices: Vec<SliceStatic<'_>> = op.result(0).users().filter_map(OpRef::cast).collect();
    let axis = axis_of(op).filter(|_| !slices.is_empty() && keeps_element(*op))?;
    let (mut parts, mut start) = (HashMap::new(), 0);
    for part in op.inputs() {
        parts.insert((start, part.type_id()), part.id());
        start += part.shape()[axis];
    }
    let part_of = |slice: SliceStatic<'_>| {
        let ranges = slice.ranges().ok().filter(|ranges| ranges.iter().all(|range| range.step == 1))?;
        Some((slice.id(), *parts.get(&(ranges[axis].start, slice.result(0).type_id()))?))
    };
    let found: Vec<(OpId, ValueId)> = slices.into_iter().filter_map(part_of).collect();
    (!found.is_empty()).then_some(move |b: &mut Rewriter<'_>| {
        let replaced = found.into_iter().filter(|&(slice, part)| b.replace_op(slice, &[part]).is_ok());
        ensure!(replaced.count() > 0, "has only parts that are written in place");
        Ok(())
    })
}
