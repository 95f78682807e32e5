//! Rebuilds a group of ops on moved tensors.

use std::cmp::Ordering;
use std::collections::HashMap;

use ttir_ir::rewrite::Rewriter;
use ttir_ir::{Build, InsertPoint, OpError, OpId, OpRef, ValueId, ensure};

use super::crossing::Crossing;
use super::group::Group;
use super::moves::{Move, is_splat_constant};
use crate::passes::support::materialize;

/// The moves that have been built of each value.
type Built = HashMap<ValueId, Vec<(Move, ValueId)>>;

/// Replaces each op of `group`, in program order, so that the move back from one cancels against the
/// move into the next.
pub(super) fn cross(b: &mut Rewriter<'_>, Group(mut members): Group) -> Result<(), OpError> {
    let module = b.module();
    let is_written =
        members.iter().any(|&(op, _)| surroundings(module.op(op)).any(|value| b.is_written(value)));
    ensure!(!is_written, "is next to a value that is written in place");
    members.sort_by(|&(first, _), &(second, _)| match module.op(first).is_before(module.op(second)) {
        _ if first == second => Ordering::Equal,
        true => Ordering::Less,
        false => Ordering::Greater,
    });
    let mut built = Built::new();
    members.into_iter().try_for_each(|(op, crossing)| cross_op(b, op, crossing, &mut built))
}

/// The tensors of `op`, and those of the moves next to it.
fn surroundings(op: OpRef<'_>) -> impl Iterator<Item = ValueId> {
    let neighbours =
        op.operands().iter().filter_map(|operand| operand.defining_op()).chain(op.result(0).users());
    let moves = neighbours.filter(|&neighbour| Move::of(neighbour).is_some());
    moves.chain([op]).flat_map(|op| op.operands().ids().chain(op.results().ids()))
}

fn cross_op(b: &mut Rewriter<'_>, op: OpId, crossing: Crossing, built: &mut Built) -> Result<(), OpError> {
    b.set_point(InsertPoint::Before(op));
    let operands = b.module().op(op).operands().to_vec().into_iter().zip(crossing.operands);
    let operands: Vec<_> = operands.map(|(x, step)| moved(b, x, step, built)).collect::<Result<_, _>>()?;
    let ty = b.module().op(op).result_type(0).with_shape(crossing.result.to.iter().copied());
    let ty = b.context_mut().tensor_type(&ty);
    let copy = b.clone_op(op, &operands, &[ty])?;
    crossing.attributes.into_iter().try_for_each(|(name, value)| b.set_attr(copy, name, value))?;
    replace(b, op, b.module().op(copy).result(0).id(), &crossing.result.inverse())
}

/// `x` after `step`, which is built at most once, and merged with the move that makes `x`.
fn moved(b: &mut Rewriter<'_>, x: ValueId, step: Move, built: &mut Built) -> Result<ValueId, OpError> {
    if step.is_idle() {
        return Ok(x);
    }
    let known = built.entry(x).or_default();
    if let Some(&(_, value)) = known.iter().find(|(earlier, _)| earlier.is_same_as(&step)) {
        return Ok(value);
    }
    let (source, merged) = step.merged_into(b.module().value(x)).unwrap_or_else(|| (x, step.clone()));
    let value = merged.build(b, source)?;
    let value = if is_splat_constant(b.module().value(x)) { folded(b, value)? } else { value };
    known.push((step, value));
    Ok(value)
}

/// The constant that `value`, a move of a constant, holds. If the move waited for the driver to fold
/// it, taking it back would look like a gain.
fn folded(b: &mut Rewriter<'_>, value: ValueId) -> Result<ValueId, OpError> {
    let fold = |op: OpRef<'_>| op.fold(&[op.operand(0).constant()?])?.pop();
    let elements = b.module().value(value).defining_op().and_then(fold);
    elements.map_or(Ok(value), |elements| materialize(b, &elements))
}

/// Replaces `op` by the move `back` of `new`, which merges with the moves that use `op`.
fn replace(b: &mut Rewriter<'_>, op: OpId, new: ValueId, back: &Move) -> Result<(), OpError> {
    let users = b.module().op(op).result(0).users();
    let merges: Vec<_> = users.filter_map(|user| Some((user.id(), back.then(&Move::of(user)?)?))).collect();
    for (user, merged) in merges {
        let value = merged.build(b, new)?;
        b.replace_op(user, &[value])?;
    }
    if b.module().op(op).is_unused() {
        return b.erase_op(op);
    }
    let restored = back.build(b, new)?;
    b.replace_op(op, &[restored])
}
