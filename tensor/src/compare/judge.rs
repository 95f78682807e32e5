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
    /// Whether elements have bounds. If not, the difference is only measured.
    pub(super) has_bounds: bool,
}

/// Elements that follow one another, in a list for each field of a [`Pair`]. Past `len`, goldens are NaN.
pub(super) struct Chunk {
    start: usize,
    pub(super) len: usize,
    pub(super) goldens: [f64; CHUNK],
    pub(super) actuals: [f64; CHUNK],
    pub(super) errors: [f64; CHUNK],
    pub(super) bounds: [f64; CHUNK],
    pub(super) noises: [f64; CHUNK],
    /// The usual size of the elements around each.
    pub(super) neighbours: [f64; CHUNK],
}

impl Chunk {
    #[inline]
    pub(super) fn pair(&self, at: usize) -> Pair {
        let (golden, actual, error) = (self.goldens[at], self.actuals[at], self.errors[at]);
        Pair { index: self.start + at, golden, actual, error, bound: self.bounds[at], noise: self.noises[at] }
    }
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
        let judge = Self::without_bounds(golden, actual, tolerance);
        let Self { identical, limits, scale, .. } = judge;
        let has_neighbours = !identical && (limits.spread > 0.0 || limits.bulk_rel_l2.is_some());
        let neighbours =
            if has_neighbours { Neighbours::of(golden, scale.mask) } else { Neighbours::default() };
        Self { terms, neighbours, has_bounds: true, ..judge }
    }

    pub(super) fn without_bounds(golden: &'a Tensor, actual: &'a Tensor, tolerance: &Tolerance) -> Self {
        let (identical, limits) = (golden == actual, tolerance.limits(golden.dtype(), actual.dtype()));
        let scale = if identical { Scale::NONE } else { Scale::of(golden) };
        let coarsest = coarser(golden.dtype(), actual.dtype());
        let (precision, telling_variation) = (Precision::of(coarsest), tolerance.telling_variation(coarsest));
        let unit = Precision::of(tolerance.declared.map_or(coarsest, |declared| coarser(coarsest, declared)));
        Self {
            golden,
            actual,
            terms: None,
            neighbours: Neighbours::default(),
            telling_variation,
            limits,
            precision,
            unit,
            scale,
            identical,
            has_bounds: false,
        }
    }

    /// Visits the chunks of the block with this number, in order.
    #[inline(always)]
    pub(super) fn scan(&self, block: usize, mut visit: impl FnMut(&Chunk)) {
        let [goldens, actuals, errors, bounds, noises, neighbours] = [[0.0; CHUNK]; 6];
        let mut chunk = Chunk { start: 0, len: 0, goldens, actuals, errors, bounds, noises, neighbours };
        for start in (block * BLOCK..self.golden.len().min((block + 1) * BLOCK)).step_by(CHUNK) {
            (chunk.start, chunk.len) = (start, widen(self.golden, start, &mut chunk.goldens).len());
            widen(self.actual, start, &mut chunk.actuals);
            chunk.goldens[chunk.len..].fill(f64::NAN);
            self.subtract(&mut chunk);
            if self.has_bounds {
                self.bound(&mut chunk);
            }
            visit(&chunk);
        }
    }

    #[inline(always)]
    fn subtract(&self, Chunk { start, len, goldens, actuals, errors, .. }: &mut Chunk) {
        let (errors, mut are_finite) = (&mut errors[..*len], true);
        for at in 0..errors.len() {
            errors[at] = (actuals[at] - goldens[at]).abs();
            are_finite &= errors[at] < f64::INFINITY;
        }
        let is_wide =
            [self.golden, self.actual].iter().any(|tensor| matches!(tensor.dtype(), DType::I64 | DType::U64));
        if is_wide || !are_finite {
            for (at, error) in errors.iter_mut().enumerate().filter(|(_, it)| is_wide || !it.is_finite()) {
                *error = self.careful_error(*start + at, goldens[at], actuals[at]);
            }
        }
    }

    #[inline(always)]
    fn bound(&self, Chunk { start, len, goldens, bounds, noises, neighbours, .. }: &mut Chunk) {
        let Limits { atol, rtol, spread, noise, .. } = self.limits;
        if let Some(terms) = self.terms {
            for term in widen(terms, *start, noises) {
                *term = if term.is_finite() { noise * *term } else { 0.0 };
            }
        }
        self.neighbours.fill(*start, &mut neighbours[..*len]);
        for (at, bound) in bounds[..*len].iter_mut().enumerate() {
            let own = if goldens[at].is_finite() { rtol * goldens[at].abs() } else { 0.0 };
            *bound = (atol + own + spread * neighbours[at] + noises[at]).min(f64::MAX);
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
