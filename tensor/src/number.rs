//! One value of a compute type, and its conversions.

use std::fmt;

use half::{bf16, f16};

use super::{DType, Scalar};

/// One value of a compute type. Two are equal if their types and bits are.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Number {
    /// True or false.
    Bool(bool),
    /// A signed integer of 32 bits.
    I32(i32),
    /// An unsigned integer of 32 bits.
    U32(u32),
    /// A signed integer of 64 bits.
    I64(i64),
    /// An unsigned integer of 64 bits.
    U64(u64),
    /// IEEE single precision.
    F32(f32),
    /// IEEE double precision.
    F64(f64),
}

impl Number {
    /// The type of this value.
    #[inline]
    pub fn scalar(self) -> Scalar {
        match self {
            Self::Bool(_) => Scalar::Bool,
            Self::I32(_) => Scalar::I32,
            Self::U32(_) => Scalar::U32,
            Self::I64(_) => Scalar::I64,
            Self::U64(_) => Scalar::U64,
            Self::F32(_) => Scalar::F32,
            Self::F64(_) => Scalar::F64,
        }
    }

    /// The nearest `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::F32(x) => x.into(),
            Self::F64(x) => x,
            Self::U64(x) => x as f64,
            _ => self.to_i128() as i64 as f64,
        }
    }

    /// The exact value of an integer. A float is cut toward zero, and NaN gives 0.
    #[inline]
    pub fn to_i128(self) -> i128 {
        match self {
            Self::Bool(x) => x.into(),
            Self::I32(x) => x.into(),
            Self::U32(x) => x.into(),
            Self::I64(x) => x.into(),
            Self::U64(x) => x.into(),
            Self::F32(x) => x as i128,
            Self::F64(x) => x as i128,
        }
    }

    /// Whether this is anything but zero. NaN is true.
    #[inline]
    pub fn is_true(self) -> bool {
        self.to_f64() != 0.0
    }

    /// The value that `dtype` would store, in that type's compute type.
    ///
    /// - To a float: the nearest, ties to even. An integer reaches a 16-bit float through `f32`.
    /// - Integer to integer: wraps.
    /// - Float to integer: toward zero, saturating at the ends of `dtype`; NaN gives 0.
    /// - To `Bool`: whether it is not zero.
    #[inline]
    pub fn cast(self, dtype: DType) -> Self {
        macro_rules! integer {
            ($variant:ident, $stored:ty) => {
                Self::$variant(match self.scalar().is_float() {
                    true => (self.to_f64() as $stored).into(),
                    false => (self.to_i128() as $stored).into(),
                })
            };
        }
        match dtype {
            DType::Bool => Self::Bool(self.is_true()),
            DType::I8 => integer!(I32, i8),
            DType::I16 => integer!(I32, i16),
            DType::I32 => integer!(I32, i32),
            DType::I64 => integer!(I64, i64),
            DType::U8 => integer!(U32, u8),
            DType::U16 => integer!(U32, u16),
            DType::U32 => integer!(U32, u32),
            DType::U64 => integer!(U64, u64),
            DType::F16 => Self::F32(f16::from_f32(self.to_f32_for_narrowing()).to_f32()),
            DType::BF16 => Self::F32(bf16::from_f32(self.to_f32_for_narrowing()).to_f32()),
            DType::F32 => Self::F32(self.to_f32()),
            DType::F64 => Self::F64(self.to_f64()),
        }
    }

    #[inline]
    fn to_f32(self) -> f32 {
        match self {
            Self::F32(x) => x,
            Self::I64(x) => x as f32,
            Self::U64(x) => x as f32,
            _ => self.to_f64() as f32,
        }
    }

    /// Rounds an `f64` to odd, so that a second rounding gives what a single one would.
    #[inline]
    fn to_f32_for_narrowing(self) -> f32 {
        let nearest = self.to_f32();
        match self {
            Self::F64(exact) if nearest.is_finite() && f64::from(nearest) != exact => {
                let overshot = f64::from(nearest).abs() > exact.abs();
                f32::from_bits((nearest.to_bits() - u32::from(overshot)) | 1)
            }
            _ => nearest,
        }
    }

    /// The bits that `dtype` stores for this value, in the low end.
    #[inline]
    pub fn to_bits(self, dtype: DType) -> u64 {
        match (self.cast(dtype), dtype) {
            (Self::F32(x), DType::F16) => f16::from_f32(x).to_bits().into(),
            (Self::F32(x), DType::BF16) => (x.to_bits() >> 16).into(),
            (Self::F32(x), _) => x.to_bits().into(),
            (Self::F64(x), _) => x.to_bits(),
            (integer, _) => integer.to_i128() as u64 & u64::MAX >> (64 - 8 * dtype.size()),
        }
    }

    /// The value that `dtype` stores as the low end of `bits`.
    #[inline]
    pub fn from_bits(dtype: DType, bits: u64) -> Self {
        match dtype {
            DType::Bool => Self::Bool(bits as u8 != 0),
            DType::F16 => Self::F32(f16::from_bits(bits as u16).to_f32()),
            DType::BF16 => Self::F32(f32::from_bits((bits as u32) << 16)),
            DType::F32 => Self::F32(f32::from_bits(bits as u32)),
            DType::F64 => Self::F64(f64::from_bits(bits)),
            _ => Self::U64(bits).cast(dtype),
        }
    }

    /// Element `index` of an array of `dtype`. It panics if `bytes` end before that.
    #[inline]
    pub fn read(dtype: DType, bytes: &[u8], index: usize) -> Self {
        fn word<const N: usize>(bytes: &[u8], index: usize) -> u64 {
            let mut wide = [0; 8];
            wide[..N].copy_from_slice(&bytes[index * N..][..N]);
            u64::from_le_bytes(wide)
        }
        let bits = match dtype.size() {
            1 => word::<1>(bytes, index),
            2 => word::<2>(bytes, index),
            4 => word::<4>(bytes, index),
            _ => word::<8>(bytes, index),
        };
        Self::from_bits(dtype, bits)
    }

    /// Converts this value and makes it element `index` of an array of `dtype`. It panics if `bytes` end before that.
    #[inline]
    pub fn write(self, dtype: DType, bytes: &mut [u8], index: usize) {
        let size = dtype.size();
        bytes[index * size..][..size].copy_from_slice(&self.to_bits(dtype).to_le_bytes()[..size]);
    }

    #[inline]
    fn identity(self) -> (Scalar, u64) {
        (self.scalar(), self.to_bits(self.scalar().dtype()))
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Number {}

impl std::hash::Hash for Number {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::F32(x) => fmt::Debug::fmt(x, f),
            Self::F64(x) => fmt::Debug::fmt(x, f),
            integer => integer.to_i128().fmt(f),
        }
    }
}

macro_rules! from_primitive {
    ($($primitive:ty => $variant:ident),*) => {$(
        impl From<$primitive> for Number {
            #[inline]
            fn from(value: $primitive) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}
from_primitive!(bool => Bool, i32 => I32, u32 => U32, i64 => I64, u64 => U64, f32 => F32, f64 => F64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_f64_just_above_a_tie_rounds_up() {
        let above_tie = 1.0 + 2f64.powi(-8) + 2f64.powi(-40);
        assert_eq!(Number::F64(above_tie).cast(DType::BF16), Number::F32(1.0 + 2f32.powi(-7)));
        assert_eq!(Number::F64(1.0 + 2f64.powi(-8)).cast(DType::BF16), Number::F32(1.0));
    }

    #[test]
    fn integers_wrap_and_floats_saturate() {
        assert_eq!(Number::I32(200).cast(DType::I8), Number::I32(-56));
        assert_eq!(Number::I32(-1).cast(DType::U64), Number::U64(u64::MAX));
        assert_eq!(Number::F32(200.0).cast(DType::I8), Number::I32(127));
        assert_eq!(Number::F32(-2.9).cast(DType::I64), Number::I64(-2));
        assert_eq!(Number::F32(f32::NAN).cast(DType::Bool), Number::Bool(true));
    }

    #[test]
    fn bits_are_those_of_the_stored_type() {
        assert_eq!(Number::I32(-2).to_bits(DType::I16), 0xFFFE);
        assert_eq!(Number::F32(1.0).to_bits(DType::F16), 0x3C00);
        assert_eq!(Number::from_bits(DType::BF16, 0xC000), Number::F32(-2.0));
    }
}
