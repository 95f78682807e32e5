//! Files in memory, and which of them an address lies in.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use memmap2::Mmap;

/// The bytes of a file, of which only the pages in use are resident.
///
/// No other process may change the file meanwhile. If one cuts it short, reading the lost pages raises a
/// bus error, which a program can explain with [`with_name_at`](Self::with_name_at).
///
/// ```
/// use ttir_tensor::files::MappedFile;
///
/// let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(&file, "text")?;
/// let mapped = MappedFile::open(file.path())?;
/// assert_eq!(&mapped[..], b"text");
///
/// let address = mapped.as_ptr().addr();
/// assert_eq!(MappedFile::with_name_at(address, |name| file.path() == name), Some(true));
/// assert_eq!(MappedFile::with_name_at(address + 4, |_| ()), None);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct MappedFile(Mmap);

/// The length and the name of each mapped file, by its first address. No mapped byte is read under this lock.
fn mapped_files() -> MutexGuard<'static, BTreeMap<usize, (usize, String)>> {
    static FILES: Mutex<BTreeMap<usize, (usize, String)>> = Mutex::new(BTreeMap::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl MappedFile {
    /// Maps the regular file at `path`.
    pub fn open(path: &Path) -> io::Result<Self> {
        // Asked before opening, which would block on a named pipe.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        // SAFETY: the mapping is read-only, and we replace files by renaming, which leaves mapped
        // contents alone. That no other process changes an input while it is in use is a documented
        // condition of use.
        let pages = unsafe { Mmap::map(&File::open(path)?)? };
        mapped_files().insert(pages.as_ptr().addr(), (pages.len(), path.display().to_string()));
        Ok(Self(pages))
    }

    /// Calls `report` with the name of the mapped file that holds `address`, if one does. Until that
    /// returns, no file can be mapped or unmapped, and other callers wait.
    ///
    /// The handler of a fault may call this: it allocates nothing, and a thread that reads a mapped file
    /// never holds its lock.
    pub fn with_name_at<T>(address: usize, report: impl FnOnce(&str) -> T) -> Option<T> {
        let files = mapped_files();
        let (start, (len, name)) = files.range(..=address).next_back()?;
        (address - start < *len).then(|| report(name))
    }

    /// Takes `part` out of resident memory, if it lies in this file. It is read again if it is used again.
    pub fn release(&self, part: &[u8]) {
        #[cfg(unix)]
        if !part.is_empty() && self.as_ptr_range().contains(&part.as_ptr()) {
            let (advice, offset) =
                (memmap2::UncheckedAdvice::DontNeed, part.as_ptr().addr() - self.as_ptr().addr());
            // SAFETY: the range lies in a shared, read-only mapping of a file, whose dropped pages come
            // back with the same contents, so no borrow sees a change. A failure only keeps them resident.
            _ = unsafe { self.0.unchecked_advise_range(advice, offset, part.len()) };
        }
        #[cfg(not(unix))]
        let _ = part;
    }
}

impl Deref for MappedFile {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for MappedFile {
    fn drop(&mut self) {
        mapped_files().remove(&self.as_ptr().addr());
    }
}
