//! The ways in which a right implementation of an op may differ from its golden.

use std::sync::Arc;

use ttir_ir::OpRef;

use crate::compare::Arithmetic;

/// What each element of an op's result adds up. Rounding errors follow the size of those terms, however
/// small the sum is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terms {
    /// Elements of its float operands, or products of them.
    Sum,
    /// The same, divided by their number.
    Mean,
}

/// How an op picks elements of its first operand. Its last result holds their positions, and of
/// equal elements it may pick any.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picks {
    /// The dimensions through which a position counts, in row-major order. Without any, no tie is forgiven.
    pub dims: Vec<usize>,
    /// Whether the picks must come in the golden's order.
    pub is_ordered: bool,
}

impl Picks {
    /// Picks along `dims`, in order.
    pub fn along(dims: impl IntoIterator<Item = usize>) -> Self {
        Self { dims: dims.into_iter().collect(), is_ordered: true }
    }

    /// The same picks, which may come in any order unless `is_ordered`.
    pub fn ordered(self, is_ordered: bool) -> Self {
        Self { is_ordered, ..self }
    }
}

/// What holds of an op's random numbers, whichever generator makes them.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Chance {
    /// The elements are spread evenly from the first bound to the second.
    Uniform(f64, f64),
    /// Each element is zero with this probability, and otherwise that of the first operand times `scale`.
    Drop {
        /// The probability.
        share: f64,
        /// The factor.
        scale: f64,
    },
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
    /// For each of these operand groups, the number that its elements must be below.
    pub(crate) indices: Vec<(&'static str, OfOp<usize>)>,
    pub(crate) reads_bits: bool,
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
