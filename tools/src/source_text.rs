//! The bytes of a source file. A large one is mapped, so that only the part being parsed takes memory.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use ttir_golden::files::MappedFile;

const SMALLEST_MAPPED: u64 = 4 << 20;

#[derive(Debug)]
pub(crate) enum SourceText {
    Read(Vec<u8>),
    Mapped(MappedFile),
}

impl SourceText {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        // Windows cannot replace a mapped file, and the output may be the input.
        if cfg!(unix)
            && path.metadata()?.len() >= SMALLEST_MAPPED
            && let Ok(pages) = MappedFile::open(path)
        {
            return Ok(Self::Mapped(pages));
        }
        Self::read(&mut File::open(path)?)
    }

    pub(crate) fn read(stream: &mut impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).map(|_| Self::Read(bytes))
    }

    /// Gives the memory of `part` back to the system, if it lies in a mapping. It stays readable.
    pub(crate) fn page_out(&self, part: &[u8]) {
        if let Self::Mapped(pages) = self {
            pages.release(part);
        }
    }
}

impl Deref for SourceText {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(pages) => pages,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_file_reads_the_same_after_it_is_paged_out() -> io::Result<()> {
        let (file, bytes) =
            (tempfile::NamedTempFile::new()?, b"0123456".repeat(SMALLEST_MAPPED as usize / 6));
        std::fs::write(&file, &bytes)?;
        let text = SourceText::open(file.path())?;
        assert_eq!(matches!(text, SourceText::Mapped(_)), cfg!(unix));
        text.page_out(&text[5..]);
        assert!(*text == *bytes);
        Ok(())
    }
}
