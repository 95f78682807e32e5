//! `inline`.

use hashbrown::{HashMap, HashSet};

use super::definition::Pass;
use super::symbols::erase_unused_symbols;
use crate::dialects::{Call, Func};
use crate::rewrite::Writes;
use crate::{Diagnostic, InsertPoint, Mapping, Module, OpId, OpRef, View};

/// Calls that fan out can make a small module stand for a vast one.
const MAX_NEW_OPS: usize = 1 << 22;

pub(super) fn pass() -> Pass {
    let summary = "Replaces each func.call by the callee's body, and erases the private functions that are left unused. \
                   Recursive calls stay, and so do those where a write would reach another value.";
    Pass::new("inline", summary, |module, _| {
        let calls = calls_bottom_up(module);
        refuse_explosion(module, &calls)?;
        let mut writes = Writes::of(module);
        for (call, callee) in calls {
            if keeps_writes_apart(module.op(call), Func::wrap(module.op(callee)), &writes) {
                inline(module, call, callee, &mut writes);
            }
        }
        erase_unused_symbols(module);
        Ok(())
    })
    .for_modules_only()
}

/// The calls that can be inlined, with their callees, each after all calls within its callee.
fn calls_bottom_up(module: &Module) -> Vec<(OpId, OpId)> {
    let calls_in = |function: OpRef<'_>| -> Vec<(OpId, OpId)> {
        let calls = function.walk().filter(|op| op.is::<Call<'_>>() && op.attr("no_inline").is_none());
        let is_simple = |callee: &Func<'_>| {
            callee.no_inline().is_none()
                && callee.return_op().is_some()
                && callee.body().is_some_and(|body| body.next().is_none())
        };
        calls.filter_map(|call| Some((call.id(), call.callee().filter(is_simple)?.id()))).collect()
    };
    let mut stack: Vec<_> =
        module.root().walk().filter(|op| op.is::<Func<'_>>()).map(|op| (op.id(), None)).collect();
    let (mut started, mut finished, mut order) = (HashSet::new(), HashSet::new(), Vec::new());
    while let Some((function, calls)) = stack.pop() {
        match calls {
            None if started.insert(function) => {
                let calls = calls_in(module.op(function));
                stack.push((function, Some(calls.clone())));
                stack.extend(calls.into_iter().map(|(_, callee)| (callee, None)));
            }
            None => {}
            Some(calls) => {
                order.extend(calls.into_iter().filter(|(_, callee)| finished.contains(callee)));
                finished.insert(function);
            }
        }
    }
    order
}

fn refuse_explosion(module: &Module, calls: &[(OpId, OpId)]) -> Result<(), Diagnostic> {
    let (mut sizes, mut total) = (HashMap::new(), 0);
    let count = |function: &OpId| module.op(*function).walk().count();
    for &(call, callee) in calls {
        let size = *sizes.entry(callee).or_insert_with_key(count);
        total += size;
        if total > MAX_NEW_OPS {
            return Err(module
                .op(call)
                .error(format_args!("cannot be inlined: that would make more than {MAX_NEW_OPS} ops")));
        }
        if let Some(caller) = module.op(call).enclosing::<Func<'_>>() {
            *sizes.entry(caller.id()).or_insert_with_key(count) += size;
        }
    }
    Ok(())
}

/// Inlining makes one value of an operand and its argument, and of a returned value and its result.
/// A write to one must not then show in another that was a separate value.
fn keeps_writes_apart(call: OpRef<'_>, callee: Func<'_>, writes: &Writes) -> bool {
    let returned = callee.return_op().map(|op| op.operands().to_vec()).unwrap_or_default();
    let mut operands = HashSet::new();
    let passes_written_twice =
        call.operands().ids().any(|operand| writes.is_written(operand) && !operands.insert(operand));
    let result_is_shared = call.results().iter().zip(&returned).any(|(result, &value)| {
        let operand = call.module().value(value).argument_index().map(|position| call.operand(position).id());
        let is_repeated = || returned.iter().filter(|&&other| other == value).count() > 1;
        operand.is_some_and(|operand| writes.is_written(operand))
            || writes.is_written(result.id()) && (operand.is_some() || is_repeated())
    });
    !(passes_written_twice && writes.writes(call.id()) || result_is_shared)
}

fn inline(module: &mut Module, call: OpId, callee: OpId, writes: &mut Writes) {
    let body = module.op(callee).body().expect("the callee has a body");
    let mut mapping: Mapping = body.arguments().ids().zip(module.op(call).operands().ids()).collect();
    let ops: Vec<_> = body.ops().map(OpRef::id).collect();
    let (&terminator, ops) = ops.split_last().expect("the callee returns");
    for &op in ops {
        let copy = module.clone_op(op, &mut mapping);
        module.insert_op(copy, InsertPoint::Before(call)).expect("the call is in a block");
    }
    let results = mapping.operands_of(module.op(terminator));
    module.op(call).results().ids().zip(&results).for_each(|(old, &new)| writes.inherit(old, new));
    module.replace_op(call, &results).expect("its uses were just replaced");
}
