//! Seeded arguments that suit the ops that consume them.

mod elided;
mod stream;
mod variety;
mod wishes;

pub use elided::Elided;
use ttir_ir::dialects::Func;
use ttir_ir::{ValueRef, View};
pub(crate) use variety::Variety;
use wishes::Wishes;

use crate::{Draw, EvalError, Value, stored_type};

impl Draw {
    /// What suits the ops that consume `value` now.
    pub fn suiting(value: ValueRef<'_>) -> Self {
        Wishes::new(value.module()).for_value(value)
    }

    /// Of two wishes for one value, the one that does more harm if it is not met.
    fn stricter(self, other: Self) -> Self {
        let rank = |draw| match draw {
            Self::Any => (0, 0),
            Self::Shift => (0, 1),
            Self::Weights(terms) => (1, terms),
            Self::Divisor => (2, 0),
            Self::Positive => (2, 1),
            Self::Between(..) | Self::OneHot | Self::Exponent => (3, 0),
            Self::Indices(limit) | Self::Distinct(limit) => (4, usize::MAX - limit),
        };
        if rank(other) > rank(self) { other } else { self }
    }
}

/// Makes up the arguments of a function: indices in range, variances positive, weights scaled by their
/// fan-in. They depend only on the seed, the argument's position, its type and its consumers, and are
/// the same on every machine and backend. Each is made when it is first needed.
pub fn generate_arguments(function: Func<'_>, seed: u64) -> Result<Vec<Value>, EvalError> {
    let op = function.op();
    let arguments = op.body().ok_or_else(|| EvalError::at(op, "it is only a declaration"))?.arguments();
    let wishes = Wishes::new(op.module());
    let generate = |argument| generate_argument(argument, wishes.for_value(argument), seed);
    arguments.iter().map(generate).collect::<Result<_, _>>().map_err(|why| EvalError::at(op, why))
}

/// Makes up one argument, as [`generate_arguments`] does with the draw that [suits](Draw::suiting) it.
/// The error says why its type has no values.
pub fn generate_argument(argument: ValueRef<'_>, draw: Draw, seed: u64) -> Result<Value, String> {
    let (dtype, shape) = stored_type(argument)?;
    Ok(stream::deferred(dtype, &shape, own_seed(argument, seed), move |stream| stream.values(draw, dtype)))
}

fn own_seed(argument: ValueRef<'_>, seed: u64) -> u64 {
    seed.rotate_left(32) ^ argument.argument_index().unwrap_or(0) as u64
}
