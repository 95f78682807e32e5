//! The ways in which a right implementation of an op may differ from its golden.

use std::sync::Arc;

use ttir_ir::OpRef;

/// The terms that each element of an op's result adds up. Rounding errors follow their size, however
/// small the sum is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terms {
    /// One element of each operand.
    Operands,
    /// An equal share of the first operand's elements.
    Sum,
    /// The same, divided by their number.
    Mean,
    /// This many products of the first two operands' elements.
    Products(usize),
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

type OfOp<T> = Option<Arc<dyn Fn(OpRef<'_>) -> T + Send + Sync>>;

#[derive(Clone, Default)]
pub(crate) struct Leeway {
    pub(crate) terms: OfOp<Terms>,
    pub(crate) picks: OfOp<Picks>,
    pub(crate) is_arbitrary: OfOp<bool>,
    pub(crate) reads_bits: bool,
}

impl Leeway {
    /// Whether another runtime may give any values for `op`.
    pub(crate) fn allows_anything(&self, op: OpRef<'_>) -> bool {
        self.is_arbitrary.as_ref().is_some_and(|is_arbitrary| is_arbitrary(op))
    }
}
