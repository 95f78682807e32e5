//! Places for new ops.

use std::sync::Arc;

use pyo3::prelude::*;
use ttir_ir::InsertPoint;

use super::{Block, Operation};
use crate::error::error;
use crate::owner::Owner;

/// A place in a block, for the `ip` keyword.
#[pyclass(frozen, from_py_object, module = "ttir")]
#[derive(Clone)]
pub(crate) struct InsertionPoint {
    pub(crate) owner: Arc<Owner>,
    point: InsertPoint,
}

impl InsertionPoint {
    /// The point, if it is alive and belongs to `module`, which `owner` holds.
    pub(crate) fn point_in(&self, owner: &Owner, module: &ttir_ir::Module) -> PyResult<InsertPoint> {
        owner.ensure_is(&self.owner, "insertion point")?;
        let is_live = match self.point {
            InsertPoint::Before(op) | InsertPoint::After(op) => module.is_live(op),
            InsertPoint::Start(block) | InsertPoint::End(block) => module.is_block_live(block),
        };
        if is_live { Ok(self.point) } else { Err(error("the insertion point has been erased")) }
    }

    fn at(owner: &Arc<Owner>, point: InsertPoint) -> PyResult<Self> {
        Ok(Self { owner: owner.clone(), point })
    }
}

#[pymethods]
impl InsertionPoint {
    /// Just before `op`. Ops that are put here keep their order.
    #[staticmethod]
    fn before(py: Python<'_>, op: &Operation) -> PyResult<Self> {
        op.read(py, |read| Self::at(&op.owner, InsertPoint::Before(read.id())))
    }

    /// Just after `op`, and so before any op that was put here earlier.
    #[staticmethod]
    fn after(py: Python<'_>, op: &Operation) -> PyResult<Self> {
        op.read(py, |read| Self::at(&op.owner, InsertPoint::After(read.id())))
    }

    /// Before the first op of `block`.
    #[staticmethod]
    fn start(py: Python<'_>, block: &Block) -> PyResult<Self> {
        block.read(py, |read| Self::at(&block.owner, InsertPoint::Start(read.id())))
    }

    /// After the last op of `block`.
    #[staticmethod]
    fn end(py: Python<'_>, block: &Block) -> PyResult<Self> {
        block.read(py, |read| Self::at(&block.owner, InsertPoint::End(read.id())))
    }
}
