//! The pieces of a split, one at a time.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use self_cell::{MutBorrow, self_cell};
use ttir_builder::Split;
use ttir_golden::Tensor;

use crate::any::Any;
use crate::error::{OrRaise, error, shielded};
use crate::ir::{Module, Operation};
use crate::owner::Owner;
use crate::runtime::stoppable;
use crate::tensor::export_shards;

self_cell!(
    /// A split, with the copy of the builder that it borrows.
    struct OwnedSplit {
        owner: MutBorrow<ttir_builder::Builder>,
        #[not_covariant]
        dependent: Split,
    }
);

/// An iterator that computes each `Piece` when it is asked for.
#[pyclass(frozen, module = "ttir")]
pub(super) struct Pieces {
    owner: Arc<Owner>,
    /// It is taken out while a piece is computed.
    split: Mutex<Option<OwnedSplit>>,
}

impl Pieces {
    pub(super) fn new(owner: &Arc<Owner>, snapshot: ttir_builder::Builder) -> ttir_builder::Result<Self> {
        let split = OwnedSplit::try_new(MutBorrow::new(snapshot), |builder| builder.borrow_mut().split())?;
        Ok(Self { owner: owner.clone(), split: Mutex::new(Some(split)) })
    }

    fn swap(&self, split: Option<OwnedSplit>) -> Option<OwnedSplit> {
        std::mem::replace(&mut *self.split.lock().unwrap_or_else(PoisonError::into_inner), split)
    }
}

#[pymethods]
impl Pieces {
    fn __iter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Piece>> {
        let mut split = self.swap(None).ok_or_else(|| error("the split is busy with another piece"))?;
        let next = shielded(|| stoppable(py, || split.with_dependent_mut(|_, split| split.next())));
        self.swap(Some(split));
        let piece = next?.transpose().or_raise_in(self.owner.source())?;
        Ok(piece.map(|piece| Piece {
            op: Operation::new(&self.owner, piece.source),
            module: Module::alone(piece.module().clone(), None),
            piece,
        }))
    }
}

/// One op, alone in the function `main` of a module, with its tensors.
///
/// A tensor is a list with one for each device where the devices differ.
#[pyclass(frozen, module = "ttir")]
pub(crate) struct Piece {
    pub(crate) piece: ttir_builder::Piece,
    pub(crate) op: Operation,
    module: Module,
}

#[pymethods]
impl Piece {
    /// `NNNN-OP`: the op's number in the order in which ops run, and its name.
    #[getter]
    fn name(&self) -> String {
        self.piece.file_stem()
    }

    /// The op in the module that was split.
    #[getter]
    fn op(&self) -> Operation {
        self.op.clone()
    }

    /// The module that holds only this op.
    #[getter]
    fn module(&self) -> Module {
        Module::held_by(&self.module.owner)
    }

    /// The arguments, which are the op's distinct operands.
    #[getter]
    fn inputs<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        export_all(py, &self.piece.inputs)
    }

    /// The expected results: the op's own, and then what it wrote in place.
    #[getter]
    fn outputs<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        export_all(py, &self.piece.outputs)
    }

    /// Writes `NAME.mlir` and `NAME.safetensors` in `folder`, as `ttir split` does. Edits of `module` play no part.
    fn save(&self, py: Python<'_>, folder: PathBuf) -> PyResult<()> {
        py.detach(|| self.piece.save(folder)).or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<ttir.Piece {}>", self.name())
    }
}

fn export_all<'py>(py: Python<'py>, values: &[Vec<Tensor>]) -> PyResult<Vec<Any<'py>>> {
    values.iter().map(|shards| export_shards(py, shards.clone())).collect()
}
