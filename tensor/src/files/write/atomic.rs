//! A file that appears whole or not at all.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::system;
use crate::files::error::{EARLIER_FAILURE, FileError, cannot_write};

/// A buffered output file that appears whole, at [`commit`](Self::commit), or not at all.
///
/// Until then a file already at the path is untouched, so the output may replace an input. The new
/// file keeps the old one's permissions and owner, a write-protected one is refused, and a symbolic link
/// is followed. A device or a pipe, such as `/dev/null`, is not replaced: it receives the bytes at the
/// commit. The commit does not wait for the disk, so it promises nothing across a loss of power.
///
/// On Linux's local file systems the draft has no name, so a killed process leaves nothing behind.
/// Elsewhere it may leave a `.ttir-*.part` file beside the path.
///
/// ```
/// use std::io::Write;
/// use ttir_tensor::files::AtomicFile;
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
    /// Whether a write has failed, so that the draft lacks some bytes.
    is_torn: bool,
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
        Ok(Self {
            path: path.to_owned(),
            draft: BufWriter::with_capacity(1 << 16, draft),
            target,
            is_torn: false,
        })
    }

    /// Puts the file in place, unless a write has failed. Dropping it instead discards what was written.
    pub fn commit(self) -> Result<(), FileError> {
        let Self { path, draft, target, is_torn } = self;
        if is_torn {
            return Err(cannot_write(&path, EARLIER_FAILURE));
        }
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
    let old = fs::metadata(path).ok();
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    if old.as_ref().is_some_and(Metadata::is_dir) || ends_in_separator || path.file_name().is_none() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // These name an open descriptor, even when that leads to a regular file.
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
    if is_descriptor || old.as_ref().is_some_and(|old| !old.is_file()) {
        return Ok((tempfile::tempfile()?, Target::Special));
    }
    let path = follow_links(path)?;
    let (file, draft) = match system::create_unnamed(folder_of(&path)) {
        Some(file) => (file, None),
        None => {
            let (file, name) =
                draft_name().make_in(folder_of(&path), |name| File::create_new(name))?.into_parts();
            (file, Some(name))
        }
    };
    if let Some(old) = old {
        refuse_protected(&path)?;
        inherit(&file, &old);
    }
    Ok((file, Target::Regular { path, draft }))
}

/// Renaming would replace even a file that the user may not write to.
fn refuse_protected(path: &Path) -> io::Result<()> {
    match OpenOptions::new().write(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Err(error),
        _ => Ok(()),
    }
}

/// Takes over what this user and this file system allow: FAT, for one, has neither owners nor modes.
fn inherit(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    _ = file.set_permissions(old.permissions());
}

fn replace(path: &Path, file: &File, draft: Option<TempPath>) -> io::Result<()> {
    let draft = match draft {
        // On Linux a draft has a name mostly on network file systems, which tell of a full disk only now.
        Some(draft) if cfg!(target_os = "linux") => file.sync_data().map(|()| draft)?,
        Some(draft) => draft,
        None if system::link(file, path).is_ok() => return Ok(()),
        None => draft_name().make_in(folder_of(path), |name| system::link(file, name))?.into_temp_path(),
    };
    if path.is_file() && system::exchange(&draft, path) {
        // Dropping the draft's name now deletes the old file.
        return Ok(());
    }
    draft.persist(path).map_err(|failure| failure.error)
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

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft
            .write(bytes)
            .inspect_err(|error| self.is_torn |= error.kind() != io::ErrorKind::Interrupted)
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
