//! A file of text, with diagnostics that show its lines.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use memchr::{memchr, memchr_iter};
use ttir_golden::files::TensorSet;
use ttir_ir::Diagnostic;

use crate::source_text::SourceText;

/// A line is looked for within this many bytes.
const LANDMARK_BYTES: usize = 1 << 20;

/// Why a file cannot be used. It displays as whole lines for stderr, without the last newline.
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
}

/// A module's file, a log, or standard input.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: Option<Arc<SourceText>>,
    /// Set if the text can be read again.
    path: Option<PathBuf>,
    /// How many line ends lie before each multiple of [`LANDMARK_BYTES`].
    landmarks: OnceLock<Vec<usize>>,
}

impl Source {
    /// Opens the file at `path`. A large one is mapped, and takes memory only where it is being read.
    pub fn open(path: &Path) -> io::Result<Self> {
        let again = std::path::absolute(path).ok().filter(|path| path.is_file());
        Ok(Self { path: again, ..Self::new(path.display().to_string(), SourceText::open(path)?) })
    }

    /// Reads the file at `path`, or standard input if that is `-`.
    pub(crate) fn read(path: &Path) -> Result<Self, SourceError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
        let stdin = || Ok(Self::new(name.clone(), SourceText::read(&mut io::stdin().lock())?));
        match if is_stdin { stdin() } else { Self::open(path) } {
            Ok(source) if is_tensor_file(path, &source.text()) => Err(SourceError::Invalid(format!(
                "error: '{name}' is a tensor file, not text; --inputs reads tensors"
            ))),
            Ok(source) if is_compressed(&source.text()) => {
                Err(SourceError::Invalid(format!("error: '{name}' is compressed; unpack it first")))
            }
            Ok(source) => Ok(source),
            Err(cause) => Err(SourceError::Unreadable { name, cause }),
        }
    }

    /// A source that is already in memory.
    pub fn from_text(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        Self::new(name.into(), SourceText::Read(text.into()))
    }

    fn new(name: String, text: SourceText) -> Self {
        Self { name, text: Some(Arc::new(text)), path: None, landmarks: OnceLock::new() }
    }

    /// The name that diagnostics start with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text. After [`release`](Self::release) it is read again, and is empty if that fails.
    pub(crate) fn text(&self) -> Arc<SourceText> {
        let again = || self.path.as_ref().and_then(|path| SourceText::open(path).ok());
        self.text.clone().unwrap_or_else(|| Arc::new(again().unwrap_or(SourceText::Read(Vec::new()))))
    }

    /// A copy of the text.
    pub fn to_vec(&self) -> Vec<u8> {
        self.text().to_vec()
    }

    /// The file, unless the text came from memory or from a stream.
    pub(crate) fn path(&self) -> Option<&PathBuf> {
        self.path.as_ref()
    }

    /// Frees the text, which takes about as much memory as the module, if it can be read again.
    pub fn release(&mut self) {
        self.text.take_if(|_| self.path.is_some());
    }

    /// `FILE:line:col: error: ...` with the source line, for a diagnostic about this source's module.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let text = self.text();
        diagnostic.render_lines(&self.name, |number| self.line(&text, number as usize))
    }

    /// The same as an error.
    pub(crate) fn error(&self, diagnostic: &Diagnostic) -> SourceError {
        SourceError::Invalid(self.render(diagnostic))
    }

    fn line<'t>(&self, text: &'t SourceText, number: usize) -> Option<&'t [u8]> {
        let landmarks = self.landmarks.get_or_init(|| {
            let before = |ends: &mut usize, chunk: &[u8]| {
                let count = memchr_iter(b'\n', chunk).count();
                text.page_out(chunk);
                Some(std::mem::replace(ends, *ends + count))
            };
            text.chunks(LANDMARK_BYTES).scan(0, before).collect()
        });
        let rest = match landmarks.partition_point(|&ends| ends < number - 1).checked_sub(1) {
            None => text,
            Some(chunk) => {
                let rest = text.get(chunk * LANDMARK_BYTES..)?;
                &rest[memchr_iter(b'\n', rest).nth(number - 2 - landmarks[chunk])? + 1..]
            }
        };
        Some(&rest[..memchr(b'\n', rest).unwrap_or(rest.len())])
    }
}

/// The parser would take a tensor file for UTF-16, or quote its bytes.
fn is_tensor_file(path: &Path, bytes: &[u8]) -> bool {
    let is_binary = bytes.iter().take(8).any(|&byte| byte == 0 || !byte.is_ascii());
    is_binary && path.is_file() && TensorSet::open(path).is_ok()
}

/// Whether `bytes` start as a file of gzip, zip, zstd, xz or bzip2 does.
fn is_compressed(bytes: &[u8]) -> bool {
    let starts = [&b"\x1F\x8B"[..], b"PK\x03\x04", b"\x28\xB5\x2F\xFD", b"\xFD7zXZ", b"BZh91AY"];
    starts.iter().any(|start| bytes.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_found_on_either_side_of_a_landmark() {
        let text: String = (1..=300_000).map(|number| format!("{number:07}\n")).collect();
        let (source, per_landmark) = (Source::from_text("f", text), LANDMARK_BYTES / 8);
        for number in [1, 2, per_landmark, per_landmark + 1, per_landmark + 2, 300_000] {
            assert_eq!(source.line(&source.text(), number), Some(format!("{number:07}").as_bytes()));
        }
        assert_eq!(source.line(&source.text(), 300_002), None);
    }
}
