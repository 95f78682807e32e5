//! The figures that sum up a difference, and the verdict on them.

use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

use super::chunks::BLOCK;
use super::judge::{Judge, Pair};
use super::violation::Violation;
use crate::Number;

/// The number of elements in [`Metrics::worst`].
const WORST: usize = 5;
/// An element's noise floor covers the worst rounding. This share of it covers the typical one.
const TYPICAL_NOISE: f64 = 0.25;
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
    let blocks: Vec<_> =
        (0..elements.div_ceil(BLOCK)).into_par_iter().map(|block| Totals::of(judge, block)).collect();
    let totals = blocks.into_iter().fold(Totals::default(), Totals::merge);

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
        bad_elements: totals.bad,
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

#[derive(Default)]
struct Totals {
    body: Squares,
    masks: Squares,
    /// The body again, with each element in units of its own or its neighbours' size.
    bulk: Squares,
    moments: Moments,
    max_abs: f64,
    max_ulp: f64,
    severity: f64,
    nans: usize,
    infinities: usize,
    bad: usize,
    /// Severities and positions, the worst first.
    worst: Vec<(f64, usize)>,
    /// The severity that an element needs to enter `worst`.
    entry: f64,
}

impl Totals {
    fn of(judge: &Judge<'_>, block: usize) -> Self {
        let (mut totals, per_unit) = (Self::default(), judge.scale.unit.recip());
        judge.scan(block, |pair| {
            if pair.error > totals.entry.min(1.0) * pair.bound {
                totals.bad += usize::from(pair.is_bad());
                totals.rank(pair.severity(), pair.index);
            }
            if pair.golden.is_finite() && pair.actual.is_finite() {
                totals.add_finite(judge, pair, per_unit);
            } else if pair.is_bad() {
                let is_nan = pair.golden.is_nan() || pair.actual.is_nan();
                *(if is_nan { &mut totals.nans } else { &mut totals.infinities }) += 1;
            }
        });
        totals
    }

    #[inline]
    fn add_finite(&mut self, judge: &Judge<'_>, pair: Pair, per_unit: f64) {
        let Pair { golden, actual, error, .. } = pair;
        if error > self.max_abs {
            self.max_abs = error;
        }
        if error > self.severity * pair.bound {
            self.severity = self.severity.max(pair.severity());
        }
        let step = judge.unit.step_at(golden);
        if error > self.max_ulp * step {
            self.max_ulp = error / step;
        }
        let excess = (error - TYPICAL_NOISE * pair.noise - judge.precision.underflow).max(0.0);
        if golden.abs() < judge.scale.mask {
            self.body.add(golden * per_unit, error * per_unit, excess * per_unit);
            let size = pair.neighbours.max(golden.abs());
            if size >= f64::MIN_POSITIVE {
                let per_size = size.recip();
                self.bulk.add(golden * per_size, 0.0, excess * per_size);
            }
            self.moments.add(golden * per_unit, actual * per_unit);
        } else {
            self.masks.add(1.0, error / golden, excess / golden);
        }
    }

    fn rank(&mut self, severity: f64, index: usize) {
        if severity > self.entry {
            let place = self.worst.partition_point(|&(other, _)| other >= severity);
            self.worst.insert(place, (severity, index));
            self.worst.truncate(WORST);
            self.entry = self.worst.get(WORST - 1).map_or(0.0, |&(severity, _)| severity);
        }
    }

    fn merge(mut self, later: Self) -> Self {
        later.worst.iter().for_each(|&(severity, index)| self.rank(severity, index));
        Self {
            body: self.body.merge(later.body),
            masks: self.masks.merge(later.masks),
            bulk: self.bulk.merge(later.bulk),
            moments: self.moments.merge(later.moments),
            max_abs: self.max_abs.max(later.max_abs),
            max_ulp: self.max_ulp.max(later.max_ulp),
            severity: self.severity.max(later.severity),
            nans: self.nans + later.nans,
            infinities: self.infinities + later.infinities,
            bad: self.bad + later.bad,
            ..self
        }
    }
}

/// Sums of squares.
#[derive(Clone, Copy, Default)]
struct Squares {
    goldens: f64,
    errors: f64,
    excess: f64,
}

impl Squares {
    #[inline]
    fn add(&mut self, golden: f64, error: f64, excess: f64) {
        *self = self.merge(Self { goldens: golden * golden, errors: error * error, excess: excess * excess });
    }

    #[inline]
    fn merge(self, other: Self) -> Self {
        Self {
            goldens: self.goldens + other.goldens,
            errors: self.errors + other.errors,
            excess: self.excess + other.excess,
        }
    }

    fn relative(&self, squares: f64) -> f64 {
        match (squares, self.goldens) {
            (0.0, _) => 0.0,
            (_, 0.0) => 1.0,
            _ => (squares / self.goldens).sqrt().min(f64::MAX),
        }
    }
}

/// Sums for the correlation, taken about an origin among the values, so that a large mean cannot cancel.
#[derive(Clone, Copy, Default)]
struct Moments {
    count: f64,
    origin: [f64; 2],
    sums: [f64; 2],
    squares: [f64; 2],
    products: f64,
}

impl Moments {
    #[inline]
    fn add(&mut self, golden: f64, actual: f64) {
        if self.count == 0.0 {
            self.origin = [golden, actual];
        }
        let (x, y) = (golden - self.origin[0], actual - self.origin[1]);
        self.count += 1.0;
        self.sums = [self.sums[0] + x, self.sums[1] + y];
        self.squares = [self.squares[0] + x * x, self.squares[1] + y * y];
        self.products += x * y;
    }

    fn merge(self, other: Self) -> Self {
        if self.count == 0.0 || other.count == 0.0 {
            return if self.count == 0.0 { other } else { self };
        }
        let shift = [0, 1].map(|side| other.origin[side] - self.origin[side]);
        let moved = |i: usize, j: usize| {
            shift[i] * other.sums[j] + shift[j] * other.sums[i] + other.count * shift[i] * shift[j]
        };
        Self {
            count: self.count + other.count,
            origin: self.origin,
            sums: [0, 1].map(|side| self.sums[side] + other.sums[side] + other.count * shift[side]),
            squares: [0, 1].map(|side| self.squares[side] + other.squares[side] + moved(side, side)),
            products: self.products + other.products + moved(0, 1),
        }
    }

    /// The golden's standard deviation, as a share of its root mean square.
    fn variation(&self) -> f64 {
        let mean = self.sums[0] / self.count;
        let deviation = (self.squares[0] / self.count - mean * mean).max(0.0).sqrt();
        if deviation > 0.0 { deviation / deviation.hypot(mean + self.origin[0]) } else { 0.0 }
    }

    /// `None` if either side is constant.
    fn correlation(&self) -> Option<f64> {
        let deviation = |side: usize| (self.squares[side] - self.sums[side].powi(2) / self.count).sqrt();
        let covariance = self.products - self.sums[0] * self.sums[1] / self.count;
        Some(covariance / deviation(0) / deviation(1))
            .filter(|pcc| pcc.is_finite())
            .map(|pcc| pcc.clamp(-1.0, 1.0))
    }
}
