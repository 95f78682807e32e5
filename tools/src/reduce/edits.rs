//! The ways to make a case smaller. Each gives `None` if it cannot, and the case is then thrown away.

use std::collections::HashSet;

use ttir_ir::dialects::Call;
use ttir_ir::pass::Passes;
use ttir_ir::rewrite::{Patterns, Writes};
use ttir_ir::{OpId, OpRef, ValueId, ValueRef};

use super::Case;
use super::case::argument_ids;
use super::signature::Signature;

/// The ops of `function` before its return.
pub(super) fn ops(case: &Case<'_>, function: OpId) -> Vec<OpId> {
    let ops = case.function(function).body().into_iter().flat_map(|body| body.ops());
    ops.filter(|op| op.next().is_some()).map(OpRef::id).collect()
}

pub(super) fn results(case: &Case<'_>, function: OpId) -> Vec<usize> {
    (0..case.function(function).result_types().len()).collect()
}

pub(super) fn unused_arguments(case: &Case<'_>, function: OpId) -> Vec<ValueId> {
    argument_ids(case.function(function)).filter(|&id| case.module.value(id).is_unused()).collect()
}

pub(super) fn drop_functions(case: &mut Case<'_>, _: OpId, functions: &[OpId]) -> Option<()> {
    functions.iter().try_for_each(|&function| case.module.erase_op(function).ok())
}

pub(super) fn inline_calls(case: &mut Case<'_>) -> Option<()> {
    let calls = |case: &Case<'_>| case.module.root().walk().filter(|op| op.is::<Call<'_>>()).count();
    let before = Some(calls(case)).filter(|&count| count > 0)?;
    Passes::generic().invocation("inline", "").ok()?.run(&mut case.module).ok()?;
    (calls(case) < before).then_some(())
}

/// Erases `function`, and makes the one that `call` calls public, with the call's operands as its inputs.
pub(super) fn enter_callee(case: &mut Case<'_>, function: OpId, call: OpId) -> Option<()> {
    let callee = case.module.op(call).callee()?;
    let (operands, arguments) =
        (case.module.op(call).operands().to_vec(), Vec::from_iter(argument_ids(callee)));
    let (callee, values) = (callee.id(), case.values_at(function, call, &operands));
    for (argument, operand) in arguments.into_iter().zip(&operands) {
        case.set_input(argument, values.get(operand).cloned());
    }
    case.module.remove_attr(callee, "sym_visibility");
    case.module.erase_op(function).ok()
}

/// Erases a run of ops. What they gave or wrote for later ops becomes an argument, and what they took
/// from earlier ops becomes a result, so the ops that stay compute what they did, and are still seen.
pub(super) fn cut(case: &mut Case<'_>, function: OpId, run: &[OpId]) -> Option<()> {
    let (module, writes) = (&case.module, Writes::of(&case.module));
    let mut signature = Signature::read(case.function(function))?;
    let next = module.op(*run.last()?).next()?;
    let later = std::iter::successors(Some(next), |op| op.next()).filter(|op| op.next().is_some());
    let later: HashSet<_> = later.flat_map(OpRef::walk).map(OpRef::id).collect();
    let inside = || run.iter().flat_map(|&op| module.op(op).walk());
    let defined: HashSet<_> = inside().flat_map(OpRef::defined_values).map(ValueRef::id).collect();

    let writers = inside().filter(|op| writes.writes(op.id()));
    let written = writers.flat_map(|op| op.operands()).filter(|value| writes.is_written(value.id()));
    let given = inside().flat_map(|op| op.results()).chain(written);
    let given = given.filter(|value| value.users().any(|user| later.contains(&user.id())));
    let mut seen = HashSet::new();
    let given: Vec<_> = given.map(ValueRef::id).filter(|&value| seen.insert(value)).collect();
    let taken = inside().flat_map(|op| op.operands()).filter(|value| value.defining_op().is_some());
    signature.add_results(taken.map(ValueRef::id));
    signature.results.retain(|(value, _)| !defined.contains(value));

    let mut values = case.values_at(function, next.id(), &given);
    for value in given {
        let argument = signature.add_argument(&mut case.module, value);
        case.module.replace_uses_if(value, argument, |operand| later.contains(&operand.user().id()));
        case.set_input(argument, values.remove(&value));
    }
    signature.write(&mut case.module)?;
    run.iter().rev().try_for_each(|&op| case.module.erase_op(op).ok())
}

/// Replaces each op by an operand of its type, which keeps the ops around it joined as a cut does not.
pub(super) fn bypass(case: &mut Case<'_>, _: OpId, run: &[OpId]) -> Option<()> {
    let (writes, mut has_changed) = (Writes::of(&case.module), false);
    let is_plain = |value: &ValueRef<'_>| !writes.is_written(value.id());
    for &id in run {
        // An op inside a region goes with the op that holds it.
        let Some(op) = case.module.is_live(id).then(|| case.module.op(id)) else { continue };
        let result = op.results().first().filter(|result| op.results().len() == 1 && is_plain(result));
        let Some(ty) = result.map(ValueRef::type_id) else { continue };
        let Some(operand) = op.operands().iter().filter(is_plain).find(|it| it.type_id() == ty) else {
            continue;
        };
        let operand = operand.id();
        case.module.replace_op(id, &[operand]).ok()?;
        has_changed = true;
    }
    has_changed.then_some(())
}

/// Also erases the ops that only served those results.
pub(super) fn drop_results(case: &mut Case<'_>, function: OpId, positions: &[usize]) -> Option<()> {
    let mut signature = Signature::read(case.function(function))?;
    signature.results.drain(*positions.first()?..=*positions.last()?);
    signature.write(&mut case.module)?;
    Patterns::new().apply_once(&mut case.module).ok().map(drop)
}

pub(super) fn drop_arguments(case: &mut Case<'_>, function: OpId, unused: &[ValueId]) -> Option<()> {
    let signature = Signature::read(case.function(function))?;
    signature.erase_arguments(&mut case.module, unused)?;
    unused.iter().for_each(|&argument| case.set_input(argument, None));
    signature.write(&mut case.module)
}
