//! The limits that a tensor can break.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::brief::Brief;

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
