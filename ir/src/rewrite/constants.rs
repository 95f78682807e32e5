//! The column through which constants are folded, by code that knows what ops mean.

use std::sync::Arc;

use crate::{Column, DenseElements, OpRef, Traits, ValueRef};

/// Maps the constant operands of an op to its constant results, or declines, as for large tensors.
pub type ConstantFolder =
    Arc<dyn Fn(OpRef<'_>, &[DenseElements]) -> Option<Vec<DenseElements>> + Send + Sync>;

/// Each op's [`ConstantFolder`]. Where it is empty, constants stay unfolded.
pub static FOLD_CONSTANTS: Column<ConstantFolder> = Column::new("fold_constants");

impl OpRef<'_> {
    /// The results that it would give for constant `operands`, if they can be computed.
    pub fn fold(self, operands: &[DenseElements]) -> Option<Vec<DenseElements>> {
        self.module().registry().get_attr(self.def()?, &FOLD_CONSTANTS).ok()??(self, operands)
    }
}

impl ValueRef<'_> {
    /// The elements, if an op with the `CONSTANT` trait makes this value and can be folded.
    pub fn constant(self) -> Option<DenseElements> {
        let op = self.defining_op().filter(|op| op.has(Traits::CONSTANT) && op.operands().is_empty())?;
        op.fold(&[])?.into_iter().nth(self.result_index()?)
    }
}
