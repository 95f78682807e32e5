//! The one function through which every op is made.

use super::Module;
use super::storage::*;
use crate::{Attr, Loc, Name, Traits, Type};

/// Everything that an op is made from. Start from [`OpState::new`], and set the fields that you need.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OpState<'a> {
    /// The full name, such as `func.call`.
    pub name: Name,
    /// Where the op comes from.
    pub loc: Loc,
    /// The operands of all groups, in order.
    pub operands: &'a [ValueId],
    /// The size of each operand group. If given, it becomes `operandSegmentSizes` on an op that has one.
    pub group_sizes: Option<&'a [usize]>,
    /// The type of each result.
    pub result_types: &'a [Type],
    /// The dictionary written `<{...}>`.
    pub properties: Attr,
    /// The dictionary written `{...}`.
    pub attributes: Attr,
    /// The blocks that control may go to.
    pub successors: &'a [BlockId],
    /// Regions from [`Module::create_region`] that no op owns yet.
    pub regions: &'a [RegionId],
}

impl OpState<'_> {
    /// An op that has only a name.
    pub fn new(name: Name) -> Self {
        Self {
            name,
            loc: Loc::UNKNOWN,
            operands: &[],
            group_sizes: None,
            result_types: &[],
            properties: Attr::EMPTY_DICT,
            attributes: Attr::EMPTY_DICT,
            successors: &[],
            regions: &[],
        }
    }
}

impl Module {
    /// Makes an op that is in no block yet; see [`insert_op`](Self::insert_op). Nothing is verified.
    ///
    /// For a registered op, the schema decides which attributes are properties, whichever dictionary they
    /// come in. Defaults are filled in, and unknown properties are
    /// [set aside](crate::OpRef::dropped_properties).
    ///
    /// # Panics
    /// If a handle is stale, or a region has an owner already.
    pub fn create_op(&mut self, state: OpState<'_>) -> OpId {
        let kind = self.kind_named(state.name);
        let sorted = self.sort_attributes(kind, state.properties, state.attributes);
        let op = self.ops.push(OpData {
            kind: kind.into(),
            first_slot: self.slots.next_key().as_u32(),
            operand_count: state.operands.len() as u32,
            first_result: 0,
            result_count: 0,
            properties: sorted.properties,
            attributes: sorted.attributes,
            loc: state.loc,
            block: None.into(),
            prev: None.into(),
            next: None.into(),
            extra: None.into(),
            sequence: 0,
        });
        for &value in state.operands {
            let slot = self.slots.push(Slot { value, owner: op, prev: None.into(), next: None.into() });
            self.link(slot, value);
        }
        self.give_results(op, state.result_types);
        if let Some(sizes) = state.group_sizes {
            self.record_group_sizes(op, sizes);
        }
        if sorted.dropped != Attr::EMPTY_DICT {
            self.source.dropped_properties.insert(op, sorted.dropped);
        }
        if !state.regions.is_empty() || !state.successors.is_empty() {
            self.adopt(op, state.regions, state.successors);
        }
        op
    }

    /// A stand-in for a value that is not defined yet. Replace it with
    /// [`resolve_placeholder`](Self::resolve_placeholder); the verifier refuses any that is still used.
    pub(crate) fn create_placeholder(&mut self, ty: Type) -> ValueId {
        self.push_value(ty, Origin::Placeholder)
    }

    /// Makes all users of `placeholder` use `value`, and erases it.
    pub(crate) fn resolve_placeholder(&mut self, placeholder: ValueId, value: ValueId) {
        assert!(self.value(placeholder).is_placeholder(), "{placeholder} is not a placeholder");
        self.replace_all_uses(placeholder, value);
        self.values[placeholder].origin = Origin::Erased.into();
    }

    /// Sets the results of an op that has none.
    pub(crate) fn give_results(&mut self, op: OpId, types: &[Type]) {
        debug_assert_eq!(self.ops[op].result_count, 0);
        self.ops[op].first_result = self.values.next_key().as_u32();
        self.ops[op].result_count = types.len() as u32;
        for &ty in types {
            self.push_value(ty, Origin::Result(op));
        }
    }

    /// Undoes the latest `create_op`, whose op must be detached and unused. Its regions survive.
    pub(crate) fn discard_new_op(&mut self, op: OpId) {
        if self.extra(op).is_some() {
            for region in std::mem::take(&mut self.extra_mut(op).regions) {
                self.regions[region].owner = None.into();
            }
        }
        self.bury_op(op);
    }

    pub(super) fn push_value(&mut self, ty: Type, origin: Origin) -> ValueId {
        self.values.push(ValueData { ty, origin: origin.into(), first_use: None.into() })
    }

    fn adopt(&mut self, op: OpId, regions: &[RegionId], successors: &[BlockId]) {
        for &region in regions {
            assert!(self.region(region).parent_op().is_none(), "{region} already belongs to an op");
            self.regions[region].owner = op.into();
            self.index_region(region);
        }
        let extra = self.extra_mut(op);
        extra.regions = regions.into();
        extra.successors = successors.into();
    }

    /// Asks the registry once per name, and again only if an unknown name may have been registered since.
    pub(crate) fn kind_named(&mut self, name: Name) -> KindId {
        let ops_known = self.registry.op_count();
        let known = self.kind_by_name.get(&name).copied();
        if let Some(kind) = known
            && (self.kinds[kind].def.is_some() || self.kinds[kind].ops_known == ops_known)
        {
            return kind;
        }
        let def = self.registry.get(self.context.str(name));
        if let (Some(kind), None) = (known, &def) {
            self.kinds[kind].ops_known = ops_known;
            return kind;
        }
        let traits = def.as_ref().map_or(Traits::empty(), |def| def.traits);
        let kind = self.kinds.push(Kind { name, def, traits, ops_known });
        self.kind_by_name.insert(name, kind);
        kind
    }

    /// The definition that an op called `name` would get. After the first call this takes no lock.
    pub(crate) fn definition(&mut self, name: Name) -> Option<&crate::OpDef> {
        let kind = self.kind_named(name);
        self.kinds[kind].def.as_ref()
    }
}
