//! Formats in which a device keeps a tensor, whatever its element type says.

use ttir_ir::{ElementType, ValueRef};
use ttir_ttnn::Storage;
use ttir_ttnn::kinds::DataType;

use crate::Expr;
use crate::chip::numbers::converted_on_host;
use crate::kernel::Spill;

/// How a value's floats are stored. See [`Evaluator::with_formats`](crate::Evaluator::with_formats).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Each element is rounded to `bf16`.
    BF16,
    /// Each run of 16 along the last dimension shares its largest exponent. An element keeps a sign and 7 bits.
    Bfp8,
    /// The same with 3 bits.
    Bfp4,
}

impl Format {
    /// The format that the layout or the element type of `value` names, if that holds less than the
    /// [stored type](crate::stored_type).
    pub fn of(value: ValueRef<'_>) -> Option<Self> {
        let ty = value.tensor_type()?;
        let format = Self::named(Storage::data_type_of(value.context(), ty)?)?;
        (format != Self::BF16 || !matches!(ty.element(), ElementType::BF16 | ElementType::Other(_)))
            .then_some(format)
    }

    pub(crate) fn named(data_type: DataType) -> Option<Self> {
        match data_type {
            DataType::Bf16 => Some(Self::BF16),
            DataType::BfpBf8 => Some(Self::Bfp8),
            DataType::BfpBf4 => Some(Self::Bfp4),
            _ => None,
        }
    }

    /// `x` as it is read back, rounded to nearest even.
    pub(crate) fn keep(self, x: Expr<'_>) -> Expr<'_> {
        if self == Self::BF16 {
            return converted_on_host(x, Spill::BF16);
        }
        let x = x.stored();
        x.eq(x).select(converted_on_host(x, self.spill()), x)
    }

    pub(crate) fn spill(self) -> Spill {
        match self {
            Self::BF16 => Spill::BF16,
            Self::Bfp8 => Spill::Bfp8,
            Self::Bfp4 => Spill::Bfp4,
        }
    }
}
