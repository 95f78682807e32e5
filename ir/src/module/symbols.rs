//! Finding ops by their `sym_name`.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::{BlockId, BlockRef, Module, OpId, OpRef, RegionId};
use crate::{AttrKind, Traits};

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

    /// Every name in the symbol references among its attributes, nested names too.
    pub fn referenced_symbols(self) -> Vec<&'m str> {
        let (context, mut names) = (self.context(), Vec::new());
        let (mut pending, mut seen) = (vec![self.properties(), self.attributes()], HashSet::new());
        while let Some(attr) = pending.pop() {
            match context.attr_kind(attr) {
                AttrKind::SymbolRef(path) => names.extend(path.iter().map(|&name| context.str(name))),
                AttrKind::Array(items) if seen.insert(attr) => pending.extend(items),
                AttrKind::Dict(entries) if seen.insert(attr) => {
                    pending.extend(entries.iter().map(|entry| entry.value))
                }
                AttrKind::Declared(instance) if seen.insert(attr) => {
                    pending.extend(instance.parameters().iter().flatten())
                }
                _ => {}
            }
        }
        names
    }

    /// The first symbol called `name` in its [symbol table](Self::symbol_table).
    ///
    /// The first lookup indexes the module's tables. Later ones take constant time, and see every edit.
    pub fn lookup_symbol(self, name: &str) -> Option<OpRef<'m>> {
        let (module, block) = (self.module, self.symbol_table()?.body()?.id());
        let candidates = module.symbols.get_or_init(|| SymbolIndex::of(module)).0.get(&block)?.get(name)?;
        candidates.iter().find(|&&op| module.is_symbol(op, block, name)).map(|&op| module.op(op))
    }
}

/// For each block of a symbol table and each name, the ops that have had that name there. Some may
/// have left since; the others are in the order of the block.
#[derive(Clone, Default)]
pub(super) struct SymbolIndex(HashMap<BlockId, HashMap<Box<str>, SmallVec<[OpId; 1]>>>);

impl SymbolIndex {
    fn of(module: &Module) -> Self {
        let mut index = Self::default();
        let blocks = module.blocks.keys().filter(|&block| module.is_block_live(block));
        blocks.for_each(|block| index.add_block(module.block(block)));
        index
    }

    fn add_block(&mut self, block: BlockRef<'_>) {
        if is_in_table(block) {
            let mut names = HashMap::<Box<str>, SmallVec<_>>::new();
            for (name, op) in block.ops().filter_map(|op| Some((op.symbol_name()?, op.id()))) {
                names.entry(name.into()).or_default().push(op);
            }
            self.0.insert(block.id(), names);
        }
    }

    fn add_op(&mut self, op: OpRef<'_>) {
        let Some(block) = op.block().filter(|&block| is_in_table(block)) else { return };
        let (Some(name), module) = (op.symbol_name(), op.module) else { return };
        let ops = self.0.entry(block.id()).or_default().entry(name.into()).or_default();
        ops.retain(|other| *other != op.id() && module.is_symbol(*other, block.id(), name));
        ops.insert(ops.partition_point(|&other| module.op(other).is_before(op)), op.id());
    }
}

fn is_in_table(block: BlockRef<'_>) -> bool {
    block.parent_op().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE))
}

impl Module {
    /// Keeps the index true to the place and the name that `op` now has.
    pub(super) fn index_symbol(&mut self, op: OpId) {
        self.update_symbols(|index, module| index.add_op(module.op(op)));
    }

    /// Keeps the index true to the op that now holds `block`.
    pub(super) fn index_block(&mut self, block: BlockId) {
        self.update_symbols(|index, module| index.add_block(module.block(block)));
    }

    /// Keeps the index true to the op that now holds `region`.
    pub(super) fn index_region(&mut self, region: RegionId) {
        self.update_symbols(|index, module| {
            module.region(region).blocks().for_each(|it| index.add_block(it))
        });
    }

    /// Until the first lookup there is no index, and nothing to do.
    #[inline]
    fn update_symbols(&mut self, update: impl FnOnce(&mut SymbolIndex, &Self)) {
        if self.symbols.get().is_some()
            && let Some(mut index) = self.symbols.take()
        {
            update(&mut index, self);
            self.symbols = index.into();
        }
    }

    fn is_symbol(&self, op: OpId, block: BlockId, name: &str) -> bool {
        self.is_live(op) && self.ops[op].block == block.into() && self.op(op).symbol_name() == Some(name)
    }
}
