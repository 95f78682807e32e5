//! The JSON report. `docs/reports.md` describes its fields.

use serde::Serialize;
use ttir_golden::check::{Finding, Site, Verdict};
use ttir_golden::compare::{HeatMap, Limits, Metrics, Offender};

use super::session::{Checked, Session};
use super::stages::Bisection;

/// Rises when a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Document<'a> {
    format_version: u32,
    verdict: Verdict,
    passed: bool,
    comparison: &'a str,
    files: Vec<File<'a>>,
    checks: Vec<Check<'a>>,
    #[serde(flatten)]
    bisection: Option<&'a Bisection>,
}

#[derive(Serialize)]
struct File<'a> {
    file: &'a str,
    verdict: Verdict,
    passed: bool,
    backend: Option<&'a str>,
    fitted: Option<&'a str>,
    open_questions: Vec<String>,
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
    verdict: Verdict,
    passed: bool,
    lost: bool,
    decides: bool,
    #[serde(flatten)]
    isolated: Figures,
    accumulated: Figures,
    rel_l2_limit: Option<f64>,
    ops: usize,
    result: Option<usize>,
    device: Option<usize>,
    draw: Option<usize>,
    rounding: Option<[f64; 2]>,
    chip: Option<&'a str>,
    by_design: Option<f64>,
    unexplained: Option<f64>,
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
            verdict: session.verdict(),
            passed: session.passed(),
            comparison: &session.comparison,
            files: session.files.iter().map(File::new).collect(),
            checks: session.files.iter().flat_map(checks).collect(),
            bisection: session.bisection.as_ref(),
        }
    }
}

impl<'a> File<'a> {
    fn new(checked: &'a Checked) -> Self {
        let report = checked.outcome.as_ref().ok();
        Self {
            file: &checked.file,
            verdict: checked.verdict(),
            passed: checked.verdict() == Verdict::Passed,
            backend: report.map(|report| report.backend.as_str()),
            fitted: report.and_then(|report| report.fitted.as_deref()),
            open_questions: report.iter().flat_map(|report| report.open_questions()).collect(),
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
            verdict: finding.verdict,
            passed: finding.verdict == Verdict::Passed,
            lost: finding.is_lost,
            decides: finding.decides,
            isolated: Figures::new(&finding.isolated),
            accumulated: Figures::new(&finding.accumulated),
            rel_l2_limit: finding.limits.rel_l2,
            ops: finding.ops,
            result: finding.result,
            device: finding.device,
            draw: finding.draw,
            rounding: finding.rounding,
            chip: finding.chip.as_deref(),
            by_design: finding.by_design.map(|parts| parts[0]),
            unexplained: finding.by_design.map(|parts| parts[1]),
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
