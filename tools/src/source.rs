//! Reading a module from a file, with diagnostics that show the source line.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use ttir_dialect::upgrade::parse_upgraded;
use ttir_golden::files::TensorSet;
use ttir_ir::text::{ParseOptions, parse_module_releasing};
use ttir_ir::{Diagnostic, Module, Registry};

use crate::logs::Stage;
use crate::outdated::suggest_upgrade;
use crate::source_text::SourceText;
use crate::stages::{SeveralStages, pick_stage};

/// Why a file gave no module. It displays as whole lines for stderr, without the last newline.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SourceError {
    /// The file could not be read.
    #[error("error: cannot read '{name}': {cause}")]
    Unreadable {
        /// The file's name.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The text does not parse or verify. This is the rendered diagnostic.
    #[error("{}", .0.trim_end())]
    Invalid(String),
    /// The file is a log of more than one module.
    #[error("error: {0}")]
    Stages(#[from] SeveralStages),
}

/// An `.mlir` file, or standard input.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: Option<SourceText>,
    /// Set if the text can be read again.
    path: Option<PathBuf>,
}

impl Source {
    /// Reads the file at `path`, or standard input if that is `-`.
    pub(crate) fn read(path: &Path) -> Result<Self, SourceError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
        match if is_stdin { SourceText::read(&mut io::stdin().lock()) } else { SourceText::open(path) } {
            Ok(text) if is_tensor_file(path, &text) => Err(SourceError::Invalid(format!(
                "error: '{name}' is a tensor file, not text; --inputs reads tensors"
            ))),
            Ok(text) => {
                Ok(Self { name, text: Some(text), path: (!is_stdin && path.is_file()).then(|| path.into()) })
            }
            Err(cause) => Err(SourceError::Unreadable { name, cause }),
        }
    }

    /// A source that is already in memory.
    pub fn from_text(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), text: Some(SourceText::Read(text.into())), path: None }
    }

    /// The name that diagnostics start with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text. After [`release`](Self::release) it is read again, and is empty if that fails.
    pub(crate) fn text(&self) -> Cow<'_, [u8]> {
        match &self.text {
            Some(text) => Cow::Borrowed(text),
            None => {
                Cow::Owned(self.path.as_ref().and_then(|path| std::fs::read(path).ok()).unwrap_or_default())
            }
        }
    }

    /// Frees the text, which takes about as much memory as the module, if it can be read again.
    pub(crate) fn release(&mut self) {
        if self.path.is_some() {
            self.text = None;
        }
    }

    /// Parses `part` of the [`text`](Self::text), without keeping all of a large file in memory.
    pub(crate) fn parse_part(
        &self,
        registry: &Registry,
        part: &[u8],
        options: &ParseOptions,
    ) -> Result<Module, Diagnostic> {
        parse_module_releasing(registry, part, options, &|passed| {
            self.text.iter().for_each(|text| text.page_out(passed))
        })
    }

    /// Parses and verifies the module, or of several the `wanted` stage, and releases the text. With `upgrades`,
    /// it may be in an older form of TTIR.
    pub(crate) fn load(
        &mut self,
        registry: &Registry,
        wanted: Option<&str>,
        upgrades: bool,
    ) -> Result<Module, SourceError> {
        let stage = pick_stage(&self.name, &self.text(), wanted)?;
        // The search has read every page.
        self.text.iter().for_each(|text| text.page_out(text));
        let whole = || Stage { name: String::new(), line: 0, bytes: 0..self.text().len() };
        let module = self.load_stage(registry, &stage.unwrap_or_else(whole), upgrades)?;
        self.release();
        Ok(module)
    }

    /// Parses and verifies one stage.
    pub(crate) fn load_stage(
        &self,
        registry: &Registry,
        stage: &Stage,
        upgrades: bool,
    ) -> Result<Module, SourceError> {
        let (mut options, text) = (ParseOptions::new(&self.name), &self.text()[stage.bytes.clone()]);
        options.first_line = stage.first_line();
        let parsed = match upgrades {
            true => parse_upgraded(registry, text, &options),
            false => self.parse_part(registry, text, &options),
        };
        parsed.and_then(|module| module.verify().map(|()| module)).map_err(|mut error| {
            if !upgrades {
                suggest_upgrade(&mut error, registry, text);
            }
            self.error(&error)
        })
    }

    /// `FILE:line:col: error: ...` with the source line, for a diagnostic about this source's module.
    pub(crate) fn render(&self, diagnostic: &Diagnostic) -> String {
        diagnostic.render(&self.name, &self.text())
    }

    /// The same as an error.
    pub(crate) fn error(&self, diagnostic: &Diagnostic) -> SourceError {
        SourceError::Invalid(self.render(diagnostic))
    }
}

/// The parser would take a tensor file for UTF-16, or quote its bytes.
fn is_tensor_file(path: &Path, bytes: &[u8]) -> bool {
    let is_binary = bytes.iter().take(8).any(|&byte| byte == 0 || !byte.is_ascii());
    is_binary && path.is_file() && TensorSet::open(path).is_ok()
}
