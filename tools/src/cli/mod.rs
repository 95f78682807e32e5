//! The `ttir` command.

mod check;
mod devices;
mod failure;
mod ops;
mod options;
mod reduce;
mod run;
mod split;
mod table;

use std::ffi::OsString;
use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use failure::Failure;
use ttir_ir::Registry;
use ttir_ir::pass::Passes;

/// Computes the values that a TTIR module should produce, and finds the op that does not.
#[derive(Parser)]
#[command(name = "ttir", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: options::Options,
}

const EXIT_STATUS: &str =
    "Exit status: 0; 1 if a check found a difference; 2 for bad usage, bad input or a failure to run.";

#[derive(Subcommand)]
enum Command {
    /// Compute the goldens of every public function
    Run(run::Run),
    /// Compare a backend, a device's dump or another module with the goldens, op by op
    Check(check::Check),
    /// Write each op as a module of its own, with its arguments and expected results
    Split(split::Split),
    /// Shrink a module to the few ops that still pass a test, or that are still miscompiled
    Reduce(reduce::Reduce),
    /// List the registered ops, or describe one
    Ops(ops::Ops),
    /// List the GPU adapters, their limits, and which one `auto` would take
    Devices,
}

/// Runs `ttir` with the ops of `registry` and with `passes`. The first of `arguments` is the program's name.
pub fn main(registry: &Registry, passes: &Passes, arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    ttir_wgpu::quiet_drivers();
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            // Nothing is left to tell a reader who has closed the pipe.
            _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    let mut out = BufWriter::new(std::io::stdout());
    let outcome = cli.options.in_thread_pool(|| cli.dispatch(registry, passes, &mut out));
    match out.flush().map_err(Failure::from).and(outcome) {
        Ok(status) => status,
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::from(2),
        Err(failure) => {
            notice(failure);
            ExitCode::from(2)
        }
    }
}

impl Cli {
    fn dispatch(
        &self,
        registry: &Registry,
        passes: &Passes,
        out: &mut dyn Write,
    ) -> Result<ExitCode, Failure> {
        self.options.specs.load(registry)?;
        match &self.command {
            Command::Run(run) => run.execute(registry, &self.options, out)?,
            Command::Split(split) => split.execute(registry, &self.options, out)?,
            Command::Check(check) => return check.execute(registry, &self.options, out),
            Command::Reduce(reduce) => reduce.execute(registry, passes, &self.options)?,
            Command::Ops(ops) => ops.execute(registry, out)?,
            Command::Devices => devices::list(out)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that is closed.
fn notice(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{}", line.to_string().trim_end());
}
