//! Judges another runtime's random numbers by what holds for any generator.

use super::Verdict;
use super::ruling::{Ruling, compare};
use crate::compare::{Brief, Tolerance, epsilon};
use crate::{Tensor, TensorError};

/// A figure this many standard deviations from its mean is no accident.
const DEVIATIONS: f64 = 6.0;
/// The share by which a generator of few bits may be biased.
const BIAS: f64 = 0.02;

/// `actual` should be spread evenly from `low` to `high`.
pub(super) fn uniform(
    actual: &Tensor,
    low: f64,
    high: f64,
    tolerance: &Tolerance,
) -> Result<Ruling, TensorError> {
    let values = actual.values().map(|value| value.to_f64());
    let nearest = values.map(|value| if value.is_nan() { low } else { value.max(low).min(high) });
    let expected = Tensor::from_values(actual.dtype(), actual.shape(), nearest)?;
    let ruling = Ruling::of(&compare(&expected, actual, tolerance, None)).freely();
    if ruling.verdict != Verdict::Passed {
        return Ok(ruling.noting(format!(
            "its random numbers must lie from {} to {}",
            Brief(low),
            Brief(high)
        )));
    }
    let (count, width) = (actual.len() as f64, high - low);
    let step =
        if actual.dtype().is_float() { epsilon(actual.dtype()) * low.abs().max(high.abs()) } else { 1.0 };
    let moment = |power| {
        actual.values().map(|it| ((it.to_f64() - low) / width - 0.5).powi(power)).sum::<f64>() / count
    };
    // The first two moments of a uniform draw around its middle, and the variance of each.
    let is_off = |(power, mean, variance): (i32, f64, f64)| {
        (moment(power) - mean).abs() > DEVIATIONS * (variance / count).sqrt() + BIAS + step / width
    };
    Ok(match [(1, 0.0, 1.0 / 12.0), (2, 1.0 / 12.0, 1.0 / 180.0)].into_iter().any(is_off) {
        true => ruling.but(Verdict::Failed, "its random numbers are not spread evenly"),
        false => ruling.noting("these random numbers are plausible, and are taken as given"),
    })
}

/// `actual` should be `kept`, but for about `share` of its elements, which are zero.
pub(super) fn dropped(
    actual: &Tensor,
    kept: &Tensor,
    share: f64,
    tolerance: &Tolerance,
) -> Result<Ruling, TensorError> {
    let pairs =
        || kept.values().zip(actual.values()).map(|(kept, actual)| (kept.to_f64(), actual.to_f64() == 0.0));
    let expected = pairs().map(|(kept, is_zero)| if is_zero { 0.0 } else { kept });
    let expected = Tensor::from_values(kept.dtype(), kept.shape(), expected)?;
    let ruling = Ruling::of(&compare(&expected, actual, tolerance, None)).freely();
    if ruling.verdict != Verdict::Passed {
        return Ok(ruling.noting("each element must be zero, or the operand's times the scale"));
    }
    let count = pairs().filter(|&(kept, _)| kept != 0.0).count() as f64;
    let found = pairs().filter(|&(kept, is_zero)| kept != 0.0 && is_zero).count() as f64 / count;
    // The last term covers a share so near 0 or 1 that its count is far from normal.
    let room = DEVIATIONS * (share * (1.0 - share) / count).sqrt() + BIAS + 2.0 / count;
    Ok(match (found - share).abs() > room {
        true => ruling
            .but(Verdict::Failed, format!("it drops {} of the elements, not {}", Brief(found), Brief(share))),
        false => ruling.noting("this choice of elements to drop is plausible, and is taken as given"),
    })
}
