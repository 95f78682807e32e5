//! The `ttir` command.

mod bisect;
mod check;
mod chip;
mod devices;
mod numbers;
mod ops;
mod options;
mod precision;
mod reduce;
mod reports;
mod run;
mod split;
mod summary;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use ttir_ir::Registry;
use ttir_ir::pass::Passes;

use crate::bus_error::exit_if_an_input_shrinks;
use crate::completions::{self, Shell};
use crate::job::{self, Failure};
use crate::output::{Output, notice, print_usage};
use crate::profile::Profile;

/// Computes the values that a TTIR module should produce, and finds the op that does not.
#[derive(Parser)]
#[command(name = "ttir", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: options::Flags,
}

const EXIT_STATUS: &str = "Exit status: 0; 1 if a check found a difference, or no plan meets its target; 2 if it is inconclusive, and for bad usage, bad input or a failure to run.";

#[derive(Subcommand)]
enum Command {
    /// Compute the goldens of every public function
    Run(run::Run),
    /// Compare a backend, a device's dump or another module with the goldens, op by op
    Check(check::Check),
    /// Name the first of a compiler's stages whose results differ from the first stage's
    Bisect(bisect::Bisect),
    /// Predict a module's error on a chip, say where it comes from, and pick formats for its weights
    Precision(precision::Precision),
    /// Write each op as a module of its own, with its arguments and expected results
    Split(split::Split),
    /// Shrink a module to the few ops that still pass a test, or that are still miscompiled
    Reduce(reduce::Reduce),
    /// List the registered ops, or describe one
    Ops(ops::Ops),
    /// List the GPU adapters, with the numbers that --adapter takes
    Devices,
    /// Print the script that completes this command in a shell
    Completions { shell: Shell },
}

/// Runs `ttir` with the ops of `registry` and with `passes`. The first of `arguments` is the program's name.
///
/// The status is 0; 1 if a check found a difference; and 2 if it is inconclusive, and for bad usage, bad input or a failure to run.
///
/// ```
/// let (registry, passes) = (ttir_golden::registry(), ttir_dialect::passes());
/// let status = ttir_tools::cli::main(&registry, &passes, ["ttir", "ops", "softmax"]);
/// assert_eq!(status, std::process::ExitCode::SUCCESS);
/// ```
pub fn main(
    registry: &Registry,
    passes: &Passes,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    ttir_wgpu::quiet_drivers();
    exit_if_an_input_shrinks(2);
    let cli = match Cli::try_parse_from(arguments.into_iter().map(Into::<OsString>::into)) {
        Ok(cli) => cli,
        Err(usage) => return ExitCode::from(if print_usage(&usage) { 0 } else { 2 }),
    };
    let mut out = BufWriter::new(Output::Stdout);
    let outcome = cli.flags.in_thread_pool(|| {
        let profile = cli.flags.profile.as_deref().map(Profile::start).transpose()?;
        let status = cli.dispatch(&cli.flags.options(), registry, passes, &mut out)?;
        profile.map_or(Ok(()), Profile::commit)?;
        Ok(status)
    });
    match out.flush().map_err(Failure::from).and(outcome) {
        Ok(status) => status,
        Err(failure) => {
            notice(failure);
            ExitCode::from(2)
        }
    }
}

impl Cli {
    fn dispatch(
        &self,
        options: &job::Options,
        registry: &Registry,
        passes: &Passes,
        out: &mut dyn Write,
    ) -> Result<ExitCode, Failure> {
        self.flags.specs.load(registry)?;
        let context = &options::Context { registry, flags: &self.flags, options };
        if matches!(self.command, Command::Split(_) | Command::Bisect(_) | Command::Reduce(_)) {
            options.refuse_chip("this command")?;
        }
        match &self.command {
            Command::Run(run) => run.execute(context, out)?,
            Command::Split(split) => split.execute(context, out)?,
            Command::Check(check) => return check.execute(context, out),
            Command::Bisect(bisect) => return bisect.execute(context, out),
            Command::Precision(precision) => return precision.execute(context, out),
            Command::Reduce(reduce) => reduce.execute(context, passes)?,
            Command::Ops(ops) => ops.execute(registry, out)?,
            Command::Devices => devices::list(out)?,
            Command::Completions { shell } => completions::write(*shell, Self::command(), out)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
