//! Results and block arguments.

use std::collections::HashSet;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use ttir_ir::{ValueId, ValueRef, Values};

use super::convert::{location, location_to_python};
use super::{Block, Module, Operation, Type, Value};
use crate::owner::Owner;

impl Value {
    /// [`id_in`](Self::id_in) for each of `values`.
    pub(crate) fn ids_in(values: &[Self], owner: &Owner, module: &ttir_ir::Module) -> PyResult<Vec<ValueId>> {
        values.iter().map(|value| value.id_in(owner, module)).collect()
    }

    pub(crate) fn tuple<'py>(
        py: Python<'py>,
        owner: &Arc<Owner>,
        values: Values<'_>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, values.ids().map(|id| Self::new(owner, id)))
    }
}

fn spelled_name(value: ValueRef<'_>) -> Option<String> {
    value.spelled_name().map(|name| name.to_text(value.context()))
}

#[pymethods]
impl Value {
    /// The type. Setting it changes no user, and no function's signature.
    #[getter(r#type)]
    fn ty(&self, py: Python<'_>) -> PyResult<Type> {
        self.read(py, |value| Ok(Type::of(value.context(), value.type_id())))
    }

    #[setter(r#type)]
    fn set_ty(&self, py: Python<'_>, ty: &Bound<'_, PyAny>) -> PyResult<()> {
        self.edit(py, |module, value| {
            Type::intern(ty, module.context_mut()).map(|ty| module.set_type(value, ty))
        })
    }

    /// The shape of the type.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.ty(py)?.shape(py)
    }

    /// The element type, such as `"bf16"`.
    #[getter]
    fn dtype(&self, py: Python<'_>) -> PyResult<String> {
        self.ty(py)?.dtype()
    }

    /// The name that the parsed text gave it, such as `"%7"`, or `None`.
    #[getter]
    fn name(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.read(py, |value| Ok(spelled_name(value)))
    }

    /// The location of an argument, or that of a result's op.
    #[getter]
    fn loc<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.read(py, |value| location_to_python(py, value.context(), value.loc()))
    }

    #[setter]
    fn set_loc(&self, py: Python<'_>, loc: &Bound<'_, PyAny>) -> PyResult<()> {
        self.edit(py, |module, value| {
            let loc = location(loc, module.context_mut())?;
            match module.value(value).defining_op().map(|op| op.id()) {
                Some(op) => module.set_loc(op, loc),
                None => module.set_argument_loc(value, loc),
            }
            Ok(())
        })
    }

    /// The op that it is a result of; `None` for an argument.
    #[getter]
    fn op(&self, py: Python<'_>) -> PyResult<Option<Operation>> {
        self.read(py, |value| Ok(value.defining_op().map(|op| Operation::new(&self.owner, op))))
    }

    /// Which result of its op, or which argument of its block, it is.
    #[getter]
    fn index(&self, py: Python<'_>) -> PyResult<usize> {
        self.read(py, |value| Ok(value.result_index().or(value.argument_index()).unwrap_or_default()))
    }

    /// The block that it is an argument of, or that holds its op.
    #[getter]
    fn block(&self, py: Python<'_>) -> PyResult<Option<Block>> {
        self.read(py, |value| Ok(value.block().map(|block| Block::new(&self.owner, block))))
    }

    /// The module that holds it.
    #[getter]
    fn module(&self) -> Module {
        Module::held_by(&self.owner)
    }

    /// Each op that uses it, with the operand's position, in no particular order.
    #[getter]
    fn uses(&self, py: Python<'_>) -> PyResult<Vec<(Operation, usize)>> {
        self.read(py, |value| {
            Ok(value.uses().map(|it| (Operation::new(&self.owner, it.user()), it.operand_index())).collect())
        })
    }

    /// Makes every user but those in `exclude` use `new`.
    #[pyo3(signature = (new, *, exclude = Vec::new()), text_signature = "($self, new, *, exclude=())")]
    fn replace_all_uses_with(&self, py: Python<'_>, new: &Self, exclude: Vec<Operation>) -> PyResult<()> {
        self.edit(py, |module, old| {
            let new = new.id_in(&self.owner, module)?;
            let kept =
                exclude.iter().map(|op| op.id_in(&self.owner, module)).collect::<PyResult<HashSet<_>>>()?;
            module.replace_uses_if(old, new, |it| !kept.contains(&it.user().id()));
            Ok(())
        })
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.describe(py, |value| {
            let name = spelled_name(value).unwrap_or_else(|| match value.defining_op() {
                Some(op) => format!("of {}", op.name()),
                None => format!("argument {}", value.argument_index().unwrap_or_default()),
            });
            format!("{name}: {}", value.context().display(value.type_id()))
        })
    }
}
