//! How far values are from the exact ones, and how far they may be.

use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

use crate::compare::{Brief, Comparison, Tolerance};
use crate::{Element, Tensor};

/// How far some tensors are from the exact ones: the figures of the worst. A stray NaN or infinity counts as an error
/// of at least 1, without correlation.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Distance {
    /// The norm of the difference over that of the exact tensor.
    pub rel_l2: f64,
    /// Pearson's correlation coefficient.
    pub pcc: f64,
    /// The sum of the squares of each one's `rel_l2`, which independent errors add to.
    #[serde(skip)]
    pub(super) squares: f64,
}

/// What the results must meet.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// At most this relative L2 error.
    RelL2(f64),
    /// At least this correlation.
    Pcc(f64),
}

/// Larger errors say nothing more, and their squares stay finite.
const HOPELESS: f64 = 1e30;

impl Distance {
    pub(super) const NONE: Self = Self { rel_l2: 0.0, pcc: 1.0, squares: 0.0 };

    /// That of the worst device.
    pub(super) fn between(exact: &[Tensor], found: &[Tensor]) -> Self {
        let of = |(exact, found)| {
            let (rel_l2, pcc) = plain_figures(exact, found).unwrap_or_else(|| figures(exact, found));
            Self { rel_l2: rel_l2.min(HOPELESS), pcc, squares: 0.0 }
        };
        let worst = on_each_device(exact, found).map(of).fold(Self::NONE, Self::and);
        Self { squares: worst.rel_l2 * worst.rel_l2, ..worst }
    }

    /// That of both sets of tensors.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            rel_l2: self.rel_l2.max(other.rel_l2),
            pcc: self.pcc.min(other.pcc),
            squares: self.squares + other.squares,
        }
    }

    /// What errors of the same kind give, if they are `factor` times as large.
    pub(super) fn scaled(self, factor: f64) -> Self {
        let noise = if self.pcc > 0.0 { noise_of(self.pcc) } else { self.squares };
        let pcc = (1.0 + noise * factor * factor).sqrt().recip();
        Self { rel_l2: self.rel_l2 * factor, pcc, squares: self.squares * factor * factor }
    }
}

impl Target {
    /// Whether `distance` is within this target.
    pub fn is_met(self, distance: Distance) -> bool {
        match self {
            Self::RelL2(most) => distance.rel_l2 <= most,
            Self::Pcc(least) => distance.pcc >= least,
        }
    }

    /// Whether any result could be held to this target, and could fail it.
    pub fn is_valid(self) -> bool {
        match self {
            Self::RelL2(most) => (0.0..HOPELESS).contains(&most),
            Self::Pcc(least) => least > 0.0 && least <= 1.0,
        }
    }

    /// The figure of `distance` that this target bounds, in a form that independent errors add to.
    pub(super) fn loss(self, distance: Distance) -> f64 {
        match self {
            Self::RelL2(_) => distance.rel_l2 * distance.rel_l2,
            Self::Pcc(_) => noise_of(distance.pcc),
        }
    }

    /// The largest [`loss`](Self::loss) that meets it.
    pub(super) fn limit(self) -> f64 {
        match self {
            Self::RelL2(most) => most * most,
            Self::Pcc(least) => noise_of(least),
        }
    }
}

/// The relative L2 error and the PCC.
fn figures(exact: &Tensor, found: &Tensor) -> (f64, f64) {
    let comparison = Comparison::new(exact, found, &Tolerance::accumulated());
    let comparison = comparison.expect("every run gives a value its declared shape");
    let metrics = comparison.metrics();
    match metrics.nan_mismatches + metrics.infinity_mismatches {
        0 => (metrics.rel_l2, metrics.pcc),
        _ => (metrics.rel_l2.max(1.0), 0.0),
    }
}

/// The same in one light pass, since a study compares hundreds of runs. `None` for what needs more care: other types,
/// NaNs, infinities, numbers so large that they may be masks, and tensors that hardly vary.
fn plain_figures(exact: &Tensor, found: &Tensor) -> Option<(f64, f64)> {
    const SHARE: usize = 1 << 16;
    const LEAST_MASK: f32 = 8192.0;
    const LEAST_VARIATION: f64 = 1e-4;
    fn sums<T: Element + Into<f32>>(exact: &[f32], found: &[T]) -> Option<[f64; 5]> {
        let add = |sums: [f64; 5], terms: [f64; 5]| std::array::from_fn(|index| sums[index] + terms[index]);
        let of_share = |(exact, found): (&[f32], &[T])| {
            let terms = exact.iter().zip(found).map(|(&exact, &found)| {
                let (x, error) = (f64::from(exact), f64::from(found.into()) - f64::from(exact));
                [x, error, x * x, error * error, x * error]
            });
            exact
                .iter()
                .fold(true, |is_small, x| is_small & (x.abs() < LEAST_MASK))
                .then(|| terms.fold([0.0; 5], add))
        };
        let shares: Option<Vec<_>> =
            exact.par_chunks(SHARE).zip(found.par_chunks(SHARE)).map(of_share).collect();
        Some(shares?.into_iter().fold([0.0; 5], add))
    }
    let [x, error, squares, errors, products] = match found.as_slice::<f32>() {
        Some(found) => sums(exact.as_slice()?, found)?,
        None => sums(exact.as_slice()?, found.as_slice::<half::bf16>()?)?,
    };
    let count = exact.len() as f64;
    let (spread, covariance) = (squares - x * x / count, products - x * error / count);
    let found_spread = spread + 2.0 * covariance + (errors - error * error / count);
    let varies = spread > LEAST_VARIATION * squares && found_spread > LEAST_VARIATION * (squares + errors);
    let pcc = (spread + covariance) / (spread * found_spread).sqrt();
    varies.then(|| ((errors / squares).sqrt(), pcc.clamp(-1.0, 1.0)))
}

/// The variance of the noise that leaves this correlation, over that of the signal.
fn noise_of(pcc: f64) -> f64 {
    pcc.max(1e-6).powi(-2) - 1.0
}

/// The tensors of two values, where one tensor stands for all devices.
pub(super) fn on_each_device<'t>(
    a: &'t [Tensor],
    b: &'t [Tensor],
) -> impl Iterator<Item = (&'t Tensor, &'t Tensor)> {
    a.iter().cycle().zip(b.iter().cycle()).take(a.len().max(b.len()))
}

/// The share of the rows of `width` elements in which another element is the largest. A row of one changes with its value.
pub(super) fn changed_rows(exact: &Tensor, found: &Tensor, width: usize) -> f64 {
    let choice = |tensor: &Tensor, row: usize| {
        let mut values =
            (0..width).filter_map(|column| Some((column, tensor.get(row * width + column)?.to_f64())));
        match width {
            1 => values.next().map(|(_, value)| value),
            _ => {
                values.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(at, _)| at as f64)
            }
        }
    };
    let rows = exact.len() / width;
    (0..rows).filter(|&row| choice(exact, row) != choice(found, row)).count() as f64 / rows.max(1) as f64
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rel L2 {}, PCC {:.6}", Brief(self.rel_l2), self.pcc)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::RelL2(most) => write!(f, "a rel L2 of {}", Brief(most)),
            Self::Pcc(least) => write!(f, "a PCC of {least}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::DType;

    #[test]
    fn the_light_pass_agrees_with_a_comparison_or_leaves_the_tensors_to_it() {
        let floats = |values: &[f32]| Tensor::from_slice(&[values.len()], values).unwrap();
        let exact = floats(&[10.1, 12.3, 9.7, 11.9, 10.6]);
        for found in [exact.cast(DType::BF16).unwrap(), floats(&[3.0, -1.0, 4.0, 1.0, 5.0])] {
            let (light, full) = (plain_figures(&exact, &found).unwrap(), figures(&exact, &found));
            assert!(
                (light.0 - full.0).abs() < 1e-12 && (light.1 - full.1).abs() < 1e-12,
                "{light:?} {full:?}"
            );
        }
        let plain = floats(&[1.0, 2.0]);
        for odd in [[1.0, f32::NAN], [1.0, f32::INFINITY], [3.0, 3.0]].map(|values| floats(&values)) {
            assert_eq!([plain_figures(&plain, &odd), plain_figures(&odd, &plain)], [None; 2]);
        }
        assert_eq!(plain_figures(&floats(&[1.0, -1e9]), &plain), None);
    }
}
