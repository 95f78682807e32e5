//! Formulas that depend on how elements are encoded.

use super::bits::unsigned_like;
use super::formula::{Formula, Typed};
use crate::{DType, Expr, Number};

/// Reads each element's bits as the result's type, which has the same size.
pub const BITCAST: Formula =
    Formula::elementwise(|x, result| x[0].0.bitcast(x[0].1, result)).exact().reads_bits();
/// The float that follows the first operand on the way to the second.
pub const NEXT_AFTER: Formula = Formula::elementwise(|x, _| {
    let ((from, dtype), to) = (x[0], x[1].0);
    // Compared by their bits, since a backend may take a subnormal float for zero.
    let (here, there, sign) = (bits_of(x[0]), bits_of((to, dtype)), sign_bit(dtype));
    let [size, goal] = [here, there].map(|bits| bits & (sign.to_i128() - 1) as i64);
    let shrinks = ((here ^ there) & sign).ne(0) | size.gt(goal);
    let next = size.eq(0).select(there & sign | 1, shrinks.select(here - 1, here + 1));
    let next = (here.eq(there) | (size | goal).eq(0)).select(there, next);
    (from.ne(from) | to.ne(to)).select(f64::NAN, from_bits(next, dtype))
})
.exact()
.reads_bits();
/// Rounds to a float with so many `[exponent, mantissa]` bits, which has no subnormal values.
pub const REDUCE_PRECISION: Formula<[u32; 2]> =
    Formula::elementwise_with(|x, bits| reduced_precision(x[0], bits)).exact().reads_bits();

fn bits_of((x, dtype): Typed<'_>) -> Expr<'_> {
    if dtype == DType::Bool { x.cast(DType::U32) } else { x.bitcast(dtype, unsigned_like(dtype)) }
}

/// Only the lowest bits count.
pub(crate) fn from_bits(bits: Expr<'_>, dtype: DType) -> Expr<'_> {
    if dtype == DType::Bool { (bits & 1).truth() } else { bits.bitcast(unsigned_like(dtype), dtype) }
}

fn width(dtype: DType) -> usize {
    if dtype == DType::Bool { 1 } else { 8 * dtype.size() }
}

fn sign_bit(dtype: DType) -> Number {
    Number::U64(1 << (width(dtype) - 1))
}

/// Reads the bits of `x` as a type of another width. The narrower side has a last dimension for the parts of
/// each element of the other, the lowest first.
pub(crate) fn regrouped(x: Typed<'_>, to: DType) -> Expr<'_> {
    let (bits, from) = (bits_of(x), width(x.1));
    let shifts = |wide: usize, narrow: usize| bits.graph().positions(&[wide / narrow]) * narrow;
    if from > width(to) {
        return from_bits(bits.unsqueeze(bits.rank()) >> shifts(from, width(to)), to);
    }
    let last = bits.rank() - 1;
    from_bits((bits.cast(unsigned_like(to)) << shifts(width(to), from)).sum(&[last]).squeeze(last), to)
}

fn reduced_precision((x, dtype): Typed<'_>, [exponent, mantissa]: [u32; 2]) -> Expr<'_> {
    let infinity = Number::F64(f64::INFINITY).to_bits(dtype);
    let (own_exponent, own_mantissa) = (infinity.count_ones(), infinity.trailing_zeros());
    let mut bits = bits_of((x, dtype));
    let sign = bits & sign_bit(dtype);
    if let Some(dropped @ 1..) = own_mantissa.checked_sub(mantissa) {
        let below_half = Number::U64((1 << (dropped - 1)) - 1);
        bits = (bits + below_half + (bits >> dropped & 1)) >> dropped << dropped;
    }
    if exponent < own_exponent {
        let [own_bias, bias] = [own_exponent, exponent].map(|bits| (1_u32 << (bits.max(1) - 1)) - 1);
        let (field, infinity) = ((bits & Number::U64(infinity)) >> own_mantissa, Number::U64(infinity));
        bits =
            field.gt(own_bias + bias).select(sign | infinity, field.le(own_bias - bias).select(sign, bits));
    }
    // Without a mantissa, a NaN cannot be told from infinity.
    x.ne(x).select(if mantissa == 0 { f64::INFINITY } else { f64::NAN }, from_bits(bits, dtype))
}
