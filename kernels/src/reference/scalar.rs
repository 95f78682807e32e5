//! What each scalar step means. Floats are computed in `f64`, and integers exactly before they wrap.

use std::cmp::Ordering;

use ttir_tensor::{Number, Scalar};

use crate::kernel::{Binary, Compare, Unary};

#[inline]
pub(crate) fn unary(op: Unary, x: Number) -> Number {
    match (op, x) {
        (_, Number::F32(_) | Number::F64(_)) => float_like(x, float_unary(op, x.to_f64())),
        (Unary::Not, Number::Bool(truth)) => Number::Bool(!truth),
        (Unary::Not, _) => integer_like(x, !x.to_i128()),
        (Unary::Neg, _) => integer_like(x, -x.to_i128()),
        (Unary::Abs, _) => integer_like(x, x.to_i128().abs()),
        _ => unreachable!("{op:?} takes floats"),
    }
}

fn float_unary(op: Unary, x: f64) -> f64 {
    match op {
        Unary::Neg => -x,
        Unary::Abs => x.abs(),
        Unary::Floor => x.floor(),
        Unary::Ceil => x.ceil(),
        Unary::Trunc => x.trunc(),
        Unary::RoundEven => x.round_ties_even(),
        Unary::Sqrt => x.sqrt(),
        Unary::Exp => libm::exp(x),
        Unary::Exp2 => libm::exp2(x),
        Unary::Expm1 => libm::expm1(x),
        Unary::Log => libm::log(x),
        Unary::Log1p => libm::log1p(x),
        Unary::Sin => libm::sin(x),
        Unary::Cos => libm::cos(x),
        Unary::Tanh => libm::tanh(x),
        Unary::Erf => libm::erf(x),
        Unary::Erfc => libm::erfc(x),
        Unary::Not => unreachable!("Not takes no floats"),
    }
}

#[inline(always)]
pub(crate) fn binary(op: Binary, a: Number, b: Number) -> Number {
    if a.scalar().is_float() {
        float_like(a, float_binary(op, a.to_f64(), b.to_f64()))
    } else {
        let width = 8 * a.scalar().dtype().size() as i128;
        integer_like(a, integer_binary(op, a.to_i128(), b.to_i128(), width))
    }
}

#[inline(always)]
fn float_binary(op: Binary, a: f64, b: f64) -> f64 {
    match op {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        Binary::Div => a / b,
        Binary::Rem => a % b,
        Binary::Pow if b == 2.0 => a * a,
        Binary::Pow => libm::pow(a, b),
        Binary::Atan2 => libm::atan2(a, b),
        Binary::Min | Binary::Max if a.is_nan() || b.is_nan() => f64::NAN,
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::And | Binary::Or | Binary::Xor | Binary::Shl | Binary::Shr => {
            unreachable!("{op:?} takes no floats")
        }
    }
}

#[inline]
fn integer_binary(op: Binary, a: i128, b: i128, width: i128) -> i128 {
    match op {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a.wrapping_mul(b),
        Binary::Div => a.checked_div(b).unwrap_or(a),
        Binary::Rem => a.checked_rem(b).unwrap_or(0),
        Binary::Pow if b < 0 && a.abs() != 1 => 0,
        Binary::Pow => wrapping_power(a, b.unsigned_abs()),
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::Shl => a << b.rem_euclid(width),
        Binary::Shr => a >> b.rem_euclid(width),
        Binary::Atan2 => unreachable!("Atan2 takes floats"),
    }
}

fn wrapping_power(base: i128, exponent: u128) -> i128 {
    (0..u128::BITS - exponent.leading_zeros()).rev().fold(1i128, |power, bit| {
        power.wrapping_mul(power).wrapping_mul(if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

#[inline]
pub(crate) fn compare(op: Compare, a: Number, b: Number) -> bool {
    let order = partial_order(a, b);
    match op {
        Compare::Eq => order == Some(Ordering::Equal),
        Compare::Ne => order != Some(Ordering::Equal),
        Compare::Lt => order == Some(Ordering::Less),
        Compare::Le => order.is_some_and(Ordering::is_le),
    }
}

/// Floats are totalled in `f64` even where a kernel would allow `f32`.
pub(super) fn total_type(scalar: Scalar) -> Scalar {
    if scalar.is_float() { Scalar::F64 } else { scalar }
}

/// The order of sorts and of `ArgMax`, in which NaN is largest.
#[inline]
pub(crate) fn rank_order(a: Number, b: Number) -> Ordering {
    partial_order(a, b).unwrap_or_else(|| a.to_f64().is_nan().cmp(&b.to_f64().is_nan()))
}

#[inline]
fn partial_order(a: Number, b: Number) -> Option<Ordering> {
    if a.scalar().is_float() {
        a.to_f64().partial_cmp(&b.to_f64())
    } else {
        Some(a.to_i128().cmp(&b.to_i128()))
    }
}

#[inline]
fn float_like(model: Number, value: f64) -> Number {
    if let Number::F32(_) = model { Number::F32(value as f32) } else { Number::F64(value) }
}

#[inline]
fn integer_like(model: Number, value: i128) -> Number {
    Number::I64(value as i64).cast(model.scalar().dtype())
}
