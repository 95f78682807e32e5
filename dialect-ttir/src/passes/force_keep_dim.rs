//! `ttir-reduction-force-keep-dim`.

use ttir_ir::pass::Pass;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Dims, OpRef};

use super::support::{as_results, is_plain, reshaped_root};
use crate::kinds::Bool;
use crate::ops::reduced_dims;

pub(super) fn pass() -> Pass {
    let summary = "Makes every reduction keep its dimensions, and drops them with a reshape.";
    Pass::new("ttir-reduction-force-keep-dim", summary, |module, _| {
        Patterns::new().add(keep_dims).apply_once(module).map(drop)
    })
}

/// reduce(x, keep_dim = false) = reshape(reduce(x, keep_dim = true))
fn keep_dims(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let reduces = op.def()?.dialect() == "ttir" && op.property("keep_dim").is_some();
    let dims =
        (reduces && !op.read::<Bool>("keep_dim")? && is_plain(op)).then(|| reduced_dims(op).ok())??;
    let input = op.operands().tensors().at(0);
    let (x, mut shape) = (input.id(), Dims::from(input.shape()));
    dims.into_iter().for_each(|dim| shape[dim] = 1);
    Some(move |b: &mut Rewriter<'_>| {
        let reduction = reshaped_root(b, &[x], &[shape])?;
        b.set_attr(reduction, "keep_dim", true)?;
        as_results(b, reduction)
    })
}
