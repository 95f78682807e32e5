//! Finding ops by their `sym_name`.

use hashbrown::HashMap;

use super::{OpId, OpRef};
use crate::Traits;

/// The attribute that names a symbol.
pub const SYMBOL_NAME: &str = "sym_name";

/// The attribute that makes a symbol `private` or `nested`.
pub const SYMBOL_VISIBILITY: &str = "sym_visibility";

impl<'m> OpRef<'m> {
    /// Its name as a symbol, without the `@`.
    pub fn symbol_name(self) -> Option<&'m str> {
        self.context().as_string(self.attr(SYMBOL_NAME)?)
    }

    /// Whether, as a symbol, it is visible from everywhere.
    pub fn is_public(self) -> bool {
        self.attr(SYMBOL_VISIBILITY).is_none_or(|attr| self.context().as_string(attr) == Some("public"))
    }

    /// This op if it is a symbol table, and otherwise the nearest one around it.
    pub fn symbol_table(self) -> Option<OpRef<'m>> {
        self.self_and_ancestors().find(|op| op.has(Traits::SYMBOL_TABLE))
    }

    /// The symbols directly inside it, with their names.
    pub fn symbols(self) -> impl Iterator<Item = (&'m str, OpRef<'m>)> {
        self.body().into_iter().flat_map(|block| block.ops()).filter_map(|op| Some((op.symbol_name()?, op)))
    }

    /// The symbol `name` of its [symbol table](Self::symbol_table), found by a scan.
    /// For many lookups, use [`SymbolTables`].
    pub fn lookup_symbol(self, name: &str) -> Option<OpRef<'m>> {
        self.symbol_table()?.symbols().find(|&(symbol, _)| symbol == name).map(|(_, op)| op)
    }
}

/// Looks symbols up in constant time, indexing each table of one module when it is first needed.
///
/// It does not see symbols that are added or renamed after that.
#[derive(Clone, Debug, Default)]
pub struct SymbolTables {
    tables: HashMap<OpId, HashMap<Box<str>, OpId>>,
}

impl SymbolTables {
    /// An empty index.
    pub fn new() -> Self {
        Self::default()
    }

    /// The first symbol called `name` in the [symbol table](OpRef::symbol_table) of `from`.
    pub fn lookup<'m>(&mut self, from: OpRef<'m>, name: &str) -> Option<OpRef<'m>> {
        let table = from.symbol_table()?;
        let index = self.tables.entry(table.id()).or_insert_with(|| {
            let mut index = HashMap::new();
            for (name, op) in table.symbols() {
                index.entry(name.into()).or_insert(op.id());
            }
            index
        });
        index.get(name).filter(|&&op| from.module.is_live(op)).map(|&op| from.module.op(op))
    }
}
