//! The lines that announce a dump.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::line::blank_len;

/// Words of which every heading has one.
pub(super) const HEADING_WORDS: [&str; 2] = ["Dump", "Module"];

static FINDERS: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| HEADING_WORDS.map(Finder::new));

/// A line that announces a dump.
pub(super) struct Heading {
    pub(super) name: String,
    pub(super) style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// MLIR's own, which is a comment.
    Pass,
    /// tt-xla's `MLIR Module NAME:`.
    Stage,
    /// tt-xla's earlier `NAME Module:`, which a person might write too.
    OlderStage,
}

impl Heading {
    pub(super) fn of(line: &[u8]) -> Option<Self> {
        FINDERS.iter().find_map(|words| words.find(line))?;
        // A web page turns some spaces into no-break ones.
        let line = String::from_utf8_lossy(line).replace('\u{A0}', " ");
        if let Some((_, rest)) = line.split_once("// -----// IR Dump ") {
            return Some(Self { name: pass_name(rest)?.into(), style: Style::Pass });
        }
        let (before, rest) = line.rsplit_once(" Module")?;
        let (title, after) = rest.split_once(':')?;
        // Another thread's message may follow the colon, but a string or a comment only mentions a heading.
        let is_comment = before.trim_start().starts_with("//");
        if (is_comment || before.matches('"').count() % 2 == 1) && blank_len(after.as_bytes()) < after.len() {
            return None;
        }
        match title.strip_prefix(' ').filter(|name| before.ends_with("MLIR") && !name.contains(' ')) {
            Some(name) => Some(Self { name: name.into(), style: Style::Stage }),
            None if is_comment => None,
            None => Some(Self { name: older_name(before, title)?, style: Style::OlderStage }),
        }
    }
}

/// From MLIR's `After PASS ('func.func' operation: @main) //----- //`.
fn pass_name(rest: &str) -> Option<&str> {
    let title = rest.split_once("//----- //")?.0.trim_end().split(" ('").next()?;
    // That pass writes no title unless it is given a label.
    Some(if title.is_empty() { "print-ir" } else { title.strip_prefix("After ").unwrap_or(title) })
}

/// The function that such a heading names.
pub(super) fn scope(line: &[u8]) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    Some(line.split_once(" ('func.func' operation: @")?.1.rsplit_once(") //")?.0.into())
}

/// Today's name for `SHLO Module:` or `SHLO Module after frontend StableHLO pipeline:`, from the text on either
/// side of `Module`.
fn older_name(before: &str, title: &str) -> Option<String> {
    let dialect = before.rsplit(|letter: char| !letter.is_ascii_uppercase() && letter != '_').next()?;
    let name = match title.strip_prefix(" after ") {
        Some(pipeline) => format!("{dialect}_{}", pipeline.split(' ').next()?),
        None => title.is_empty().then(|| dialect.to_owned())?,
    };
    (dialect.len() > 1).then(|| name.to_ascii_lowercase())
}
