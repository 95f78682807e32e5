//! Judging a tensor against its golden, and saying how it differs.
//!
//! ```
//! use ttir_tensor::compare::{Comparison, Hint, Tolerance};
//! use ttir_tensor::{DType, Tensor};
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

mod brief;
mod chunks;
mod explanation;
mod hint;
mod judge;
mod levels;
mod metrics;
mod neighbours;
mod precision;
mod scale;
mod tolerance;
mod totals;
mod violation;

pub use brief::Brief;
pub use chunks::sampled;
pub use explanation::Explanation;
pub use hint::Hint;
pub use levels::HeatMap;
pub use metrics::{Metrics, Offender};
pub use precision::{coarser, epsilon};
pub use tolerance::{Arithmetic, LOST_REL_L2, Limits, Tolerance};
pub use violation::Violation;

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

impl ShapeMismatch {
    fn refuse(golden: &Tensor, other: &Tensor) -> Result<(), Self> {
        match golden.shape() == other.shape() {
            true => Ok(()),
            false => Err(Self { expected: golden.shape().to_vec(), found: other.shape().to_vec() }),
        }
    }
}

/// The verdict on one tensor. It does not depend on the number of threads.
#[derive(Debug)]
pub struct Comparison<'a> {
    judge: Judge<'a>,
    metrics: Metrics,
    excess: metrics::Excess,
    violations: Vec<Violation>,
}

impl<'a> Comparison<'a> {
    /// Compares `actual` with `golden` by value, so their element types may differ.
    pub fn new(golden: &'a Tensor, actual: &'a Tensor, tolerance: &Tolerance) -> Result<Self, ShapeMismatch> {
        Self::with_terms(golden, actual, tolerance, None)
    }

    /// Compares elements that may be much smaller than the `terms` from which they were computed.
    /// Rounding errors follow the size of those, which is given for each element.
    pub fn with_terms(
        golden: &'a Tensor,
        actual: &'a Tensor,
        tolerance: &Tolerance,
        terms: Option<&'a Tensor>,
    ) -> Result<Self, ShapeMismatch> {
        terms.into_iter().chain([actual]).try_for_each(|other| ShapeMismatch::refuse(golden, other))?;
        let judge = Judge::new(golden, actual, terms, tolerance);
        let (metrics, excess, violations) = metrics::measure(&judge);
        Ok(Self { judge, metrics, excess, violations })
    }

    /// The error of the whole tensor, and that of its worst finite element, each as a multiple of its limit.
    pub fn overshoot(&self) -> [f64; 2] {
        let Limits { rel_l2, bulk_rel_l2, .. } = self.judge.limits;
        let over = |found: f64, limit: Option<f64>| limit.map_or(0.0, |limit| found / limit);
        [over(self.excess.whole, rel_l2).max(over(self.excess.bulk, bulk_rel_l2)), self.metrics.severity]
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
