//! Reading lists of values.

use std::marker::PhantomData;
use std::ops::Range;

use cranelift_entity::EntityRef;

use super::{BlockId, Module, OpId, TensorRef, ValueId, ValueRef};
use crate::Type;

#[derive(Clone, Copy)]
pub(super) enum Source {
    Operands(OpId),
    Arguments(BlockId),
    /// Positions are value indices.
    Consecutive,
}

/// Some operands, results or arguments, read like a slice.
#[derive(Clone, Copy)]
pub struct ValueList<'m, V> {
    module: &'m Module,
    source: Source,
    start: usize,
    len: usize,
    item: PhantomData<V>,
}

/// A list of values of any type.
pub type Values<'m> = ValueList<'m, ValueRef<'m>>;

/// A list of ranked tensors.
pub type Tensors<'m> = ValueList<'m, TensorRef<'m>>;

impl<'m, V: Copy + From<ValueRef<'m>>> ValueList<'m, V> {
    pub(super) fn new(module: &'m Module, source: Source, positions: Range<usize>) -> Self {
        Self { module, source, start: positions.start, len: positions.len(), item: PhantomData }
    }

    /// The number of values.
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there is none.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Value `index`, if there are that many.
    #[inline]
    pub fn get(self, index: usize) -> Option<V> {
        (index < self.len).then(|| ValueRef { module: self.module, id: self.id_at(index) }.into())
    }

    /// Value `index`, which must exist.
    #[track_caller]
    pub fn at(self, index: usize) -> V {
        self.get(index).expect("the index is within the list of values")
    }

    /// The first value.
    pub fn first(self) -> Option<V> {
        self.get(0)
    }

    /// The values at `positions`, which must exist.
    #[inline]
    pub fn slice(self, positions: Range<usize>) -> Self {
        assert!(positions.end <= self.len, "{positions:?} is not within {} values", self.len);
        Self { start: self.start + positions.start, len: positions.len(), ..self }
    }

    /// The values, in order.
    pub fn iter(self) -> ValueIter<'m, V> {
        ValueIter { list: self, positions: 0..self.len }
    }

    /// The id of each value.
    pub fn ids(self) -> impl ExactSizeIterator<Item = ValueId> + DoubleEndedIterator + Clone {
        (0..self.len).map(move |index| self.id_at(index))
    }

    /// The interned type of each value.
    pub fn type_ids(self) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        self.ids().map(move |value| self.module.values[value].ty)
    }

    /// The ids, which no longer borrow the module.
    pub fn to_vec(self) -> Vec<ValueId> {
        self.ids().collect()
    }

    /// The same values, taken to be ranked tensors.
    pub fn tensors(self) -> Tensors<'m> {
        ValueList::new(self.module, self.source, self.start..self.start + self.len)
    }

    #[inline]
    fn id_at(self, index: usize) -> ValueId {
        let position = self.start + index;
        match self.source {
            Source::Operands(op) => self.module.slots[self.module.slot_at(op, position)].value,
            Source::Arguments(block) => self.module.blocks[block].arguments[position],
            Source::Consecutive => ValueId::new(position),
        }
    }
}

impl<'m, V: Copy + From<ValueRef<'m>>> IntoIterator for ValueList<'m, V> {
    type Item = V;
    type IntoIter = ValueIter<'m, V>;

    fn into_iter(self) -> ValueIter<'m, V> {
        self.iter()
    }
}

/// The iterator of a [`ValueList`].
#[derive(Clone)]
pub struct ValueIter<'m, V> {
    list: ValueList<'m, V>,
    positions: Range<usize>,
}

impl<'m, V: Copy + From<ValueRef<'m>>> Iterator for ValueIter<'m, V> {
    type Item = V;

    #[inline]
    fn next(&mut self) -> Option<V> {
        self.list.get(self.positions.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl<'m, V: Copy + From<ValueRef<'m>>> DoubleEndedIterator for ValueIter<'m, V> {
    fn next_back(&mut self) -> Option<V> {
        self.list.get(self.positions.next_back()?)
    }
}

impl<'m, V: Copy + From<ValueRef<'m>>> ExactSizeIterator for ValueIter<'m, V> {}
