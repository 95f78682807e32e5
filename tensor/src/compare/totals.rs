//! One pass over two tensors, which gathers all that their figures follow from.

use rayon::prelude::*;

use super::chunks::{BLOCK, CHUNK, larger, sums};
use super::judge::{Chunk, Judge, Pair};
use crate::vectorized;

/// The number of elements in [`Metrics::worst`](super::Metrics::worst).
const WORST: usize = 5;
/// An element's noise floor covers the worst rounding. This share of it covers the typical one.
const TYPICAL_NOISE: f64 = 0.25;

#[derive(Default)]
pub(super) struct Totals {
    pub(super) body: Squares,
    pub(super) masks: Squares,
    /// The body again, with each element in units of its own or its neighbours' size.
    pub(super) bulk: Squares,
    pub(super) moments: Moments,
    pub(super) max_abs: f64,
    pub(super) max_ulp: f64,
    pub(super) severity: f64,
    pub(super) nans: usize,
    pub(super) infinities: usize,
    /// The finite elements that are past their bound.
    pub(super) bad: usize,
    /// Severities and positions, the worst first.
    pub(super) worst: Vec<(f64, usize)>,
    /// The severity that an element needs to enter `worst`.
    entry: f64,
}

impl Totals {
    pub(super) fn of(judge: &Judge<'_>) -> Self {
        let of_block = |block| {
            let mut totals = Self::default();
            vectorized(
                #[inline(always)]
                || {
                    judge.scan(
                        block,
                        #[inline(always)]
                        |chunk| {
                            totals.add_body(judge, chunk);
                            totals.note_outliers(judge, chunk);
                        },
                    )
                },
            );
            totals
        };
        let blocks: Vec<_> = (0..judge.golden.len().div_ceil(BLOCK)).into_par_iter().map(of_block).collect();
        blocks.into_iter().fold(Self::default(), Self::merge)
    }

    #[inline(always)]
    fn add_body(&mut self, judge: &Judge<'_>, chunk: &Chunk) {
        let Chunk { len, ref goldens, ref actuals, ref errors, ref noises, ref neighbours, .. } = *chunk;
        let (mask, per_unit, underflow) =
            (judge.scale.mask, judge.scale.unit.recip(), judge.precision.underflow);
        let Some(first) = (0..len).find(|&at| is_body(chunk, at, mask)) else { return };
        let origin = [goldens[first] * per_unit, actuals[first] * per_unit];
        let [count, of_goldens, of_errors, x, y, xx, yy, xy] = sums(
            len,
            #[inline(always)]
            |at| {
                let is_body = is_body(chunk, at, mask);
                let [golden, error, actual] =
                    [goldens[at] * per_unit, errors[at] * per_unit, actuals[at] * per_unit];
                let kept = |value: f64| if is_body { value } else { 0.0 };
                [kept(1.0), kept(golden), kept(error), kept(golden - origin[0]), kept(actual - origin[1])]
            },
            #[inline(always)]
            |[one, golden, error, x, y]| [one, golden * golden, error * error, x, y, x * x, y * y, x * y],
        );
        self.moments =
            self.moments.merge(Moments { count, origin, sums: [x, y], squares: [xx, yy], products: xy });
        self.body = self.body.merge(Squares { goldens: of_goldens, errors: of_errors, excess: 0.0 });
        if judge.has_bounds {
            let [whole, goldens, excess] = sums(
                len,
                #[inline(always)]
                |at| {
                    let (is_body, size) =
                        (is_body(chunk, at, mask), larger(neighbours[at], goldens[at].abs()));
                    let (excess, per_size) = (excess(errors[at], noises[at], underflow), size.recip());
                    let scaled = |value: f64| {
                        if is_body & (size >= f64::MIN_POSITIVE) { value * per_size } else { 0.0 }
                    };
                    [if is_body { excess * per_unit } else { 0.0 }, scaled(goldens[at]), scaled(excess)]
                },
                #[inline(always)]
                |[whole, golden, excess]| [whole * whole, golden * golden, excess * excess],
            );
            self.body.excess += whole;
            self.bulk = self.bulk.merge(Squares { goldens, errors: 0.0, excess });
        }
    }

    /// Looks closer at each run of elements in which one is outside the body, or is the worst so far in some way.
    #[inline(always)]
    fn note_outliers(&mut self, judge: &Judge<'_>, chunk: &Chunk) {
        const RUN: usize = 32;
        for run in 0..chunk.len.min(CHUNK).div_ceil(RUN) {
            let severity = if judge.has_bounds { self.entry.min(self.severity).min(1.0) } else { f64::NAN };
            let mut is_notable = false;
            for at in RUN * run..RUN * run + RUN {
                let (error, step) = (chunk.errors[at], judge.unit.step_at(chunk.goldens[at]));
                is_notable |= !is_body(chunk, at, judge.scale.mask)
                    | (error > self.max_abs)
                    | (error > self.max_ulp * step)
                    | (error > severity * chunk.bounds[at]);
            }
            if is_notable {
                (RUN * run..chunk.len.min(RUN * run + RUN)).for_each(|at| self.note(judge, chunk.pair(at)));
            }
        }
    }

    fn note(&mut self, judge: &Judge<'_>, pair: Pair) {
        let Pair { golden, actual, error, .. } = pair;
        let are_finite = golden.is_finite() && actual.is_finite();
        if judge.has_bounds && error > self.entry.min(1.0) * pair.bound {
            self.bad += usize::from(are_finite && pair.is_bad());
            self.rank(pair.severity(), pair.index);
        }
        if !are_finite {
            let is_nan = golden.is_nan() || actual.is_nan();
            *(if is_nan { &mut self.nans } else { &mut self.infinities }) += usize::from(pair.is_bad());
            return;
        }
        self.max_abs = larger(error, self.max_abs);
        if judge.has_bounds && error > self.severity * pair.bound {
            self.severity = self.severity.max(pair.severity());
        }
        let step = judge.unit.step_at(golden);
        if error > self.max_ulp * step {
            self.max_ulp = error / step;
        }
        if golden.abs() >= judge.scale.mask {
            let [errors, excess] =
                [error, excess(error, pair.noise, judge.precision.underflow)].map(|it| (it / golden).powi(2));
            self.masks = self.masks.merge(Squares { goldens: 1.0, errors, excess });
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

/// Whether both sides are finite, and the golden is no `mask`.
#[inline(always)]
fn is_body(chunk: &Chunk, at: usize, mask: f64) -> bool {
    (chunk.goldens[at].abs() < mask) & (chunk.actuals[at].abs() < f64::INFINITY)
}

/// What is left of an `error` above the noise floor.
#[inline(always)]
fn excess(error: f64, noise: f64, underflow: f64) -> f64 {
    larger(error - TYPICAL_NOISE * noise - underflow, 0.0)
}

/// Sums of squares.
#[derive(Clone, Copy, Default)]
pub(super) struct Squares {
    goldens: f64,
    pub(super) errors: f64,
    pub(super) excess: f64,
}

impl Squares {
    #[inline]
    fn merge(self, other: Self) -> Self {
        Self {
            goldens: self.goldens + other.goldens,
            errors: self.errors + other.errors,
            excess: self.excess + other.excess,
        }
    }

    pub(super) fn relative(&self, squares: f64) -> f64 {
        match (squares, self.goldens) {
            (0.0, _) => 0.0,
            (_, 0.0) => 1.0,
            _ => (squares / self.goldens).sqrt().min(f64::MAX),
        }
    }
}

/// Sums for the correlation, taken about an origin among the values, so that a large mean cannot cancel.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    count: f64,
    origin: [f64; 2],
    sums: [f64; 2],
    squares: [f64; 2],
    products: f64,
}

impl Moments {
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
    pub(super) fn variation(&self) -> f64 {
        let mean = self.sums[0] / self.count;
        let deviation = (self.squares[0] / self.count - mean * mean).max(0.0).sqrt();
        if deviation > 0.0 { deviation / deviation.hypot(mean + self.origin[0]) } else { 0.0 }
    }

    /// `None` if either side is constant.
    pub(super) fn correlation(&self) -> Option<f64> {
        let deviation = |side: usize| (self.squares[side] - self.sums[side].powi(2) / self.count).sqrt();
        let covariance = self.products - self.sums[0] * self.sums[1] / self.count;
        Some(covariance / deviation(0) / deviation(1))
            .filter(|pcc| pcc.is_finite())
            .map(|pcc| pcc.clamp(-1.0, 1.0))
    }
}
