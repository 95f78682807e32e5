//! Permutes and reshapes, as values that can be inverted and merged.

use ttir_ir::rewrite::Rewriter;
use ttir_ir::{Dims, OpError, OpRef, TensorRef, ValueId, ValueRef};

use crate::ops::*;
use crate::passes::support::{is_plain, keeps_element, permutation, splat_elements};

/// A permute or a reshape of a tensor that is not empty.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) from: Dims,
    pub(super) to: Dims,
    order: Option<Dims>,
}

/// Whether the tensors of `op` can take any shape that has their number of elements.
pub(super) fn has_movable_tensors(op: OpRef<'_>) -> bool {
    let is_movable = |tensor: TensorRef<'_>| {
        // Attributes hold sizes in 32 bits, and a quantized type may name a dimension.
        tensor.ty().element_count().is_some_and(|count| (1..=i32::MAX.into()).contains(&count))
            && (tensor.element().is_int() || tensor.element().is_float())
    };
    is_plain(op) && op.operands().tensors().iter().chain(op.results().tensors()).all(is_movable)
}

/// Whether `value` is a constant that folding gives any other shape.
pub(super) fn is_splat_constant(value: ValueRef<'_>) -> bool {
    splat_elements(value).is_some() && value.constant().is_some()
}

impl Move {
    pub(super) fn reshape(from: &[i64], to: &[i64]) -> Self {
        Self { from: from.into(), to: to.into(), order: None }
    }

    pub(super) fn permute(from: &[i64], order: &[i64]) -> Self {
        Self { from: from.into(), to: permutation::apply(from, order), order: Some(order.into()) }
    }

    pub(super) fn idle(shape: &[i64]) -> Self {
        Self::reshape(shape, shape)
    }

    /// What `op` does, if it is a move that no pass has split on purpose.
    pub(super) fn of(op: OpRef<'_>) -> Option<Self> {
        let reshapes = op.is::<Reshape<'_>>() || op.is::<Squeeze<'_>>() || op.is::<Unsqueeze<'_>>();
        let is_move = reshapes || op.is::<Permute<'_>>() || op.is::<Transpose<'_>>();
        (is_move && keeps_element(op) && has_movable_tensors(op) && op.attr("decomposed").is_none())
            .then_some(())?;
        let input = op.operands().tensors().at(0).ty();
        Some(if let Some(op) = op.cast::<Permute<'_>>() {
            Self::permute(input.shape(), op.permutation())
        } else if let Some(op) = op.cast::<Transpose<'_>>() {
            let order = permutation::swapping(input.rank(), input.axis(op.dim0())?, input.axis(op.dim1())?);
            Self::permute(input.shape(), &order)
        } else {
            Self::reshape(input.shape(), op.result_type(0).shape())
        })
    }

    /// The permutation, unless it is a reshape.
    pub(super) fn order(&self) -> Option<&[i64]> {
        self.order.as_deref()
    }

    /// The number of elements.
    pub(super) fn count(&self) -> i64 {
        self.from.iter().product()
    }

    /// Whether the elements stay in their order, as when a permute moves only dimensions of size 1.
    pub(super) fn keeps_order(&self) -> bool {
        self.order().is_none_or(|order| order.iter().filter(|&&dim| self.from[dim as usize] != 1).is_sorted())
    }

    pub(super) fn is_idle(&self) -> bool {
        self.from == self.to && self.keeps_order()
    }

    pub(super) fn inverse(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone(), order: self.order().map(permutation::inverse) }
    }

    /// The one move that does this and then `next`, if there is one.
    pub(super) fn then(&self, next: &Self) -> Option<Self> {
        match self.order().zip(next.order()) {
            Some((first, second)) => Some(Self::permute(&self.from, &permutation::compose(first, second))),
            None => (self.keeps_order() && next.keeps_order()).then(|| Self::reshape(&self.from, &next.to)),
        }
    }

    /// Whether `other`, a move of the same tensor, gives the same.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.inverse().then(other).is_some_and(|both| both.is_idle())
    }

    /// This move of `value` as one move of an earlier value, if a move that merges with it makes `value`.
    pub(super) fn merged_into(&self, value: ValueRef<'_>) -> Option<(ValueId, Self)> {
        let producer = value.defining_op()?;
        let merged = Self::of(producer)?.then(self)?;
        Some((producer.operand(0).id(), merged))
    }

    /// Whether this move of `value` needs no op.
    pub(super) fn vanishes_on(&self, value: ValueRef<'_>) -> bool {
        self.is_idle()
            || self.merged_into(value).is_some_and(|(_, merged)| merged.is_idle())
            || is_splat_constant(value)
    }

    /// `x`, moved.
    pub(super) fn build(&self, b: &mut Rewriter<'_>, x: ValueId) -> Result<ValueId, OpError> {
        match self.order() {
            _ if self.is_idle() => Ok(x),
            Some(order) => b.permute(x, order),
            None => b.reshape(x, &self.to),
        }
    }
}
