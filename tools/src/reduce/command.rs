//! Runs a user's command on a case.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::{Case, ReduceError, Verdict};

/// A line for the shell, which gets the path of a case's file as its last argument.
#[derive(Debug, Clone)]
pub struct ShellCommand {
    line: String,
    timeout: Duration,
}

impl ShellCommand {
    /// A command that is stopped, and fails, if it takes longer than `timeout`.
    pub fn new(line: &str, timeout: Duration) -> Self {
        Self { line: line.trim().into(), timeout }
    }

    /// A case is interesting if the command succeeds on it.
    pub fn succeeds(&self, case: &Case<'_>) -> Result<Verdict, ReduceError> {
        Ok(self
            .run(case)?
            .map_or_else(Verdict::Dull, |_| Verdict::Interesting("the command succeeds".into())))
    }

    /// What the command prints if it succeeds, or else how it failed.
    pub(super) fn run(&self, case: &Case<'_>) -> io::Result<Result<Vec<u8>, String>> {
        const LINES_SHOWN: usize = 10;
        let (folder, out, err) = (tempfile::tempdir()?, tempfile::tempfile()?, tempfile::tempfile()?);
        let input = folder.path().join("candidate.mlir");
        fs::write(&input, case.text())?;
        let mut command = shell(&self.line, &input);
        let child =
            command.stdin(Stdio::piped()).stdout(out.try_clone()?).stderr(err.try_clone()?).spawn()?;
        let how = match wait(child, self.timeout)? {
            Some(status) if status.success() => return contents(out).map(Ok),
            Some(status) => format!("the command fails ({status})"),
            None => format!("the command takes more than {:?}", self.timeout),
        };
        let errors = contents(err)?;
        let errors = String::from_utf8_lossy(&errors);
        Ok(Err(errors.lines().take(LINES_SHOWN).fold(how, |text, line| text + "\n  " + line)))
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

/// `None` if the time runs out.
fn wait(mut child: Child, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        std::thread::sleep((start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(50)));
    }
    child.kill()?;
    child.wait().map(|_| None)
}

/// The path is an argument of the shell, and never part of its script. The command has a process group of
/// its own, which a watcher kills when our end of its input closes: no part of it outlives a timeout, or us.
/// The watcher removes the candidate too, since we cannot once we are killed.
#[cfg(unix)]
fn shell(line: &str, path: &Path) -> Command {
    use std::os::unix::process::CommandExt;

    const SCRIPT: &str = r#"exec 3<&0 </dev/null
        (read -r _ <&3; rm -f -- "$2"; rmdir -- "${2%/*}"; kill -s KILL -- "-$$") >/dev/null 2>&1 &
        exec sh -c "$1 \"\$1\"" sh "$2" 3<&-"#;
    let mut command = Command::new("sh");
    command.args(["-c", SCRIPT, "sh", line]).arg(path).process_group(0);
    command
}

/// The path comes from a variable, whose value `cmd` does not expand again.
#[cfg(windows)]
fn shell(line: &str, path: &Path) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.env("TTIR_CANDIDATE", path).raw_arg(format!(r#"/S /C "{line} "%TTIR_CANDIDATE%"""#));
    command
}
