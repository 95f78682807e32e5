//! The types in which elements are stored, and the fewer ones in which they are computed.

use std::fmt;

/// How an element is stored. All are little-endian; a `Bool` is one byte, 0 or 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DType {
    /// True or false.
    Bool,
    /// A signed integer of 8 bits.
    I8,
    /// A signed integer of 16 bits.
    I16,
    /// A signed integer of 32 bits.
    I32,
    /// A signed integer of 64 bits.
    I64,
    /// An unsigned integer of 8 bits.
    U8,
    /// An unsigned integer of 16 bits.
    U16,
    /// An unsigned integer of 32 bits.
    U32,
    /// An unsigned integer of 64 bits.
    U64,
    /// IEEE half precision: 5 bits of exponent and 10 of mantissa.
    F16,
    /// The upper half of an `F32`: 8 bits of exponent and 7 of mantissa.
    BF16,
    /// IEEE single precision.
    F32,
    /// IEEE double precision.
    F64,
}

/// A type in which kernels compute. Narrower elements widen to one when they are loaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// True or false.
    Bool,
    /// A signed integer of 32 bits.
    I32,
    /// An unsigned integer of 32 bits.
    U32,
    /// A signed integer of 64 bits.
    I64,
    /// An unsigned integer of 64 bits.
    U64,
    /// IEEE single precision.
    F32,
    /// IEEE double precision.
    F64,
}

impl DType {
    pub(crate) const ALL: [Self; 13] = {
        use DType::*;
        [Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, BF16, F32, F64]
    };

    /// Every element type. A later version may have more.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter()
    }

    /// The size of an element in bytes.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::BF16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// The narrowest compute type that holds every value of this one.
    #[inline]
    pub const fn scalar(self) -> Scalar {
        match self {
            Self::Bool => Scalar::Bool,
            Self::I8 | Self::I16 | Self::I32 => Scalar::I32,
            Self::U8 | Self::U16 | Self::U32 => Scalar::U32,
            Self::I64 => Scalar::I64,
            Self::U64 => Scalar::U64,
            Self::F16 | Self::BF16 | Self::F32 => Scalar::F32,
            Self::F64 => Scalar::F64,
        }
    }

    /// Whether this is a floating-point type.
    #[inline]
    pub const fn is_float(self) -> bool {
        self.scalar().is_float()
    }

    /// Whether every value of `other` is also a value of this type.
    #[inline]
    pub fn holds(self, other: Self) -> bool {
        let wider = self.size() > other.size();
        match (self.scalar(), other.scalar()) {
            _ if self == other => true,
            (_, Scalar::Bool) => true,
            (Scalar::Bool, _) => false,
            (to, _) if to.is_float() => wider,
            (to, from) => wider && !from.is_float() && (to.is_signed() || !from.is_signed()),
        }
    }

    /// The name as MLIR spells it, such as `bf16`, `i1` or `ui8`.
    pub const fn name(self) -> &'static str {
        ["i1", "i8", "i16", "i32", "i64", "ui8", "ui16", "ui32", "ui64", "f16", "bf16", "f32", "f64"]
            [self as usize]
    }
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Scalar {
    /// The element type that stores this one exactly.
    #[inline]
    pub const fn dtype(self) -> DType {
        match self {
            Self::Bool => DType::Bool,
            Self::I32 => DType::I32,
            Self::U32 => DType::U32,
            Self::I64 => DType::I64,
            Self::U64 => DType::U64,
            Self::F32 => DType::F32,
            Self::F64 => DType::F64,
        }
    }

    /// Whether this is `F32` or `F64`.
    #[inline]
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Whether this type has negative values.
    #[inline]
    pub const fn is_signed(self) -> bool {
        !matches!(self, Self::Bool | Self::U32 | Self::U64)
    }

    /// The type in which values of both types meet. A float wins over any integer.
    #[inline]
    pub fn promote(self, other: Self) -> Self {
        use Scalar::*;
        match (self, other) {
            (a, b) if a == b => a,
            (F64, _) | (_, F64) => F64,
            (F32, _) | (_, F32) => F32,
            (Bool, wider) | (wider, Bool) => wider,
            (U32, U64) | (U64, U32) => U64,
            _ => I64,
        }
    }
}

impl From<Scalar> for DType {
    #[inline]
    fn from(scalar: Scalar) -> Self {
        scalar.dtype()
    }
}
