//! An op's operands, or one group of them, as a list that can be spliced.

use std::ops::Range;

use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use ttir_ir::{EditError, Module, OpId, OpRef, Traits, ValueId};

use crate::error::{OrRaise, error};

/// Where each operand group lies among all operands, unless the op is unregistered or does not fit its schema.
fn groups(op: OpRef<'_>) -> Option<Vec<(&ttir_ir::ValueSpec, Range<usize>)>> {
    let (specs, mut end) = (&op.def()?.operands, 0);
    let placed = specs.iter().map(|spec| {
        let start = end;
        end += op.operand_group(&spec.name)?.len();
        Some((spec, start..end))
    });
    placed.collect()
}

/// The positions of the operands of `group`, or of all.
pub(super) fn positions(op: OpRef<'_>, group: Option<&str>) -> PyResult<Range<usize>> {
    let Some(group) = group else { return Ok(0..op.operands().len()) };
    let found = groups(op).into_iter().flatten().find(|(spec, _)| spec.name == group);
    let missing = || PyKeyError::new_err(format!("'{}' op has no operand group '{group}'", op.name()));
    found.map(|(_, range)| range).ok_or_else(missing)
}

/// Puts `values` in place of the operands at `removed`, which counts from the start of `group`.
pub(super) fn splice(
    module: &mut Module,
    op: OpId,
    group: Option<&str>,
    removed: Range<usize>,
    values: &[ValueId],
) -> PyResult<()> {
    let within = positions(module.op(op), group)?;
    if removed.start > removed.end || removed.end > within.len() {
        return Err(PyIndexError::new_err("operand index out of range"));
    }
    let removed = within.start + removed.start..within.start + removed.end;
    let kept = removed.len().min(values.len());
    if removed.len() != values.len() {
        let (name, start) = resized_group(module.op(op), group, &removed, values.len())?;
        let tail = removed.start + kept - start..removed.end - start;
        match &values[kept..] {
            [] => module.erase_operands(op, &name, tail),
            more => module.insert_operands(op, &name, tail.start, more),
        }
        .or_raise()?;
    }
    (removed.start..).zip(&values[..kept]).for_each(|(index, &value)| module.set_operand(op, index, value));
    Ok(())
}

/// The name and the start of the group that takes a change of size: `wanted`, or the first that can.
fn resized_group(
    op: OpRef<'_>,
    wanted: Option<&str>,
    removed: &Range<usize>,
    added: usize,
) -> PyResult<(String, usize)> {
    if !op.has(Traits::RESIZABLE_OPERAND_LIST) {
        return Err(EditError::NotResizable { op: op.name().to_owned() }).or_raise();
    }
    let found = groups(op).into_iter().flatten().find(|(spec, range)| match wanted {
        Some(wanted) => spec.name == wanted,
        None => {
            let covers = range.start <= removed.start && removed.end <= range.end;
            covers && spec.count.allows(range.len() - removed.len() + added)
        }
    });
    found.map(|(spec, range)| (spec.name.to_string(), range.start)).ok_or_else(|| {
        error(format_args!(
            "'{}' op has no one operand group that can change so; see operand_group()",
            op.name()
        ))
    })
}
