//! What the vector loops are made of.
//!
//! Values lie in lanes of their compute type; a `Bool` is a `u32` that is 0 or 1.

use std::hint::select_unpredictable;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ttir_tensor::Scalar;

use super::strips::Strips;

/// The lanes of up to three operands.
pub(super) type Operands<'a> = [&'a [u8]; 3];

/// Fills an array from operands with as many elements. The second of two may have fewer: each then
/// serves an equal run of the first.
pub(super) type Loop = fn(&mut Strips<'_>, &mut [u8], &Operands<'_>);

/// The bytes that a value of this type takes in a register.
pub(super) fn lane_size(scalar: Scalar) -> usize {
    scalar.dtype().size().max(4)
}

#[inline(always)]
pub(super) fn each<X: Pod, R: Pod>(
    strips: &mut Strips<'_>,
    out: &mut [u8],
    [x, ..]: &Operands<'_>,
    step: impl Fn(X) -> R + Copy,
) {
    let (out, x) = (cast_slice_mut::<_, R>(out), cast_slice(x));
    strips.run(
        out.len(),
        #[inline(always)]
        move |strip| apply(&mut out[strip.clone()], &x[strip], step),
    );
}

/// A function of its own, so that the compiler knows the slices apart.
#[inline(always)]
fn apply<X: Pod, R: Pod>(out: &mut [R], x: &[X], step: impl Fn(X) -> R) {
    for (out, &x) in out.iter_mut().zip(x) {
        *out = step(x);
    }
}

#[inline(always)]
pub(super) fn each_pair<A: Pod, B: Pod, R: Pod>(
    strips: &mut Strips<'_>,
    out: &mut [u8],
    [a, b, _]: &Operands<'_>,
    step: impl Fn(A, B) -> R + Copy,
) {
    #[inline(always)]
    fn pairwise<A: Pod, B: Pod, R: Pod>(out: &mut [R], a: &[A], b: &[B], step: impl Fn(A, B) -> R) {
        for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
            *out = step(a, b);
        }
    }
    let (out, a, b) = (cast_slice_mut::<_, R>(out), cast_slice(a), cast_slice(b));
    if b.len() == a.len() {
        return strips.run(
            out.len(),
            #[inline(always)]
            move |strip| pairwise(&mut out[strip.clone()], &a[strip.clone()], &b[strip], step),
        );
    }
    strips.level.run(
        #[inline(always)]
        move || {
            let run = a.len() / b.len();
            for (row, &b) in b.iter().enumerate() {
                strips.visit(
                    row * run..(row + 1) * run,
                    #[inline(always)]
                    |strip| {
                        apply(
                            &mut out[strip.clone()],
                            &a[strip],
                            #[inline(always)]
                            move |a| step(a, b),
                        )
                    },
                );
            }
        },
    );
}

/// The [`Loop`] that applies a closure of one or two lanes.
macro_rules! lanes {
    (|$x:ident: $lane:ty| $value:expr) => {
        |strips, out, operands| {
            $crate::cpu::lanes::each(
                strips,
                out,
                operands,
                #[inline(always)]
                |$x: $lane| $value,
            )
        }
    };
    (|$a:ident: $lane:ty, $b:ident| $value:expr) => {
        lanes!(|$a: $lane, $b: $lane| $value)
    };
    (|$a:ident: $first:ty, $b:ident: $second:ty| $value:expr) => {
        |strips, out, operands| {
            each_pair(
                strips,
                out,
                operands,
                #[inline(always)]
                |$a: $first, $b: $second| $value,
            )
        }
    };
}
pub(super) use lanes;

/// The arithmetic that every lane type has, as kernels define it.
pub(super) trait Lane: Pod + PartialOrd + Send + Sync {
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn is_unordered(self, other: Self) -> bool;

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.unless_nan(other, if self > other { self } else { other })
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.unless_nan(other, if self < other { self } else { other })
    }

    /// `value`, or NaN if `self` or `other` is.
    #[inline(always)]
    fn unless_nan(self, other: Self, value: Self) -> Self {
        select_unpredictable(self.is_unordered(other), self.plus(other), value)
    }
}

macro_rules! lane {
    ($plus:path, $times:path, $is_nan:expr; $($lane:ty),*) => {$(
        impl Lane for $lane {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                $times(self, other)
            }

            #[inline(always)]
            fn is_unordered(self, other: Self) -> bool {
                $is_nan(self) | $is_nan(other)
            }
        }
    )*};
}
lane!(std::ops::Add::add, std::ops::Mul::mul, Self::is_nan; f32, f64);
lane!(Self::wrapping_add, Self::wrapping_mul, |_| false; i32, u32, i64, u64);

/// Calls a function that is generic over the [`Lane`] of a compute type.
macro_rules! by_lane {
    ($scalar:expr, $function:ident($($argument:expr),*)) => {
        match $scalar {
            Scalar::Bool | Scalar::U32 => $function::<u32>($($argument),*),
            Scalar::I32 => $function::<i32>($($argument),*),
            Scalar::I64 => $function::<i64>($($argument),*),
            Scalar::U64 => $function::<u64>($($argument),*),
            Scalar::F32 => $function::<f32>($($argument),*),
            Scalar::F64 => $function::<f64>($($argument),*),
        }
    };
}
pub(super) use by_lane;
