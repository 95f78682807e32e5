//! How much error is honest. `docs/tolerances.md` gives the reason for each figure.

use serde::{Deserialize, Serialize};

use super::precision::{Precision, coarser};
use crate::DType;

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
    /// A float type that the value passed through, which counts if it is coarser than the value's own.
    pub(crate) computed_in: Option<DType>,
    /// How far rounding alone is known to move the value. The default limits make room for it.
    pub(crate) sensitivity: Sensitivity,
    /// Whether both sides have the same arithmetic, and a failure is tried again with its `sensitivity`.
    /// In 16-bit types, that measure then takes the place of the accumulated relative L2 limit.
    pub(crate) is_probed: bool,
    /// The least correlation.
    pub pcc: Option<f64>,
    /// The greatest relative L2 error.
    pub rel_l2: Option<f64>,
    /// Each element must be within `atol + rtol * |golden|`.
    pub atol: Option<f64>,
    /// See `atol`.
    pub rtol: Option<f64>,
}

/// The [`Metrics`](super::Metrics) of a value against itself, computed at another precision.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct Sensitivity {
    pub(crate) rel_l2: f64,
    pub(crate) severity: f64,
}

impl Sensitivity {
    /// Two runs that round differently each stray about as far as the one that was measured.
    pub(crate) const MARGIN: f64 = 3.0;
    /// However sensitive a value is, it must still resemble its golden.
    const MOST_REL_L2: f64 = 0.5;
    const MOST_ROOM: f64 = 64.0;
}

/// The limits for one pair of tensors. An element may be off by
/// `atol + rtol * |golden| + spread * RMS + noise * magnitude`.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The least correlation.
    pub pcc: Option<f64>,
    /// The greatest relative L2 error, after the noise floor is taken off.
    pub rel_l2: Option<f64>,
    /// Whether one element past its bound fails the tensor. If not, the bound only ranks elements.
    pub bounds_elements: bool,
    /// The part of an element's bound that is fixed.
    pub atol: f64,
    /// The part that follows the element's own size.
    pub rtol: f64,
    /// The part that follows the golden's root mean square.
    pub spread: f64,
    /// The part that follows the magnitude of the terms that an op adds up, which only a check knows.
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

    /// This tolerance for a value that also passed through `dtype`, which counts if it is a coarser float
    /// type than the value's own.
    pub fn through(self, dtype: DType) -> Self {
        Self { computed_in: Some(self.computed_in.map_or(dtype, |other| coarser(other, dtype))), ..self }
    }

    /// Whether limits were given that replace the default ones.
    pub(crate) fn is_custom(&self) -> bool {
        self.pcc.or(self.rel_l2).or(self.atol).or(self.rtol).is_some()
    }

    /// The limits for tensors of these types.
    pub(crate) fn limits(&self, golden: DType, actual: DType) -> Limits {
        if !golden.is_float() || !actual.is_float() {
            return Limits { bounds_elements: true, ..Limits::default() };
        }
        let defaults = self.defaults([golden, actual, self.computed_in.unwrap_or(golden)]);
        // Nothing is over a limit that is NaN, so such a one counts as the strictest.
        let pcc = self.pcc.map(|least| least.min(1.0));
        let [rel_l2, atol, rtol] = [self.rel_l2, self.atol, self.rtol].map(|most| Some(most?.max(0.0)));
        match (pcc.or(rel_l2), atol.or(rtol)) {
            (None, None) => defaults,
            (Some(_), None) => Limits { pcc, rel_l2, bounds_elements: false, noise: 0.0, ..defaults },
            (_, Some(_)) => {
                let (atol, rtol) = (atol.unwrap_or(0.0), rtol.unwrap_or(0.0));
                Limits { pcc, rel_l2, bounds_elements: true, atol, rtol, spread: 0.0, noise: 0.0 }
            }
        }
    }

    fn defaults(&self, dtypes: [DType; 3]) -> Limits {
        // Each entry is `[rel_l2, rtol, spread, noise]`: for one op, then for a whole model.
        let coarsest = dtypes.into_iter().fold(DType::F64, coarser);
        let table = match coarsest {
            _ if self.low_fidelity => [[0.08, 0.125, 0.4, 0.06], [0.2, 0.25, 1.0, 0.06]],
            DType::BF16 => [[0.02, 0.03, 0.05, 0.016], [0.04, 0.1, 0.25, 0.016]],
            DType::F16 => [[3e-3, 4e-3, 8e-3, 2e-3], [0.01, 0.02, 0.06, 2e-3]],
            DType::F32 => [[1e-4, 1e-3, 1e-3, 1e-5], [2e-3, 0.01, 0.02, 1e-5]],
            _ => [[1e-10, 1e-9, 1e-9, 1e-13], [1e-8, 1e-7, 1e-7, 1e-13]],
        };
        let [rel_l2, rtol, spread, noise] = table[usize::from(self.accumulated)];
        let is_measured = self.is_probed && !self.low_fidelity && coarsest.size() < DType::F32.size();
        let rel_l2 = if is_measured { table[0][0] } else { rel_l2 };
        let atol = dtypes.map(|dtype| Precision::of(dtype).underflow).into_iter().fold(0.0, f64::max);
        let rel_l2 = (Sensitivity::MARGIN * self.sensitivity.rel_l2).clamp(rel_l2, Sensitivity::MOST_REL_L2);
        let room = (Sensitivity::MARGIN * self.sensitivity.severity).clamp(1.0, Sensitivity::MOST_ROOM);
        let [rtol, spread] = [rtol, spread].map(|limit| limit * room);
        Limits { pcc: None, rel_l2: Some(rel_l2), bounds_elements: true, atol, rtol, spread, noise }
    }
}
