//! Completion scripts for shells.

use std::io::{self, Write};

pub(crate) use clap_complete::Shell;

/// Writes the script that completes `command` in `shell`.
pub(crate) fn write(shell: Shell, mut command: clap::Command, out: &mut dyn Write) -> io::Result<()> {
    // The generator would panic if a write failed.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    out.write_all(&script)
}
