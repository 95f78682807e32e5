//! A verdict in words.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{HeatMap, Hint, Metrics, Offender};

/// A limit that a tensor broke.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Violation {
    /// This many elements are NaN on one side only.
    Nans(usize),
    /// This many elements have an infinity that the other side does not.
    Infinities(usize),
    /// The relative L2 error is too large.
    #[non_exhaustive]
    RelL2 {
        /// The error.
        found: f64,
        /// The most that is allowed.
        limit: f64,
    },
    /// It is too large once the largest elements count no more than their neighbours.
    #[non_exhaustive]
    Bulk {
        /// That error.
        found: f64,
        /// The most that is allowed.
        limit: f64,
    },
    /// The correlation is too low.
    #[non_exhaustive]
    Pcc {
        /// The correlation.
        found: f64,
        /// The least that is allowed.
        limit: f64,
    },
    /// This many finite elements are past their bound.
    Elements(usize),
}

/// All that is known of a difference. It prints as a few lines, without the heat map.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The size of the difference.
    pub metrics: Metrics,
    /// The limits that were broken; none if the tensor passed.
    pub violations: Vec<Violation>,
    /// The telling forms that the error has, if the tensor failed.
    pub hints: Vec<Hint>,
    /// Where the error lies.
    pub heat_map: HeatMap,
}

/// Displays a number with three significant digits.
#[derive(Debug, Clone, Copy)]
pub struct Brief(pub f64);

impl fmt::Display for Brief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scientific = format!("{:.2e}", self.0);
        match scientific.parse::<f64>() {
            Ok(rounded) if rounded == 0.0 || (1e-3..1e5).contains(&rounded.abs()) => write!(f, "{rounded}"),
            Ok(rounded) if rounded.is_finite() => write!(f, "{rounded:e}"),
            _ => f.write_str(&scientific),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let elements =
            |count| if count == 1 { "1 element is".to_owned() } else { format!("{count} elements are") };
        match *self {
            Self::Nans(count) => write!(f, "{} NaN on one side only", elements(count)),
            Self::Infinities(count) => write!(f, "{} infinite on one side only", elements(count)),
            Self::RelL2 { found, limit } => {
                write!(f, "the relative L2 error is {}, over the limit of {}", Brief(found), Brief(limit))
            }
            Self::Bulk { found, limit } => write!(
                f,
                "apart from the largest elements, the relative L2 error is {}, over the limit of {}",
                Brief(found),
                Brief(limit)
            ),
            Self::Pcc { found, limit } => write!(f, "the PCC is {found:.6}, under the limit of {limit}"),
            Self::Elements(count) => write!(f, "{} out of tolerance", elements(count)),
        }
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rel_l2, max_abs, max_ulp] = [self.rel_l2, self.max_abs, self.max_ulp].map(Brief);
        write!(f, "rel L2 {rel_l2}, max abs {max_abs}, PCC {:.6}, max ULP {max_ulp}", self.pcc)
    }
}

impl fmt::Display for Offender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is {}, expected {}", self.index, self.actual, self.golden)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.violations.iter().try_for_each(|violation| writeln!(f, "{violation}"))?;
        let plural = if self.metrics.elements == 1 { "" } else { "s" };
        write!(f, "over {} element{plural}: {}", self.metrics.elements, self.metrics)?;
        self.metrics.worst.iter().try_for_each(|offender| write!(f, "\n  {offender}"))?;
        self.hints.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}
