//! Where the commands write text.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ttir_golden::files::AtomicFile;

/// Standard output, or a file that appears whole or not at all. Its errors name it.
pub(crate) enum Output {
    Stdout,
    /// Nobody reads this. A command whose reader has gone still ends with the status of its job.
    Discarded,
    File(AtomicFile, PathBuf),
}

impl Output {
    /// Opens `path`, or standard output if that is `-`.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Ok(match path.to_str() {
            Some("-" | "/dev/stdout") => Self::Stdout,
            Some("/dev/null") => Self::Discarded,
            _ => Self::File(AtomicFile::create(path).map_err(io::Error::other)?, path.into()),
        })
    }

    /// Writes all that the output is to hold, so that a full disk shows before anything is committed.
    pub(crate) fn fill(&mut self, text: impl AsRef<[u8]>) -> io::Result<()> {
        self.write_all(text.as_ref()).and_then(|()| self.flush())
    }

    /// Puts the file in place. Dropping the output instead leaves any old file as it was.
    pub(crate) fn commit(mut self) -> io::Result<()> {
        match self {
            Self::File(file, _) => file.commit().map_err(io::Error::other),
            _ => self.flush(),
        }
    }

    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let (outcome, name) = match self {
            Self::Discarded => return Ok(()),
            Self::File(file, path) => (action(file), path.as_path()),
            Self::Stdout => match action(&mut io::stdout()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                    *self = Self::Discarded;
                    return Ok(());
                }
                outcome => (outcome, Path::new("<stdout>")),
            },
        };
        outcome.map_err(|error| io::Error::other(format!("{}: cannot write: {error}", name.display())))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn notice(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", line.to_string().trim_end());
}

/// Prints an error, the help or the version, and says whether that counts as success.
pub(crate) fn print_usage(usage: &clap::Error) -> bool {
    let printed = Output::Stdout.attempt(|_| usage.print());
    !usage.use_stderr() && printed.inspect_err(|error| notice(format_args!("error: {error}"))).is_ok()
}

/// `word` as a shell reads it back.
pub(crate) fn quoted(word: &OsStr) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "%+,-./:=@_".contains(c);
    match word.to_str() {
        Some(word) if !word.is_empty() && word.chars().all(is_plain) => word.into(),
        Some(word) if !word.contains(char::is_control) => format!("'{}'", word.replace('\'', r"'\''")),
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
