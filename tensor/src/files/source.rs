//! The bytes of a file, mapped so that only the pages in use are resident.

use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use super::MappedFile;
use super::error::{Parsed, fault};
use crate::Storage;
use crate::storage::touch_pages;

enum Backing {
    Mapped(MappedFile),
    Owned(Vec<u8>),
}

/// Part of a file. Clones share one mapping.
#[derive(Clone)]
pub(super) struct Source {
    backing: Arc<Backing>,
    range: Range<usize>,
}

impl Source {
    pub(super) fn map(path: &Path) -> Parsed<Self> {
        let map = MappedFile::open(path)?;
        Ok(Self { range: 0..map.len(), backing: Arc::new(Backing::Mapped(map)) })
    }

    pub(super) fn owned(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), backing: Arc::new(Backing::Owned(bytes)) }
    }

    /// The `len` bytes at `start`.
    pub(super) fn part(&self, start: usize, len: usize) -> Parsed<Self> {
        slice_at(self, start, len)?;
        let start = self.range.start + start;
        Ok(Self { backing: self.backing.clone(), range: start..start + len })
    }

    /// These bytes without a copy. Unless they are few, their pages leave memory when the last clone is dropped.
    pub(super) fn lease(&self) -> Storage {
        Storage::borrowed(Arc::new(Lease(self.clone())), 0..self.len()).expect("the range is the whole lease")
    }

    /// Makes these bytes resident.
    pub(super) fn preload(&self) {
        touch_pages(self);
    }

    /// Takes these bytes out of resident memory. They are read again if they are used again.
    pub(super) fn release(&self) {
        if let Backing::Mapped(map) = &*self.backing {
            map.release(self);
        }
    }
}

impl Deref for Source {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &*self.backing {
            Backing::Mapped(map) => &map[self.range.clone()],
            Backing::Owned(bytes) => &bytes[self.range.clone()],
        }
    }
}

impl AsRef<[u8]> for Source {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

struct Lease(Source);

impl AsRef<[u8]> for Lease {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        /// A release interrupts every thread, which a few pages do not repay.
        const SMALL: usize = 128 << 10;
        /// A release takes a millisecond for each 100 MB or so; until then, the pages count as ours.
        const LARGE: usize = 64 << 20;
        let (source, half) = (&self.0, self.0.len() / 2);
        match (source.len(), source.part(0, half), source.part(half, source.len() - half)) {
            (..SMALL, ..) => {}
            (LARGE.., Ok(low), Ok(high)) => _ = rayon::join(|| low.release(), || high.release()),
            // Inside a pool, an idle thread does it while this one plans the next kernel.
            _ if rayon::current_thread_index().is_some() && rayon::current_num_threads() > 1 => {
                let source = source.clone();
                rayon::spawn(move || source.release());
            }
            _ => source.release(),
        }
    }
}

/// The `len` bytes at `start`.
pub(super) fn slice_at(bytes: &[u8], start: usize, len: usize) -> Parsed<&[u8]> {
    (bytes.get(start..).and_then(|rest| rest.get(..len))).ok_or_else(|| {
        fault!("truncated: {len} bytes are expected at offset {start}, but the data ends at {}", bytes.len())
    })
}

/// The little-endian number of `width` bytes at `start`, saturated to `usize`.
pub(super) fn unsigned_at(bytes: &[u8], start: usize, width: usize) -> Parsed<usize> {
    let number = slice_at(bytes, start, width)?.iter().rfold(0u64, |high, &byte| high << 8 | u64::from(byte));
    Ok(number.try_into().unwrap_or(usize::MAX))
}
