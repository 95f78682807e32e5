//! The `--report` flag and the exit status, which `check` and `bisect` share.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueHint;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use ttir_golden::check::Verdict;

use crate::job::Failure;
use crate::output::Output;
use crate::report::{Format, Session};

#[derive(clap::Args)]
pub(super) struct Reports {
    /// Write a .json, JUnit .xml or .html report; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = report_file())]
    report: Vec<(PathBuf, Format)>,
}

/// The reports' files, which are yet to be filled.
pub(super) struct Drafts(Vec<(Output, Format)>);

impl Reports {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.report.iter().map(|(path, _)| path)
    }

    /// A report that cannot be written is better known before a long run than after it.
    pub(super) fn drafts(&self) -> Result<Drafts, Failure> {
        let drafts = self.report.iter().map(|(path, format)| Ok((Output::create(path)?, *format)));
        drafts.collect::<Result<_, _>>().map(Drafts)
    }
}

impl Drafts {
    /// Writes all reports, or none.
    pub(super) fn commit(mut self, session: &Session) -> Result<(), Failure> {
        self.0.iter_mut().try_for_each(|(draft, format)| draft.fill(session.render(*format)))?;
        Ok(self.0.into_iter().try_for_each(|(draft, _)| draft.commit())?)
    }
}

pub(super) fn exit_code(verdict: Verdict) -> ExitCode {
    ExitCode::from(match verdict {
        Verdict::Passed => 0,
        Verdict::Failed => 1,
        Verdict::Inconclusive => 2,
    })
}

/// A bar that counts `things`. It draws only on a terminal.
pub(super) fn progress_bar(things: &str) -> ProgressBar {
    let template = format!("{{prefix}} [{{bar:24}}] {{pos}}/{{len}} {things}  {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    ProgressBar::new(0).with_style(style.progress_chars("=> "))
}

/// Reads the name of a report, and the format that it asks for.
fn report_file() -> impl TypedValueParser<Value = (PathBuf, Format)> {
    PathBufValueParser::new().try_map(|path| {
        let format = Format::of(&path).ok_or("expected a name that ends in .json, .xml or .html");
        format.map(|format| (path, format))
    })
}
