//! The JUnit report: a suite for each module, and a case for each value.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use ttir_golden::check::{Finding, Verdict};

use super::session::{Checked, Session};
use super::wording::{describe, details, remarks};
use crate::table::printable;

pub(super) fn render(session: &Session) -> String {
    let mut report = Report::new("ttir check");
    report.add_test_suites(session.files.iter().map(suite));
    report.to_string().expect("writing to a string cannot fail")
}

/// What is inconclusive counts as an error: it has neither passed nor failed.
fn suite(checked: &Checked) -> TestSuite {
    let whole = |why: &str| {
        let lines: Vec<_> = why.lines().map(String::from).collect();
        ("check".to_owned(), trouble(NonSuccessKind::Error, lines.first().map_or("", String::as_str), &lines))
    };
    let cases: Vec<_> = match &checked.outcome {
        Ok(report) => {
            report.findings.iter().map(case).chain(report.doubts.iter().map(|why| whole(why))).collect()
        }
        Err(why) => vec![whole(why)],
    };
    let mut suite = TestSuite::new(printable(&checked.file));
    for (name, status) in cases {
        let mut case = TestCase::new(printable(&name), status);
        case.set_classname(printable(&checked.file));
        suite.add_test_case(case);
    }
    suite
}

fn case(finding: &Finding) -> (String, TestCaseStatus) {
    let name = format!("@{} {} = {}", finding.site.function, finding.site.value, finding.site.op);
    let kind = match finding.verdict {
        Verdict::Passed => return (name, TestCaseStatus::success()),
        Verdict::Inconclusive => NonSuccessKind::Error,
        Verdict::Failed => NonSuccessKind::Failure,
    };
    let lines = [vec![describe(&finding.site), finding.types.clone()], remarks(finding), details(finding)];
    (name, trouble(kind, &finding.to_string(), &lines.concat()))
}

fn trouble(kind: NonSuccessKind, message: &str, lines: &[String]) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
    status.set_message(printable(message)).set_description(lines.join("\n"));
    status
}
