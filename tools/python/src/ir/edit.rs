//! Edits of ops, with the checks that keep a module safe to print and to verify.

use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use ttir_ir::text::limits::MAX_NESTING;
use ttir_ir::{
    AttrSpec, EditError, InsertPoint, Mapping, Module, OPERAND_SEGMENT_SIZES, OpId, OpRef, ValueId,
};

use super::convert::{attr_value, coerce, declared_attributes, find_attribute, like};
use crate::error::{OrRaise, error};

/// The name under which `op` keeps the attribute that Python calls `name`, and its declaration.
pub(super) fn resolve_attribute(op: OpRef<'_>, name: &str) -> (String, Option<AttrSpec>) {
    let specs = op.def().map(declared_attributes).unwrap_or_default();
    let spec = find_attribute(&specs, name).filter(|spec| spec.name == name || op.attr(name).is_none());
    (spec.map_or(name, |spec| &spec.name).to_owned(), spec.cloned())
}

pub(super) fn set_attribute(
    module: &mut Module,
    op: OpId,
    name: &str,
    given: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let (name, spec) = resolve_attribute(module.op(op), name);
    ensure_settable(module.op(op), &name)?;
    let (op_name, old) = (module.op(op).name().to_owned(), module.op(op).attr(&name));
    let context = module.context_mut();
    let value = attr_value(given, context)?;
    let kept = old.and_then(|old| like(&value, old, context));
    let attr = match (spec, kept) {
        (Some(spec), Some(kept)) if spec.kind.accepts(context, kept) => kept,
        (Some(spec), _) => coerce(&value, &spec, &op_name, context)?,
        (None, _) => kept.unwrap_or_else(|| value.intern(context)),
    };
    module.set_attr(op, &name, attr);
    Ok(())
}

pub(super) fn remove_attribute(module: &mut Module, op: OpId, name: &str) -> PyResult<()> {
    let (name, _) = resolve_attribute(module.op(op), name);
    if module.op(op).attr(&name).is_none() {
        return Err(PyKeyError::new_err(name));
    }
    ensure_settable(module.op(op), &name)?;
    module.remove_attr(op, &name);
    Ok(())
}

fn ensure_settable(op: OpRef<'_>, name: &str) -> PyResult<()> {
    if name.is_empty() {
        return Err(PyValueError::new_err("an attribute's name cannot be empty"));
    }
    if name == OPERAND_SEGMENT_SIZES && op.def().is_some_and(|def| def.owns_attribute(name)) {
        return Err(error(format_args!("'{name}' follows the operands, and cannot be changed")));
    }
    Ok(())
}

pub(super) fn replace(module: &mut Module, op: OpId, values: &[ValueId]) -> PyResult<()> {
    let old = module.op(op);
    if values.len() != old.results().len() {
        let (name, count) = (old.name(), old.results().len());
        return Err(error(format_args!("'{name}' op needs {count} replacements, but got {}", values.len())));
    }
    let is_inside = |value: &ValueId| {
        let value = module.value(*value);
        value.defining_op().or_else(|| value.block()?.parent_op()).is_some_and(|home| old.contains(home))
    };
    if values.iter().any(is_inside) {
        return Err(error("an op cannot be replaced by a value that is erased with it"));
    }
    // Refused here, since the erasure would fail only after the uses have been replaced.
    let inner = old.walk().flat_map(OpRef::defined_values).skip(values.len());
    if let Some(user) = inner.flat_map(|value| value.users()).find(|&user| !old.contains(user)) {
        return Err(EditError::StillUsed { user: user.name().to_owned() }).or_raise();
    }
    module.replace_op(op, values).or_raise()
}

pub(super) fn move_to(module: &mut Module, op: OpId, point: InsertPoint) -> PyResult<()> {
    ensure_room(module, point, height(module.op(op)))?;
    module.insert_op(op, point).or_raise()
}

pub(super) fn clone_to(module: &mut Module, op: OpId, point: InsertPoint) -> PyResult<OpId> {
    ensure_room(module, point, height(module.op(op)))?;
    let copy = module.clone_op(op, &mut Mapping::new());
    module.insert_op(copy, point).or_raise()?;
    Ok(copy)
}

/// Refuses an op with `height` levels of regions where they would nest deeper than the parser allows.
pub(super) fn ensure_room(module: &Module, point: InsertPoint, height: usize) -> PyResult<()> {
    let parent = module.block(module.block_at(point).or_raise()?).parent_op();
    if parent.map_or(0, |parent| parent.self_and_ancestors().count()) + height > MAX_NESTING as usize {
        return Err(error(format_args!("regions may nest at most {MAX_NESTING} deep")));
    }
    Ok(())
}

fn height(op: OpRef<'_>) -> usize {
    let inner = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.ops());
    usize::from(op.regions().len() > 0) + inner.map(height).max().unwrap_or(0)
}
