//! A vector loop for each step that has one.

use std::hint::select_unpredictable;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ttir_tensor::Scalar;

use super::lanes::{Lane, Loop, Operands, by_lane, each_pair, lanes};
use super::strips::Strips;
use super::{bf16, math};
use crate::kernel::{Binary, Compare, Unary};

/// `None` where the step is too rare to have a loop of its own.
pub(super) fn unary(op: Unary, scalar: Scalar) -> Option<Loop> {
    use {Scalar::*, Unary::*};
    Some(match (op, scalar) {
        (Not, Bool) => lanes!(|x: u32| x ^ 1),
        (Not, I32 | U32) => lanes!(|x: u32| !x),
        (Not, I64 | U64) => lanes!(|x: u64| !x),
        (Neg, I32 | U32) => lanes!(|x: u32| x.wrapping_neg()),
        (Neg, I64 | U64) => lanes!(|x: u64| x.wrapping_neg()),
        (Neg, F32) => lanes!(|x: f32| -x),
        (Abs, I32) => lanes!(|x: i32| x.wrapping_abs()),
        (Abs, I64) => lanes!(|x: i64| x.wrapping_abs()),
        (Abs, F32) => lanes!(|x: f32| x.abs()),
        (Floor, F32) => lanes!(|x: f32| x.floor()),
        (Ceil, F32) => lanes!(|x: f32| x.ceil()),
        (Trunc, F32) => lanes!(|x: f32| x.trunc()),
        (RoundEven, F32) => lanes!(|x: f32| x.round_ties_even()),
        (Sqrt, F32) => lanes!(|x: f32| x.sqrt()),
        (Exp, F32) => lanes!(|x: f32| math::exp(x)),
        (Exp2, F32) => lanes!(|x: f32| math::exp2(x)),
        (Expm1, F32) => lanes!(|x: f32| math::expm1(x)),
        (Log, F32) => lanes!(|x: f32| math::log(x)),
        (Log1p, F32) => lanes!(|x: f32| math::log1p(x)),
        (Tanh, F32) => lanes!(|x: f32| math::tanh(x)),
        (Erf, F32) => lanes!(|x: f32| math::erf(x)),
        (Erfc, F32) => lanes!(|x: f32| math::erfc(x)),
        (Sin, F32) => |strips, out, x| wave(strips, out, x, lanes!(|x: f32| math::sin(x)), libm::sinf),
        (Cos, F32) => |strips, out, x| wave(strips, out, x, lanes!(|x: f32| math::cos(x)), libm::cosf),
        _ => return None,
    })
}

/// Runs `usual`, and then mends the results for angles that are too large for it.
fn wave(
    strips: &mut Strips<'_>,
    out: &mut [u8],
    operands: &Operands<'_>,
    usual: Loop,
    exact: fn(f32) -> f32,
) {
    usual(strips, out, operands);
    let angles: &[f32] = cast_slice(operands[0]);
    let is_huge = |angle: f32| angle.abs() > math::LARGEST_ANGLE;
    if angles.iter().fold(false, |any, &angle| any | is_huge(angle)) {
        for (out, &angle) in cast_slice_mut(out).iter_mut().zip(angles).filter(|(_, angle)| is_huge(**angle))
        {
            *out = exact(angle);
        }
    }
}

/// `None` where the step is too rare to have a loop of its own.
pub(super) fn binary(op: Binary, scalar: Scalar) -> Option<Loop> {
    use {Binary::*, Scalar::*};
    macro_rules! integers {
        ($signed:ty, $unsigned:ty) => {
            match (op, scalar.is_signed()) {
                (Add, _) => lanes!(|a: $unsigned, b| a.wrapping_add(b)),
                (Sub, _) => lanes!(|a: $unsigned, b| a.wrapping_sub(b)),
                (Mul, _) => lanes!(|a: $unsigned, b| a.wrapping_mul(b)),
                (Div, true) => lanes!(|a: $signed, b| a.checked_div(b).unwrap_or(a)),
                (Div, false) => lanes!(|a: $unsigned, b| a.checked_div(b).unwrap_or(a)),
                (Rem, true) => lanes!(|a: $signed, b| a.checked_rem(b).unwrap_or(0)),
                (Rem, false) => lanes!(|a: $unsigned, b| a.checked_rem(b).unwrap_or(0)),
                (And, _) => lanes!(|a: $unsigned, b| a & b),
                (Or, _) => lanes!(|a: $unsigned, b| a | b),
                (Xor, _) => lanes!(|a: $unsigned, b| a ^ b),
                (Shl, _) => lanes!(|a: $unsigned, b| a.wrapping_shl(b as u32)),
                (Shr, true) => lanes!(|a: $signed, b| a.wrapping_shr(b as u32)),
                (Shr, false) => lanes!(|a: $unsigned, b| a.wrapping_shr(b as u32)),
                _ => return None,
            }
        };
    }
    fn extreme<T: Lane>(op: Binary) -> Loop {
        if op == Max { lanes!(|a: T, b| a.larger(b)) } else { lanes!(|a: T, b| a.smaller(b)) }
    }
    Some(match (op, scalar) {
        (Min | Max, _) => by_lane!(scalar, extreme(op)),
        (_, Bool | I32 | U32) => integers!(i32, u32),
        (_, I64 | U64) => integers!(i64, u64),
        (Add | Sub | Mul | Div, F32) => return bf16::arithmetic(op, [false; 2], bf16::Form::Wide),
        (Pow, F32) => power,
        (Add, F64) => lanes!(|a: f64, b| a + b),
        (Sub, F64) => lanes!(|a: f64, b| a - b),
        (Mul, F64) => lanes!(|a: f64, b| a * b),
        (Div, F64) => lanes!(|a: f64, b| a / b),
        _ => return None,
    })
}

/// A sigmoid's four steps in one pass, where the division overlaps with the rest.
pub(super) const TIMES_LOGISTIC: Loop = lanes!(|x: f32, factor| factor / (math::exp(-x) + 1.0));

fn power(strips: &mut Strips<'_>, out: &mut [u8], operands: &Operands<'_>) {
    let chosen: Loop = match cast_slice::<_, f32>(operands[1]) {
        [2.0] => lanes!(|x: f32| x * x),
        [3.0] => lanes!(|x: f32| x * x * x),
        [4.0] => lanes!(|x: f32| (x * x) * (x * x)),
        [-1.0] => lanes!(|x: f32| 1.0 / x),
        [0.5] => lanes!(|x: f32| math::half_power(x)),
        [-0.5] => lanes!(|x: f32| 1.0 / math::half_power(x)),
        _ => lanes!(|a: f32, b| libm::powf(a, b)),
    };
    chosen(strips, out, operands);
}

pub(super) fn compare(op: Compare, scalar: Scalar) -> Loop {
    fn of<T: Lane>(op: Compare) -> Loop {
        match op {
            Compare::Eq => lanes!(|a: T, b| u32::from(a == b)),
            Compare::Ne => lanes!(|a: T, b| u32::from(a != b)),
            Compare::Lt => lanes!(|a: T, b| u32::from(a < b)),
            Compare::Le => lanes!(|a: T, b| u32::from(a <= b)),
        }
    }
    by_lane!(scalar, of(op))
}

/// Chooses between lanes of `size` bytes. The values are as long as the output; the conditions may be fewer,
/// and each then serves an equal run.
pub(super) fn select(size: usize) -> Loop {
    fn of<T: Pod>(strips: &mut Strips<'_>, out: &mut [u8], [conditions, a, b]: &Operands<'_>) {
        let (out, conditions) = (cast_slice_mut::<_, T>(out), cast_slice::<_, u32>(conditions));
        let (a, b) = (cast_slice::<_, T>(a), cast_slice(b));
        if conditions.len() < out.len() {
            let run = out.len() / conditions.len();
            for (row, (out, &condition)) in out.chunks_exact_mut(run).zip(conditions).enumerate() {
                let chosen = &(if condition != 0 { a } else { b })[row * run..];
                strips.visit(0..run, |strip| out[strip.clone()].copy_from_slice(&chosen[strip]));
            }
            return;
        }
        strips.run(
            out.len(),
            #[inline(always)]
            move |strip| {
                let choices = a[strip.clone()].iter().zip(&b[strip.clone()]).zip(&conditions[strip.clone()]);
                for (out, ((&a, &b), &condition)) in out[strip].iter_mut().zip(choices) {
                    *out = select_unpredictable(condition != 0, a, b);
                }
            },
        );
    }
    if size == 4 { of::<u32> } else { of::<u64> }
}
