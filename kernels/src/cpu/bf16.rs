//! `f32` arithmetic that widens `bf16` operands and rounds its result to `bf16` in the same pass.

use bytemuck::Pod;

use super::lanes::{Lane, Loop, each_pair, lanes};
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

/// The loop for `op`, if it has one. Each operand is `stored` as `bf16`, or is an `f32`.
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
                Form::Rounded => with!($step, |x| result_on_top(x) & 0xFFFF_0000),
                Form::Stored => with!($step, |x| (result_on_top(x) >> 16) as u16),
            }
        };
    }
    Some(match op {
        Binary::Add => with!(f32::plus),
        Binary::Sub => with!(std::ops::Sub::sub),
        Binary::Mul => with!(f32::times),
        Binary::Div => with!(std::ops::Div::div),
        Binary::Max => with!(f32::larger),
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

/// As [`on_top`], for any result of arithmetic: such a NaN is quiet, and stays one without its lower half.
#[inline(always)]
fn result_on_top(x: f32) -> u32 {
    if x.is_nan() { x.to_bits() } else { on_top(x) }
}
