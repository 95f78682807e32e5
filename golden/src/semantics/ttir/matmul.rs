//! Matrix products.

use ttir_dialect::ops::{DotGeneral, Factor, Linear, Matmul};
use ttir_ir::{OpError, OpRef};

use crate::SemanticsTable;
use crate::formulas::{Contraction, DOT_GENERAL, MATMUL};

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind_with::<Matmul, _>(MATMUL, |op| transposes(*op));
    table.bind_with::<Linear, _>(MATMUL, |op| transposes(*op));
    table.bind_with::<DotGeneral, _>(DOT_GENERAL, |op| {
        let [left, right] = op.dims()?;
        Ok(Contraction { batch: [left.batch, right.batch], summed: [left.contracted, right.contracted] })
    });
}

pub(in crate::semantics) fn transposes(op: OpRef<'_>) -> Result<[bool; 2], OpError> {
    Ok(Factor::both(op).map(|factor| factor.is_transposed))
}
