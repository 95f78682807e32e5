//! The figures that sum up a difference, and the verdict on them.

use serde::{Deserialize, Serialize, Serializer};

use super::judge::Judge;
use super::totals::Totals;
use super::violation::Violation;
use super::{ShapeMismatch, Tolerance};
use crate::{Number, Tensor};

/// Correlation is undefined for a constant. One counts as correlated up to this relative L2 error.
const CONSTANT_REL_L2: f64 = 0.01;
/// Fewer elements have any correlation by chance.
const LEAST_CORRELATED: usize = 16;

/// How far a tensor is from its golden.
///
/// Every figure is finite: NaNs and infinities are counted, and left out of the rest. Masks, such as
/// -3e38 among attention scores, are measured apart, so that they cannot drown the other elements.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// The number of elements.
    pub elements: usize,
    /// The norm of the difference over that of the golden; 1 if only the golden is all zeros.
    pub rel_l2: f64,
    /// The largest difference.
    pub max_abs: f64,
    /// Pearson's correlation coefficient; less if masks are wrong.
    pub pcc: f64,
    /// The largest difference in units in the last place of the golden, in the coarser of the two types.
    pub max_ulp: f64,
    /// The elements that are NaN on one side only.
    pub nan_mismatches: usize,
    /// The other elements that are infinite on one side, and not the same on the other.
    pub infinity_mismatches: usize,
    /// The elements that are past their bound, those two kinds included.
    pub bad_elements: usize,
    /// The largest finite difference, as a multiple of its bound.
    pub severity: f64,
    /// The few elements that differ most for their bound, the worst first.
    pub worst: Vec<Offender>,
}

impl Metrics {
    /// The figures of `actual` against `golden` where no limits apply, in less time than a [`Comparison`](super::Comparison)
    /// takes. No finite element is then bad, and none is among the worst.
    pub fn between(golden: &Tensor, actual: &Tensor) -> Result<Self, ShapeMismatch> {
        ShapeMismatch::refuse(golden, actual)?;
        Ok(measure(&Judge::without_bounds(golden, actual, &Tolerance::accumulated())).0)
    }

    /// The figures of a tensor against itself.
    pub fn identical(elements: usize) -> Self {
        Self { elements, pcc: 1.0, ..Self::default() }
    }
}

/// An element that differs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offender {
    /// Its coordinates.
    pub index: Vec<usize>,
    /// The expected value. It is serialized as text, which can spell NaN and every 64-bit integer.
    #[serde(serialize_with = "as_text")]
    pub golden: Number,
    /// The value found, serialized likewise.
    #[serde(serialize_with = "as_text")]
    pub actual: Number,
}

fn as_text<S: Serializer>(number: &Number, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() { serializer.collect_str(number) } else { number.serialize(serializer) }
}

/// The relative L2 errors that the limits apply to: what is left above the noise floor.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Excess {
    pub(super) whole: f64,
    pub(super) bulk: f64,
}

pub(super) fn measure(judge: &Judge<'_>) -> (Metrics, Excess, Vec<Violation>) {
    let elements = judge.golden.len();
    if judge.identical || elements == 0 {
        return (Metrics::identical(elements), Excess::default(), Vec::new());
    }
    let totals = Totals::of(judge);
    let of_masks = totals.masks.relative(totals.masks.errors);
    let rel_l2 = totals.body.relative(totals.body.errors).max(of_masks);
    let pcc = totals.moments.correlation().unwrap_or(if rel_l2 <= CONSTANT_REL_L2 { 1.0 } else { 0.0 });
    let metrics = Metrics {
        elements,
        rel_l2,
        max_abs: totals.max_abs,
        // Masks are all alike, so they count with the correlation that noise of their error's size leaves.
        pcc: pcc.min(1f64.hypot(of_masks).recip()),
        max_ulp: totals.max_ulp.min(f64::MAX),
        nan_mismatches: totals.nans,
        infinity_mismatches: totals.infinities,
        bad_elements: totals.bad + totals.nans + totals.infinities,
        severity: totals.severity,
        worst: totals.worst.iter().map(|&(_, index)| offender(judge, index)).collect(),
    };
    let whole = totals.body.relative(totals.body.excess).max(totals.masks.relative(totals.masks.excess));
    let excess = Excess { whole, bulk: totals.bulk.relative(totals.bulk.excess) };
    let pcc_tells = judge.telling_variation == 0.0
        || elements >= LEAST_CORRELATED && totals.moments.variation() >= judge.telling_variation;
    let violations = violations(judge, &metrics, excess, pcc_tells);
    (metrics, excess, violations)
}

fn violations(judge: &Judge<'_>, metrics: &Metrics, excess: Excess, pcc_tells: bool) -> Vec<Violation> {
    let Metrics { rel_l2, pcc, nan_mismatches, infinity_mismatches, bad_elements, .. } = *metrics;
    let (limits, finite) = (&judge.limits, bad_elements - nan_mismatches - infinity_mismatches);
    let whole = limits.rel_l2.filter(|&limit| excess.whole > limit);
    let bulk = limits.bulk_rel_l2.filter(|&limit| excess.bulk > limit && whole.is_none());
    let broken = [
        (nan_mismatches > 0).then_some(Violation::Nans(nan_mismatches)),
        (infinity_mismatches > 0).then_some(Violation::Infinities(infinity_mismatches)),
        whole.map(|limit| Violation::RelL2 { found: rel_l2, limit }),
        bulk.map(|limit| Violation::Bulk { found: excess.bulk, limit }),
        limits
            .pcc
            .filter(|&limit| pcc < limit && pcc_tells)
            .map(|limit| Violation::Pcc { found: pcc, limit }),
        (limits.bounds_elements && finite > 0).then_some(Violation::Elements(finite)),
    ];
    broken.into_iter().flatten().collect()
}

fn offender(judge: &Judge<'_>, position: usize) -> Offender {
    let coordinate = |rest: &mut usize, &size: &usize| Some(std::mem::replace(rest, *rest / size) % size);
    let mut index: Vec<_> = judge.golden.shape().iter().rev().scan(position, coordinate).collect();
    index.reverse();
    let [golden, actual] =
        [judge.golden, judge.actual].map(|tensor| Number::read(tensor.dtype(), tensor.bytes(), position));
    Offender { index, golden, actual }
}
