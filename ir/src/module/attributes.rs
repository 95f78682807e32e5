//! An op's two dictionaries: its own attributes, called properties, and the discardable ones.

use smallvec::SmallVec;

use super::storage::*;
use super::{Module, OpRef};
use crate::{Attr, AttrConstraint, Dims, ElementType, NamedAttr, OPERAND_SEGMENT_SIZES, Traits};

type Entries = SmallVec<[NamedAttr; 16]>;

/// The dictionaries of an op once its schema has been applied.
#[derive(Clone, Copy)]
pub(super) struct Sorted {
    pub(super) properties: Attr,
    pub(super) attributes: Attr,
    pub(super) dropped: Attr,
}

impl<'m> OpRef<'m> {
    /// The dictionary of its own attributes, written `<{...}>`.
    pub fn properties(self) -> Attr {
        self.data().properties
    }

    /// The dictionary of its discardable attributes, written `{...}`.
    pub fn attributes(self) -> Attr {
        self.data().attributes
    }

    /// The own attribute called `name`.
    pub fn property(self, name: &str) -> Option<Attr> {
        self.context().dict_get(self.properties(), name)
    }

    /// The attribute called `name`, own or discardable.
    pub fn attr(self, name: &str) -> Option<Attr> {
        self.property(name).or_else(|| self.context().dict_get(self.attributes(), name))
    }

    /// The value of the attribute called `name`, if it is there and of kind `K`.
    pub fn read<K: AttrConstraint>(self, name: &str) -> Option<K::Value<'m>> {
        K::read(self.context(), self.attr(name)?)
    }
}

impl Module {
    /// Sets an attribute of `op`. It is a property if the schema says so, or if it is one already.
    pub fn set_attr(&mut self, op: OpId, name: &str, value: Attr) {
        self.change_attr(op, name, Some(value));
    }

    /// Removes an attribute of `op`, if it is there. One that has a default returns to that.
    pub fn remove_attr(&mut self, op: OpId, name: &str) {
        self.change_attr(op, name, None);
    }

    /// Replaces both dictionaries of `op`, sorting their entries as [`create_op`](Self::create_op) does.
    pub(crate) fn set_dictionaries(&mut self, op: OpId, properties: Attr, attributes: Attr) {
        let sizes = self.op(op).group_sizes();
        let sorted = self.sort_attributes(self.op(op).kind(), properties, attributes);
        self.ops[op].properties = sorted.properties;
        self.ops[op].attributes = sorted.attributes;
        self.index_symbol(op);
        if let Some(sizes) = sizes {
            self.record_group_sizes(op, &sizes);
        }
    }

    fn change_attr(&mut self, op: OpId, name: &str, value: Option<Attr>) {
        let read = self.op(op);
        let (mut properties, mut attributes) = (read.properties(), read.attributes());
        let dictionary = if read.property(name).is_some() { &mut properties } else { &mut attributes };
        *dictionary = self.context.dict_with(*dictionary, name, value);
        self.set_dictionaries(op, properties, attributes);
    }

    pub(super) fn record_group_sizes(&mut self, op: OpId, sizes: &[usize]) {
        if self.op(op).has(Traits::OPERAND_SEGMENT_SIZES) {
            let sizes: Dims = sizes.iter().map(|&size| size as i64).collect();
            let sizes = self.context.dense_array_attr(ElementType::I32, &sizes);
            let properties = &mut self.ops[op].properties;
            *properties = self.context.dict_with(*properties, OPERAND_SEGMENT_SIZES, Some(sizes));
        }
    }

    /// Applies the schema of `kind`, once for each distinct pair of dictionaries.
    pub(super) fn sort_attributes(&mut self, kind: KindId, properties: Attr, attributes: Attr) -> Sorted {
        let Some(def) = &self.kinds[kind].def else {
            return Sorted { properties, attributes, dropped: Attr::EMPTY_DICT };
        };
        let context = &mut self.context;
        *self.sorted_attributes.entry((kind, properties, attributes)).or_insert_with(|| {
            let is_own = |entry: &NamedAttr| def.owns_attribute(context.str(entry.name));
            let entries = |dictionary| context.dict_entries(dictionary).iter().copied();
            let (mut own, dropped): (Entries, Entries) =
                entries(properties).partition(|entry| def.is_open || is_own(entry));
            let (promoted, discardable): (Entries, Entries) = entries(attributes).partition(is_own);
            let lacks = |own: &Entries, name| own.iter().all(|entry| entry.name != name);
            for entry in promoted {
                if lacks(&own, entry.name) {
                    own.push(entry);
                }
            }
            for spec in &def.attributes {
                let name = context.name(&spec.name);
                if let Some(default) = spec.default.as_ref().filter(|_| lacks(&own, name)) {
                    own.extend(spec.kind.make(context, default).map(|value| NamedAttr { name, value }));
                }
            }
            Sorted {
                properties: context.dict_attr(&own),
                attributes: context.dict_attr(&discardable),
                dropped: context.dict_attr(&dropped),
            }
        })
    }
}
