//! The IR itself: arenas of ops, values, blocks and regions.
//!
//! Reading goes through `Copy` handles that borrow the module ([`OpRef`], [`ValueRef`], [`BlockRef`],
//! [`RegionRef`]); editing goes through `&mut Module` and plain ids.

mod attributes;
mod block_ref;
mod blocks;
mod clone;
mod create;
mod erase;
mod error;
mod focus;
mod handles;
mod op_ref;
mod order;
mod resize;
mod revive;
mod source;
mod storage;
mod symbols;
mod uses;
mod value_list;
mod value_ref;
mod walk;

use std::fmt;
use std::sync::{Arc, OnceLock};

use cranelift_entity::{EntityRef, PrimaryMap};
use hashbrown::HashMap;

pub use clone::Mapping;
pub use create::OpState;
pub use error::EditError;
pub(crate) use focus::WrittenArguments;
pub use handles::{BlockRef, OpRef, RegionRef, ValueRef};
pub use order::InsertPoint;
pub(crate) use revive::Remains;
pub(crate) use source::NameStem;
pub use source::SpelledName;
pub(crate) use storage::KindId;
pub use storage::{BlockId, OpId, RegionId, ValueId};
pub use symbols::{SYMBOL_NAME, SYMBOL_VISIBILITY};
pub use value_list::{Tensors, ValueIter, ValueList, Values};
pub use value_ref::{TensorRef, Use};
pub use walk::Walk;

use crate::{Attr, Context, Name, Registry};
use storage::*;

/// A tree of ops under one root, with everything that they refer to.
///
/// Erasing leaves a tombstone: passing an erased id to any method but the `is_live` family panics.
#[derive(Clone)]
pub struct Module {
    context: Context,
    registry: Registry,
    root: OpId,
    kinds: PrimaryMap<KindId, Kind>,
    kind_by_name: HashMap<Name, KindId>,
    ops: PrimaryMap<OpId, OpData>,
    extras: PrimaryMap<ExtraId, Extra>,
    slots: PrimaryMap<SlotId, Slot>,
    values: PrimaryMap<ValueId, ValueData>,
    arguments: PrimaryMap<ArgumentId, ArgumentData>,
    blocks: PrimaryMap<BlockId, BlockData>,
    regions: PrimaryMap<RegionId, RegionData>,
    sorted_attributes: HashMap<(KindId, Attr, Attr), attributes::Sorted>,
    source: source::SourceFacts,
    symbols: OnceLock<symbols::SymbolIndex>,
    written_outside: Option<Arc<WrittenArguments>>,
}

impl Module {
    /// An empty `builtin.module`.
    pub fn new(registry: &Registry) -> Self {
        let mut module = Self {
            context: Context::with_registry(registry),
            registry: registry.clone(),
            root: OpId::new(0),
            kinds: PrimaryMap::new(),
            kind_by_name: HashMap::new(),
            ops: PrimaryMap::new(),
            extras: PrimaryMap::new(),
            slots: PrimaryMap::new(),
            values: PrimaryMap::new(),
            arguments: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            regions: PrimaryMap::new(),
            sorted_attributes: HashMap::new(),
            source: source::SourceFacts::default(),
            symbols: OnceLock::new(),
            written_outside: None,
        };
        let (region, _) = module.create_region_with_block(&[]);
        let name = module.context.name("builtin.module");
        module.root = module.create_op(OpState { regions: &[region], ..OpState::new(name) });
        module
    }

    /// The interned types, attributes, names and locations.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The context, for interning.
    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.context
    }

    /// The registry that gives ops their definitions.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The outermost op. While a pass runs under an [anchor](crate::pass::Passes::pipeline), it is that op.
    pub fn root(&self) -> OpRef<'_> {
        self.op(self.root)
    }

    /// Makes `op` the outermost op, taking it out of its block. The old root becomes a detached op.
    pub(crate) fn set_root(&mut self, op: OpId) {
        self.detach_op(op);
        self.root = op;
    }

    /// The block directly inside the root.
    ///
    /// # Panics
    /// If the root has none, as a function that is only declared.
    pub fn body(&self) -> BlockRef<'_> {
        self.root().body().expect("the root op has a block")
    }

    /// Reads an op.
    #[track_caller]
    pub fn op(&self, op: OpId) -> OpRef<'_> {
        assert!(self.is_live(op), "{op} has been erased");
        OpRef { module: self, id: op }
    }

    /// Reads a value.
    #[track_caller]
    pub fn value(&self, value: ValueId) -> ValueRef<'_> {
        assert!(self.is_value_live(value), "{value} has been erased");
        ValueRef { module: self, id: value }
    }

    /// Reads a block.
    #[track_caller]
    pub fn block(&self, block: BlockId) -> BlockRef<'_> {
        assert!(self.is_block_live(block), "{block} has been erased");
        BlockRef { module: self, id: block }
    }

    /// Reads a region.
    #[track_caller]
    pub fn region(&self, region: RegionId) -> RegionRef<'_> {
        assert!(self.is_region_live(region), "{region} has been erased");
        RegionRef { module: self, id: region }
    }

    /// Whether `op` exists and has not been erased.
    pub fn is_live(&self, op: OpId) -> bool {
        self.ops.get(op).is_some_and(|data| data.kind.is_some())
    }

    /// Whether `value` exists and has not been erased.
    pub fn is_value_live(&self, value: ValueId) -> bool {
        self.values.get(value).is_some_and(|data| data.origin.unpack() != Origin::Erased)
    }

    /// Whether `block` exists and has not been erased.
    pub fn is_block_live(&self, block: BlockId) -> bool {
        self.blocks.get(block).is_some_and(|data| !data.is_erased)
    }

    /// Whether `region` exists and has not been erased.
    pub fn is_region_live(&self, region: RegionId) -> bool {
        self.regions.get(region).is_some_and(|data| !data.is_erased)
    }

    /// One more than the largest op index, for sizing side tables.
    pub(crate) fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    /// The id that the next op will get.
    pub(crate) fn next_op_id(&self) -> OpId {
        self.ops.next_key()
    }

    /// One more than the largest value index, for sizing side tables.
    pub(crate) fn value_capacity(&self) -> usize {
        self.values.len()
    }

    #[track_caller]
    fn op_mut(&mut self, op: OpId) -> &mut OpData {
        self.op(op);
        &mut self.ops[op]
    }

    #[inline]
    fn extra(&self, op: OpId) -> Option<&Extra> {
        self.ops[op].extra.map(|extra| &self.extras[extra])
    }

    fn extra_mut(&mut self, op: OpId) -> &mut Extra {
        let extra = self.ops[op].extra.expand().unwrap_or_else(|| self.extras.push(Extra::default()));
        self.ops[op].extra = extra.into();
        &mut self.extras[extra]
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Module({} ops)", self.root().walk().count())
    }
}
