//! How badly a walk explains a dump, for choosing among the machines that may have made it.

use super::super::report::CLEARLY_CLOSER;
use super::super::{Report, Verdict};

#[derive(Clone, Copy)]
pub(in crate::check) struct Misfit {
    /// The values that are guilty, and those that are guilty or unsure.
    counts: [usize; 2],
    /// The sum of their errors.
    error: f64,
}

impl Misfit {
    pub(in crate::check) fn of(report: &Report) -> Self {
        let blamed = || report.findings.iter().filter(|it| !it.is_lost && it.verdict != Verdict::Passed);
        let guilty = blamed().filter(|it| it.verdict == Verdict::Failed).count();
        Self { counts: [guilty, blamed().count()], error: blamed().map(|it| it.isolated.rel_l2).sum() }
    }

    /// Whether it blames fewer values than `other`, or as many by clearly smaller errors.
    pub(in crate::check) fn is_less_than(self, other: Self) -> bool {
        self.counts < other.counts || self.counts == other.counts && self.error < CLEARLY_CLOSER * other.error
    }

    /// Whether the blamed values are all guilty, and off by more than another chip or level could explain.
    pub(in crate::check) fn is_gross(self) -> bool {
        const GROSS: f64 = 0.5;
        self.counts[0] == self.counts[1] && self.error > GROSS * self.counts[1] as f64
    }
}
