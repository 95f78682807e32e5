//! The sentences that all reports share.

use ttir_golden::check::{Finding, Site, Verdict};
use ttir_golden::compare::Brief;

/// `%7 = ttir.add, line 12, loc("add.5")`.
pub(super) fn describe(site: &Site) -> String {
    let line = site.line.map(|line| format!(", line {line}")).unwrap_or_default();
    let loc = site.loc.as_ref().map(|loc| format!(", loc(\"{loc}\")")).unwrap_or_default();
    format!("{} = {}{line}{loc}", site.value, site.op)
}

/// What else bore on a verdict, as short phrases.
pub(super) fn remarks(finding: &Finding) -> Vec<String> {
    let fused = finding.fused_through.as_ref().map(|value| format!("fused through {value}"));
    let device = finding
        .device
        .filter(|_| finding.verdict != Verdict::Passed)
        .map(|device| format!("on device {device}"));
    let draw =
        finding.draw.filter(|_| finding.verdict == Verdict::Failed).map(|draw| format!("on draw {draw}"));
    fused.into_iter().chain(draw).chain(device).chain(finding.notes.iter().cloned()).collect()
}

/// How far a result is from its golden, and what rounding costs each of two modules.
pub(super) fn accumulated(finding: &Finding) -> String {
    let figures = format!(
        "accumulated rel L2 {}, PCC {:.6}",
        Brief(finding.accumulated.rel_l2),
        finding.accumulated.pcc
    );
    match [finding.rounding, finding.by_design].map(|parts| parts.map(|parts| parts.map(Brief))) {
        [Some([ours, theirs]), _] => {
            format!("{figures}; rounding costs this module {ours}, and the other {theirs}")
        }
        [_, Some([designed, rest])] => {
            format!("{figures}; {designed} by the chip's design, {rest} unexplained")
        }
        _ => figures,
    }
}

/// A verdict in a table.
pub(super) fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "ok",
        Verdict::Inconclusive => "UNSURE",
        Verdict::Failed => "FAILED",
    }
}

/// How a value that failed differs, a line at a time.
pub(super) fn explanation(finding: &Finding) -> Vec<String> {
    finding
        .explanation
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default()
        .lines()
        .map(String::from)
        .collect()
}

/// How a value that failed differs, and which ops may be at fault, a line at a time.
pub(super) fn details(finding: &Finding) -> Vec<String> {
    const MOST_SUSPECTS: usize = 8;
    let mut lines = explanation(finding);
    if finding.span.len() > 1 && !finding.is_lost {
        let hidden = finding.span.len().saturating_sub(MOST_SUSPECTS);
        lines.push("no value between these ops is known, so any of them may be at fault:".into());
        lines.extend((hidden > 0).then(|| format!("  ... {hidden} earlier ones")));
        lines.extend(finding.span[hidden..].iter().map(|site| format!("  {}", describe(site))));
    }
    lines
}
