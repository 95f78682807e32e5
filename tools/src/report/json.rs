//! The JSON report. `docs/checking.md` describes its fields.

use serde::Serialize;
use ttir_golden::check::{Finding, Site};
use ttir_golden::compare::{HeatMap, Limits, Metrics, Offender};

use super::{Checked, Session};

/// Rises when a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Document<'a> {
    format_version: u32,
    passed: bool,
    comparison: &'a str,
    files: Vec<File<'a>>,
    checks: Vec<Check<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    file: &'a str,
    passed: bool,
    error: Option<&'a str>,
    unmatched: &'a [String],
    ambiguous: &'a [String],
    reproducer: Option<&'a str>,
}

#[derive(Serialize)]
struct Check<'a> {
    file: &'a str,
    #[serde(flatten)]
    site: &'a Site,
    types: &'a str,
    passed: bool,
    decides: bool,
    #[serde(flatten)]
    isolated: Figures,
    accumulated: Figures,
    rel_l2_limit: Option<f64>,
    ops: usize,
    result: Option<usize>,
    device: Option<usize>,
    fused_through: Option<&'a str>,
    notes: &'a [String],
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
struct Figures {
    rel_l2: f64,
    max_abs: f64,
    pcc: f64,
    max_ulp: f64,
    nan_mismatches: usize,
    infinity_mismatches: usize,
}

#[derive(Serialize)]
struct Failure<'a> {
    violations: Vec<String>,
    hints: Vec<String>,
    worst: &'a [Offender],
    limits: &'a Limits,
    span: &'a [Site],
    heat_map: &'a HeatMap,
}

pub(super) fn render(session: &Session) -> String {
    serde_json::to_string_pretty(&Document::new(session)).expect("every key is a string") + "\n"
}

impl<'a> Document<'a> {
    pub(super) fn new(session: &'a Session) -> Self {
        let checks = |checked: &'a Checked| {
            checked.findings().iter().map(|finding| Check::new(&checked.file, finding))
        };
        Self {
            format_version: FORMAT_VERSION,
            passed: session.passed(),
            comparison: &session.comparison,
            files: session.files.iter().map(File::new).collect(),
            checks: session.files.iter().flat_map(checks).collect(),
        }
    }
}

impl<'a> File<'a> {
    fn new(checked: &'a Checked) -> Self {
        let report = checked.outcome.as_ref().ok();
        Self {
            file: &checked.file,
            passed: checked.passed(),
            error: checked.outcome.as_ref().err().map(String::as_str),
            unmatched: report.map_or(&[], |report| &report.unmatched),
            ambiguous: report.map_or(&[], |report| &report.ambiguous),
            reproducer: checked.reproducer.as_deref(),
        }
    }
}

impl<'a> Check<'a> {
    fn new(file: &'a str, finding: &'a Finding) -> Self {
        let failure = finding.explanation.as_ref().map(|explanation| Failure {
            violations: explanation.violations.iter().map(ToString::to_string).collect(),
            hints: explanation.hints.iter().map(ToString::to_string).collect(),
            worst: &explanation.metrics.worst,
            limits: &finding.limits,
            span: &finding.span,
            heat_map: &explanation.heat_map,
        });
        Self {
            file,
            site: &finding.site,
            types: &finding.types,
            passed: finding.passed,
            decides: finding.decides,
            isolated: Figures::new(&finding.isolated),
            accumulated: Figures::new(&finding.accumulated),
            rel_l2_limit: finding.limits.rel_l2,
            ops: finding.ops,
            result: finding.result,
            device: finding.device,
            fused_through: finding.fused_through.as_deref(),
            notes: &finding.notes,
            failure,
        }
    }
}

impl Figures {
    fn new(metrics: &Metrics) -> Self {
        let Metrics { rel_l2, max_abs, pcc, max_ulp, nan_mismatches, infinity_mismatches, .. } = *metrics;
        Self { rel_l2, max_abs, pcc, max_ulp, nan_mismatches, infinity_mismatches }
    }
}
