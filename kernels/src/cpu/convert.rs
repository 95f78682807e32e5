//! Loops that convert between stored elements and lanes, and between lanes of two types.

use ttir_tensor::{DType, Scalar};

use super::lanes::{Loop, lanes};

/// From stored elements to lanes of their compute type; `None` if they are the same.
pub(super) fn widen(dtype: DType) -> Option<Loop> {
    Some(match dtype {
        DType::Bool => lanes!(|x: u8| u32::from(x != 0)),
        DType::I8 => lanes!(|x: i8| i32::from(x)),
        DType::I16 => lanes!(|x: i16| i32::from(x)),
        DType::U8 => lanes!(|x: u8| u32::from(x)),
        DType::U16 => lanes!(|x: u16| u32::from(x)),
        DType::F16 => lanes!(|x: u16| from_f16(x.into())),
        DType::BF16 => lanes!(|x: u16| u32::from(x) << 16),
        _ => return None,
    })
}

/// From lanes of their compute type to stored elements; `None` if they are the same.
pub(super) fn narrow(dtype: DType) -> Option<Loop> {
    Some(match dtype {
        DType::Bool | DType::I8 | DType::U8 => lanes!(|x: u32| x as u8),
        DType::I16 | DType::U16 => lanes!(|x: u32| x as u16),
        DType::F16 => lanes!(|x: f32| to_f16(x) as u16),
        DType::BF16 => lanes!(|x: f32| (bf16_on_top(x) >> 16) as u16),
        _ => return None,
    })
}

/// [`narrow`] to `bf16` and [`widen`] in one pass: models in that type do this after most steps.
pub(super) const ROUND_TO_BF16: Loop = lanes!(|x: f32| bf16_on_top(x) & 0xFFFF_0000);

/// From one compute type to another that is not `Bool`; `None` if no bit changes.
pub(super) fn change(from: Scalar, to: Scalar) -> Option<Loop> {
    use Scalar::*;
    macro_rules! from_integer {
        ($from:ty) => {
            match to {
                F32 => lanes!(|x: $from| x as f32),
                F64 => lanes!(|x: $from| x as f64),
                _ if to.dtype().size() == size_of::<$from>() => return None,
                I64 | U64 => lanes!(|x: $from| x as u64),
                _ => lanes!(|x: $from| x as u32),
            }
        };
    }
    macro_rules! from_float {
        ($from:ty, $other:ty) => {
            match to {
                _ if to == from => return None,
                F32 | F64 => lanes!(|x: $from| x as $other),
                I32 => lanes!(|x: $from| x as i32),
                I64 => lanes!(|x: $from| x as i64),
                U64 => lanes!(|x: $from| x as u64),
                Bool | U32 => lanes!(|x: $from| x as u32),
            }
        };
    }
    Some(match from {
        Bool | U32 => from_integer!(u32),
        I32 => from_integer!(i32),
        I64 => from_integer!(i64),
        U64 => from_integer!(u64),
        F32 => from_float!(f32, f64),
        F64 => from_float!(f64, f32),
    })
}

/// Bits whose upper half is the nearest `bf16`.
#[inline(always)]
fn bf16_on_top(x: f32) -> u32 {
    const QUIET: u32 = 1 << 22;
    if x.is_nan() { x.to_bits() | QUIET } else { super::bf16::on_top(x) }
}

/// The difference between the exponent biases of `f32` and `f16`, in place.
const REBIAS: u32 = (127 - 15) << 23;
const SMALLEST_NORMAL_F16: f32 = 1.0 / 16384.0;
const INFINITE_F16: u32 = 0x7C00;

#[inline(always)]
fn from_f16(bits: u32) -> u32 {
    let size = bits & 0x7FFF;
    let normal = (size << 13) + if size < INFINITE_F16 { REBIAS } else { 2 * REBIAS };
    let subnormal = size as i32 as f32 * (SMALLEST_NORMAL_F16 / 1024.0);
    (bits & 0x8000) << 16 | if size < 0x400 { subnormal.to_bits() } else { normal }
}

#[inline(always)]
fn to_f16(x: f32) -> u32 {
    let (size, bits) = (x.abs(), x.abs().to_bits());
    // The last place of a sum with one half is that of a subnormal `f16`, so the addition rounds.
    let subnormal = (size + 0.5).to_bits().wrapping_sub(0.5f32.to_bits());
    let normal = (bits.wrapping_sub(REBIAS).wrapping_add(0xFFF + (bits >> 13 & 1)) >> 13).min(INFINITE_F16);
    let number = if size < SMALLEST_NORMAL_F16 { subnormal } else { normal };
    x.to_bits() >> 16 & 0x8000 | if x.is_nan() { INFINITE_F16 | 0x200 } else { number }
}
