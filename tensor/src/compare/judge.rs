//! The error of each element, and its bound.

use super::chunks::{BLOCK, CHUNK, widen};
use super::neighbours::Neighbours;
use super::precision::{Precision, coarser};
use super::scale::Scale;
use super::tolerance::{Limits, Tolerance};
use crate::{DType, Number, Tensor};

/// Two tensors of one shape, and the limits on their difference.
#[derive(Debug)]
pub(super) struct Judge<'a> {
    pub(super) golden: &'a Tensor,
    pub(super) actual: &'a Tensor,
    /// The size of what was added up for each element.
    terms: Option<&'a Tensor>,
    neighbours: Neighbours,
    /// See [`Tolerance::telling_variation`].
    pub(super) telling_variation: f64,
    pub(super) limits: Limits,
    pub(super) precision: Precision,
    /// The type whose last place is the unit of ULP distances.
    pub(super) unit: Precision,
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
    /// The part of it that the size of the terms explains.
    pub(super) noise: f64,
    /// The usual size of the elements around.
    pub(super) neighbours: f64,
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
    pub(super) fn new(
        golden: &'a Tensor,
        actual: &'a Tensor,
        terms: Option<&'a Tensor>,
        tolerance: &Tolerance,
    ) -> Self {
        let (identical, limits) = (golden == actual, tolerance.limits(golden.dtype(), actual.dtype()));
        let scale = if identical { Scale::NONE } else { Scale::of(golden) };
        let has_neighbours = !identical && (limits.spread > 0.0 || limits.bulk_rel_l2.is_some());
        let neighbours =
            if has_neighbours { Neighbours::of(golden, scale.mask) } else { Neighbours::default() };
        let coarsest = coarser(golden.dtype(), actual.dtype());
        let (precision, telling_variation) = (Precision::of(coarsest), tolerance.telling_variation(coarsest));
        let unit = Precision::of(tolerance.declared.map_or(coarsest, |declared| coarser(coarsest, declared)));
        Self {
            golden,
            actual,
            terms,
            neighbours,
            telling_variation,
            limits,
            precision,
            unit,
            scale,
            identical,
        }
    }

    /// Visits the elements of the block with this number, in order.
    #[inline]
    pub(super) fn scan(&self, block: usize, mut visit: impl FnMut(Pair)) {
        let [mut goldens, mut actuals, mut terms, mut around] = [[0.0; CHUNK]; 4];
        let Limits { atol, rtol, spread, noise, .. } = self.limits;
        let is_wide =
            [self.golden, self.actual].iter().any(|tensor| matches!(tensor.dtype(), DType::I64 | DType::U64));
        for start in (block * BLOCK..self.golden.len().min((block + 1) * BLOCK)).step_by(CHUNK) {
            let (goldens, actuals) =
                (widen(self.golden, start, &mut goldens), widen(self.actual, start, &mut actuals));
            if let Some(tensor) = self.terms {
                widen(tensor, start, &mut terms);
            }
            self.neighbours.fill(start, &mut around[..goldens.len()]);
            for (offset, (&golden, &actual)) in goldens.iter().zip(actuals).enumerate() {
                let (index, neighbours) = (start + offset, around[offset]);
                let mut error = (actual - golden).abs();
                if !error.is_finite() || is_wide {
                    error = self.careful_error(index, golden, actual);
                }
                let noise = if terms[offset].is_finite() { noise * terms[offset] } else { 0.0 };
                let own = if golden.is_finite() { rtol * golden.abs() } else { 0.0 };
                let bound = (atol + own + spread * neighbours + noise).min(f64::MAX);
                visit(Pair { index, golden, actual, error, bound, noise, neighbours });
            }
        }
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
