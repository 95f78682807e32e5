//! What a formula tells the generator of arguments and the checker about itself.

/// The kind of values that suit an operand.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Draw {
    /// Whatever suits the operand's type and shape.
    Any,
    /// Floats around 0, scaled so that a sum of this many products keeps the size of its other factor.
    Weights(usize),
    /// Numbers above zero: variances and scales. The first draw has floats from 0.5 to 1.
    Positive,
    /// Any numbers but zero. The first draw has positive ones.
    Divisor,
    /// Small whole numbers, which keep the power of a negative base real. The first draw has twos.
    Exponent,
    /// Numbers of bits, below the width of the type.
    Shift,
    /// Values from the first bound to the second; for an integer type, both included.
    Between(f64, f64),
    /// Whole numbers below this one.
    Indices(usize),
    /// Whole numbers below this one that differ, as far as there are enough: page tables, experts.
    Distinct(usize),
    /// Rows of zeros with a single one.
    OneHot,
}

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
