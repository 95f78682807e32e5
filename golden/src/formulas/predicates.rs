//! Comparisons and logic. These look at their operands as they are: widening an integer to a float
//! result could round it.

use super::formula::Formula;
use crate::{DType, Expr, Scalar};

/// `a == b`.
pub const EQ: Formula = Formula::elementwise(|x, _| x[0].0.eq(x[1].0)).exact();
/// `a != b`.
pub const NE: Formula = Formula::elementwise(|x, _| x[0].0.ne(x[1].0)).exact();
/// `a < b`.
pub const LT: Formula = Formula::elementwise(|x, _| x[0].0.lt(x[1].0)).exact();
/// `a <= b`.
pub const LE: Formula = Formula::elementwise(|x, _| x[0].0.le(x[1].0)).exact();
/// `a > b`.
pub const GT: Formula = Formula::elementwise(|x, _| x[0].0.gt(x[1].0)).exact();
/// `a >= b`.
pub const GE: Formula = Formula::elementwise(|x, _| x[0].0.ge(x[1].0)).exact();
/// Whether `x` is zero.
pub const LOGICAL_NOT: Formula = Formula::elementwise(|x, _| !x[0].0.truth()).exact();
/// Whether neither is zero.
pub const LOGICAL_AND: Formula = Formula::elementwise(|x, _| x[0].0.truth() & x[1].0.truth()).exact();
/// Whether either is not zero.
pub const LOGICAL_OR: Formula = Formula::elementwise(|x, _| x[0].0.truth() | x[1].0.truth()).exact();
/// Whether just one is zero.
pub const LOGICAL_XOR: Formula = Formula::elementwise(|x, _| x[0].0.truth() ^ x[1].0.truth()).exact();
/// Whether `x` is neither infinite nor NaN.
pub const IS_FINITE: Formula = Formula::unary(|x| x.float().abs().lt(f64::INFINITY)).exact();
/// Whether the sign bit is set.
pub const SIGN_BIT: Formula = Formula::unary(signbit).exact();
/// Whether `x` is infinite.
pub const IS_INFINITE: Formula = Formula::elementwise(|x, _| x[0].0.abs().eq(f64::INFINITY)).exact();
/// Whether `x` is positive infinity.
pub const IS_POSITIVE_INFINITY: Formula = Formula::elementwise(|x, _| x[0].0.eq(f64::INFINITY)).exact();
/// Whether `x` is negative infinity.
pub const IS_NEGATIVE_INFINITY: Formula = Formula::elementwise(|x, _| x[0].0.eq(f64::NEG_INFINITY)).exact();

pub(crate) const COMPARE: Formula<Comparison> = Formula::elementwise_with(|x, comparison: Comparison| {
    let [a, b] = [x[0].0, x[1].0].map(|x| if comparison.is_total { total_order(x) } else { x });
    match comparison.relation {
        Relation::Eq => a.eq(b),
        Relation::Ne => a.ne(b),
        Relation::Lt => a.lt(b),
        Relation::Le => a.le(b),
        Relation::Gt => a.gt(b),
        Relation::Ge => a.ge(b),
    }
})
.exact();

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Comparison {
    pub(crate) relation: Relation,
    /// Whether floats are in [`total_order`].
    pub(crate) is_total: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

/// Integers that are in IEEE 754's total order of `x`: -NaN, -inf, .., -0, 0, .., inf, NaN.
pub(crate) fn total_order(x: Expr<'_>) -> Expr<'_> {
    let (bits, magnitude) = match x.scalar() {
        Scalar::F32 => (x.bitcast(DType::F32, DType::I32), i32::MAX.into()),
        Scalar::F64 => (x.bitcast(DType::F64, DType::I64), i64::MAX),
        _ => return x,
    };
    bits.lt(0).select(bits ^ magnitude, bits)
}

fn signbit(x: Expr<'_>) -> Expr<'_> {
    match x.scalar() {
        Scalar::F32 => x.bitcast(DType::F32, DType::I32).lt(0),
        Scalar::F64 => x.bitcast(DType::F64, DType::I64).lt(0),
        _ => x.lt(0),
    }
}
