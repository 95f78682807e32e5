//! Checking diagnostics against `// expected-error {{...}}` comments, as `--verify-diagnostics` does.

use regex_lite::Regex;

use crate::{Diagnostic, Position, Severity};

const MARKER: &str = "expected-";

/// One `expected-...` comment.
struct Expectation {
    severity: Severity,
    /// The line of the diagnostic, or `None` for one without a position.
    line: Option<u32>,
    text: String,
    pattern: Option<Regex>,
    comment: Position,
    is_met: bool,
}

/// The comment's account of the diagnostic's line.
enum Place {
    Offset(i64),
    Above,
    Below,
    Unknown,
}

/// Compares `diagnostics` with the comments of `source`, whose first line is `first_line`, and returns
/// an error for each difference. A note may be expected, but need not be.
///
/// A comment is `expected-SEVERITY[-re] [@+N | @-N | @above | @below | @unknown] {{part of the message}}`.
/// With `-re`, inner `{{...}}` hold regular expressions.
///
/// ```
/// use ttir_ir::{Diagnostic, Position, text::check_expected};
///
/// let source = b"// expected-error @+1 {{too big}}\nx";
/// let error = Diagnostic::error("x is too big").at(Position { line: 2, column: 1 });
/// assert!(check_expected(source, 1, &[error]).is_empty());
/// assert_eq!(check_expected(source, 1, &[]).len(), 1);
/// ```
pub fn check_expected(source: &[u8], first_line: u32, diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
    let (mut expectations, mut failures) = expectations(&String::from_utf8_lossy(source), first_line);
    expectations.sort_by_key(|expectation| expectation.line);
    for diagnostic in diagnostics {
        if !meet(&mut expectations, diagnostic, diagnostic.position) {
            let message = format!("unexpected {}: {}", diagnostic.severity, diagnostic.message);
            failures.push(Diagnostic::error(message).at(diagnostic.position));
        }
        for note in &diagnostic.notes {
            meet(&mut expectations, note, note.position.or(diagnostic.position));
        }
    }
    failures.extend(expectations.iter().filter(|expectation| !expectation.is_met).map(|unmet| {
        Diagnostic::error(format!("expected {} \"{}\" was not produced", unmet.severity, unmet.text))
            .at(unmet.comment)
    }));
    failures
}

/// Marks an expectation that `diagnostic` meets, one that is still unmet if possible.
fn meet(sorted: &mut [Expectation], diagnostic: &Diagnostic, position: Option<Position>) -> bool {
    let line = position.map(|position| position.line);
    let first = sorted.partition_point(|expectation| expectation.line < line);
    let candidates = sorted[first..].iter_mut().take_while(|expectation| expectation.line == line);
    let best = candidates.filter(|it| it.accepts(diagnostic)).min_by_key(|it| it.is_met);
    best.map(|expectation| expectation.is_met = true).is_some()
}

impl Expectation {
    fn accepts(&self, diagnostic: &Diagnostic) -> bool {
        let message = &diagnostic.message;
        self.severity == diagnostic.severity
            && self
                .pattern
                .as_ref()
                .map_or_else(|| message.contains(&self.text), |regex| regex.is_match(message))
    }
}

/// The expectations of `source`, and an error for each comment with a bad regular expression.
fn expectations(source: &str, first_line: u32) -> (Vec<Expectation>, Vec<Diagnostic>) {
    let (mut found, mut errors) = (Vec::<Expectation>::new(), Vec::new());
    let (mut last_plain_line, mut waiting) = (0, Vec::<usize>::new());
    for (line, text) in (first_line..).zip(source.lines()) {
        let comment =
            text.match_indices(MARKER).find_map(|(start, _)| Some((start, directive(&text[start..])?)));
        let Some((start, (severity, is_regex, place, text))) = comment else {
            waiting.drain(..).for_each(|index| found[index].line = Some(line));
            last_plain_line = line;
            continue;
        };
        let comment = Position { line, column: start as u32 + 1 };
        let pattern = match is_regex.then(|| compile(text)).transpose() {
            Ok(pattern) => pattern,
            Err(error) => {
                errors.push(Diagnostic::error(format!("invalid regular expression: {error}")).at(comment));
                continue;
            }
        };
        let line = match place {
            Place::Offset(offset) => Some(u32::try_from(i64::from(line).saturating_add(offset)).unwrap_or(0)),
            Place::Above => Some(last_plain_line),
            Place::Unknown => None,
            Place::Below => {
                waiting.push(found.len());
                Some(0)
            }
        };
        found.push(Expectation { severity, line, text: text.to_owned(), pattern, comment, is_met: false });
    }
    (found, errors)
}

fn directive(text: &str) -> Option<(Severity, bool, Place, &str)> {
    let text = text.strip_prefix(MARKER)?;
    let severities = [Severity::Error, Severity::Warning, Severity::Remark, Severity::Note];
    let (severity, rest) =
        severities.into_iter().find_map(|it| Some((it, text.strip_prefix(&it.to_string())?)))?;
    let (is_regex, rest) = rest.strip_prefix("-re").map_or((false, rest), |rest| (true, rest));
    let (place, message) =
        rest.split_at(rest.find(|letter: char| !"@+- ".contains(letter) && !letter.is_alphanumeric())?);
    let place = match place.trim() {
        "" => Place::Offset(0),
        "@above" => Place::Above,
        "@below" => Place::Below,
        "@unknown" => Place::Unknown,
        offset => Place::Offset(offset.strip_prefix('@')?.parse().ok()?),
    };
    Some((severity, is_regex, place, message.trim_end().strip_prefix("{{")?.strip_suffix("}}")?))
}

fn compile(mut text: &str) -> Result<Regex, regex_lite::Error> {
    let mut pattern = String::new();
    while let Some((literal, (inner, rest))) =
        text.split_once("{{").and_then(|(a, b)| Some((a, b.split_once("}}")?)))
    {
        pattern.extend([&regex_lite::escape(literal), "(?:", inner, ")"]);
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failures(source: &str, line: u32, message: &str) -> Vec<String> {
        let error = Diagnostic::error(message).at(Position { line, column: 1 }).with_note("a note");
        check_expected(source.as_bytes(), 1, &[error]).into_iter().map(|failure| failure.message).collect()
    }

    #[test]
    fn finds_the_line_in_every_way() {
        for source in [
            "\nx // expected-error {{bad}}",
            "// expected-error@+1 {{bad}}\r\nx",
            "\nx\n// expected-error @-1 {{bad}}",
            "// expected-error @below {{bad}}\nx",
            "\nx\n// expected-note @above {{a note}}\n// expected-error @above {{bad}}",
            "\nx // expected-error-re {{{{[0-9]+}} (bad)}}",
        ] {
            assert_eq!(failures(source, 2, "42 (bad)"), [""; 0], "{source}");
        }
    }

    #[test]
    fn another_line_text_or_severity_fails_twice() {
        for source in
            ["// expected-error @+1 {{bad}}", "// expected-error {{good}}", "// expected-warning {{bad}}"]
        {
            let failures = failures(source, 1, "bad");
            assert_eq!(failures[0], "unexpected error: bad");
            assert!(failures[1].ends_with("was not produced"));
        }
    }
}
