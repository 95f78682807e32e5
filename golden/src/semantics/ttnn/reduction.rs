//! Reductions, scans, sorts and lookups whose attributes differ from TTIR's.

use ttir_ir::{OpError, TensorRef};
use ttir_ttnn::ops::{Argmax, Cumprod, Cumsum, Gather, Prod, Scatter, Sort, Topk};

use crate::SemanticsTable;
use crate::formulas::*;
use crate::semantics::ttir::indexing::combiner;

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind_with::<Prod, _>(PRODUCT, |op| one_or_all(op.input(), op.dim_arg()));
    table.bind_with::<Argmax, _>(ARGMAX, |op| one_or_all(op.input(), op.dim()));
    table.bind_with::<Cumsum, _>(CUMSUM, |op| Ok(op.dim()));
    table.bind_with::<Cumprod, _>(CUMPROD, |op| Ok(op.dim()));
    table.bind_with::<Sort, _>(SORT, |op| {
        Ok(Ranking { dim: op.dim(), is_descending: op.descending(), promises_order: true })
    });
    table.bind_with::<Topk, _>(SORT, |op| {
        Ok(Ranking { dim: op.dim(), is_descending: op.largest(), promises_order: op.sorted() })
    });
    table.bind_with::<Gather, _>(GATHER_ALONG, |op| Ok(op.dim()));
    table.bind_with::<Scatter, _>(SCATTER_ALONG, |op| Ok((op.dim(), combiner(op.scatter_reduce_type())?)));
}

fn one_or_all(input: TensorRef<'_>, dim: Option<i64>) -> Result<Vec<usize>, OpError> {
    let rank = input.ty().rank();
    Ok(match dim.and_then(|dim| dim.checked_rem_euclid(rank as i64)) {
        Some(dim) => vec![dim as usize],
        None => (0..rank).collect(),
    })
}
