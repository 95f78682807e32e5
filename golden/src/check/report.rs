//! What a check found.

use std::fmt;

use serde::{Deserialize, Serialize};
use ttir_ir::OpRef;

use super::CheckError;
use super::interface::Exit;
use crate::compare::{Brief, Explanation, Limits, Metrics};

/// Of two explanations that both fail, the less likely is taken only if its error is below this share of the other's.
pub(super) const CLEARLY_CLOSER: f64 = 0.8;

/// What a check says of a value or a module, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It was compared under limits that would have shown a fault, and does not differ.
    Passed,
    /// The evidence cannot tell.
    Inconclusive,
    /// An op is wrong, or a result is lost although no op is guilty.
    Failed,
}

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
    /// Of two modules: the set of generated arguments that the figures are from. The first is 0.
    pub draw: Option<usize>,
    /// Whether the value is right. If that is inconclusive, the last note says what would settle it.
    pub verdict: Verdict,
    /// Whether it failed although no op is guilty, because rounding has ruined it.
    pub is_lost: bool,
    /// Whether the value counts for the verdict. One that does not only helps to explain it.
    pub decides: bool,
    /// Against the value that follows from the nearest ones that the other side is known to have had.
    /// Of two modules: against the golden, with neither side rounding.
    pub isolated: Metrics,
    /// Against the golden run from the arguments. No limits apply to these, so they need not rank elements.
    pub accumulated: Metrics,
    /// Of two modules: the relative L2 error that rounding gives the checked one, and the other.
    pub rounding: Option<[f64; 2]>,
    /// Of a dump: the chips that give this value, such as `wormhole or blackhole`, if it passed as theirs and
    /// not as the ideal machine's.
    pub chip: Option<String>,
    /// Of a result, where a chip fitted: the relative L2 error that a healthy one has by design, and the distance
    /// from that chip's result, which is left unexplained.
    pub by_design: Option<[f64; 2]>,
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
    /// The name of the tensor, if a location found it.
    pub(super) tensor: Option<String>,
    /// Its place in program order.
    pub(super) step: usize,
    /// The accumulated error of the known values that it comes from.
    pub(super) inherited: f64,
    /// Whether the other side was free to choose it, as random numbers or the winner of a tie.
    pub(super) is_free: bool,
    /// Whether every device's tensor has the very bits of the replay's.
    pub(super) is_replay: bool,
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
    /// A sentence on each gap in the evidence that is no single value's, with what would close it.
    pub doubts: Vec<String>,
    /// The backend that was judged, or else the one that computed the goldens.
    pub backend: String,
    /// Of a dump: the machine that gives the values that passed, such as `ideal` or `wormhole or blackhole`.
    pub fitted: Option<String>,
    /// Each function that failed on a draw of arguments, with that draw.
    pub(super) draws: Vec<FailedDraw>,
}

/// The draw on which a function failed, and the first output that shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct FailedDraw {
    pub(super) function: String,
    pub(super) draw: usize,
    pub(super) exit: Exit,
    pub(super) is_lost: bool,
}

impl Site {
    pub(crate) fn new(function: &str, value: String, op: OpRef<'_>) -> Self {
        let (loc, line) =
            (op.context().loc_name(op.loc()).map(String::from), op.position().map(|at| at.line));
        Self { function: function.into(), value, op: op.name().into(), loc, line }
    }
}

/// One line: the function, the value, and the size of the error.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Site { function, value, op, .. } = &self.site;
        self.result.map_or(Ok(()), |index| write!(f, "result {index} of "))?;
        write!(f, "@{function} ({value}, '{op}'): ")?;
        self.draw.map_or(Ok(()), |draw| write!(f, "on draw {draw}, "))?;
        self.notes
            .iter()
            .filter(|_| self.is_lost || self.explanation.is_none())
            .try_for_each(|note| write!(f, "{note}; "))?;
        let violations = self.explanation.iter().flat_map(|explanation| &explanation.violations);
        violations.into_iter().try_for_each(|violation| write!(f, "{violation}; "))?;
        let figures = if self.is_lost { &self.accumulated } else { &self.isolated };
        write!(f, "rel L2 {}, max abs {}", Brief(figures.rel_l2), Brief(figures.max_abs))
    }
}

impl Report {
    /// The worst verdict among the values that decide; at best inconclusive if there are doubts.
    pub fn verdict(&self) -> Verdict {
        let verdicts = self.findings.iter().filter(|finding| finding.decides).map(|finding| finding.verdict);
        verdicts
            .chain(self.doubts.first().map(|_| Verdict::Inconclusive))
            .max()
            .unwrap_or(Verdict::Inconclusive)
    }

    /// Whether the [verdict](Self::verdict) is that it passed.
    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Passed
    }

    /// The values that failed. The first is that of the first guilty op.
    pub fn failures(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.verdict == Verdict::Failed)
    }

    /// The draw on which the function of this name failed, or else the first.
    pub fn failed_draw(&self, function: &str) -> usize {
        self.draws.iter().find(|failed| failed.function == function).map_or(0, |failed| failed.draw)
    }

    /// Of two modules: the first of the checked functions that failed.
    pub fn failed_function(&self) -> Option<&str> {
        self.draws.first().map(|failed| failed.function.as_str())
    }

    /// A sentence on each thing that the evidence cannot tell, with what would settle it.
    pub fn open_questions(&self) -> impl Iterator<Item = String> {
        let unsure = self
            .findings
            .iter()
            .filter(|finding| finding.decides && finding.verdict == Verdict::Inconclusive);
        let question = |Finding { site, notes, .. }: &Finding| {
            format!(
                "in @{}, {} = {}: {}",
                site.function,
                site.value,
                site.op,
                notes.last().map_or("", String::as_str)
            )
        };
        let unsure = unsure.map(question).filter(|question| !self.doubts.contains(question));
        self.doubts.iter().cloned().chain(unsure)
    }

    pub(super) fn append(&mut self, later: Self) {
        self.findings.extend(later.findings);
        self.unmatched.extend(later.unmatched);
        self.ambiguous.extend(later.ambiguous);
        self.doubts.extend(later.doubts);
        self.draws.extend(later.draws);
    }

    pub(super) fn unless_empty(self, why: impl FnOnce() -> String) -> Result<Self, CheckError> {
        match self.findings.iter().any(|finding| finding.decides) {
            true => Ok(self),
            false => Err(CheckError::Mismatch(format!("nothing was compared: {}", why()))),
        }
    }
}
