//! The type of one element of a tensor.

use std::fmt;

use super::{FloatKind, Type};

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Signedness {
    /// `i32`: read as signed, except for `i1`.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// The type of a tensor's elements, as a plain value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ElementType {
    /// An integer.
    Int {
        /// The number of bits.
        width: u32,
        /// The prefix: `i`, `si` or `ui`.
        signedness: Signedness,
    },
    /// `index`, which is stored in 64 bits.
    Index,
    /// A float.
    Float(FloatKind),
    /// A pair of floats.
    Complex(FloatKind),
    /// Any other type, such as a quantized one. Only its [`Context`](super::Context) can spell it.
    Other(Type),
}

macro_rules! integer_constants {
    ($($signedness:ident { $($name:ident = $width:literal),* })*) => {$($(
        #[doc = concat!("The ", stringify!($width), "-bit [`Signedness::", stringify!($signedness), "`] integer.")]
        pub const $name: Self = Self::Int { width: $width, signedness: Signedness::$signedness };
    )*)*};
}

impl ElementType {
    /// `f16`.
    pub const F16: Self = Self::Float(FloatKind::F16);
    /// `bf16`.
    pub const BF16: Self = Self::Float(FloatKind::BF16);
    /// `f32`.
    pub const F32: Self = Self::Float(FloatKind::F32);
    /// `f64`.
    pub const F64: Self = Self::Float(FloatKind::F64);

    integer_constants! {
        Signless { I1 = 1, I8 = 8, I16 = 16, I32 = 32, I64 = 64 }
        Signed { SI8 = 8, SI16 = 16, SI32 = 32, SI64 = 64 }
        Unsigned { UI8 = 8, UI16 = 16, UI32 = 32, UI64 = 64 }
    }

    /// The widest integer type that MLIR allows.
    pub(crate) const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// The integer, index or float type that MLIR spells `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        let (signedness, digits) = match name.as_bytes() {
            b"index" => return Some(Self::Index),
            [b'i', ..] => (Signedness::Signless, &name[1..]),
            [b's', b'i', ..] => (Signedness::Signed, &name[2..]),
            [b'u', b'i', ..] => (Signedness::Unsigned, &name[2..]),
            _ => return FloatKind::from_name(name).map(Self::Float),
        };
        let width =
            digits.parse().ok().filter(|&width| width <= Self::MAX_WIDTH && !digits.starts_with('+'))?;
        Some(Self::Int { width, signedness })
    }

    /// Whether this is a real floating-point type.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    /// Whether this is an integer type of any width, `i1` included, or `index`.
    pub const fn is_int(self) -> bool {
        matches!(self, Self::Int { .. } | Self::Index)
    }

    /// Whether this is an integer type of one bit.
    pub const fn is_bool(self) -> bool {
        matches!(self, Self::Int { width: 1, .. })
    }

    /// Whether this is a `ui` type.
    pub const fn is_unsigned(self) -> bool {
        matches!(self, Self::Int { signedness: Signedness::Unsigned, .. })
    }

    /// The number of bits, except for [`Other`](Self::Other).
    pub const fn width(self) -> Option<u32> {
        match self {
            Self::Int { width, .. } => Some(width),
            Self::Index => Some(64),
            Self::Float(kind) => Some(kind.width()),
            Self::Complex(kind) => Some(2 * kind.width()),
            Self::Other(_) => None,
        }
    }

    /// The bytes that one element takes in [`DenseElements`](super::DenseElements), where `i1` takes
    /// a whole byte. `None` for what they cannot hold: other types, and numbers of over 64 bits.
    pub fn byte_size(self) -> Option<usize> {
        match self {
            Self::Complex(kind) => Some(2 * Self::Float(kind).byte_size()?),
            _ => {
                self.width().filter(|width| (1..=64).contains(width)).map(|width| width.div_ceil(8) as usize)
            }
        }
    }

    /// Wraps `value` to this integer type: zero-extended for `i1` and `ui` types, else sign-extended.
    pub const fn wrap(self, value: i64) -> i64 {
        match self {
            Self::Int { width: 0, .. } => 0,
            Self::I1 => value & 1,
            Self::Int { width: width @ ..64, signedness: Signedness::Unsigned } => {
                value & (i64::MAX >> (63 - width))
            }
            Self::Int { width: width @ ..64, .. } => value << (64 - width) >> (64 - width),
            _ => value,
        }
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Int { width, signedness: Signedness::Signless } => write!(f, "i{width}"),
            Self::Int { width, signedness: Signedness::Signed } => write!(f, "si{width}"),
            Self::Int { width, signedness: Signedness::Unsigned } => write!(f, "ui{width}"),
            Self::Index => f.write_str("index"),
            Self::Float(kind) => f.write_str(kind.name()),
            Self::Complex(kind) => write!(f, "complex<{}>", kind.name()),
            Self::Other(ty) => write!(f, "!{ty}"),
        }
    }
}
