//! A file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::cannot_write;
use crate::files::FileError;

/// A buffered output file that appears whole, at [`commit`](Self::commit), or not at all.
///
/// Until then a file already at the path is untouched, so the output may replace an input. The new
/// file keeps the old one's permissions, and a symbolic link is followed. A device or a pipe, such as
/// `/dev/null`, is not replaced: it receives the bytes at the commit. The commit does not wait for
/// the disk, so it promises nothing across a loss of power.
///
/// ```
/// use std::io::Write;
/// use ttir_golden::files::AtomicFile;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("report.txt");
/// let mut file = AtomicFile::create(&path)?;
/// writeln!(file, "passed")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert_eq!(std::fs::read_to_string(&path)?, "passed\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AtomicFile {
    path: PathBuf,
    draft: BufWriter<File>,
    target: Target,
}

#[derive(Debug)]
enum Target {
    /// The draft is renamed to `path`. It has no name before that, where the system allows.
    Regular { path: PathBuf, draft: Option<TempPath> },
    /// The draft is copied.
    Special,
}

impl AtomicFile {
    /// Starts a file. Fails now if its folder is missing or cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let (draft, target) = start(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), draft: BufWriter::with_capacity(1 << 16, draft), target })
    }

    /// Writes a whole file.
    pub fn save(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        let mut file = Self::create(path)?;
        file.write_all(contents.as_ref()).map_err(|error| cannot_write(&file.path, error))?;
        file.commit()
    }

    /// Puts the file in place. Dropping it instead discards what was written.
    pub fn commit(self) -> Result<(), FileError> {
        let Self { path, draft, target } = self;
        let draft = draft.into_inner().map_err(io::IntoInnerError::into_error);
        let placed = draft.and_then(|mut file| match target {
            Target::Regular { path, draft } => replace(&path, &file, draft),
            Target::Special => {
                file.rewind()?;
                io::copy(&mut file, &mut OpenOptions::new().append(true).open(&path)?).map(drop)
            }
        });
        placed.map_err(|error| cannot_write(&path, error))
    }
}

fn start(path: &Path) -> io::Result<(File, Target)> {
    let kind = fs::metadata(path).map(|metadata| metadata.file_type());
    if kind.as_ref().is_ok_and(fs::FileType::is_dir) || path.file_name().is_none() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // These name an open descriptor, even when that leads to a regular file.
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
    if is_descriptor || kind.is_ok_and(|kind| !kind.is_file()) {
        return Ok((tempfile::tempfile()?, Target::Special));
    }
    let path = follow_links(path)?;
    let (file, draft) = match unnamed::create(folder_of(&path)) {
        Some(file) => (file, None),
        None => {
            let create = |name: &Path| OpenOptions::new().read(true).write(true).create_new(true).open(name);
            let (file, name) = draft_name().make_in(folder_of(&path), create)?.into_parts();
            (file, Some(name))
        }
    };
    Ok((file, Target::Regular { path, draft }))
}

fn replace(path: &Path, file: &File, draft: Option<TempPath>) -> io::Result<()> {
    let old = fs::metadata(path);
    if let Ok(old) = &old {
        file.set_permissions(old.permissions())?;
    }
    let draft = match draft {
        Some(draft) => draft,
        None => draft_name().make_in(folder_of(path), |name| unnamed::link(file, name))?.into_temp_path(),
    };
    if old.is_ok_and(|old| old.is_file()) && exchange(&draft, path) {
        // Dropping the draft's name now deletes the old file.
        return Ok(());
    }
    draft.persist(path).map_err(|failure| failure.error)
}

/// Swaps two files at once, where the system can. Renaming one over the other would make ext4 start
/// to write it to the disk first, which takes longer than producing it did.
fn exchange(first: &Path, second: &Path) -> bool {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        renameat_with(CWD, first, CWD, second, RenameFlags::EXCHANGE).is_ok()
    }
    #[cfg(not(target_os = "linux"))]
    {
        let _ = (first, second);
        false
    }
}

fn draft_name() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".ttir-").suffix(".part");
    builder
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(link);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Files without a name, of which even a killed process leaves nothing behind.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub(super) fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.draft.seek(position)
    }
}

/// Reads back what was written.
impl Read for AtomicFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.draft.flush()?;
        self.draft.get_mut().read(bytes)
    }
}
