//! Python's callables as an op's rules.
//!
//! A callable gets plain values and never a handle, since its module is busy while it runs.

use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ttir_golden::Semantics;
use ttir_ir::{Context, ElementType, Inference, OpError, OpRef, ResultType, Strictness, Values, Verifier};

use crate::error::remember_cause;
use crate::ir::convert::{declared_attributes, snake_case, to_python};
use crate::ir::{Type, attributes_of};
use crate::owner::without_waiting;
use crate::registry::registry;
use crate::tensor::{PyTensor, Sharing, import};

/// A `ttir._registry.Callback`, which picks the keywords that the user's function takes.
struct Callback {
    adapter: Py<PyAny>,
    column: &'static str,
}

impl Callback {
    fn new(function: &Bound<'_, PyAny>, column: &'static str) -> PyResult<Self> {
        let adapter = function.py().import("ttir._registry")?.call_method1("Callback", (function,))?;
        Ok(Self { adapter: adapter.unbind(), column })
    }

    /// Runs `call` on the adapter, from any thread, and describes the exception that it raises.
    fn run<T>(&self, call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Result<T, String> {
        let outcome =
            Python::try_attach(|py| without_waiting(|| call(self.adapter.bind(py))).map_err(remember_cause));
        let outcome = outcome.ok_or("Python has shut down")?;
        outcome.map_err(|cause| format!("its '{}' function raised {cause}", self.column))
    }
}

fn refusal(why: String) -> OpError {
    OpError::new(format_args!("is refused: {why}"))
}

pub(super) fn inference(function: &Bound<'_, PyAny>) -> PyResult<Inference> {
    let callback = Callback::new(function, "infer")?;
    Ok(Inference::new(Strictness::Shape, move |op| {
        let inferred = callback.run(|adapter| {
            let results =
                adapter.call_method1("infer", (types(op, op.operands()), keywords(adapter.py(), op)?))?;
            results.try_iter()?.map(|result| result_type(op, &result?)).collect::<PyResult<Vec<_>>>()
        });
        inferred.map_err(refusal)
    }))
}

pub(super) fn verifier(function: &Bound<'_, PyAny>) -> PyResult<Verifier> {
    let callback = Callback::new(function, "verify")?;
    Ok(Arc::new(move |op| {
        let verified = callback.run(|adapter| {
            let arguments = (types(op, op.operands()), keywords(adapter.py(), op)?, types(op, op.results()));
            adapter.call_method1("verify", arguments).map(drop)
        });
        verified.map_err(refusal)
    }))
}

pub(super) fn semantics(function: &Bound<'_, PyAny>) -> PyResult<Semantics> {
    let callback = Callback::new(function, "golden")?;
    Ok(Semantics::on_host(move |op, operands| {
        callback.run(|adapter| {
            let operands: Vec<_> = operands.iter().cloned().map(PyTensor).collect();
            let arguments = (operands, keywords(adapter.py(), op)?, types(op, op.results()));
            let results = adapter.call_method1("golden", arguments)?;
            results.try_iter()?.map(|result| import(&result?, Sharing::Copy)).collect()
        })
    }))
}

fn types(op: OpRef<'_>, values: Values<'_>) -> Vec<Type> {
    values.type_ids().map(|ty| Type::of(op.context(), ty)).collect()
}

/// The attributes of `op` by their names in snake case, with the defaults of its attribute schema.
fn keywords<'py>(py: Python<'py>, op: OpRef<'_>) -> PyResult<Bound<'py, PyDict>> {
    let (keywords, specs) = (PyDict::new(py), op.def().map(declared_attributes).unwrap_or_default());
    for spec in specs.iter().filter(|spec| op.attr(&spec.name).is_none()) {
        let Some(default) = &spec.default else { continue };
        let mut context = Context::with_registry(registry());
        if let Some(attr) = spec.kind.make(&mut context, default) {
            keywords.set_item(snake_case(&spec.name), to_python(py, &context, attr, Some(spec))?)?;
        }
    }
    for (name, attr) in attributes_of(op) {
        let spec = specs.iter().find(|spec| spec.name == name);
        keywords.set_item(snake_case(name), to_python(py, op.context(), attr, spec)?)?;
    }
    Ok(keywords)
}

/// Inference cannot intern, so a type that is no plain tensor must come from one that `op` already has.
fn result_type(op: OpRef<'_>, given: &Bound<'_, PyAny>) -> PyResult<ResultType> {
    let (mut scratch, context) = (Context::with_registry(registry()), op.context());
    let ty = Type::intern(given, &mut scratch)?;
    let tensor = scratch.as_tensor(ty).filter(|tensor| tensor.encoding().is_none());
    if let Some(plain) = tensor.filter(|tensor| !matches!(tensor.element(), ElementType::Other(_))) {
        return Ok(plain.clone().into());
    }
    let lists =
        attributes_of(op).flat_map(|(_, attr)| context.as_array(attr).map_or(vec![attr], <[_]>::to_vec));
    let known: Vec<_> =
        op.operands().type_ids().chain(lists.filter_map(|attr| context.as_type(attr))).collect();
    let text = scratch.spell(ty);
    let same = known.iter().copied().find(|&known| context.spell(known) == text).map(ResultType::from);
    let reshaped = || {
        let tensor = tensor?;
        let mut elements = known.iter().filter_map(|&known| Some(context.as_tensor(known)?.element()));
        let element = elements.find(|&element| context.spell(element) == scratch.spell(tensor.element()))?;
        Some(tensor.with_element(element).into())
    };
    same.or_else(reshaped).ok_or_else(|| {
        PyTypeError::new_err(format!(
            "{text} is neither a plain tensor type nor that of an operand or an attribute"
        ))
    })
}
