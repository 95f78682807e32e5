//! `remove-dead-values`.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::definition::Pass;
use super::symbols::is_internal;
use crate::dialects::{Call, Func};
use crate::rewrite::{Patterns, Writes};
use crate::{BlockRef, InsertPoint, Module, OpId, OpRef, OpState, ValueId, View};

pub(super) fn pass() -> Pass {
    let summary = "Erases dead ops, and the arguments and results of private functions that no caller needs.";
    Pass::new("remove-dead-values", summary, |module, _| {
        Patterns::new().apply_once(module)?;
        while shrink_signatures(module) {
            Patterns::new().apply_once(module)?;
        }
        Ok(())
    })
}

/// Drops what no caller needs, and says whether there was any. The callers and callees that this frees
/// of a use are looked at again at once, so that a long chain of calls takes one sweep.
fn shrink_signatures(module: &mut Module) -> bool {
    let (functions, writes) = (private_functions(module), Writes::of(module));
    let mut queue: VecDeque<_> = functions.iter().map(|&(function, _)| function).collect();
    let mut queued: HashSet<_> = queue.iter().copied().collect();
    let (mut calls_of, mut has_changed) = (HashMap::<_, _>::from_iter(functions), false);
    while let Some(function) = queue.pop_front() {
        queued.remove(&function);
        let Some(calls) = calls_of.get_mut(&function) else { continue };
        let mut released = Vec::new();
        has_changed |= drop_results(module, function, calls, &mut released);
        let mut freed = erase_dead_producers(module, &writes, &mut released);
        has_changed |= drop_arguments(module, function, calls, &mut released);
        freed.extend(erase_dead_producers(module, &writes, &mut released));
        queue.extend(freed.into_iter().filter(|&other| queued.insert(other)));
    }
    has_changed
}

/// Erases the plain ops that only the `released` values kept. Gives the functions that are left with an
/// unused argument, or with a call whose result is unused.
fn erase_dead_producers(module: &mut Module, writes: &Writes, released: &mut Vec<ValueId>) -> Vec<OpId> {
    let mut freed = Vec::new();
    while let Some(value) = released.pop() {
        let value = module.is_value_live(value).then(|| module.value(value));
        let Some(value) = value.filter(|value| value.is_unused()) else { continue };
        match value.defining_op() {
            Some(op) if op.regions().len() == 0 && writes.is_dead(op) => {
                released.extend(op.operands().ids());
                module.erase_op(op.id()).expect("the op is unused");
            }
            Some(op) => freed.extend(op.callee().map(|callee| callee.id())),
            None => freed.extend(value.block().and_then(BlockRef::parent_op).map(OpRef::id)),
        }
    }
    freed
}

/// The private functions of one block to which only `func.call`s refer, with those calls.
fn private_functions(module: &Module) -> Vec<(OpId, Vec<OpId>)> {
    let (mut calls, mut otherwise_named) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
    for op in module.root().walk() {
        match op.callee().filter(|_| op.is::<Call<'_>>()) {
            Some(callee) => calls.entry(callee.id()).or_default().push(op.id()),
            None => otherwise_named.extend(op.referenced_symbols()),
        }
    }
    let is_ours = |function: &Func<'_>| {
        let is_one_block =
            function.return_op().is_some() && function.body().is_some_and(|body| body.next().is_none());
        is_internal(**function) && is_one_block && !otherwise_named.contains(function.sym_name())
    };
    let functions = module.root().walk().filter_map(OpRef::cast).filter(is_ours);
    functions.filter_map(|function| Some((function.id(), calls.remove(&function.id())?))).collect()
}

fn kept<T>(items: impl IntoIterator<Item = T>, is_kept: &[bool]) -> Vec<T> {
    items.into_iter().zip(is_kept).filter_map(|(item, &is_kept)| is_kept.then_some(item)).collect()
}

/// Shortens the list of dictionaries called `name`, which has one for each argument or result.
fn shorten_list(module: &mut Module, op: OpId, name: &str, is_kept: &[bool]) {
    if let Some(list) = module.op(op).attr(name).and_then(|list| module.context().as_array(list)) {
        let list = kept(list.iter().copied(), is_kept);
        let list = module.context_mut().array_attr(&list);
        module.set_attr(op, name, list);
    }
}

/// Adds the operands that go to `released`.
fn keep_operands(module: &mut Module, op: OpId, group: &str, is_kept: &[bool], released: &mut Vec<ValueId>) {
    released.extend(
        module.op(op).operands().ids().zip(is_kept).filter(|&(_, &is_kept)| !is_kept).map(|(x, _)| x),
    );
    let operands = kept(module.op(op).operands().ids(), is_kept);
    module.replace_operands(op, group, &operands).expect("calls and returns are resizable");
}

fn drop_arguments(module: &mut Module, function: OpId, calls: &[OpId], released: &mut Vec<ValueId>) -> bool {
    let view = Func::wrap(module.op(function));
    let body = view.body().expect("the function has a body");
    let is_kept: Vec<_> = body.arguments().iter().map(|argument| !argument.is_unused()).collect();
    if !is_kept.contains(&false) {
        return false;
    }
    let (body, inputs, results) =
        (body.id(), kept(view.input_types().iter().copied(), &is_kept), view.result_types().to_vec());
    module.erase_arguments(body, |position| !is_kept[position]).expect("the arguments are unused");
    module.set_function_type(function, &inputs, &results);
    calls.iter().for_each(|&call| keep_operands(module, call, "arguments", &is_kept, released));
    calls.iter().chain([&function]).for_each(|&op| shorten_list(module, op, "arg_attrs", &is_kept));
    true
}

/// Results cannot be resized, so each of `calls` is replaced by a new one.
fn drop_results(
    module: &mut Module,
    function: OpId,
    calls: &mut [OpId],
    released: &mut Vec<ValueId>,
) -> bool {
    let view = Func::wrap(module.op(function));
    let is_used = |index| calls.iter().any(|&call| !module.op(call).result(index).is_unused());
    let is_kept: Vec<_> = (0..view.result_types().len()).map(is_used).collect();
    if !is_kept.contains(&false) {
        return false;
    }
    let (inputs, results) =
        (view.input_types().to_vec(), kept(view.result_types().iter().copied(), &is_kept));
    keep_operands(module, view.return_op().expect("the function returns").id(), "values", &is_kept, released);
    module.set_function_type(function, &inputs, &results);
    for call in calls.iter_mut() {
        let old = module.op(*call);
        let (operands, used) = (old.operands().to_vec(), kept(old.results().ids(), &is_kept));
        let (loc, properties, attributes) = (old.loc(), old.properties(), old.attributes());
        let state = OpState {
            loc,
            operands: &operands,
            result_types: &results,
            properties,
            attributes,
            ..OpState::new(old.name_id())
        };
        let new = module.create_op(state);
        module.insert_op(new, InsertPoint::Before(*call)).expect("the call is in a block");
        used.into_iter()
            .zip(module.op(new).results().to_vec())
            .for_each(|(old, new)| module.replace_all_uses(old, new));
        module.erase_op(std::mem::replace(call, new)).expect("its uses were just replaced");
    }
    calls.iter().chain([&function]).for_each(|&op| shorten_list(module, op, "res_attrs", &is_kept));
    true
}
