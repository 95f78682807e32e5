//! Formulas on the bits of elements.

use super::formula::Formula;
use crate::{DType, Draw, Expr};

/// Flips every bit.
pub const BITWISE_NOT: Formula = Formula::elementwise(|x, result| !integer(x[0].0, result));
/// The bits that both have.
pub const BITWISE_AND: Formula = Formula::elementwise(|x, result| integer(x[0].0, result) & x[1].0);
/// The bits that either has.
pub const BITWISE_OR: Formula = Formula::elementwise(|x, result| integer(x[0].0, result) | x[1].0);
/// The bits that just one has.
pub const BITWISE_XOR: Formula = Formula::elementwise(|x, result| integer(x[0].0, result) ^ x[1].0);
/// Shifts left. An amount outside the width gives 0.
pub const SHIFT_LEFT: Formula = Formula::elementwise(|x, result| {
    within_width(x[1].0, x[0].1).select(integer(x[0].0, result) << x[1].0, 0)
})
.draws(1, |_, _| Draw::Shift);
/// Shifts right, and zeros enter. An amount outside the width gives 0.
pub const SHIFT_RIGHT_LOGICAL: Formula =
    Formula::elementwise(|x, _| within_width(x[1].0, x[0].1).select(unsigned(x[0]) >> x[1].0, 0))
        .draws(1, |_, _| Draw::Shift);
/// Shifts right, and copies of the sign enter. An amount outside the width leaves only those.
pub const SHIFT_RIGHT: Formula = Formula::elementwise(|x, _| {
    let ((x, dtype), amount) = (x[0], x[1].0);
    within_width(amount, dtype).select(x >> amount, -x.lt(0))
})
.draws(1, |_, _| Draw::Shift);
/// Reads each element's bits as the result's type, which has the same size.
pub const BITCAST: Formula =
    Formula::elementwise(|x, result| x[0].0.bitcast(x[0].1, result)).exact().reads_bits();

/// `x`, widened to hold an integer result. Its bits must not pass through a float one.
fn integer(x: Expr<'_>, result: DType) -> Expr<'_> {
    if result.is_float() { x } else { x.promoted_for(result) }
}

/// The bits of an element, with zeros above them.
fn unsigned((x, dtype): (Expr<'_>, DType)) -> Expr<'_> {
    x.cast([DType::U8, DType::U16, DType::U32, DType::U64][dtype.size().ilog2() as usize])
}

fn within_width(amount: Expr<'_>, dtype: DType) -> Expr<'_> {
    amount.ge(0) & amount.lt(8 * dtype.size())
}
