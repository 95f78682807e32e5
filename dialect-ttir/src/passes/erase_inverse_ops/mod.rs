//! `ttir-erase-inverse-ops`.
//!
//! A [move](moves) is a permute or a reshape. A [crossing] says how one op is computed on moved
//! tensors, and a [group] of neighbouring ops crosses together, so that moves remain only at its edges.

mod crossing;
mod group;
mod moves;
mod rebuild;
mod strides;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ttir_ir::dialects::Func;
use ttir_ir::pass::{Pass, PassOptions};
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Diagnostic, Module, OpId, OpRef};

use self::crossing::{Anchor, Crossing};
use self::group::Group;
use self::moves::Move;
use super::canonicalize::{apply_with_folds, folds};
use super::support::{is_reduction, permutation, reshape_to};
use crate::ops::Permute;

/// In one direction each move of a chain could pass every op of it. This many steps for each op of the
/// module keep the pass linear.
const STEPS_PER_OP: usize = 4;
const STEPS_BESIDES: usize = 1000;

pub(super) fn pass() -> Pass {
    let summary = "Moves permutes and reshapes through the ops between them, wherever that leaves fewer or smaller ones. \
        With only one direction enabled, moves each as far as it can go.";
    Pass::new("ttir-erase-inverse-ops", summary, run)
        .flag("enable-commute-upwards", true, "Move them towards the arguments.")
        .flag("enable-commute-downwards", true, "Move them towards the results.")
        .flag("force", true, "Also move them in functions that have no flattened convolution or pool.")
}

fn run(module: &mut Module, options: &PassOptions) -> Result<(), Diagnostic> {
    let (goes_up, goes_down) =
        (options.flag("enable-commute-upwards"), options.flag("enable-commute-downwards"));
    let choose = match (goes_up, goes_down) {
        (true, true) => Group::best_around,
        (true, false) => op_above,
        (false, true) => op_below,
        (false, false) => |_: OpRef<'_>| None,
    };
    let functions = (!options.flag("force")).then(|| flattened_functions(module));
    if functions.as_ref().is_some_and(HashSet::is_empty) {
        return Ok(());
    }
    let steps_left = Arc::new(AtomicUsize::new(STEPS_PER_OP * module.root().walk().count() + STEPS_BESIDES));
    let commute = move |op: OpRef<'_>| {
        let is_chosen =
            functions.as_ref().is_none_or(|all| function_of(op).is_some_and(|it| all.contains(&it)));
        let group = (is_chosen && steps_left.load(Ordering::Relaxed) > 0).then(|| choose(op))??;
        let steps_left = steps_left.clone();
        Some(move |b: &mut Rewriter<'_>| {
            rebuild::cross(b, group).inspect(|()| _ = steps_left.fetch_sub(1, Ordering::Relaxed))
        })
    };
    // Moves that would go anyway must not count as the gain of a group.
    let cancellations = Patterns::new().add(drop_idle_move).add(cancel_around_reshape);
    apply_with_folds(module, cancellations.clone())?;
    let patterns = cancellations.add(commute);
    if goes_up && !goes_down {
        // The last move goes first and merges with those that it meets, so a chain is crossed only once.
        folds().and(patterns.clone()).apply_backwards(module)?;
    }
    apply_with_folds(module, patterns)
}

fn function_of(op: OpRef<'_>) -> Option<OpId> {
    Some(op.enclosing::<Func<'_>>()?.id())
}

fn flattened_functions(module: &Module) -> HashSet<OpId> {
    let flattened = module.root().walk().filter(|op| op.attr("flattened_compat_info").is_some());
    flattened.filter_map(function_of).collect()
}

/// move(f(x, y)) = f(move(x), move(y)), where every user of `f` is that move
fn op_above(root: OpRef<'_>) -> Option<Group> {
    let (step, input) = (Move::of(root)?, root.operand(0));
    input.users().all(|user| Move::of(user).is_some_and(|other| other.is_same_as(&step))).then_some(())?;
    let op = input.defining_op()?;
    let crossing = Crossing::of(op, Anchor::Result, &step)?;
    // A reshape is better off behind a reduction, on the smaller tensor.
    let grows = step.order().is_none() && is_reduction(op) && crossing.operands[0].count() > step.count();
    (!grows).then(|| Group::of_one(op, crossing))
}

/// f(move(x), move(y)) = move(f(x, y)), where `f` is the only user of the first move
fn op_below(root: OpRef<'_>) -> Option<Group> {
    let (step, output) = (Move::of(root)?, root.result(0));
    let first = output.uses().next()?;
    let op = output.users().all(|user| user == first.user()).then(|| first.user())?;
    let crossing = Crossing::of(op, Anchor::Operand(first.operand_index()), &step.inverse())?;
    let leaves_none_above = op.operands().iter().zip(&crossing.operands).all(|(x, step)| step.vanishes_on(x));
    leaves_none_above.then(|| Group::of_one(op, crossing))
}

/// move(x) = x, also for a permute that only exchanges dimensions of size 1
fn drop_idle_move(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    Move::of(op)?.is_idle().then(|| op.operand(0).id())
}

/// permute(reshape(permute(x))) = reshape(x), where the elements end up in their first order
fn cancel_around_reshape(outer: Permute<'_>) -> Option<impl Edit + use<>> {
    let middle = outer.input().defining_op()?;
    let inner = middle.operands().first()?.defining_op()?;
    let (first, reshape, last) = (Move::of(inner)?, Move::of(middle)?, Move::of(*outer)?);
    reshape.order().is_none().then_some(())?;
    let permuted = permutation::apply(&strides::row_major(&first.from), first.order()?);
    let reshaped = strides::reshaped(&first.to, &permuted, &reshape.to)?;
    let x = inner.operand(0).id();
    strides::is_row_major(&last.to, &permutation::apply(&reshaped, last.order()?))
        .then_some(move |b: &mut Rewriter<'_>| reshape_to(b, x, &last.to))
}
