//! Judging a tensor against its golden, and saying how it differs.
//!
//! ```
//! use ttir_golden::compare::{Comparison, Hint, Tolerance};
//! use ttir_golden::{DType, Tensor};
//!
//! let wave = |gain: f32| Tensor::from_values(DType::BF16, &[8, 8], (0..64).map(|i| gain * (i as f32).sin()));
//! let (golden, rounded, scaled) = (wave(1.0)?, wave(1.002)?, wave(1.05)?);
//! assert!(Comparison::new(&golden, &rounded, &Tolerance::isolated())?.passed());
//!
//! let comparison = Comparison::new(&golden, &scaled, &Tolerance::isolated())?;
//! assert!(!comparison.passed() && comparison.metrics().pcc > 0.9999);
//! assert!(matches!(comparison.explain().hints[..], [Hint::Scale(_)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod explanation;
mod hint;
mod judge;
mod levels;
mod metrics;
mod precision;
mod scale;
mod tolerance;

pub use explanation::{Brief, Explanation, Violation};
pub use hint::Hint;
pub use levels::HeatMap;
pub use metrics::{Metrics, Offender};
pub(crate) use precision::coarser;
pub(crate) use scale::typical_size;
pub(crate) use tolerance::Sensitivity;
pub use tolerance::{Limits, Tolerance};

use crate::Tensor;
use judge::Judge;
use levels::Levels;

/// Two tensors cannot be compared element by element.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the shape is {found:?}, but {expected:?} is expected")]
#[non_exhaustive]
pub struct ShapeMismatch {
    /// The golden's shape.
    pub expected: Vec<usize>,
    /// The other tensor's.
    pub found: Vec<usize>,
}

/// The verdict on one tensor. It does not depend on the number of threads.
#[derive(Debug)]
pub struct Comparison<'a> {
    judge: Judge<'a>,
    metrics: Metrics,
    violations: Vec<Violation>,
}

impl<'a> Comparison<'a> {
    /// Compares `actual` with `golden` by value, so their element types may differ.
    pub fn new(golden: &'a Tensor, actual: &'a Tensor, tolerance: &Tolerance) -> Result<Self, ShapeMismatch> {
        Self::with_magnitude(golden, actual, tolerance, 0.0)
    }

    /// Compares a result that may be much smaller than the terms from which it was computed, whose
    /// size is `magnitude`. Rounding errors follow that size, so it sets a noise floor.
    pub(crate) fn with_magnitude(
        golden: &'a Tensor,
        actual: &'a Tensor,
        tolerance: &Tolerance,
        magnitude: f64,
    ) -> Result<Self, ShapeMismatch> {
        if actual.shape() != golden.shape() {
            return Err(ShapeMismatch { expected: golden.shape().to_vec(), found: actual.shape().to_vec() });
        }
        let judge = Judge::new(golden, actual, magnitude, tolerance.limits(golden.dtype(), actual.dtype()));
        let (metrics, violations) = metrics::measure(&judge);
        Ok(Self { judge, metrics, violations })
    }

    /// Whether the tensor is within every limit.
    pub fn passed(&self) -> bool {
        self.violations.is_empty()
    }

    /// The size of the difference.
    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// The limits that applied.
    pub fn limits(&self) -> &Limits {
        &self.judge.limits
    }

    /// The limits that were broken.
    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    /// Looks for the form of the difference, in a further pass. The result keeps neither tensor alive.
    pub fn explain(&self) -> Explanation {
        let levels = Levels::new(&self.judge);
        Explanation {
            metrics: self.metrics.clone(),
            violations: self.violations.clone(),
            hints: if self.passed() { Vec::new() } else { hint::find(&self.judge, &levels) },
            heat_map: levels.heat_map(),
        }
    }
}

#[cfg(test)]
mod tests;
