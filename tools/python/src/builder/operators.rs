//! What the operators of `ttir/_operators.py` need to know of a value.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use ttir_ir::dialects::Func;
use ttir_ir::{OpRef, ValueRef};

use super::Builder;
use crate::error::error;
use crate::ir::Value;
use crate::owner::Content;

/// A comparison's result. It refuses to be true or false, which `if x < 0` and `max(x, y)` would silently ask of it.
#[pyclass(frozen, extends = Value, name = "_Comparison", module = "ttir._native")]
pub(super) struct Comparison;

#[pymethods]
impl Comparison {
    #[new]
    fn new(value: Value) -> PyClassInitializer<Self> {
        PyClassInitializer::from(value).add_subclass(Self)
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(PyTypeError::new_err(
            "a comparison of values is an op, and neither true nor false; \
             choose with where() or maximum(), combine with & and |, or read its golden()",
        ))
    }
}

/// The builder of the function that holds all `operands`, and the dialect in which to compute on them.
#[pyfunction]
pub(super) fn _site(py: Python<'_>, operands: Vec<Value>) -> PyResult<(Builder, &'static str)> {
    let owner = &operands.first().ok_or_else(|| PyTypeError::new_err("an operator needs a value"))?.owner;
    owner.with(py, |content| {
        let Content::Builder(builder) = content else {
            return Err(PyTypeError::new_err(
                "only a Builder's values have operators; ttir.ops builds in any module",
            ));
        };
        let module = builder.module();
        let values: Vec<_> =
            Value::ids_in(&operands, owner, module)?.into_iter().map(|id| module.value(id)).collect();
        let function =
            function_of(values[0]).filter(|&it| values.iter().all(|&value| function_of(value) == Some(it)));
        let function = function.ok_or_else(|| error("the operands are not of one function"))?;
        let mut ops = values.iter().filter_map(|value| value.defining_op()).chain(module.root().walk());
        let dialect = owner.dialect.get().copied().or_else(|| ops.find_map(dialect_of)).unwrap_or("ttir");
        Ok((Builder { owner: owner.clone(), function: function.id(), is_secondary: true }, dialect))
    })
}

fn function_of(value: ValueRef<'_>) -> Option<OpRef<'_>> {
    std::iter::successors(value.block()?.parent_op(), |op| op.parent())
        .find(|op| op.cast::<Func<'_>>().is_some())
}

fn dialect_of(op: OpRef<'_>) -> Option<&'static str> {
    match op.name().split_once('.')?.0 {
        "ttir" => Some("ttir"),
        "stablehlo" | "chlo" | "sdy" => Some("stablehlo"),
        "ttnn" => Some("ttnn"),
        _ => None,
    }
}
