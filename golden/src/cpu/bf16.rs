//! Arithmetic on `bf16` values that widens its operands and rounds its result in the same pass.
//!
//! A NaN that comes of such operands has nothing in its lower half, so it survives plain rounding.

use bytemuck::Pod;

use super::loops::{Lane, Loop, each_pair, lanes};
use crate::kernel::Binary;

/// How a register holds a result.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// As `f32`, unrounded.
    Wide,
    /// As `f32`, rounded to `bf16`.
    Rounded,
    /// As `bf16`.
    Stored,
}

/// The loop for `op`, if it has one. Each operand is `stored` as `bf16`, or is an `f32` that holds one.
pub(super) fn arithmetic(op: Binary, stored: [bool; 2], result: Form) -> Option<Loop> {
    match stored {
        [false, false] => of::<f32, f32>(op, result),
        [false, true] => of::<f32, u16>(op, result),
        [true, false] => of::<u16, f32>(op, result),
        [true, true] => of::<u16, u16>(op, result),
    }
}

fn of<A: Operand, B: Operand>(op: Binary, result: Form) -> Option<Loop> {
    macro_rules! with {
        ($step:path, $finish:expr) => {
            lanes!(|a: A, b: B| $finish($step(a.wide(), b.wide())))
        };
        ($step:path) => {
            match result {
                Form::Wide => with!($step, f32::to_bits),
                Form::Rounded => with!($step, |x| on_top(x) & 0xFFFF_0000),
                Form::Stored => with!($step, |x| (on_top(x) >> 16) as u16),
            }
        };
    }
    Some(match (op, result) {
        (Binary::Add, _) => with!(f32::plus),
        (Binary::Sub, _) => with!(std::ops::Sub::sub),
        (Binary::Mul, _) => with!(f32::times),
        (Binary::Max, Form::Stored) => with!(f32::larger, |x: f32| (x.to_bits() >> 16) as u16),
        (Binary::Max, _) => with!(f32::larger, f32::to_bits),
        _ => return None,
    })
}

/// An element that a loop reads as a lane of type `T`.
pub(super) trait Operand<T = f32>: Pod {
    fn wide(self) -> T;
}

impl<T: Lane> Operand<T> for T {
    #[inline(always)]
    fn wide(self) -> T {
        self
    }
}

impl Operand for u16 {
    #[inline(always)]
    fn wide(self) -> f32 {
        f32::from_bits(u32::from(self) << 16)
    }
}

/// Bits whose upper half is the nearest `bf16`, unless `x` is a NaN with bits in its lower half.
#[inline(always)]
pub(super) fn on_top(x: f32) -> u32 {
    let bits = x.to_bits();
    bits.wrapping_add(0x7FFF + (bits >> 16 & 1))
}
