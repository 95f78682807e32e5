//! Blocks.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use ttir_ir::Loc;

use super::{Block, Operation, Type, Value};

#[pymethods]
impl Block {
    /// The arguments.
    #[getter]
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.read(py, |block| Value::tuple(py, &self.owner, block.arguments()))
    }

    /// The ops directly inside, as they are now.
    #[getter]
    fn operations(&self, py: Python<'_>) -> PyResult<Vec<Operation>> {
        self.read(py, |block| Ok(block.ops().map(|op| Operation::new(&self.owner, op)).collect()))
    }

    /// The op that holds it.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Operation>> {
        self.read(py, |block| Ok(block.parent_op().map(|op| Operation::new(&self.owner, op))))
    }

    /// Adds an argument after the others. A function's `function_type` does not follow.
    fn add_argument(&self, py: Python<'_>, r#type: &Bound<'_, PyAny>) -> PyResult<Value> {
        self.edit(py, |module, block| {
            let ty = Type::intern(r#type, module.context_mut())?;
            Ok(Value::new(&self.owner, module.add_argument(block, ty, Loc::UNKNOWN)))
        })
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.describe(py, |block| format!("of {}", block.parent_op().map_or("no op", |op| op.name())))
    }
}
