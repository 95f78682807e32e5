//! Copying ops, within a module or into another.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::storage::*;
use super::{BlockRef, EditError, InsertPoint, Module, OpRef, OpState};
use crate::{Attr, Importer, Loc, Name, Type};

/// The counterparts of values and blocks in a copy. Copying an op adds all that the op defines.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: HashMap<ValueId, ValueId>,
    blocks: HashMap<BlockId, BlockId>,
}

impl Mapping {
    /// An empty mapping.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `copy` where the original uses `original`.
    pub fn insert(&mut self, original: ValueId, copy: ValueId) {
        self.values.insert(original, copy);
    }

    /// Makes copies branch to `copy` where the original branches to `original`.
    pub fn insert_block(&mut self, original: BlockId, copy: BlockId) {
        self.blocks.insert(original, copy);
    }

    /// The counterpart of `original`.
    pub fn get(&self, original: ValueId) -> Option<ValueId> {
        self.values.get(&original).copied()
    }

    /// The operands that a copy of `op` would have.
    pub fn operands_of(&self, op: OpRef<'_>) -> Vec<ValueId> {
        op.operands().ids().map(|value| self.get(value).unwrap_or(value)).collect()
    }
}

/// Collects pairs of an original and its counterpart.
impl FromIterator<(ValueId, ValueId)> for Mapping {
    fn from_iter<I: IntoIterator<Item = (ValueId, ValueId)>>(pairs: I) -> Self {
        Self { values: pairs.into_iter().collect(), blocks: HashMap::new() }
    }
}

impl Module {
    /// Makes a detached copy of `op` and its contents. Operands that `mapping` lacks stay as they are.
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping) -> OpId {
        Copier::new(self, None, mapping).copy_tree(op)
    }

    /// Makes a copy of `region` that no op owns yet. Values from outside that `mapping` lacks stay as they are.
    pub fn clone_region(&mut self, region: RegionId, mapping: &mut Mapping) -> RegionId {
        let inner = self.region(region).blocks().flat_map(BlockRef::ops).flat_map(OpRef::walk);
        let ops: Vec<_> = inner.map(OpRef::id).collect();
        let mut copier = Copier::new(self, None, mapping);
        let copy = copier.copy_region(region);
        copier.copy_ops(&ops, None);
        copy
    }

    /// Makes a detached copy of an op of another module, interning its types, attributes and locations.
    ///
    /// `mapping` must hold a value of this module for each value that comes from outside `op`.
    pub fn import_op(&mut self, op: OpRef<'_>, mapping: &mut Mapping) -> Result<OpId, EditError> {
        let inside: HashSet<OpId> = op.walk().map(OpRef::id).collect();
        let holds = |owner: Option<OpRef<'_>>| owner.is_some_and(|owner| inside.contains(&owner.id()));
        for inner in op.walk() {
            let values_known = inner.operands().iter().all(|value| {
                mapping.values.contains_key(&value.id())
                    || holds(value.defining_op().or_else(|| value.block()?.parent_op()))
            });
            let blocks_known = inner.successors().iter().all(|&block| {
                mapping.blocks.contains_key(&block) || holds(op.module.block(block).parent_op())
            });
            if !values_known || !blocks_known {
                return Err(EditError::Unmapped { op: inner.name().to_owned() });
            }
        }
        Ok(Copier::new(self, Some(op.module), mapping).copy_tree(op.id()))
    }
}

struct Copier<'a> {
    to: &'a mut Module,
    /// `None` when copying within `to`.
    foreign: Option<(&'a Module, Importer<'a>)>,
    mapping: &'a mut Mapping,
    /// Results that have no copy yet, each with its placeholder if it has been used.
    pending: HashMap<ValueId, Option<ValueId>>,
}

impl<'a> Copier<'a> {
    fn new(to: &'a mut Module, from: Option<&'a Module>, mapping: &'a mut Mapping) -> Self {
        let foreign = from.map(|from| (from, Importer::new(from.context())));
        Self { to, foreign, mapping, pending: HashMap::new() }
    }

    fn source(&self) -> &Module {
        self.foreign.as_ref().map_or(self.to, |(from, _)| from)
    }

    fn copy_tree(mut self, top: OpId) -> OpId {
        let ops: Vec<OpId> = self.source().op(top).walk().map(OpRef::id).collect();
        self.copy_ops(&ops, Some(top))[0]
    }

    /// Copies `ops`, which are in the order of a walk. All but `top` go to the counterparts of their blocks.
    fn copy_ops(&mut self, ops: &[OpId], top: Option<OpId>) -> SmallVec<[OpId; 1]> {
        let results = ops.iter().flat_map(|&op| self.source().op(op).results().ids());
        self.pending = results.map(|result| (result, None)).collect();
        // All blocks come first, since an op may name one that the walk reaches later.
        let regions: Vec<_> = ops.iter().map(|&op| self.copy_regions(op)).collect();
        let copy = |(&op, regions): (&OpId, SmallVec<_>)| {
            let copy = self.copy_op(op, &regions);
            if Some(op) != top {
                let block = self.mapping.blocks[&self.source().ops[op].block.unwrap()];
                // The copy's contents come later, so it cannot enclose the block.
                self.to.place_op(copy, block, InsertPoint::End(block));
            }
            copy
        };
        ops.iter().zip(regions).map(copy).collect()
    }

    fn copy_regions(&mut self, op: OpId) -> SmallVec<[RegionId; 2]> {
        let regions: SmallVec<[RegionId; 2]> = self.source().op(op).regions().map(Into::into).collect();
        regions.into_iter().map(|region| self.copy_region(region)).collect()
    }

    /// Copies the blocks of `region`, without their ops.
    fn copy_region(&mut self, region: RegionId) -> RegionId {
        let blocks: Vec<BlockId> = self.source().region(region).blocks().map(Into::into).collect();
        let copy = self.to.create_region();
        for block in blocks {
            let block = self.copy_block(block);
            self.to.place_block(block, copy, None);
        }
        copy
    }

    fn copy_block(&mut self, block: BlockId) -> BlockId {
        let copy = self.to.create_block(&[]);
        for argument in self.source().block(block).arguments().to_vec() {
            let (ty, loc) = (self.type_of(argument), self.loc(self.source().value(argument).loc()));
            self.mapping.insert(argument, self.to.add_argument(copy, ty, loc));
        }
        self.mapping.insert_block(block, copy);
        copy
    }

    fn copy_op(&mut self, op: OpId, regions: &[RegionId]) -> OpId {
        let original = self.source().op(op);
        let (name, data, position) = (original.name_id(), original.data().clone(), original.position());
        let (operands, results) = (original.operands().to_vec(), original.results().to_vec());
        let counterpart = |block: &BlockId| *self.mapping.blocks.get(block).unwrap_or(block);
        let successors: Vec<_> = original.successors().iter().map(counterpart).collect();

        let state = OpState {
            name: self.name(name),
            loc: self.loc(data.loc),
            operands: &operands.into_iter().map(|value| self.operand(value)).collect::<Vec<_>>(),
            group_sizes: None,
            result_types: &results.iter().map(|&result| self.type_of(result)).collect::<Vec<_>>(),
            properties: self.attr(data.properties),
            attributes: self.attr(data.attributes),
            successors: &successors,
            regions,
        };
        let copy = self.to.create_op(state);
        if let Some(position) = position {
            self.to.set_position(copy, position);
        }
        for (index, result) in results.into_iter().enumerate() {
            let value = self.to.op(copy).result(index).id();
            self.mapping.insert(result, value);
            if let Some(Some(placeholder)) = self.pending.remove(&result) {
                self.to.resolve_placeholder(placeholder, value);
            }
        }
        copy
    }

    fn operand(&mut self, value: ValueId) -> ValueId {
        match self.pending.get(&value) {
            None => self.mapping.get(value).unwrap_or(value),
            Some(&Some(placeholder)) => placeholder,
            Some(None) => {
                let ty = self.type_of(value);
                let placeholder = self.to.create_placeholder(ty);
                self.pending.insert(value, Some(placeholder));
                placeholder
            }
        }
    }

    fn type_of(&mut self, value: ValueId) -> Type {
        let ty = self.source().value(value).type_id();
        self.foreign.as_mut().map_or(ty, |(_, importer)| importer.ty(&mut self.to.context, ty))
    }

    fn attr(&mut self, attr: Attr) -> Attr {
        self.foreign.as_mut().map_or(attr, |(_, importer)| importer.attr(&mut self.to.context, attr))
    }

    fn loc(&mut self, loc: Loc) -> Loc {
        self.foreign.as_mut().map_or(loc, |(_, importer)| importer.loc(&mut self.to.context, loc))
    }

    fn name(&mut self, name: Name) -> Name {
        self.foreign.as_ref().map_or(name, |(_, importer)| importer.name(&mut self.to.context, name))
    }
}
