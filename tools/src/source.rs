//! Reading a module from a file, with diagnostics that show the source line.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use ttir_dialect::upgrade::parse_upgraded;
use ttir_golden::files::TensorSet;
use ttir_ir::text::{ParseOptions, UnknownOps, parse_module_releasing};
use ttir_ir::{Diagnostic, Module, Registry};

use crate::outdated::suggest_upgrade;
use crate::source_text::SourceText;
use crate::stages::{SeveralStages, refuse_headed_stages};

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

    /// Parses the module and releases the text. The module is not verified.
    fn parse(&mut self, registry: &Registry, unknown_ops: UnknownOps) -> Result<Module, SourceError> {
        self.refuse_stages()?;
        let options = ParseOptions::new(&self.name).with_unknown_ops(unknown_ops);
        let module = self
            .parse_part(registry, &self.text(), &options)
            .map_err(|error| self.refusal(error, registry))?;
        self.release();
        Ok(module)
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

    /// Parses and verifies the module, and releases the text.
    pub(crate) fn load(
        &mut self,
        registry: &Registry,
        unknown_ops: UnknownOps,
    ) -> Result<Module, SourceError> {
        let module = self.parse(registry, unknown_ops)?;
        module.verify().map_err(|error| self.refusal(error, registry))?;
        Ok(module)
    }

    /// As [`load`](Self::load), for a module that may be in an older form of TTIR.
    pub(crate) fn load_upgraded(&mut self, registry: &Registry) -> Result<Module, SourceError> {
        self.refuse_stages()?;
        let parsed = parse_upgraded(registry, &self.text(), &ParseOptions::new(&self.name));
        self.release();
        parsed.and_then(|module| module.verify().map(|()| module)).map_err(|error| self.error(&error))
    }

    fn refuse_stages(&self) -> Result<(), SeveralStages> {
        let outcome = refuse_headed_stages(&self.name, &self.text());
        // The search has read every page.
        self.text.iter().for_each(|text| text.page_out(text));
        outcome
    }

    fn refusal(&self, mut error: Diagnostic, registry: &Registry) -> SourceError {
        suggest_upgrade(&mut error, registry, &self.text());
        self.error(&error)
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
