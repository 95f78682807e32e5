//! Puts the dump of one function, or of one inner module, into the module that it is a part of.

use std::collections::{HashMap, HashSet};

use ttir_golden::Entry;
use ttir_ir::dialects::Func;
use ttir_ir::{Diagnostic, EditError, InsertPoint, Mapping, Module, OpId, OpRef, Position, View};

/// The functions of each name in a module. It is filled when it is first needed.
pub(super) type Functions = HashMap<String, Vec<OpId>>;

/// Replaces each function of `whole` by its namesake in `part`, and adds the others. A `scope` picks one of `part`'s.
pub(super) fn graft_functions(
    whole: &mut Module,
    known: &mut Functions,
    part: &Module,
    scope: Option<&str>,
) -> Result<(), Diagnostic> {
    if known.is_empty() {
        for function in functions(whole) {
            known.entry(function.sym_name().into()).or_default().push(function.op().id());
        }
    }
    let ops: Vec<_> = match scope {
        Some(name) => functions(part).filter(|it| it.sym_name() == name).map(|it| it.op()).collect(),
        None => part.body().ops().collect(),
    };
    for op in ops {
        let old = op.symbol_name().and_then(|name| known.remove(name)).unwrap_or_default();
        if old.len() > 1 {
            return Err(op
                .error("may be any of several functions of that name")
                .with_note("a log that is made with --mlir-print-ir-module-scope would tell"));
        }
        let new = put(whole, op, old.first().copied()).map_err(|why| op.error(why))?;
        known.extend(
            op.symbol_name()
                .filter(|_| op.is::<Func<'_>>() && op.body().is_some())
                .map(|name| (name.into(), vec![new])),
        );
    }
    Ok(())
}

fn functions(module: &Module) -> impl Iterator<Item = Func<'_>> {
    Entry::all(module).into_iter().map(|entry| entry.function())
}

/// Replaces the module within `whole` that shares a function with `part`, and says whether there is one.
pub(super) fn graft_module(whole: &mut Module, part: &Module) -> Result<bool, Diagnostic> {
    let entries = Entry::all(part);
    let Some(new) = entries.first().and_then(|entry| entry.function().op().parent()) else {
        return Ok(false);
    };
    let names: HashSet<_> =
        new.symbols().filter(|(_, op)| op.body().is_some()).map(|(name, _)| name).collect();
    let shared = Entry::all(whole).into_iter().find(|entry| names.contains(entry.function().sym_name()));
    match shared.and_then(|entry| entry.function().op().parent()).filter(|old| old.parent().is_some()) {
        Some(old) => put(whole, new, Some(old.id())).map(|_| true).map_err(|why| new.error(why)),
        None => Ok(false),
    }
}

/// Makes no op of `module` point into a file's text.
pub(super) fn forget_positions(module: &mut Module) {
    let ops: Vec<_> = module.root().walk().map(OpRef::id).collect();
    ops.into_iter().for_each(|op| module.set_position(op, Position::default()));
}

/// Copies `op` to the place of `old`, or else to the end of `whole`. Its values keep their names.
fn put(whole: &mut Module, op: OpRef<'_>, old: Option<OpId>) -> Result<OpId, EditError> {
    let mut mapping = Mapping::new();
    let copy = whole.import_op(op, &mut mapping)?;
    whole.insert_op(copy, old.map_or(InsertPoint::End(whole.body().id()), InsertPoint::Before))?;
    old.map_or(Ok(()), |old| whole.erase_op(old))?;
    for value in op.walk().flat_map(OpRef::defined_values) {
        if let Some((name, copy)) = value.spelled_name().zip(mapping.get(value.id())) {
            let name = name.imported(op.context(), whole.context_mut());
            whole.set_spelled_name(copy, name);
        }
    }
    Ok(copy)
}
