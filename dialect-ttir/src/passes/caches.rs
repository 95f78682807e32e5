//! `ttir-infer-kv-cache-argument-types` and `ttir-consolidate-static-cache-updates`.

use std::collections::{HashMap, HashSet};

use ttir_ir::dialects::Func;
use ttir_ir::pass::Pass;
use ttir_ir::rewrite::Writes;
use ttir_ir::{Attr, Module, OpId, OpRef, Traits, ValueId, ValueRef};

use super::support::{MAX_LOOK_THROUGH, only_moves, splat_elements};
use crate::ops::{Add, MeshShard, Typecast};

pub(super) fn infer_pass() -> Pass {
    let summary = "Marks the arguments that cache ops write, directly or as shards, with ttcore.kv_cache.";
    Pass::new("ttir-infer-kv-cache-argument-types", summary, |module, _| {
        functions(module).into_iter().for_each(|function| mark_caches(module, function));
        Ok(())
    })
}

pub(super) fn consolidate_pass() -> Pass {
    let summary = "Reads one cache position argument in place of all that are returned plus the same constant. \
        Results are kept only if the caller passes equal positions.";
    Pass::new("ttir-consolidate-static-cache-updates", summary, |module, _| {
        let writes = Writes::of(module);
        for function in functions(module) {
            for positions in positions_in_step(module.op(function), &writes) {
                let Some((&kept, others)) = positions.split_last() else { continue };
                others.iter().for_each(|&other| module.replace_all_uses(other, kept));
            }
        }
        Ok(())
    })
}

fn functions(module: &Module) -> Vec<OpId> {
    module.root().walk().filter(|op| op.is::<Func<'_>>()).map(OpRef::id).collect()
}

fn cache_ops<'m>(function: OpRef<'m>) -> impl Iterator<Item = OpRef<'m>> {
    function.walk().filter(|op| op.has(Traits::CACHE))
}

/// The value that `value` comes from, behind any ops that `is_transparent` picks.
fn source(value: ValueRef<'_>, is_transparent: impl Fn(OpRef<'_>) -> bool) -> ValueId {
    let sources = std::iter::successors(Some(value), |value| {
        Some(value.defining_op().filter(|&op| is_transparent(op))?.operand(0))
    });
    sources.take(MAX_LOOK_THROUGH).last().unwrap_or(value).id()
}

fn mark_caches(module: &mut Module, id: OpId) {
    let Some((function, body)) = module.op(id).cast::<Func<'_>>().zip(module.op(id).body()) else { return };
    let written = cache_ops(*function).flat_map(OpRef::written_operands);
    let caches: HashSet<_> = written.map(|cache| source(cache, |op| op.is::<MeshShard<'_>>())).collect();
    let arguments = body.arguments().ids().enumerate();
    let old: Vec<_> =
        arguments.map(|(index, x)| (function.argument_attrs(index), caches.contains(&x))).collect();
    let mark = |(attrs, is_cache)| match is_cache {
        true => module.context_mut().dict_with(attrs, "ttcore.kv_cache", Some(Attr::UNIT)),
        false => attrs,
    };
    let new: Vec<_> = old.into_iter().map(mark).collect();
    module.set_argument_attrs(id, &new);
}

/// The arguments that say where a cache is updated, grouped by their type and by how far they advance.
fn positions_in_step(function: OpRef<'_>, writes: &Writes) -> Vec<Vec<ValueId>> {
    let keeps_numbers = |op: OpRef<'_>| only_moves(op) || op.is::<Typecast<'_>>() || op.is::<MeshShard<'_>>();
    let indices = cache_ops(function).filter_map(|op| op.operand_group("update_index")?.first());
    let mut positions: HashSet<_> = indices.map(|index| source(index, keeps_numbers)).collect();
    let results =
        function.cast::<Func<'_>>().and_then(Func::return_op).into_iter().flat_map(|op| op.operands());
    let (mut groups, mut group_of) = (Vec::<Vec<_>>::new(), HashMap::new());
    for (position, step) in results.filter_map(advance) {
        if !writes.is_written(position.id()) && positions.remove(&position.id()) {
            let group = *group_of.entry((position.type_id(), step)).or_insert(groups.len());
            groups.resize_with(group_of.len(), Vec::new);
            groups[group].push(position.id());
        }
    }
    groups
}

/// The argument and the whole number that `result` is the sum of.
fn advance(result: ValueRef<'_>) -> Option<(ValueRef<'_>, i64)> {
    let sum = result.producer::<Add<'_>>()?;
    [[0, 1], [1, 0]].into_iter().find_map(|sides| {
        let [position, step] = sides.map(|side| sum.operand(side));
        let step = splat_elements(step).filter(|step| step.ty().element().is_int())?;
        let is_counter = position.argument_index().is_some() && position.type_id() == result.type_id();
        is_counter.then(|| (position, step.i64_at(0)))
    })
}
