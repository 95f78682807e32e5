//! The ways in which a right implementation of an op may differ from its golden.

use std::sync::Arc;

use ttir_ir::{OpRef, ValueId};

use crate::compare::Arithmetic;
use crate::formulas::hints::{Chance, Picks, Terms};
use crate::kernel::Shape;

/// Some operands of an op.
#[derive(Clone, Copy)]
pub(crate) enum Operands {
    Group(&'static str),
    At(usize),
}

impl Operands {
    pub(crate) fn of(self, op: OpRef<'_>) -> Vec<ValueId> {
        match self {
            Self::Group(name) => op.operand_group(name).into_iter().flat_map(|group| group.ids()).collect(),
            Self::At(position) => op.operands().ids().skip(position).take(1).collect(),
        }
    }
}

pub(crate) type OfOp<T> = Arc<dyn Fn(OpRef<'_>) -> T + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Leeway {
    pub(crate) arithmetic: Arithmetic,
    pub(crate) terms: Option<Terms>,
    pub(crate) picks: Option<OfOp<Picks>>,
    pub(crate) chance: Option<OfOp<Option<Chance>>>,
    pub(crate) is_arbitrary: Option<OfOp<bool>>,
    /// The order in which the op puts the dimensions of its operand.
    pub(crate) order: Option<OfOp<Option<Vec<usize>>>>,
    /// For each of these operands, the number that its elements must be below.
    pub(crate) indices: Vec<(Operands, OfOp<usize>)>,
    pub(crate) reads_bits: bool,
    /// The leading part of the result that has specified values. Another runtime may hold anything in the rest.
    pub(crate) specified: Option<OfOp<Shape>>,
}

impl Leeway {
    /// Whether another runtime may give any values for `op`.
    pub(crate) fn allows_anything(&self, op: OpRef<'_>) -> bool {
        self.is_arbitrary.as_ref().is_some_and(|is_arbitrary| is_arbitrary(op))
    }

    pub(crate) fn chance(&self, op: OpRef<'_>) -> Option<Chance> {
        self.chance.as_ref()?(op)
    }
}
