//! Errors and other messages about a place in a module's text.

use std::fmt::{self, Write};

/// A place in the text being read. Both numbers count from 1, and the column counts bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The job cannot go on.
    Error,
    /// The job goes on, but something is likely wrong.
    Warning,
    /// Nothing is wrong.
    Remark,
    /// A further fact about another diagnostic.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        })
    }
}

/// A message about a module, with its place in the text where that is known.
///
/// ```
/// use ttir_ir::{Diagnostic, Position};
///
/// let error = Diagnostic::error("expected a type").at(Position { line: 1, column: 5 });
/// assert_eq!(error.render("m.mlir", b"!t = 3"), "m.mlir:1:5: error: expected a type\n!t = 3\n    ^\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where, unless it is about something that was not read from text.
    pub position: Option<Position>,
    /// Further facts, such as the op's own `loc(...)`.
    pub notes: Vec<Diagnostic>,
}

/// How many bytes of a long source line are shown on each side of the caret.
const EXCERPT_REACH: usize = 160;

impl Diagnostic {
    /// A diagnostic without a position.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), position: None, notes: Vec::new() }
    }

    /// An error without a position.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// Sets the position.
    #[must_use]
    pub fn at(self, position: impl Into<Option<Position>>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Adds a note that has no place of its own.
    #[must_use]
    pub fn with_note(self, message: impl Into<String>) -> Self {
        self.with_note_at(None, message)
    }

    /// Adds a note about another place.
    #[must_use]
    pub(crate) fn with_note_at(
        mut self,
        position: impl Into<Option<Position>>,
        message: impl Into<String>,
    ) -> Self {
        self.notes.push(Self::new(Severity::Note, message).at(position));
        self
    }

    /// The text for a terminal: `FILE:line:col: error: ...`, that line of `source` with a caret, and
    /// the notes. `source` may be empty if the text is gone.
    pub fn render(&self, file: &str, source: &[u8]) -> String {
        self.render_lines(file, |number| source.split(|&byte| byte == b'\n').nth(number as usize - 1))
    }

    /// The same for a large text, of which `line` finds a line by its number, from 1 on.
    pub fn render_lines<'t>(&self, file: &str, line: impl Fn(u32) -> Option<&'t [u8]>) -> String {
        let mut text = String::new();
        for part in std::iter::once(self).chain(&self.notes) {
            let place = part.position.or(self.position).map(|at| format!(":{}:{}", at.line, at.column));
            let _ =
                writeln!(text, "{file}{}: {}: {}", place.unwrap_or_default(), part.severity, part.message);
            text.extend(part.position.filter(|at| at.line > 0).and_then(|at| excerpt(line(at.line)?, at)));
        }
        text
    }
}

/// The `line` at `position`, clipped if it is long, and a caret under the column.
fn excerpt(line: &[u8], position: Position) -> Option<String> {
    let line = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line).trim_ascii_end();
    let (before, after) = line.split_at(line.len().min(position.column.saturating_sub(1) as usize));
    let shown_before = printable(&before[before.len().saturating_sub(EXCERPT_REACH)..]);
    let shown_after = printable(&after[..after.len().min(EXCERPT_REACH)]);
    let [head, tail] = [before, after].map(|side| if side.len() > EXCERPT_REACH { "..." } else { "" });
    let indent = " ".repeat(head.len() + shown_before.chars().count());
    (!line.is_empty()).then(|| format!("{head}{shown_before}{shown_after}{tail}\n{indent}^\n"))
}

/// Keeps a file's control characters away from the terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(char::is_control, " ")
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        write!(f, "{}: {}", self.severity, self.message)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl std::error::Error for Diagnostic {}
