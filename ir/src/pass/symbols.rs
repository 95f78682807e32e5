//! `symbol-dce` and `symbol-privatize`.

use hashbrown::HashSet;

use super::definition::Pass;
use crate::kinds::Str;
use crate::{AttrValue, Module, OpId, OpRef, SYMBOL_VISIBILITY, Traits};

pub(super) fn pass() -> Pass {
    Pass::new(
        "symbol-dce",
        "Erases private symbols, such as functions, that nothing refers to.",
        |module, _| {
            erase_unused_symbols(module);
            Ok(())
        },
    )
    .for_modules_only()
}

pub(super) fn privatize_pass() -> Pass {
    Pass::new("symbol-privatize", "Makes the symbols directly in the module private.", |module, options| {
        let excluded: HashSet<_> = options.list("exclude").collect();
        let symbols = module.root().symbols().filter(|(name, _)| !excluded.contains(name));
        let symbols: Vec<_> = symbols.map(|(_, op)| op.id()).collect();
        let private = AttrValue::from("private").intern(module.context_mut());
        symbols.into_iter().for_each(|symbol| module.set_attr(symbol, SYMBOL_VISIBILITY, private));
        Ok(())
    })
    .list_option("exclude", "The names of those that stay as they are, with commas between them.")
}

/// Whether all references to `symbol` lie within the root. Those to a `nested` one may come from around it.
pub(super) fn is_internal(symbol: OpRef<'_>) -> bool {
    let root = symbol.module().root();
    let is_private = || symbol.read::<Str>(SYMBOL_VISIBILITY) == Some("private");
    symbol != root && !symbol.is_public() && (root.parent().is_none() || is_private())
}

/// A name keeps every symbol that has it, in whatever table: that errs on the safe side.
fn unused_symbols(module: &Module) -> Vec<OpId> {
    let is_removable = |op: OpRef<'_>| {
        is_internal(op) && op.is_unused() && op.parent().is_some_and(|table| table.has(Traits::SYMBOL_TABLE))
    };
    let mut unreached = hashbrown::HashMap::<&str, Vec<OpRef<'_>>>::new();
    let (mut pending, mut reached) = (vec![module.root()], HashSet::new());
    while let Some(symbol) = pending.pop() {
        let mut walk = symbol.walk();
        while let Some(op) = walk.next() {
            match op.symbol_name().filter(|name| op != symbol && is_removable(op) && !reached.contains(name))
            {
                Some(name) => {
                    unreached.entry(name).or_default().push(op);
                    walk.skip_contents();
                }
                None => {
                    let names = op.referenced_symbols().into_iter().filter(|&name| reached.insert(name));
                    pending.extend(names.filter_map(|name| unreached.remove(name)).flatten());
                }
            }
        }
    }
    unreached.into_values().flatten().map(OpRef::id).collect()
}

pub(super) fn erase_unused_symbols(module: &mut Module) {
    for symbol in unused_symbols(module) {
        module.erase_op(symbol).expect("nothing outside a symbol uses its values");
    }
}
