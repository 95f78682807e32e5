//! Reductions, scans and sorts.

use ttir_dialect::ops::{
    Argmax, Cumprod, Cumsum, Max, Mean, Min, Prod, ReduceAnd, ReduceOr, Sort, Sum, Topk, reduced_dims,
};

use crate::SemanticsTable;
use crate::formulas::*;

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind_with::<Sum, _>(SUM, |op| reduced_dims(*op));
    table.bind_with::<Mean, _>(MEAN, |op| reduced_dims(*op));
    table.bind_with::<Prod, _>(PRODUCT, |op| reduced_dims(*op));
    table.bind_with::<Max, _>(MAX, |op| reduced_dims(*op));
    table.bind_with::<Min, _>(MIN, |op| reduced_dims(*op));
    table.bind_with::<ReduceAnd, _>(ALL, |op| reduced_dims(*op));
    table.bind_with::<ReduceOr, _>(ANY, |op| reduced_dims(*op));
    table.bind_with::<Argmax, _>(ARGMAX, |op| reduced_dims(*op));
    table.bind_with::<Cumsum, _>(CUMSUM, |op| Ok(op.dim()));
    table.bind_with::<Cumprod, _>(CUMPROD, |op| Ok(op.dim()));
    table.bind_with::<Sort, _>(SORT, |op| {
        Ok(Ranking { dim: op.dim(), is_descending: op.descending(), promises_order: true })
    });
    table.bind_with::<Topk, _>(SORT, |op| {
        Ok(Ranking { dim: op.dim(), is_descending: op.largest(), promises_order: op.sorted() })
    });
}
