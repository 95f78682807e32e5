//! Ops that map elements to elements.

use ttir_ttnn::ops::PowScalar;

use crate::SemanticsTable;
use crate::formulas::POW_OF_NUMBER;
use crate::semantics::ttir::creation::number;

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind_with::<PowScalar, _>(POW_OF_NUMBER, |op| Ok(number(op.rhs())));
}
