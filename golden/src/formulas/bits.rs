//! Formulas on the bits of integers.

use super::formula::Formula;
use crate::{DType, Draw, Expr, Number};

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
pub const SHIFT_RIGHT: Formula =
    Formula::elementwise(|x, _| shifted_right(x[0], x[1].0)).draws(1, |_, _| Draw::Shift);
/// As [`SHIFT_RIGHT`], but the highest bit of an unsigned integer counts as its sign too.
pub const SHIFT_RIGHT_ARITHMETIC: Formula = Formula::elementwise(|x, _| {
    let signed = [DType::I8, DType::I16, DType::I32, DType::I64][x[0].1.size().ilog2() as usize];
    shifted_right((x[0].0.cast(signed), signed), x[1].0)
})
.draws(1, |_, _| Draw::Shift);
/// The number of bits that are set.
pub const COUNT_ONES: Formula = Formula::elementwise(|x, _| count_ones(unsigned(x[0])));
/// The number of zeros above the highest bit that is set.
pub const LEADING_ZEROS: Formula = Formula::elementwise(|x, _| {
    let width = 8 * x[0].1.size() as i64;
    let smeared = (0..width.ilog2()).fold(unsigned(x[0]), |bits, step| bits | bits >> (1 << step));
    width - count_ones(smeared)
});
/// The upper half of the full product of two integers.
pub const MULTIPLY_HIGH: Formula = Formula::elementwise(|x, _| {
    let ((a, dtype), b) = (x[0], x[1].0);
    if dtype.size() < 8 {
        let wide = if a.scalar().is_signed() { DType::I64 } else { DType::U64 };
        return (a.cast(wide) * b.cast(wide)) >> (8 * dtype.size());
    }
    let (left, right) = (unsigned(x[0]).stored(), unsigned(x[1]).stored());
    let [(a_high, a_low), (b_high, b_low)] = [left, right].map(|x| (x >> 32, x & u32::MAX));
    let middle = a_high * b_low + ((a_low * b_low) >> 32);
    let high = a_high * b_high + (middle >> 32) + ((a_low * b_high + (middle & u32::MAX)) >> 32);
    high - a.lt(0).select(right, 0) - b.lt(0).select(left, 0)
});

fn shifted_right<'g>((x, dtype): (Expr<'g>, DType), amount: Expr<'g>) -> Expr<'g> {
    within_width(amount, dtype).select(x >> amount, -x.lt(0))
}

/// Adds up neighbouring counts in pairs, in fours and in bytes, and then all bytes by one product.
fn count_ones(bits: Expr<'_>) -> Expr<'_> {
    let width = 8 * bits.scalar().dtype().size();
    let every_byte = |byte: u8| Number::U64(u64::from_ne_bytes([byte; 8]) >> (64 - width));
    let pairs = bits - (bits >> 1 & every_byte(0x55));
    let fours = (pairs & every_byte(0x33)) + (pairs >> 2 & every_byte(0x33));
    (((fours + (fours >> 4)) & every_byte(0x0F)) * every_byte(1)) >> (width - 8)
}

pub(super) fn unsigned_like(dtype: DType) -> DType {
    [DType::U8, DType::U16, DType::U32, DType::U64][dtype.size().ilog2() as usize]
}

/// `x`, widened to hold an integer result. Its bits must not pass through a float one.
fn integer(x: Expr<'_>, result: DType) -> Expr<'_> {
    if result.is_float() { x } else { x.promoted_for(result) }
}

/// The bits of an element, with zeros above them.
fn unsigned((x, dtype): (Expr<'_>, DType)) -> Expr<'_> {
    x.cast(unsigned_like(dtype))
}

fn within_width(amount: Expr<'_>, dtype: DType) -> Expr<'_> {
    amount.ge(0) & amount.lt(8 * dtype.size())
}
