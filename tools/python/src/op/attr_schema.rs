//! Attribute schemas that are written in Python.

use std::collections::BTreeMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use ttir_ir::{AttrSpec, AttrValue, ConstraintInfo, Context, kinds};

use crate::ir::convert::attr_value;
use crate::registry::registry;

pub(super) fn read(attributes: &Bound<'_, PyMapping>) -> PyResult<Vec<AttrSpec>> {
    let kinds = known_kinds();
    let read = |item: Bound<'_, PyAny>| {
        let (name, declaration): (String, Bound<'_, PyAny>) = item.extract()?;
        let (kind, default): (String, _) = match declaration.extract() {
            Ok(kind) => (kind, None),
            Err(_) => {
                declaration.extract().map(|(kind, default): (_, Bound<'_, PyAny>)| (kind, Some(default)))?
            }
        };
        let kind = kinds.get(&kind).cloned().ok_or_else(|| {
            let known = kinds.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            PyValueError::new_err(format!(
                "attribute '{name}' has the unknown kind '{kind}'; the kinds are: {known}"
            ))
        })?;
        match default {
            Some(default) if !default.is_none() => {
                with_default(AttrSpec::of_kind(name, kind, false), &default)
            }
            _ => Ok(AttrSpec::of_kind(name, kind, default.is_some())),
        }
    };
    attributes.items()?.iter().map(read).collect()
}

/// The kinds that registered ops use, and the common ones that none does.
fn known_kinds() -> BTreeMap<String, ConstraintInfo> {
    let unused = [
        ConstraintInfo::of::<kinds::AnyAttr>(),
        ConstraintInfo::of::<kinds::F64>(),
        ConstraintInfo::of::<kinds::TypeAttr>(),
    ];
    let ops = registry().ops();
    let used = ops.iter().rev().flat_map(|op| &op.attributes).map(|spec| spec.kind.clone());
    used.chain(unused).map(|kind| (kind.name().to_owned(), kind)).collect()
}

fn with_default(spec: AttrSpec, given: &Bound<'_, PyAny>) -> PyResult<AttrSpec> {
    let context = &mut Context::with_registry(registry());
    let default = attr_value(given, context)?;
    if !is_plain(&default) || spec.kind.make(context, &default).is_none() {
        let (name, kind) = (&spec.name, &spec.kind);
        return Err(PyValueError::new_err(format!(
            "the default of '{name}' must be a plain value that fits {kind}"
        )));
    }
    Ok(spec.with_default(default))
}

/// Whether `value` means the same in every context.
fn is_plain(value: &AttrValue) -> bool {
    match value {
        AttrValue::Type(_) | AttrValue::Attr(_) => false,
        AttrValue::List(items) => items.iter().all(is_plain),
        AttrValue::Dict(entries) => entries.iter().all(|(_, value)| is_plain(value)),
        _ => true,
    }
}
