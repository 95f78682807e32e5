//! The outcome of `ttir check` as text, JSON, JUnit XML or one HTML page. The [crate's example](crate) writes one.

mod groups;
mod html;
mod json;
mod junit;
mod precision;
mod session;
mod stages;
pub(crate) mod terminal;
mod wording;

use std::io;
use std::path::Path;

pub(crate) use groups::Groups;
pub use precision::PrecisionReport;
pub use session::{Checked, Session};
pub(crate) use stages::{Bisection, StageRow, gives_up_precision};

use crate::output::Output;

/// The kinds of report file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Every figure of every value, with a `format_version`.
    Json,
    /// JUnit XML: a suite for each module, and a case for each value.
    Junit,
    /// One page that loads nothing.
    Html,
}

impl Session {
    /// The text of a report file.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Json => json::render(self),
            Format::Junit => junit::render(self),
            Format::Html => html::render(self),
        }
    }

    /// Writes a report file, whole or not at all.
    pub fn save(&self, path: &Path, format: Format) -> io::Result<()> {
        save(path, &self.render(format))
    }
}

/// Writes a report that is rendered already, whole or not at all.
pub fn save(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = Output::create(path)?;
    draft.fill(text)?;
    draft.commit()
}

impl Format {
    /// The format that the extension of `path` names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "xml" => Some(Self::Junit),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}
