//! Formats in which a device keeps a tensor, whatever its element type says.

use ttir_ir::{ElementType, ValueRef};
use ttir_ttnn::Storage;
use ttir_ttnn::kinds::DataType;

use crate::{DType, Expr};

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
        match self {
            Self::BF16 => x.cast(DType::BF16),
            Self::Bfp8 => in_blocks(x, 7),
            Self::Bfp4 => in_blocks(x, 3),
        }
    }
}

fn in_blocks(x: Expr<'_>, bits: i32) -> Expr<'_> {
    const BLOCK: usize = 16;
    const EXPONENT: u32 = 0x7F80_0000;
    let (shape, width) = (x.shape(), x.shape().last().copied().unwrap_or(1).max(1));
    let (rows, blocks) = (x.count() / width, width.div_ceil(BLOCK));
    let padding = [(0, 0), (0, (blocks * BLOCK - width) as i64)];
    let x = x.reshape(&[rows, width]).pad(&padding, 0.0).reshape(&[rows, blocks, BLOCK]);
    let largest = x.abs().max(&[2]).bitcast(DType::F32, DType::U32);
    let (power, steps) = ((largest & EXPONENT).bitcast(DType::U32, DType::F32), 2f64.powi(bits - 1));
    let units = (x / power * steps).round_even().clamp(1.0 - 2.0 * steps, 2.0 * steps - 1.0);
    let kept = power.eq(0.0).select(0.0, units / steps * power);
    kept.reshape(&[rows, blocks * BLOCK]).slice(1, 0..width).reshape(&shape)
}
