//! Optimizer steps, at the one rank that devices take.

use ttir_ir::Dims;
use ttir_ir::rewrite::{Edit, Rewriter};

use crate::ops::Adamw;
use crate::passes::support::{as_results, is_plain, reshape_to, reshaped_root};
use crate::shapes::product;

/// adamw of another rank = the same at rank 4, with leading dimensions added or merged
pub(super) fn adamw_at_rank_4(op: Adamw<'_>) -> Option<impl Edit + use<>> {
    let shape = Some(op.param().shape()).filter(|shape| shape.len() != 4 && is_plain(*op))?;
    let (merged, kept) = shape.split_at(shape.len().saturating_sub(3));
    let mut shape = Dims::from_elem(1, 4 - kept.len());
    shape[0] = product(merged.iter().copied()).ok()?;
    shape.extend_from_slice(kept);
    let (operands, shapes) = (op.operands().to_vec(), vec![shape; op.results().len()]);
    Some(move |b: &mut Rewriter<'_>| {
        let operands =
            operands.into_iter().map(|x| reshape_to(b, x, &shapes[0])).collect::<Result<Vec<_>, _>>()?;
        let step = reshaped_root(b, &operands, &shapes)?;
        as_results(b, step)
    })
}
