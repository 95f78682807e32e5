//! What `ttir check` prints.

use std::io::{self, Write};

use ttir_golden::check::{Finding, Report};
use ttir_golden::compare::Brief;

use crate::cli::table::{printable, write_table};
use crate::report::{Checked, Session, describe, details, remarks};

/// The most rows of a table. The reports hold them all.
const MOST_ROWS: usize = 40;
/// The most tensors that are named as unmatched, or as ambiguous.
const MOST_NAMES: usize = 8;

/// Writes the first failure, the table if it is wanted, and the verdict.
pub(in crate::cli) fn write_outcome(
    out: &mut dyn Write,
    checked: &Checked,
    with_table: bool,
) -> io::Result<()> {
    let Ok(report) = &checked.outcome else { return Ok(()) };
    let file = printable(&checked.file);
    if let Some(first) = report.failures().next() {
        write_failure(out, &file, first)?;
        let ops = if first.ops > 1 { "each op" } else { "the op" };
        checked
            .reproducer
            .iter()
            .try_for_each(|command| writeln!(out, "To run {ops} alone:\n  {command}\n"))?;
    }
    if with_table {
        write_findings(out, report)?;
    }
    write_names(out, "unmatched", &report.unmatched)?;
    write_names(out, "ambiguous", &report.ambiguous)?;
    let values = counted(report.findings.len(), "value");
    match report.failures().count() {
        0 => writeln!(out, "{file}: passed, {values} compared"),
        failed => writeln!(out, "{file}: FAILED, {failed} of {values}"),
    }
}

/// Counts the verdicts, if there are several modules.
pub(in crate::cli) fn write_totals(out: &mut dyn Write, session: &Session) -> io::Result<()> {
    let passed = session.files.iter().filter(|checked| checked.passed()).count();
    let errors = session.files.iter().filter(|checked| checked.outcome.is_err()).count();
    let (total, failed) = (session.files.len(), session.files.len() - passed - errors);
    if total > 1 {
        writeln!(out, "\n{total} modules: {passed} passed, {failed} failed, {errors} could not be checked")?;
    }
    Ok(())
}

fn write_failure(out: &mut dyn Write, file: &str, finding: &Finding) -> io::Result<()> {
    let place = finding.site.line.map(|line| format!(":{line}")).unwrap_or_default();
    let what = if finding.ops > 1 { format!("span of {} ops", finding.ops) } else { "op".into() };
    writeln!(out, "{file}{place}: first guilty {what}: {}", printable(&describe(&finding.site)))?;
    let context =
        [vec![format!("in @{}: {}", finding.site.function, finding.types)], remarks(finding)].concat();
    for line in [context.join("; ")].into_iter().chain(details(finding)) {
        writeln!(out, "  {}", printable(&line))?;
    }
    writeln!(out)
}

fn write_findings(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let all = &report.findings;
    let has_functions = all.iter().any(|finding| finding.site.function != all[0].site.function);
    let row = |finding: &Finding| {
        let Finding { site, isolated, accumulated, .. } = finding;
        let value =
            if has_functions { format!("@{} {}", site.function, site.value) } else { site.value.clone() };
        let result = finding.result.map(|index| format!("result {index}"));
        let span = (finding.ops > 1).then(|| format!("spans {} ops", finding.ops));
        let notes: Vec<_> = result.into_iter().chain(span).chain(remarks(finding)).collect();
        let verdict = if finding.passed { "ok" } else { "FAILED" };
        let [isolated_l2, accumulated_l2] =
            [isolated, accumulated].map(|metrics| Brief(metrics.rel_l2).to_string());
        let (loc, pcc) = (shortened(site.loc.as_deref().unwrap_or("")), format!("{:.6}", isolated.pcc));
        vec![value, site.op.clone(), loc, isolated_l2, accumulated_l2, pcc, verdict.into(), notes.join("; ")]
    };
    let header = ["value", "op", "location", "isolated", "accumulated", "PCC", "verdict", ""]
        .map(String::from)
        .to_vec();
    let shown = most_telling(all);
    write_table(out, &[header].into_iter().chain(shown.iter().copied().map(row)).collect::<Vec<_>>())?;
    if shown.len() < all.len() {
        writeln!(out, "({} more values are left out; --report lists them all)", all.len() - shown.len())?;
    }
    writeln!(out)
}

/// The earliest failures, then the results, then the values that come closest to their limits, in program order.
fn most_telling(findings: &[Finding]) -> Vec<&Finding> {
    let closeness = |finding: &Finding| match finding.passed {
        true => finding.isolated.rel_l2 / finding.limits.rel_l2.unwrap_or(1.0),
        false => 0.0,
    };
    let mut ranked: Vec<_> = findings.iter().enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| {
        let class = |finding: &Finding| (finding.passed, finding.passed && finding.result.is_none());
        class(a).cmp(&class(b)).then(closeness(b).total_cmp(&closeness(a)))
    });
    ranked.truncate(MOST_ROWS);
    ranked.sort_by_key(|&(position, _)| position);
    ranked.into_iter().map(|(_, finding)| finding).collect()
}

fn write_names(out: &mut dyn Write, what: &str, names: &[String]) -> io::Result<()> {
    names.iter().take(MOST_NAMES).try_for_each(|name| writeln!(out, "{what}: {}", printable(name)))?;
    match names.len().saturating_sub(MOST_NAMES) {
        0 => Ok(()),
        more => writeln!(out, "{what}: {more} more, which --report lists"),
    }
}

/// The end of a long location, where the names of nested layers differ.
fn shortened(loc: &str) -> String {
    const LONGEST: usize = 36;
    match loc.chars().count().checked_sub(LONGEST) {
        Some(excess @ 1..) => "...".chars().chain(loc.chars().skip(excess + 3)).collect(),
        _ => loc.into(),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
