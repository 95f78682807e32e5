//! `ttir-implicit-broadcast-fold`, and `ttir-explicate-tms`, which undoes it.

use ttir_ir::pass::Pass;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Dims, OpRef};

use super::canonicalize::apply_with_folds;
use super::support::{
    broadcast_to, broadcasts_operands, copy_op, keeps_element, raise_rank, shrink_to_operands,
};
use crate::ops::Broadcast;

pub(super) fn fold_pass() -> Pass {
    let summary = "Removes broadcasts in front of ops that broadcast by themselves, and adds one behind such an op if its result shrinks.";
    Pass::new("ttir-implicit-broadcast-fold", summary, |module, _| {
        Patterns::new().add(absorb_broadcasts).apply_backwards(module)?;
        apply_with_folds(module, Patterns::new())
    })
}

pub(super) fn explicate_pass() -> Pass {
    let summary =
        "Gives the operands of elementwise ops the shape of their result, with a reshape and a broadcast.";
    Pass::new("ttir-explicate-tms", summary, |module, _| {
        Patterns::new().add(spell_out_broadcasts).apply_once(module).map(drop)
    })
}

/// f(broadcast(x), y) = broadcast(f(x, y))
fn absorb_broadcasts(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    broadcasts_operands(op).then_some(())?;
    let sources = op.operands().iter().map(|operand| {
        let broadcast = operand.producer::<Broadcast<'_>>().filter(|broadcast| keeps_element(**broadcast));
        broadcast.map_or(operand.id(), |broadcast| broadcast.input().id())
    });
    let sources: Vec<_> = sources.collect();
    (sources != op.operands().to_vec()).then_some(move |b: &mut Rewriter<'_>| shrink_to_operands(b, &sources))
}

/// f(x, y) = f(broadcast(reshape(x)), broadcast(reshape(y)))
fn spell_out_broadcasts(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let shape = broadcasts_operands(op).then(|| Dims::from(op.result_type(0).shape()))?;
    op.operands().tensors().iter().find(|operand| operand.shape() != &shape[..])?;
    let (mut operands, ty) = (op.operands().to_vec(), op.result(0).type_id());
    Some(move |b: &mut Rewriter<'_>| {
        for operand in &mut operands {
            *operand = raise_rank(b, *operand, shape.len())?;
        }
        for operand in &mut operands {
            *operand = broadcast_to(b, *operand, &shape)?;
        }
        copy_op(b, b.root(), &operands, ty)
    })
}
