//! How much error is honest. `docs/tolerances.md` gives the reason for each figure.

use serde::{Deserialize, Serialize};

use super::precision::{Precision, coarser};
use crate::DType;

/// Past this relative L2 error a result is lost, however it came about.
pub const LOST_REL_L2: f64 = 0.15;
/// So it is under this correlation.
const LOST_PCC: f64 = 0.99;

/// How a tensor came about, which decides what errors it may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Arithmetic {
    /// By sums or approximate functions. An element may be off by a share of its neighbours' size too.
    #[default]
    Approximate,
    /// By one addition, multiplication or the like. An element may be off only by a share of its own size.
    RoundedOnce,
    /// By moving, selecting or comparing. Nothing may differ.
    Exact,
    /// In at least `f32` throughout, whatever the declared types are.
    Unrounded,
    /// In any way at all: the tensor need only resemble its golden.
    Unknown,
}

/// How to choose the [`Limits`] of a comparison.
///
/// If any of `pcc`, `rel_l2`, `atol` and `rtol` is set, those that are set replace all the default
/// limits. NaNs and infinities must match, and integers and booleans be equal, in any case.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct Tolerance {
    /// Whether the error has built up over many ops, and not in one.
    pub accumulated: bool,
    /// Whether the hardware multiplies with fewer bits than its types have, or uses block floats.
    pub low_fidelity: bool,
    /// How the tensor came about.
    pub arithmetic: Arithmetic,
    /// A float type that the value passed through, which counts if it is coarser than the value's own.
    pub(super) computed_in: Option<DType>,
    /// The value's own type, where the tensors are wider.
    pub(super) declared: Option<DType>,
    /// A relative error that is known to be honest, which the default limits make room for.
    pub(super) slack: f64,
    /// The relative L2 error of a healthy chip, which the default limits are at least a few times.
    pub(super) measured: f64,
    /// The least correlation.
    pub pcc: Option<f64>,
    /// The greatest relative L2 error.
    pub rel_l2: Option<f64>,
    /// Each element must be within `atol + rtol * |golden|`.
    pub atol: Option<f64>,
    /// See `atol`.
    pub rtol: Option<f64>,
}

/// The limits for one pair of tensors. An element may be off by
/// `atol + rtol * |golden| + spread * neighbours + noise * terms`.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The least correlation.
    pub pcc: Option<f64>,
    /// The greatest relative L2 error, after the noise floor is taken off.
    pub rel_l2: Option<f64>,
    /// The same, once the largest elements count no more than their neighbours.
    pub bulk_rel_l2: Option<f64>,
    /// Whether one element past its bound fails the tensor. If not, the bound only ranks elements.
    pub bounds_elements: bool,
    /// The part of an element's bound that is fixed.
    pub atol: f64,
    /// The part that follows the element's own size.
    pub rtol: f64,
    /// The part that follows the usual size of the elements in its row and column.
    pub spread: f64,
    /// The part that follows the size of the terms that were added up for it, which only a check knows.
    pub noise: f64,
}

impl Tolerance {
    /// For one op, recomputed from the same operands.
    pub fn isolated() -> Self {
        Self::default()
    }

    /// For the results of a whole model.
    pub fn accumulated() -> Self {
        Self { accumulated: true, ..Self::default() }
    }

    /// This tolerance for a value that came about by `arithmetic`.
    pub fn by(self, arithmetic: Arithmetic) -> Self {
        Self { arithmetic, ..self }
    }

    /// This tolerance for a value that also passed through `dtype`, which counts if it is a coarser float
    /// type than the value's own.
    pub fn through(self, dtype: DType) -> Self {
        Self { computed_in: Some(self.computed_in.map_or(dtype, |other| coarser(other, dtype))), ..self }
    }

    /// This tolerance for a value of type `dtype` that was kept in a wider one. Only ULP distances change.
    pub fn declared_as(self, dtype: DType) -> Self {
        Self { declared: Some(dtype), ..self }
    }

    /// This tolerance for a value that is known to be uncertain by `rel_l2`. Limits that were given stay.
    pub fn with_slack(self, rel_l2: f64) -> Self {
        Self { slack: rel_l2, ..self }
    }

    /// This tolerance for a value in which a healthy chip is off by `rel_l2`. Limits that were given stay, and
    /// none rises so far that it would admit an error of 5%.
    pub fn measured(self, rel_l2: f64) -> Self {
        Self { measured: rel_l2, ..self }
    }

    /// Whether limits were given that replace the default ones.
    pub fn is_custom(&self) -> bool {
        self.pcc.or(self.rel_l2).or(self.atol).or(self.rtol).is_some()
    }

    /// The limits for tensors of these types.
    pub fn limits(&self, golden: DType, actual: DType) -> Limits {
        let are_floats = golden.is_float() && actual.is_float();
        if !are_floats && self.arithmetic != Arithmetic::Unknown {
            let noise = f64::from(self.arithmetic == Arithmetic::Unrounded && !self.is_custom());
            return Limits { bounds_elements: true, noise, ..Limits::default() };
        }
        let defaults = self.defaults([golden, actual, self.computed_in.unwrap_or(golden)]);
        // Nothing is over a limit that is NaN, so such a one counts as the strictest.
        let pcc = self.pcc.map(|least| least.min(1.0));
        let [rel_l2, atol, rtol] = [self.rel_l2, self.atol, self.rtol].map(|most| Some(most?.max(0.0)));
        let given = Limits { pcc, rel_l2, ..Limits::default() };
        match (pcc.or(rel_l2), atol.or(rtol)) {
            (None, None) => defaults,
            (_, None) => {
                Limits { atol: defaults.atol, rtol: defaults.rtol, spread: defaults.spread, ..given }
            }
            _ => Limits {
                bounds_elements: true,
                atol: atol.unwrap_or(0.0),
                rtol: rtol.unwrap_or(0.0),
                ..given
            },
        }
    }

    /// How much a golden of these types must vary, as a share of its size, for a limit on PCC to apply.
    /// Rounding alone ruins the correlation of values that are all nearly equal.
    pub(super) fn telling_variation(&self, coarsest: DType) -> f64 {
        let coarsest = coarser(coarsest, self.computed_in.unwrap_or(coarsest));
        if self.pcc.is_some() { 0.0 } else { (8.0 * Precision::of(coarsest).epsilon).max(1e-3) }
    }

    fn defaults(&self, dtypes: [DType; 3]) -> Limits {
        let [golden, actual, _] = dtypes;
        let coarsest = match self.arithmetic {
            Arithmetic::Unrounded => self.computed_in.unwrap_or(DType::F32),
            _ => dtypes.into_iter().fold(DType::F64, coarser),
        };
        let atol = dtypes.map(|dtype| Precision::of(dtype).underflow).into_iter().fold(0.0, f64::max);
        // Each entry is `[rel_l2, rtol, spread, noise]`: for one op, then for a whole model.
        let table = match coarsest {
            _ if self.low_fidelity => [[0.08, 0.125, 0.4, 0.06], [0.2, 0.25, 1.0, 0.06]],
            DType::BF16 => [[0.02, 0.03, 0.05, 0.016], [0.04, 0.1, 0.25, 0.016]],
            DType::F16 => [[3e-3, 4e-3, 8e-3, 2e-3], [0.01, 0.02, 0.06, 2e-3]],
            DType::F32 => [[1e-4, 1e-3, 1e-3, 1e-5], [2e-3, 0.01, 0.02, 1e-5]],
            _ => [[1e-10, 1e-9, 1e-9, 1e-13], [1e-8, 1e-7, 1e-7, 1e-13]],
        };
        let [rel_l2, rtol, spread, noise] = match self.arithmetic {
            Arithmetic::Unknown => [LOST_REL_L2, 0.25, 1.0, 0.0],
            Arithmetic::Unrounded if coarsest == DType::F32 && !self.low_fidelity => [3e-4, 1e-3, 2e-3, 4.0],
            Arithmetic::Unrounded => {
                let [rel_l2, rtol, spread, _] = table[usize::from(coarsest == DType::F64)];
                [rel_l2, rtol, spread, 4.0]
            }
            // Block floats round what is only moved, and by the size of its neighbours.
            _ if self.low_fidelity => table[usize::from(self.accumulated)],
            Arithmetic::Exact => {
                let rtol = if actual.holds(golden) { 0.0 } else { Precision::of(actual).epsilon };
                return Limits { bounds_elements: true, atol, rtol, ..Limits::default() };
            }
            Arithmetic::RoundedOnce if actual.holds(golden) => [table[0][0], table[0][1], 0.0, 0.0],
            _ => table[usize::from(self.accumulated)],
        };
        // Each is a multiple of the measured error, and has a ceiling.
        let room = |usual: f64, times: f64, most: f64| usual.max((times * self.measured).min(most));
        let [rel_l2, rtol, spread, noise] = [
            room(rel_l2, 3.0, 0.044),
            room(rtol, 6.0, 0.125),
            room(spread, 8.0, 0.2),
            room(noise, 4.0, 0.016),
        ];
        let (is_unknown, rel_l2) = (self.arithmetic == Arithmetic::Unknown, rel_l2 + self.slack);
        Limits {
            pcc: is_unknown.then_some(LOST_PCC),
            rel_l2: Some(rel_l2),
            bulk_rel_l2: Some(2.0 * rel_l2),
            bounds_elements: !is_unknown,
            atol,
            rtol: rtol + 2.0 * self.slack,
            spread: spread + 8.0 * self.slack,
            noise,
        }
    }
}
