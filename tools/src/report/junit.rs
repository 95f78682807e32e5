//! The JUnit report: a suite for each module, and a case for each value.

use std::fmt::{self, Display, Formatter, Write};

use ttir_golden::check::Finding;

use super::{Checked, Session, describe, details, remarks};

pub(super) fn render(session: &Session) -> String {
    let suites: String = session.files.iter().map(suite).collect();
    let counts = counts(&session.files);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ttir check\" {counts}>\n{suites}</testsuites>\n"
    )
}

fn counts(files: &[Checked]) -> String {
    let findings = || files.iter().flat_map(Checked::findings);
    let errors = files.iter().filter(|checked| checked.outcome.is_err()).count();
    let failures = findings().filter(|finding| !finding.passed).count();
    format!(r#"tests="{}" failures="{failures}" errors="{errors}""#, findings().count() + errors)
}

fn suite(checked: &Checked) -> String {
    let file = Escaped(&checked.file);
    let cases: String = match &checked.outcome {
        Ok(report) => report.findings.iter().map(|finding| case(&file, finding)).collect(),
        Err(why) => {
            let (message, why) = (Escaped(why.lines().next().unwrap_or_default()), Escaped(why));
            format!(
                "    <testcase classname=\"{file}\" name=\"check\"><error message=\"{message}\">{why}</error></testcase>\n"
            )
        }
    };
    format!(
        "  <testsuite name=\"{file}\" {}>\n{cases}  </testsuite>\n",
        counts(std::slice::from_ref(checked))
    )
}

fn case(file: &Escaped<'_>, finding: &Finding) -> String {
    let name = format!("@{} {} = {}", finding.site.function, finding.site.value, finding.site.op);
    let start = format!("    <testcase classname=\"{file}\" name=\"{}\"", Escaped(&name));
    if finding.passed {
        return start + "/>\n";
    }
    let lines = [vec![describe(&finding.site), finding.types.clone()], remarks(finding), details(finding)];
    let (message, text) = (finding.to_string(), lines.concat().join("\n"));
    format!("{start}><failure message=\"{}\">{}</failure></testcase>\n", Escaped(&message), Escaped(&text))
}

/// Text for an element or a quoted attribute. Characters that XML cannot hold are spelled out.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' | '\'' | '\t' | '\n' | '\r' => write!(f, "&#{};", u32::from(c)),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => write!(f, "{}", c.escape_unicode()),
            _ => f.write_char(c),
        })
    }
}
