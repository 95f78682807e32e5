//! The outcome of checking some modules.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ttir_golden::check::{Finding, Report, Verdict};

use super::stages::Bisection;

/// The outcome for some modules. A binary `serde` format carries it to another process of the same version.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Session {
    /// What was compared with what, as in `dump/ against the goldens of backend cpu`.
    pub comparison: String,
    /// The modules, in the order in which they were checked.
    pub files: Vec<Checked>,
    pub(crate) bisection: Option<Bisection>,
}

/// The outcome for one module.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checked {
    /// The module's path.
    pub file: String,
    /// What the check found, or why it could not be made.
    pub outcome: Result<Report, String>,
    /// The command that makes a one-op reproducer of the first failure.
    pub reproducer: Option<String>,
}

impl Session {
    /// The outcome for `files`, which were compared with the dump or module `other`, or else with a backend.
    pub fn of(other: Option<&str>, files: Vec<Checked>) -> Self {
        let backends: BTreeSet<_> =
            files.iter().filter_map(|file| Some(&*file.outcome.as_ref().ok()?.backend)).collect();
        let backend = match Vec::from_iter(backends).join(" and ") {
            names if names.is_empty() => "no backend".into(),
            names => format!("backend {names}"),
        };
        let comparison = match other {
            Some(other) => format!("{other} against the goldens of {backend}"),
            None => format!("{backend} against the reference"),
        };
        Self { comparison, files, bisection: None }
    }

    /// The worst verdict on a module. Without any, it is inconclusive.
    pub fn verdict(&self) -> Verdict {
        self.files.iter().map(Checked::verdict).max().unwrap_or(Verdict::Inconclusive)
    }

    /// Whether there are modules, and every one could be checked, and passed.
    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Passed
    }
}

impl Checked {
    /// An outcome without a reproducer.
    pub fn new(file: impl Into<String>, outcome: Result<Report, String>) -> Self {
        Self { file: file.into(), outcome, reproducer: None }
    }

    /// The verdict, which is inconclusive if the module could not be checked.
    pub fn verdict(&self) -> Verdict {
        self.outcome.as_ref().map_or(Verdict::Inconclusive, Report::verdict)
    }

    pub(super) fn findings(&self) -> &[Finding] {
        self.outcome.as_ref().map_or(&[], |report| &report.findings)
    }
}
