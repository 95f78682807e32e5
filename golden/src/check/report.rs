//! What a check found.

use std::fmt;

use serde::{Deserialize, Serialize};
use ttir_ir::OpRef;

use super::CheckError;
use crate::compare::{Brief, Explanation, Limits, Metrics};

/// A value, and the op that gave or wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// The function, with any `#2`.
    pub function: String,
    /// `%7`, `%3#1`, `%cache.1` after a write in place, or `result0` where only the return is judged.
    pub value: String,
    /// The op's name.
    pub op: String,
    /// The name in the op's location.
    pub loc: Option<String>,
    /// The op's line in the module's text.
    pub line: Option<u32>,
}

/// The verdict on one value. On a mesh, the figures are those of the worst device.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Which value it is.
    pub site: Site,
    /// The types of the op, as in `(4x8xbf16, 8xbf16) -> 4x8xbf16`.
    pub types: String,
    /// Which result of the checked function the value is.
    pub result: Option<usize>,
    /// The device, where they hold different tensors.
    pub device: Option<usize>,
    /// Whether the value is right.
    pub passed: bool,
    /// Whether the value counts for the verdict. One that does not only helps to explain it.
    pub decides: bool,
    /// Against the value that follows from the nearest ones that the other side is known to have had.
    pub isolated: Metrics,
    /// Against the golden run from the arguments.
    pub accumulated: Metrics,
    /// The limits on the isolated figures.
    pub limits: Limits,
    /// How many ops lie between those known values and this one: 1 if the operands are known.
    /// Counting stops at 1,000.
    pub ops: usize,
    /// Those ops, in program order, if the value failed.
    pub span: Vec<Site>,
    /// The later value that the other side's tensor holds, since it fused the ops up to there.
    pub fused_through: Option<String>,
    /// What else bore on the verdict.
    pub notes: Vec<String>,
    /// How the value differs, if it failed.
    pub explanation: Option<Explanation>,
    /// Its place in program order.
    pub(super) step: usize,
}

/// All that a check found.
///
/// A binary `serde` format carries it whole to another process of the same version. That form is not for storing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The values that both sides have, in program order.
    pub findings: Vec<Finding>,
    /// The dumped tensors that match no value.
    pub unmatched: Vec<String>,
    /// A sentence on each dumped tensor that could be the value of several ops.
    pub ambiguous: Vec<String>,
}

impl Site {
    pub(super) fn new(function: &str, value: String, op: OpRef<'_>) -> Self {
        let (loc, line) =
            (op.context().loc_name(op.loc()).map(String::from), op.position().map(|at| at.line));
        Self { function: function.into(), value, op: op.name().into(), loc, line }
    }
}

impl Finding {
    /// Lets the value pass whatever its figures, and says `why` if it would have failed.
    pub(super) fn excuse(&mut self, why: &str) {
        if !self.passed {
            self.notes.push(why.into());
            (self.passed, self.decides, self.explanation, self.span) = (true, false, None, Vec::new());
        }
    }
}

/// One line: the function, the value, and the size of the error.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Site { function, value, op, .. } = &self.site;
        self.result.map_or(Ok(()), |index| write!(f, "result {index} of "))?;
        write!(f, "@{function} ({value}, '{op}'): ")?;
        let violations = self.explanation.iter().flat_map(|explanation| &explanation.violations);
        violations.into_iter().try_for_each(|violation| write!(f, "{violation}; "))?;
        write!(f, "rel L2 {}, max abs {}", Brief(self.isolated.rel_l2), Brief(self.isolated.max_abs))
    }
}

impl Report {
    /// Whether every value passed.
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    /// The values that failed. The first is that of the first guilty op.
    pub fn failures(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.passed)
    }

    pub(super) fn append(&mut self, later: Self) {
        self.findings.extend(later.findings);
        self.unmatched.extend(later.unmatched);
        self.ambiguous.extend(later.ambiguous);
    }

    pub(super) fn unless_empty(self, why: impl FnOnce() -> String) -> Result<Self, CheckError> {
        match self.findings.iter().any(|finding| finding.decides) {
            true => Ok(self),
            false => Err(CheckError::Mismatch(format!("nothing was compared: {}", why()))),
        }
    }
}
