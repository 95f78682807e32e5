//! The bytes of a source file. A large one is mapped, so that only the part being parsed takes memory.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

const SMALLEST_MAPPED: u64 = 4 << 20;

#[derive(Debug)]
pub(crate) enum SourceText {
    Read(Vec<u8>),
    Mapped(Mmap),
}

impl SourceText {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        // Windows cannot replace a mapped file, and the output may be the input.
        if cfg!(unix) && file.metadata()?.len() >= SMALLEST_MAPPED {
            // SAFETY: the mapping is only read, and `Output` replaces a file without writing to it.
            // As with any mapped input, other programs must not change the file while it is parsed.
            if let Ok(pages) = unsafe { Mmap::map(&file) } {
                return Ok(Self::Mapped(pages));
            }
        }
        Self::read(&mut file)
    }

    pub(crate) fn read(stream: &mut impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).map(|_| Self::Read(bytes))
    }

    /// Gives the memory of `part` back to the system, if it lies in a mapping. It stays readable.
    #[cfg(unix)]
    pub(crate) fn page_out(&self, part: &[u8]) {
        if let Self::Mapped(pages) = self
            && pages.as_ptr_range().contains(&part.as_ptr())
        {
            let offset = part.as_ptr().addr() - pages.as_ptr().addr();
            // SAFETY: the range lies in a shared, read-only mapping of a file, so the next read finds the same bytes.
            _ = unsafe {
                pages.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, offset, part.len())
            };
        }
    }

    #[cfg(not(unix))]
    pub(crate) fn page_out(&self, _part: &[u8]) {}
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
