//! What Linux offers for replacing files. Elsewhere each call declines, and a plain rename serves.

pub(super) use calls::{create_unnamed, exchange, link};

#[cfg(target_os = "linux")]
mod calls {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, RenameFlags};

    /// A file without a name, of which even a killed process leaves nothing behind.
    pub(crate) fn create_unnamed(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        Path::new(&handle(&file)).exists().then_some(file)
    }

    /// Gives such a file a name that is not yet taken.
    pub(crate) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    /// Swaps two files at once. Renaming one over the other would make ext4 start to write it to the
    /// disk first, which takes longer than producing it did.
    pub(crate) fn exchange(first: &Path, second: &Path) -> bool {
        rustix::fs::renameat_with(CWD, first, CWD, second, RenameFlags::EXCHANGE).is_ok()
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod calls {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(crate) fn create_unnamed(_folder: &Path) -> Option<File> {
        None
    }

    pub(crate) fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn exchange(_first: &Path, _second: &Path) -> bool {
        false
    }
}
