//! Sorts of which only the first few positions are kept.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{OpError, TensorRef};

use super::matching::{is_uniform, output};
use super::reuse::ensure_unwritten;
use crate::ops::{SliceStatic, Sort};
use crate::passes::support::is_static;
use crate::prelude::*;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(fuse_topk)
}

/// sort(x)[..k] = topk(x, k). The last k are no `topk`, which would list them in the opposite order.
fn fuse_topk(op: Sort<'_>) -> Option<impl Edit + use<>> {
    let dim = op.input().ty().axis(op.dim()).filter(|_| is_static(*op))?;
    // `topk` promises no order among ties.
    (!op.stable() || op.result(1).is_unused()).then_some(())?;
    let used = op.results().tensors().iter().enumerate().filter(|(_, result)| !result.is_unused());
    let heads: Vec<_> =
        used.map(|(index, result)| Some((index, head(result, dim)?))).collect::<Option<_>>()?;
    let k = output(*heads.first()?.1).shape()[dim];
    heads.iter().all(|(_, head)| output(**head).shape()[dim] == k).then_some(())?;

    let heads: Vec<_> = heads.iter().map(|(index, head)| (*index, head.id(), output(**head).id())).collect();
    let options =
        Options::new().attr("dim", dim as i64).attr("largest", op.descending()).attr("sorted", true);
    let options = options.outputs(op.results().tensors().iter().map(TensorRef::element));
    let x = op.input().id();
    Some(move |b: &mut Rewriter<'_>| -> Result<(), OpError> {
        heads.iter().try_for_each(|&(.., result)| ensure_unwritten(b, &[result]))?;
        let best: [_; 2] = b.with(options).topk(x, k)?.into();
        heads.iter().try_for_each(|&(index, head, _)| b.replace_op(head, &[best[index]]))
    })
}

/// The only user of `sorted`, if it keeps the first positions of `dim` and all of the other dimensions.
fn head(sorted: TensorRef<'_>, dim: usize) -> Option<SliceStatic<'_>> {
    let slice = sorted.sole_user()?.cast::<SliceStatic<'_>>().filter(|slice| is_uniform(**slice))?;
    let is_head =
        slice.ranges().ok()?.iter().zip(sorted.shape()).enumerate().all(|(axis, (range, &size))| {
            range.start == 0 && range.step == 1 && (axis == dim || range.len == size)
        });
    is_head.then_some(slice)
}
