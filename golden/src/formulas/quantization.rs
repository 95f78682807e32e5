//! Uniform quantization. A quantized tensor is held as its stored integers.

use std::ops::RangeInclusive;

use super::shape::along;
use crate::{Expr, Scalar};

/// Scales and zero points that broadcast against one tensor.
pub(crate) struct Grid<'g> {
    scale: Expr<'g>,
    zero_point: Expr<'g>,
}

impl<'g> Grid<'g> {
    pub(crate) fn new(x: Expr<'g>, parameters: [Expr<'g>; 2], axis: Option<usize>) -> Self {
        let placed = |values: Expr<'g>| axis.map_or_else(|| values.reshape(&[]), |dim| along(x, dim, values));
        let [scale, zero_point] = parameters.map(placed);
        Self { scale: scale.float(), zero_point: zero_point.cast(Scalar::I64) }
    }

    pub(crate) fn quantize(&self, x: Expr<'g>, range: &RangeInclusive<i64>) -> Expr<'g> {
        self.nearest(x / self.scale, range)
    }

    pub(crate) fn dequantize(&self, q: Expr<'g>) -> Expr<'g> {
        (q - self.zero_point) * self.scale
    }

    /// The scales are divided first, so that halving a scale meets its ties exactly.
    pub(crate) fn requantize(&self, q: Expr<'g>, from: &Self, range: &RangeInclusive<i64>) -> Expr<'g> {
        self.nearest((q - from.zero_point) * (from.scale / self.scale), range)
    }

    /// The stored integer that lies `steps` from the zero point.
    fn nearest(&self, steps: Expr<'g>, range: &RangeInclusive<i64>) -> Expr<'g> {
        // Beyond every range, yet so small that adding the zero point cannot wrap.
        const FAR: f64 = (1_u64 << 40) as f64;
        let whole = steps.round_even().clamp(-FAR, FAR).cast(Scalar::I64);
        (whole + self.zero_point).clamp(*range.start(), *range.end())
    }
}
