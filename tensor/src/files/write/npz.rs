//! Streaming an `.npz` file: a zip archive of `.npy` files.

use std::cell::Cell;
use std::io::{self, Seek, SeekFrom, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use super::AtomicFile;
use crate::DType;
use crate::files::error::EARLIER_FAILURE;
use crate::files::format::npy;

pub(super) struct NpzWriter(ZipWriter<Discreet>);

impl NpzWriter {
    pub(super) fn new(file: AtomicFile) -> Self {
        Self(ZipWriter::new(Discreet { file: Some(file), failure: Cell::new(None), position: 0, len: 0 }))
    }

    pub(super) fn start(&mut self, key: &str, dtype: DType, shape: &[usize], len: usize) -> io::Result<()> {
        let header = npy::header(dtype, shape);
        // The default options carry a fixed date; aligned data can be mapped when it is read back.
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Stored)
            .system(System::Unix)
            .with_alignment(npy::ALIGNMENT)
            .large_file(header.len() + len >= u32::MAX as usize);
        self.0.start_file(format!("{key}.npy"), options)?;
        self.write(&header)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)?;
        self.0.get_ref().and_then(|file| file.failure.take()).map_or(Ok(()), Err)
    }

    pub(super) fn finish(self) -> io::Result<AtomicFile> {
        let Discreet { file, failure, .. } = self.0.finish()?;
        file.ok_or_else(|| failure.take().unwrap_or_else(|| io::Error::other(EARLIER_FAILURE)))
    }
}

/// A file that keeps its failure to itself, and from then on only counts bytes. A `ZipWriter` completes
/// the archive when it is dropped, and would print to stderr if it saw that fail.
struct Discreet {
    file: Option<AtomicFile>,
    failure: Cell<Option<io::Error>>,
    position: u64,
    len: u64,
}

impl Discreet {
    fn attempt(&mut self, action: impl FnOnce(&mut AtomicFile) -> io::Result<()>) {
        if let Some(Err(error)) = self.file.as_mut().map(action) {
            (self.file, self.failure) = (None, Cell::new(Some(error)));
        }
    }
}

impl Write for Discreet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|file| file.write_all(bytes));
        self.position += bytes.len() as u64;
        self.len = self.len.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(AtomicFile::flush);
        Ok(())
    }
}

impl Seek for Discreet {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(step) => self.position.saturating_add_signed(step),
            SeekFrom::End(step) => self.len.saturating_add_signed(step),
        };
        if std::mem::replace(&mut self.position, position) != position {
            self.attempt(|file| file.seek(SeekFrom::Start(position)).map(drop));
        }
        Ok(position)
    }
}
