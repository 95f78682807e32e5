//! The lines that announce a dump.

use std::sync::LazyLock;

use memchr::memmem::Finder;

/// Words of which every heading has one.
pub(super) const HEADING_WORDS: [&str; 2] = ["// -----// IR Dump ", "MLIR Module "];

static FINDERS: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| HEADING_WORDS.map(Finder::new));

/// A line that announces a dump.
pub(super) struct Heading {
    pub(super) name: String,
    /// Whether it is MLIR's own, which is a comment.
    pub(super) is_comment: bool,
}

impl Heading {
    pub(super) fn of(line: &[u8]) -> Option<Self> {
        let [pass, stage] = FINDERS.each_ref().map(|words| {
            let rest = &line[words.find(line)? + words.needle().len()..];
            Some(String::from_utf8_lossy(rest))
        });
        let is_comment = pass.is_some();
        let name = match pass {
            Some(rest) => pass_name(&rest)?.to_owned(),
            None => stage_name(&stage?)?.to_owned(),
        };
        Some(Self { name, is_comment })
    }
}

/// From MLIR's `After PASS ('func.func' operation: @main) //----- //`.
fn pass_name(rest: &str) -> Option<&str> {
    let title = rest.split_once(" //----- //")?.0.split(" ('").next()?;
    Some(title.strip_prefix("After ").unwrap_or(title))
}

/// From tt-xla's `NAME:`, which may have a colour code after it.
fn stage_name(rest: &str) -> Option<&str> {
    rest.split('\x1b').next()?.trim_end().strip_suffix(':').filter(|name| !name.contains(' '))
}
