//! What `ttir check` prints.

use std::cmp::Reverse;
use std::fmt;
use std::io::{self, Write};

use ttir_golden::check::{Finding, Report, Verdict};
use ttir_golden::compare::Brief;

use super::session::{Checked, Session};
use super::stages::Bisection;
use super::wording::{accumulated, describe, details, remarks, verdict_word};
use crate::table::{printable, write_table};

/// The most rows of a table. The reports hold them all.
const MOST_ROWS: usize = 40;
/// The most lines of one kind below the table.
const MOST_NAMES: usize = 8;

/// What `ttir check` or `ttir bisect` prints, its errors too.
impl fmt::Display for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Vec::new();
        let written = match &self.bisection {
            Some(bisection) => write_bisection(&mut out, self, bisection),
            None => write_check(&mut out, self),
        };
        written.map_err(|_| fmt::Error)?;
        f.write_str(String::from_utf8_lossy(&out).trim_end())
    }
}

fn write_check(out: &mut dyn Write, session: &Session) -> io::Result<()> {
    for checked in &session.files {
        match refusal(checked, session.files.len() == 1) {
            Some(why) => writeln!(out, "{why}")?,
            None => write_outcome(out, checked, session.files.len() == 1)?,
        }
    }
    write_totals(out, session)
}

/// The stages, and then the outcome for each program.
fn write_bisection(out: &mut dyn Write, session: &Session, bisection: &Bisection) -> io::Result<()> {
    bisection.write(out)?;
    for (program, checked) in session.files.iter().enumerate() {
        let (file, span) = (printable(&checked.file), bisection.span(program));
        match &checked.outcome {
            Ok(report) => {
                write_lines(
                    out,
                    "differs:",
                    &report.failures().map(ToString::to_string).collect::<Vec<_>>(),
                )?;
                write_verdict(out, &file, report, &span)?;
            }
            Err(why) => writeln!(out, "inconclusive: {why}\n{file}: INCONCLUSIVE{span}")?,
        }
    }
    let count = |verdict| session.files.iter().filter(|checked| checked.verdict() == verdict).count();
    let [passed, failed, unsure] = [Verdict::Passed, Verdict::Failed, Verdict::Inconclusive].map(count);
    match session.files.len() {
        0 | 1 => Ok(()),
        total => writeln!(out, "\n{total} programs: {passed} passed, {failed} failed, {unsure} inconclusive"),
    }
}

/// Why a module could not be checked. Among several, that names its file.
pub(crate) fn refusal(checked: &Checked, is_alone: bool) -> Option<String> {
    let why = checked.outcome.as_ref().err()?;
    Some(if is_alone || why.contains(&checked.file) {
        why.clone()
    } else {
        format!("{}: {why}", checked.file)
    })
}

/// Writes the first failure, the table if it is wanted, and the verdict.
pub(crate) fn write_outcome(out: &mut dyn Write, checked: &Checked, with_table: bool) -> io::Result<()> {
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
        let results = report.findings.iter().filter(|finding| finding.decides && finding.result.is_some());
        let mut results: Vec<_> = results.collect();
        results.sort_by(|a, b| b.accumulated.rel_l2.total_cmp(&a.accumulated.rel_l2));
        let line = |it: &Finding| {
            format!("{} of @{}: {}", it.result.unwrap_or(0), it.site.function, accumulated(it))
        };
        write_lines(out, "result", &results.into_iter().map(line).collect::<Vec<_>>())?;
    }
    report.fitted.iter().filter(|_| with_table).try_for_each(|machine| writeln!(out, "fitted: {machine}"))?;
    write_verdict(out, &file, report, "")
}

fn write_verdict(out: &mut dyn Write, file: &str, report: &Report, span: &str) -> io::Result<()> {
    write_lines(out, "unmatched:", &report.unmatched)?;
    write_lines(out, "ambiguous:", &report.ambiguous)?;
    write_lines(out, "inconclusive:", &report.open_questions().collect::<Vec<_>>())?;
    let values = counted(report.findings.len(), "value");
    match report.verdict() {
        Verdict::Passed => writeln!(out, "{file}: passed, {values} compared{span}"),
        Verdict::Inconclusive => writeln!(out, "{file}: INCONCLUSIVE, {values} compared{span}"),
        Verdict::Failed => writeln!(out, "{file}: FAILED, {} of {values}{span}", report.failures().count()),
    }
}

/// Counts the verdicts, if there are several modules.
pub(crate) fn write_totals(out: &mut dyn Write, session: &Session) -> io::Result<()> {
    let verdicts = session.files.iter().map(|checked| checked.outcome.as_ref().map(Report::verdict).ok());
    let [passed, failed, unsure, errors] =
        [Some(Verdict::Passed), Some(Verdict::Failed), Some(Verdict::Inconclusive), None]
            .map(|wanted| verdicts.clone().filter(|verdict| *verdict == wanted).count());
    let unsure = if unsure > 0 { format!("{unsure} inconclusive, ") } else { String::new() };
    match session.files.len() {
        0 | 1 => Ok(()),
        total => writeln!(
            out,
            "\n{total} modules: {passed} passed, {failed} failed, {unsure}{errors} could not be checked"
        ),
    }
}

fn write_failure(out: &mut dyn Write, file: &str, finding: &Finding) -> io::Result<()> {
    let place = finding.site.line.map(|line| format!(":{line}")).unwrap_or_default();
    let what = match finding.ops {
        _ if finding.is_lost => "no op is guilty, but this value is lost".into(),
        0 | 1 => "first guilty op".into(),
        ops => format!("first guilty span of {ops} ops"),
    };
    writeln!(out, "{file}{place}: {what}: {}", printable(&describe(&finding.site)))?;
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
        let is_lost = finding.is_lost && finding.verdict == Verdict::Failed;
        let verdict = if is_lost { "LOST" } else { verdict_word(finding.verdict) };
        let [isolated_l2, accumulated_l2] =
            [isolated, accumulated].map(|metrics| Brief(metrics.rel_l2).to_string());
        let (loc, pcc) = (shortened(site.loc.as_deref().unwrap_or("")), format!("{:.6}", accumulated.pcc));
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
    let closeness = |finding: &Finding| match finding.verdict == Verdict::Passed {
        true => finding.isolated.rel_l2 / finding.limits.rel_l2.unwrap_or(1.0),
        false => 0.0,
    };
    let mut ranked: Vec<_> = findings.iter().enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| {
        let class = |finding: &Finding| {
            (Reverse(finding.verdict), finding.verdict == Verdict::Passed && finding.result.is_none())
        };
        class(a).cmp(&class(b)).then(closeness(b).total_cmp(&closeness(a)))
    });
    ranked.truncate(MOST_ROWS);
    ranked.sort_by_key(|&(position, _)| position);
    ranked.into_iter().map(|(_, finding)| finding).collect()
}

fn write_lines(out: &mut dyn Write, what: &str, names: &[String]) -> io::Result<()> {
    names.iter().take(MOST_NAMES).try_for_each(|name| writeln!(out, "{what} {}", printable(name)))?;
    match names.len().saturating_sub(MOST_NAMES) {
        0 => Ok(()),
        more => writeln!(out, "{what} ... {more} more, which --report lists"),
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
