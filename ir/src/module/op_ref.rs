//! Reading ops.

use std::iter::successors;

use super::storage::*;
use super::value_list::Source;
use super::{BlockRef, OpRef, RegionRef, ValueRef, Values};
use crate::registry::schema::{GroupSizes, deal, group_range};
use crate::{Loc, Name, OPERAND_SEGMENT_SIZES, OpDef, TensorType, Traits, View};

impl<'m> OpRef<'m> {
    /// The full name, such as `func.call`.
    pub fn name(self) -> &'m str {
        self.context().str(self.name_id())
    }

    /// The full name, interned.
    pub fn name_id(self) -> Name {
        self.module.kinds[self.kind()].name
    }

    /// The definition, unless the op is unregistered.
    #[inline]
    pub fn def(self) -> Option<&'m OpDef> {
        self.module.kinds[self.kind()].def.as_ref()
    }

    /// The traits. An unregistered op has none.
    pub fn traits(self) -> Traits {
        self.module.kinds[self.kind()].traits
    }

    /// Whether it has all of `traits`.
    #[inline]
    pub fn has(self, traits: Traits) -> bool {
        self.traits().contains(traits)
    }

    /// The typed view `V` of this op, if it is such an op.
    pub fn cast<V: View<'m>>(self) -> Option<V> {
        V::matches(self).then(|| V::wrap(self))
    }

    /// Whether `V` is a view of this op.
    pub fn is<V: View<'m>>(self) -> bool {
        V::matches(self)
    }

    /// Where it comes from.
    pub fn loc(self) -> Loc {
        self.data().loc
    }

    /// The operands of all groups.
    #[inline]
    pub fn operands(self) -> Values<'m> {
        Values::new(self.module, Source::Operands(self.id), 0..self.data().operand_count as usize)
    }

    /// Operand `index`, counting through all groups.
    #[track_caller]
    pub fn operand(self, index: usize) -> ValueRef<'m> {
        self.operands().at(index)
    }

    /// The operands of each group of the schema.
    ///
    /// An op that is unregistered, or whose operands do not fit its schema, has them all in one group.
    pub fn operand_groups(self) -> impl ExactSizeIterator<Item = Values<'m>> {
        let sizes = self.group_sizes().unwrap_or_else(|| [self.operands().len()].into_iter().collect());
        (0..sizes.len()).map(move |index| self.operands().slice(group_range(&sizes, index)))
    }

    /// The operands of the group called `name`; `None` if there is none or the operands do not fit.
    pub fn operand_group(self, name: &str) -> Option<Values<'m>> {
        let index = self.def()?.operand_group(name)?;
        Some(self.operands().slice(group_range(&self.group_sizes()?, index)))
    }

    /// The operands that it changes in place.
    pub fn written_operands(self) -> impl Iterator<Item = ValueRef<'m>> {
        let written = self.def().into_iter().flat_map(|def| &def.operands).filter(|group| group.is_written);
        written.filter_map(move |group| self.operand_group(&group.name)).flatten()
    }

    /// The size of each operand group, if the op is registered and its operands fit its schema.
    pub(crate) fn group_sizes(self) -> Option<GroupSizes> {
        let (def, total) = (self.def()?, self.operands().len());
        let groups = &def.operands;
        if !self.has(Traits::OPERAND_SEGMENT_SIZES) {
            return def.deal_operands(total);
        }
        let recorded = self.context().as_int_array(self.property(OPERAND_SEGMENT_SIZES)?)?;
        let sizes: GroupSizes = recorded
            .iter()
            .map(|&size| u32::try_from(size).ok().map(|size| size as usize))
            .collect::<Option<_>>()?;
        let fits = sizes.len() == groups.len()
            && sizes.iter().sum::<usize>() == total
            && groups.iter().zip(&sizes).all(|(group, &size)| group.count.allows(size));
        fits.then_some(sizes)
    }

    /// The results.
    #[inline]
    pub fn results(self) -> Values<'m> {
        let first = self.data().first_result as usize;
        Values::new(self.module, Source::Consecutive, first..first + self.data().result_count as usize)
    }

    /// Result `index`.
    #[track_caller]
    pub fn result(self, index: usize) -> ValueRef<'m> {
        self.results().at(index)
    }

    /// The results of the group called `name`; `None` if there is none or the results do not fit.
    pub fn result_group(self, name: &str) -> Option<Values<'m>> {
        let groups = &self.def()?.results;
        let index = groups.iter().position(|group| group.name == name)?;
        Some(self.results().slice(group_range(&deal(groups, self.results().len())?, index)))
    }

    /// The type of result `index`.
    ///
    /// # Panics
    /// If that is not a ranked tensor, or if the op is being built and its results are still unknown.
    #[track_caller]
    pub fn result_type(self, index: usize) -> &'m TensorType {
        self.result(index).tensor_type().expect("the result is a ranked tensor")
    }

    /// Whether no op uses any of its results.
    pub fn is_unused(self) -> bool {
        self.results().iter().all(ValueRef::is_unused)
    }

    /// Its results, and the arguments of the blocks directly inside it.
    pub fn defined_values(self) -> impl Iterator<Item = ValueRef<'m>> {
        let arguments = self.regions().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments);
        self.results().iter().chain(arguments)
    }

    /// The regions.
    #[inline]
    pub fn regions(self) -> impl ExactSizeIterator<Item = RegionRef<'m>> + DoubleEndedIterator + Clone {
        let regions = self.module.extra(self.id).map_or(&[][..], |extra| &extra.regions);
        regions.iter().map(move |&id| RegionRef { module: self.module, id })
    }

    /// The first block of the first region.
    pub fn body(self) -> Option<BlockRef<'m>> {
        self.regions().next()?.entry()
    }

    /// The blocks that control may go to.
    pub fn successors(self) -> &'m [BlockId] {
        self.module.extra(self.id).map_or(&[], |extra| &extra.successors)
    }

    /// The block that it is in.
    pub fn block(self) -> Option<BlockRef<'m>> {
        self.data().block.map(|id| BlockRef { module: self.module, id })
    }

    /// The op that it is directly inside.
    pub fn parent(self) -> Option<OpRef<'m>> {
        self.block()?.parent_op()
    }

    /// This op, its parent, and so on outwards.
    pub fn self_and_ancestors(self) -> impl Iterator<Item = OpRef<'m>> {
        // Lazy, unlike `successors`, which would look up a parent that is seldom needed.
        std::iter::once(self)
            .chain(std::iter::once(self).flat_map(|op| successors(op.parent(), |op| op.parent())))
    }

    /// The nearest op around this one that `V` is a view of.
    pub fn enclosing<V: View<'m>>(self) -> Option<V> {
        self.self_and_ancestors().skip(1).find_map(OpRef::cast)
    }

    /// Whether `inner` is this op or lies anywhere inside it.
    pub fn contains(self, inner: OpRef<'_>) -> bool {
        inner.self_and_ancestors().any(|op| op == self)
    }

    /// The next op of the block.
    #[inline]
    pub fn next(self) -> Option<OpRef<'m>> {
        self.data().next.map(|id| OpRef { id, ..self })
    }

    /// The previous op of the block.
    pub fn prev(self) -> Option<OpRef<'m>> {
        self.data().prev.map(|id| OpRef { id, ..self })
    }

    /// Whether `other` comes later in the same block. This takes constant time.
    pub fn is_before(self, other: OpRef<'_>) -> bool {
        let (this, other) = (self.data(), other.data());
        this.block.is_some() && this.block == other.block && this.sequence < other.sequence
    }

    pub(crate) fn kind(self) -> KindId {
        self.data().kind.unwrap()
    }

    #[inline]
    pub(super) fn data(self) -> &'m OpData {
        &self.module.ops[self.id]
    }
}
