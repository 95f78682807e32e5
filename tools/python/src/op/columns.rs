//! The registry's columns, holding Python's values.
//!
//! Python sees its own columns, and the three that hold an op's rules. The others hold Rust functions that
//! it can neither call nor make.

use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use ttir_golden::{SEMANTICS, Semantics};
use ttir_ir::{Column, INFER, Inference, OpDef, RegistryError, VERIFY, Verifier};

use super::{callbacks, refused};
use crate::registry::registry;

type Object = Arc<Py<PyAny>>;

/// A value in one of the columns that Rust calls.
#[derive(Clone)]
enum Rule {
    Infer(Inference),
    Golden(Semantics),
    Verify(Verifier),
}

impl Rule {
    fn is_column(column: &str) -> bool {
        [INFER.name(), SEMANTICS.name(), VERIFY.name()].contains(&column)
    }

    fn of(op: &OpDef, column: &str) -> Option<Self> {
        match column {
            _ if column == INFER.name() => registry().attr_map(&INFER)?.get(op).map(Self::Infer),
            _ if column == SEMANTICS.name() => registry().attr_map(&SEMANTICS)?.get(op).map(Self::Golden),
            _ => registry().attr_map(&VERIFY)?.get(op).map(Self::Verify),
        }
    }

    fn from_python(op: &OpDef, column: &str, value: &Bound<'_, PyAny>) -> PyResult<Self> {
        match value.cast::<BuiltIn>().map(Bound::get) {
            Ok(built_in) if built_in.op == *op && built_in.column == column => Ok(built_in.rule.clone()),
            Ok(_) => Err(PyValueError::new_err(
                "a built-in rule fits only the op and the column that it came from",
            )),
            _ if !value.is_callable() => {
                Err(PyTypeError::new_err(format!("the column '{column}' takes a callable")))
            }
            _ if column == INFER.name() => callbacks::inference(value).map(Self::Infer),
            _ if column == SEMANTICS.name() => callbacks::semantics(value).map(Self::Golden),
            _ => callbacks::verifier(value).map(Self::Verify),
        }
    }

    fn install(self, op: &OpDef) -> Result<(), RegistryError> {
        match self {
            Self::Infer(inference) => registry().override_attr(op, &INFER, inference),
            Self::Verify(verifier) => registry().override_attr(op, &VERIFY, verifier),
            Self::Golden(semantics) => registry().override_attr(op, &SEMANTICS, semantics),
        }
    }
}

/// A rule that is written in Rust. It cannot be called, but `set_attr` takes it back after an override.
#[pyclass(frozen, module = "ttir._native")]
struct BuiltIn {
    op: OpDef,
    column: String,
    rule: Rule,
}

#[pymethods]
impl BuiltIn {
    fn __repr__(&self) -> String {
        format!("<built-in {} of {}>", self.column, self.op.name)
    }
}

/// The object that stands for each rule, by its op's index and its column.
fn rule_objects(py: Python<'_>) -> &Bound<'_, PyDict> {
    static OBJECTS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    OBJECTS.get_or_init(py, || PyDict::new(py).unbind()).bind(py)
}

pub(super) fn exists(column: &str) -> bool {
    Rule::is_column(column) || registry().attr_map(&Column::<Object>::named(column)).is_some()
}

pub(super) fn get(py: Python<'_>, op: &OpDef, column: &str) -> PyResult<Option<Py<PyAny>>> {
    if !Rule::is_column(column) {
        let view = registry().attr_map(&Column::<Object>::named(column));
        let view = view.ok_or_else(|| refused(RegistryError::UnknownColumn(column.to_owned())))?;
        return Ok(view.get(op).map(|object| object.clone_ref(py)));
    }
    let Some(rule) = Rule::of(op, column) else { return Ok(None) };
    let built_in = BuiltIn { op: op.clone(), column: column.to_owned(), rule };
    Ok(Some(rule_objects(py).call_method1("setdefault", ((op.index(), column), built_in))?.unbind()))
}

pub(super) fn set(op: &OpDef, column: &str, value: &Bound<'_, PyAny>, may_override: bool) -> PyResult<()> {
    if value.is_none() {
        return Err(PyValueError::new_err("a column cannot hold None; reset_attr() removes a value"));
    }
    if Rule::is_column(column) {
        if !may_override && Rule::of(op, column).is_some() {
            return Err(refused(RegistryError::AlreadySet {
                op: op.name.to_string(),
                column: column.to_owned(),
            }));
        }
        Rule::from_python(op, column, value)?.install(op).map_err(refused)?;
        return rule_objects(value.py()).set_item((op.index(), column), value);
    }
    if registry().has_column(column) && !exists(column) {
        return Err(PyValueError::new_err(format!("the column '{column}' is reserved")));
    }
    let (key, object) = (Column::<Object>::named(column), Arc::new(value.clone().unbind()));
    let outcome = if may_override {
        registry().override_attr(op, &key, object)
    } else {
        registry().set_attr(op, &key, object)
    };
    outcome.map_err(refused)
}

pub(super) fn reset(py: Python<'_>, op: &OpDef, column: &str) -> PyResult<()> {
    if exists(column) {
        registry().reset_attr(op, column);
    }
    rule_objects(py).call_method1("pop", ((op.index(), column), py.None())).map(drop)
}
