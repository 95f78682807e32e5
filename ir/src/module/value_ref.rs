//! Reading values and their uses.

use std::iter::successors;
use std::ops::Deref;

use super::storage::*;
use super::{BlockRef, Module, OpRef, ValueRef};
use crate::{ElementType, Loc, TensorType, Type, View};

impl<'m> ValueRef<'m> {
    /// The interned type.
    #[inline]
    pub fn type_id(self) -> Type {
        self.data().ty
    }

    /// The type, if it is a ranked tensor.
    #[inline]
    pub fn tensor_type(self) -> Option<&'m TensorType> {
        self.context().as_tensor(self.type_id())
    }

    /// This value, if it is a ranked tensor.
    #[inline]
    pub fn as_tensor(self) -> Option<TensorRef<'m>> {
        self.tensor_type().map(|_| TensorRef(self))
    }

    /// The op that it is a result of.
    pub fn defining_op(self) -> Option<OpRef<'m>> {
        let Origin::Result(id) = self.data().origin.unpack() else { return None };
        Some(OpRef { module: self.module, id })
    }

    /// The op that it is a result of, if `V` is a view of that op.
    pub fn producer<V: View<'m>>(self) -> Option<V> {
        self.defining_op()?.cast()
    }

    /// Which result of its op it is.
    pub fn result_index(self) -> Option<usize> {
        self.defining_op().map(|op| self.id.index() - op.data().first_result as usize)
    }

    /// Which argument of its block it is.
    pub fn argument_index(self) -> Option<usize> {
        self.argument().map(|argument| argument.index as usize)
    }

    /// The block that it is an argument of, or that holds its op.
    pub fn block(self) -> Option<BlockRef<'m>> {
        match self.argument() {
            Some(argument) => Some(BlockRef { module: self.module, id: argument.block }),
            None => self.defining_op()?.block(),
        }
    }

    /// The location of the argument, or of the op.
    pub fn loc(self) -> Loc {
        match self.argument() {
            Some(argument) => argument.loc,
            None => self.defining_op().map_or(Loc::UNKNOWN, OpRef::loc),
        }
    }

    /// Whether it comes from [`Module::create_placeholder`].
    pub(crate) fn is_placeholder(self) -> bool {
        self.data().origin.unpack() == Origin::Placeholder
    }

    /// The operands that use it, in no particular order.
    pub fn uses(self) -> impl Iterator<Item = Use<'m>> + Clone {
        let module = self.module;
        successors(self.data().first_use.expand(), |&slot| module.slots[slot].next.expand())
            .map(move |slot| Use { module, slot })
    }

    /// The op of each use. An op that uses the value twice comes twice.
    pub fn users(self) -> impl Iterator<Item = OpRef<'m>> + Clone {
        self.uses().map(Use::user)
    }

    /// Whether no operand uses it.
    pub fn is_unused(self) -> bool {
        self.data().first_use.is_none()
    }

    /// Whether exactly one operand uses it.
    pub fn has_one_use(self) -> bool {
        self.sole_user().is_some()
    }

    /// The op that uses it, if there is exactly one use.
    pub fn sole_user(self) -> Option<OpRef<'m>> {
        let mut users = self.users();
        users.next().filter(|_| users.next().is_none())
    }

    fn argument(self) -> Option<&'m ArgumentData> {
        let Origin::Argument(argument) = self.data().origin.unpack() else { return None };
        Some(&self.module.arguments[argument])
    }

    fn data(self) -> &'m ValueData {
        &self.module.values[self.id]
    }
}

/// A value that is known to be a ranked tensor. It dereferences to its [`ValueRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TensorRef<'m>(ValueRef<'m>);

impl<'m> TensorRef<'m> {
    /// The type.
    ///
    /// # Panics
    /// If it was read from an op that does not verify, and is no ranked tensor after all.
    #[track_caller]
    pub fn ty(self) -> &'m TensorType {
        self.0.tensor_type().expect("the value is a ranked tensor")
    }

    /// The shape of the type.
    pub fn shape(self) -> &'m [i64] {
        self.ty().shape()
    }

    /// The element type.
    pub fn element(self) -> ElementType {
        self.ty().element()
    }
}

impl<'m> Deref for TensorRef<'m> {
    type Target = ValueRef<'m>;

    fn deref(&self) -> &ValueRef<'m> {
        &self.0
    }
}

impl<'m> From<ValueRef<'m>> for TensorRef<'m> {
    fn from(value: ValueRef<'m>) -> Self {
        Self(value)
    }
}

impl<'m> From<TensorRef<'m>> for ValueRef<'m> {
    fn from(tensor: TensorRef<'m>) -> Self {
        tensor.0
    }
}

impl From<TensorRef<'_>> for ValueId {
    fn from(tensor: TensorRef<'_>) -> Self {
        tensor.id()
    }
}

/// One operand, seen from the value that it uses.
#[derive(Clone, Copy)]
pub struct Use<'m> {
    pub(super) module: &'m Module,
    pub(super) slot: SlotId,
}

impl<'m> Use<'m> {
    /// The op that has the operand.
    pub fn user(self) -> OpRef<'m> {
        OpRef { module: self.module, id: self.module.slots[self.slot].owner }
    }

    /// Which operand of that op it is.
    pub fn operand_index(self) -> usize {
        self.module.slot_position(self.slot)
    }
}
