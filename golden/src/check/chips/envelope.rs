//! Limits for values that a chip's model only estimates.

use super::super::Verdict;
use super::super::ruling::{MARGIN, Ruling, compare, is_like_noise, oddities};
use crate::Tensor;
use crate::compare::{Brief, Metrics, Tolerance};

/// The limits leave room for noise, but an estimate's scale is known better than this.
const MOST_GAIN: f64 = 0.02;

/// Rules on `actual` by its distance from `estimate`. `jittered` shows how far off that may be.
pub(in crate::check) fn within_jitter(
    [estimate, jittered, actual]: [&Tensor; 3],
    tolerance: Tolerance,
    terms: Option<&Tensor>,
) -> Ruling {
    let moved = compare(estimate, jittered, &tolerance, terms).metrics().rel_l2;
    let tolerance = tolerance.measured(moved);
    let found = compare(estimate, actual, &tolerance, terms);
    let ruling = Ruling::of(&found);
    if tolerance.is_custom() {
        return ruling;
    }
    if found.passed() {
        return match gain(estimate, actual).filter(|gain| (gain - 1.0).abs() > MOST_GAIN) {
            Some(gain) => ruling.but(
                Verdict::Inconclusive,
                format!("it is {gain:.3} times a healthy chip's; the values before it would settle it"),
            ),
            None => ruling,
        };
    }
    let expected = compare(estimate, jittered, &tolerance, terms);
    let is_within = |count: fn(&Metrics) -> usize| {
        count(found.metrics()) as f64 <= MARGIN * count(expected.metrics()) as f64
    };
    let is_float = estimate.dtype().is_float() && actual.dtype().is_float();
    let is_explained = match is_float {
        true => is_like_noise(&found, &expected),
        false => is_within(oddities) && is_within(|it| it.bad_elements),
    };
    let is_small = is_float && found.overshoot()[0] <= 1.0 && oddities(found.metrics()) == 0;
    let note = format!("a healthy chip's approximations move this value by {} in relative L2", Brief(moved));
    if is_explained { ruling.excused(is_small, note) } else { ruling }
}

/// The factor by which `estimate` comes closest to `actual`, if they have enough floats to tell.
fn gain(estimate: &Tensor, actual: &Tensor) -> Option<f64> {
    const FEWEST: usize = 64;
    let pairs = estimate.values().zip(actual.values()).map(|(x, y)| (x.to_f64(), y.to_f64()));
    let finite = pairs.filter(|(x, y)| x.is_finite() && y.is_finite());
    let (products, squares) = finite.fold((0.0, 0.0), |sums, (x, y)| (sums.0 + x * y, sums.1 + x * x));
    (estimate.dtype().is_float() && estimate.len() >= FEWEST && squares > 0.0).then(|| products / squares)
}
