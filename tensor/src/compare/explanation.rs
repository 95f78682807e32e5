//! A verdict in words.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Brief, HeatMap, Hint, Metrics, Offender, Violation};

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
