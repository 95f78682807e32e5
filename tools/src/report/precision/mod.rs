//! The outcome of `ttir precision`. `docs/reports.md` describes its fields.

mod terminal;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::Serialize;
use ttir_golden::precision::{Report, Weight, WeightFormat};

use super::{Format, html};

/// Rises when a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;

/// What [`precision`](crate::job::precision) found. It displays as the command prints it.
#[derive(Debug, Clone, Serialize)]
pub struct PrecisionReport {
    format_version: u32,
    file: String,
    function: String,
    chip: String,
    #[serde(flatten)]
    found: Report,
    overrides: BTreeMap<String, WeightFormat>,
}

impl PrecisionReport {
    /// `patterns` has the path in the model of each argument that has a name.
    pub(crate) fn new([file, function, chip]: [&str; 3], found: Report, patterns: &[Option<String>]) -> Self {
        let planned = |weight: &Weight| Some((patterns[weight.argument].clone()?, weight.planned?));
        // Arguments of one name are one parameter, which must be as wide as any of them needs.
        let mut overrides = BTreeMap::new();
        for (pattern, format) in found.weights.iter().filter_map(planned) {
            let widest = overrides.entry(pattern).or_insert(format);
            *widest = format.min(*widest);
        }
        overrides.retain(|_, format| *format != WeightFormat::F32);
        let [file, function, chip] = [file, function, chip].map(String::from);
        Self { format_version: FORMAT_VERSION, file, function, chip, found, overrides }
    }

    /// The figures.
    pub fn found(&self) -> &Report {
        &self.found
    }

    /// The text of a report file, unless there is no such format of this report.
    pub fn render(&self, format: Format) -> Option<String> {
        match format {
            Format::Json => Some(json(self)),
            Format::Html => Some(html::fill(include_str!("page.html"), include_str!("script.js"), self)),
            Format::Junit => None,
        }
    }

    /// Writes the report file that the extension of `path` asks for, whole or not at all.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let unknown =
            || io::Error::new(io::ErrorKind::InvalidInput, "a report's name must end in .json or .html");
        let text = Format::of(path).and_then(|format| self.render(format)).ok_or_else(unknown)?;
        super::save(path, &text)
    }

    /// The planned format of each parameter, as tt-xla takes it.
    pub(crate) fn overrides_json(&self) -> String {
        json(&self.overrides)
    }
}

fn json(data: &impl Serialize) -> String {
    serde_json::to_string_pretty(data).expect("every key is a string") + "\n"
}
