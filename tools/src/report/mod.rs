//! The outcome of `ttir check` as JSON, JUnit XML or one HTML page. The [crate's example](crate) writes one.

mod html;
mod json;
mod junit;

use std::path::Path;

use ttir_golden::check::{Finding, Report, Site};

/// The outcome for some modules.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Session {
    /// What was compared with what, as in `dump/ against the goldens`.
    pub comparison: String,
    /// The modules, in the order in which they were checked.
    pub files: Vec<Checked>,
}

/// The outcome for one module.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Checked {
    /// The module's path.
    pub file: String,
    /// What the check found, or why it could not be made.
    pub outcome: Result<Report, String>,
    /// The command that makes a one-op reproducer of the first failure.
    pub reproducer: Option<String>,
}

/// The kinds of report file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Every figure of every value, with a `format_version`.
    Json,
    /// JUnit XML: a suite for each module, and a case for each value.
    Junit,
    /// One page that loads nothing.
    Html,
}

impl Session {
    /// A session without modules so far.
    pub fn new(comparison: impl Into<String>) -> Self {
        Self { comparison: comparison.into(), files: Vec::new() }
    }

    /// Whether there are modules, and every one could be checked, and passed.
    pub fn passed(&self) -> bool {
        !self.files.is_empty() && self.files.iter().all(Checked::passed)
    }

    /// The text of a report file.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Json => json::render(self),
            Format::Junit => junit::render(self),
            Format::Html => html::render(self),
        }
    }
}

impl Checked {
    /// An outcome without a reproducer.
    pub fn new(file: impl Into<String>, outcome: Result<Report, String>) -> Self {
        Self { file: file.into(), outcome, reproducer: None }
    }

    /// Whether the module could be checked, and passed.
    pub fn passed(&self) -> bool {
        self.outcome.as_ref().is_ok_and(Report::passed)
    }

    fn findings(&self) -> &[Finding] {
        self.outcome.as_ref().map_or(&[], |report| &report.findings)
    }
}

impl Format {
    /// The format that the extension of `path` names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "xml" => Some(Self::Junit),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}

/// `%7 = ttir.add, line 12, loc("add.5")`.
pub(crate) fn describe(site: &Site) -> String {
    let line = site.line.map(|line| format!(", line {line}")).unwrap_or_default();
    let loc = site.loc.as_ref().map(|loc| format!(", loc(\"{loc}\")")).unwrap_or_default();
    format!("{} = {}{line}{loc}", site.value, site.op)
}

/// What else bore on a verdict, as short phrases.
pub(crate) fn remarks(finding: &Finding) -> Vec<String> {
    let fused = finding.fused_through.as_ref().map(|value| format!("fused through {value}"));
    let device = finding.device.filter(|_| !finding.passed).map(|device| format!("on device {device}"));
    fused.into_iter().chain(device).chain(finding.notes.iter().cloned()).collect()
}

/// How a value that failed differs, and which ops may be at fault, a line at a time.
pub(crate) fn details(finding: &Finding) -> Vec<String> {
    const MOST_SUSPECTS: usize = 8;
    let explanation = finding.explanation.as_ref().map(ToString::to_string).unwrap_or_default();
    let mut lines: Vec<_> = explanation.lines().map(String::from).collect();
    if finding.span.len() > 1 {
        let hidden = finding.span.len().saturating_sub(MOST_SUSPECTS);
        lines.push("no value between these ops is known, so any of them may be at fault:".into());
        lines.extend((hidden > 0).then(|| format!("  ... {hidden} earlier ones")));
        lines.extend(finding.span[hidden..].iter().map(|site| format!("  {}", describe(site))));
    }
    lines
}
