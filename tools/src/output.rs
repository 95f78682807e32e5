//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// An unbuffered destination. A file is replaced only by [`commit`](Self::commit), so it may be the input.
#[derive(Debug)]
pub struct Output(Destination);

#[derive(Debug)]
enum Destination {
    Stdout(io::Stdout),
    /// A device or a pipe, which must not be replaced.
    Stream(File),
    /// A temporary file beside the path that it will take.
    File(NamedTempFile, PathBuf),
}

impl Output {
    /// Opens `path`, or standard output if that is `-`. A symbolic link is written through.
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self(match fs::metadata(path) {
            _ if path == Path::new("-") => Destination::Stdout(io::stdout()),
            Ok(existing) if existing.is_file() && !path.starts_with("/dev") => {
                // Renaming would replace even a file that the user may not write to.
                File::options().write(true).open(path)?;
                let path = path.canonicalize()?;
                let draft = draft_beside(&path)?;
                draft.as_file().set_permissions(existing.permissions())?;
                Destination::File(draft, path)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => {
                Destination::File(draft_beside(path)?, path.into())
            }
            _ => Destination::Stream(File::create(path)?),
        }))
    }

    /// Puts the file in place. Dropping the output instead leaves any old file as it was.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let Destination::File(draft, path) = self.0 {
            draft.persist(path)?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Destination::Stdout(stdout) => stdout,
            Destination::Stream(file) => file,
            Destination::File(draft, _) => draft.as_file_mut(),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Makes `contents` the whole of the file at `path`, or of standard output if that is `-`.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut output = Output::create(path)?;
    output.write_all(contents.as_ref())?;
    output.commit()
}

/// Opened as any new file is, since the default for a temporary one is that only its owner can read it.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".ttir-").make_in(folder, |path| File::create_new(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_on_commit() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("out.mlir");
        write_file(&path, "old")?;
        Output::create(&path)?.write_all(b"abandoned")?;
        assert_eq!(fs::read(&path)?, b"old");
        write_file(&path, "new")?;
        assert_eq!(fs::read(&path)?, b"new");
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() -> io::Result<()> {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir()?;
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        fs::write(&target, "old")?;
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640))?;
        symlink(&target, &link)?;
        write_file(&link, "new")?;
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target)?, b"new");
        assert_eq!(fs::metadata(&target)?.permissions().mode() & 0o777, 0o640);
        Ok(())
    }
}
