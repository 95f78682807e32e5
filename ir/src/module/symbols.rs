//! Finding ops by their `sym_name`.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{BlockId, Module, OpId, OpRef};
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

    /// The first symbol called `name` in its [symbol table](Self::symbol_table).
    ///
    /// The first lookup indexes the whole module. Later ones take constant time, and see every edit.
    pub fn lookup_symbol(self, name: &str) -> Option<OpRef<'m>> {
        let (module, block) = (self.module, self.symbol_table()?.body()?);
        let index = module.symbols.get_or_init(|| SymbolIndex::of(module));
        let candidates = index.0.get(&block.id())?.get(name)?.iter().filter(|&&op| module.is_live(op));
        candidates
            .map(|&op| module.op(op))
            .filter(|op| op.block() == Some(block) && op.symbol_name() == Some(name))
            .reduce(|first, op| if op.is_before(first) { op } else { first })
    }
}

/// For each block and name, the ops that have had that name there. Some may have left since.
#[derive(Clone, Default)]
pub(super) struct SymbolIndex(HashMap<BlockId, HashMap<Box<str>, SmallVec<[OpId; 1]>>>);

impl SymbolIndex {
    fn of(module: &Module) -> Self {
        let mut index = Self::default();
        module.ops.keys().filter(|&op| module.is_live(op)).for_each(|op| index.add(module.op(op)));
        index
    }

    fn add(&mut self, op: OpRef<'_>) {
        let Some((block, name)) = op.block().zip(op.symbol_name()) else { return };
        let ops = self.0.entry(block.id()).or_default().entry(name.into()).or_default();
        if !ops.contains(&op.id()) {
            ops.push(op.id());
        }
    }
}

impl Module {
    /// Keeps the index, if there is one yet, true to the block and name that `op` now has.
    pub(super) fn index_symbol(&mut self, op: OpId) {
        if self.symbols.get().is_some()
            && let Some(mut index) = self.symbols.take()
        {
            index.add(self.op(op));
            self.symbols = index.into();
        }
    }
}

/// Looks symbols up during one pass over a module, indexing only the tables that it is asked about.
///
/// Unlike [`OpRef::lookup_symbol`], it does not see symbols that are added or renamed after that.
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
