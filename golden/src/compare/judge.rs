//! The error of each element, and its bound.

use half::f16;

use super::precision::{Precision, coarser};
use super::scale::Scale;
use super::tolerance::Limits;
use crate::{DType, Number, Tensor};

/// The elements that are widened at a time.
pub(super) const CHUNK: usize = 1024;
/// The elements of one parallel task.
pub(super) const BLOCK: usize = 64 * CHUNK;

/// Two tensors of one shape, and the limits on their difference.
#[derive(Debug)]
pub(super) struct Judge<'a> {
    pub(super) golden: &'a Tensor,
    pub(super) actual: &'a Tensor,
    /// The error that the size of the terms explains.
    pub(super) noise: f64,
    pub(super) limits: Limits,
    pub(super) precision: Precision,
    pub(super) scale: Scale,
    /// Whether the two have the same bits.
    pub(super) identical: bool,
}

/// One element of both tensors.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) index: usize,
    pub(super) golden: f64,
    pub(super) actual: f64,
    /// The size of the difference. It is infinite only where a NaN or an infinity is not matched.
    pub(super) error: f64,
    /// The largest honest error, which is finite.
    pub(super) bound: f64,
}

impl Pair {
    /// The error as a multiple of its bound. Where no error is allowed, the error plus 1.
    pub(super) fn severity(&self) -> f64 {
        match (self.error, self.bound) {
            (0.0 | f64::INFINITY, _) => self.error,
            (error, 0.0) => 1.0 + error,
            (error, bound) => (error / bound).min(f64::MAX),
        }
    }

    pub(super) fn is_bad(&self) -> bool {
        self.error > self.bound
    }
}

impl<'a> Judge<'a> {
    pub(super) fn new(golden: &'a Tensor, actual: &'a Tensor, magnitude: f64, limits: Limits) -> Self {
        let identical = golden == actual;
        let scale = if identical { Scale::NONE } else { Scale::of(golden) };
        let precision = Precision::of(coarser(golden.dtype(), actual.dtype()));
        let noise = if magnitude.is_finite() { limits.noise * magnitude } else { 0.0 };
        Self { golden, actual, noise, limits, precision, scale, identical }
    }

    /// Visits the elements of the block with this number, in order.
    #[inline]
    pub(super) fn scan(&self, block: usize, mut visit: impl FnMut(Pair)) {
        let [mut goldens, mut actuals] = [[0.0; CHUNK]; 2];
        let Limits { atol, rtol, spread, .. } = self.limits;
        let is_wide =
            [self.golden, self.actual].iter().any(|tensor| matches!(tensor.dtype(), DType::I64 | DType::U64));
        for start in (block * BLOCK..self.golden.len().min((block + 1) * BLOCK)).step_by(CHUNK) {
            let (goldens, actuals) =
                (widen(self.golden, start, &mut goldens), widen(self.actual, start, &mut actuals));
            let floor = atol + self.noise + spread * self.scale.rms.max(self.local_rms(goldens));
            for (index, (&golden, &actual)) in (start..).zip(goldens.iter().zip(actuals)) {
                let mut error = (actual - golden).abs();
                if !error.is_finite() || is_wide {
                    error = self.careful_error(index, golden, actual);
                }
                let bound = floor + if golden.is_finite() { rtol * golden.abs() } else { 0.0 };
                visit(Pair { index, golden, actual, error, bound: bound.min(f64::MAX) });
            }
        }
    }

    /// Rounding errors are larger in a loud part of a tensor, such as the row of an outlying token.
    fn local_rms(&self, goldens: &[f64]) -> f64 {
        let Scale { mask, unit, .. } = self.scale;
        let (per_unit, mut lanes) = (unit.recip(), [0.0; 8]);
        for group in goldens.chunks(lanes.len()) {
            for (lane, &value) in lanes.iter_mut().zip(group) {
                *lane += if value.abs() < mask { (value * per_unit).powi(2) } else { 0.0 };
            }
        }
        if self.identical { 0.0 } else { unit * (lanes.iter().sum::<f64>() / CHUNK as f64).sqrt() }
    }

    /// The error where subtracting in `f64` does not give it.
    fn careful_error(&self, index: usize, golden: f64, actual: f64) -> f64 {
        let both_float = self.golden.dtype().is_float() && self.actual.dtype().is_float();
        if golden.is_finite() && actual.is_finite() {
            if golden != actual || both_float {
                return (actual - golden).abs().min(f64::MAX);
            }
            let exact = |tensor: &Tensor| Number::read(tensor.dtype(), tensor.bytes(), index).to_i128();
            return exact(self.golden).abs_diff(exact(self.actual)) as f64;
        }
        // One side may round to infinity where the other stays just below it.
        let edge = self.precision.max * (1.0 - self.limits.rtol.min(self.precision.epsilon * 4.0));
        let overflows = |value: f64| both_float && (edge..=self.precision.max * 1.01).contains(&value.abs());
        let rounds_over = golden.signum() == actual.signum()
            && (overflows(golden) && golden.is_finite() || overflows(actual) && actual.is_finite());
        if golden == actual || golden.is_nan() && actual.is_nan() || rounds_over {
            0.0
        } else {
            f64::INFINITY
        }
    }

    /// The width of a row: the last dimension that is longer than 1.
    pub(super) fn columns(&self) -> usize {
        self.golden.shape().iter().copied().rfind(|&size| size > 1).unwrap_or(1)
    }
}

/// Up to [`CHUNK`] elements from `start` on, each as the nearest `f64`.
pub(super) fn widen<'b>(tensor: &Tensor, start: usize, buffer: &'b mut [f64; CHUNK]) -> &'b [f64] {
    fn fill<T: bytemuck::Pod>(tensor: &Tensor, start: usize, slots: &mut [f64], widen: impl Fn(T) -> f64) {
        let elements = &tensor.storage().elements::<T>()[start..];
        slots.iter_mut().zip(elements).for_each(|(slot, &element)| *slot = widen(element));
    }
    let slots = &mut buffer[..CHUNK.min(tensor.len() - start)];
    match tensor.dtype() {
        DType::Bool | DType::U8 => fill::<u8>(tensor, start, slots, f64::from),
        DType::I8 => fill::<i8>(tensor, start, slots, f64::from),
        DType::I16 => fill::<i16>(tensor, start, slots, f64::from),
        DType::I32 => fill::<i32>(tensor, start, slots, f64::from),
        DType::I64 => fill::<i64>(tensor, start, slots, |x| x as f64),
        DType::U16 => fill::<u16>(tensor, start, slots, f64::from),
        DType::U32 => fill::<u32>(tensor, start, slots, f64::from),
        DType::U64 => fill::<u64>(tensor, start, slots, |x| x as f64),
        DType::F16 => fill::<f16>(tensor, start, slots, f64::from),
        DType::BF16 => fill::<u16>(tensor, start, slots, |bits| f32::from_bits(u32::from(bits) << 16).into()),
        DType::F32 => fill::<f32>(tensor, start, slots, f64::from),
        DType::F64 => fill::<f64>(tensor, start, slots, |x| x),
        _ => slots.iter_mut().zip(tensor.values().skip(start)).for_each(|(slot, x)| *slot = x.to_f64()),
    }
    slots
}
