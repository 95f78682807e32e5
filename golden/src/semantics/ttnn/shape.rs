//! Ops that repeat elements, and the padding that others add.

use ttir_ir::{OpError, ensure};
use ttir_ttnn::ops::Repeat;

use crate::formulas::TILE;
use crate::{Expr, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind_with::<Repeat, _>(TILE, |op| Ok(op.repeat_dims().shape.to_vec()));
}

/// `x` with zeros after each dimension, up to `shape`.
pub(super) fn padded_to<'g>(x: Expr<'g>, shape: &[usize]) -> Result<Expr<'g>, OpError> {
    let amounts: Vec<_> =
        x.shape().iter().zip(shape).map(|(&old, &new)| (0, new as i64 - old as i64)).collect();
    ensure!(
        x.rank() == shape.len() && amounts.iter().all(|amount| amount.1 >= 0),
        "it gives shape {:?}, which does not fit {shape:?}",
        x.shape()
    );
    Ok(x.pad(&amounts, 0))
}
