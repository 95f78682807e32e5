//! `ttir-opt`, which stands in for `mlir-opt`.

mod checking;
mod dumps;
mod graph;
mod job;
mod numerics;
mod options;
mod passes;
mod reports;
mod round_trip;
mod split;
mod timing;
mod tree;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use ttir_ir::Registry;
use ttir_ir::pass::Passes;

pub use self::numerics::{NumericCheck, Rigour};
use self::options::Options;
use crate::bus_error::exit_if_an_input_shrinks;
use crate::completions;
use crate::machine::thread_pool;
use crate::output::{Output, notice, print_usage};

/// Runs `ttir-opt` with the ops of `registry` and with `passes`. The first of `arguments` is the program's name.
///
/// The status is 0, or 1 on any error. Call this last in `main`: to exit sooner, it does not free the module.
///
/// ```
/// // Register your own dialects here, and add your own passes.
/// let (registry, passes) = (ttir_ir::Registry::new(), ttir_ir::pass::Passes::generic());
/// let status = ttir_tools::opt::main(&registry, &passes, ["my-opt", "--list-passes"]);
/// assert_eq!(status, std::process::ExitCode::SUCCESS);
/// ```
pub fn main(
    registry: &Registry,
    passes: &Passes,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    exit_if_an_input_shrinks(1);
    let print = reports::LatePrintOptions::default();
    let passes = &reports::added_to(passes, &print);
    let has_passed = match Options::from_args(arguments.into_iter().map(Into::into), passes) {
        Ok(options) => {
            print.get_or_init(|| options.print_options());
            dispatch(registry, passes, &options).unwrap_or_else(|error| {
                notice(format_args!("error: {error}"));
                false
            })
        }
        Err(usage) => print_usage(&usage),
    };
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Whether the job has passed, or else an error that has no place in a file and is not yet reported.
type Outcome = Result<bool, Box<dyn std::error::Error + Send + Sync>>;

fn dispatch(registry: &Registry, passes: &Passes, options: &Options) -> Outcome {
    if options.checking.check_numerics {
        ttir_wgpu::quiet_drivers();
    }
    let mut out = Output::Stdout;
    match options.completions {
        Some(shell) => completions::write(shell, options::command(passes), &mut out)?,
        None if options.running.list_passes => passes::list(passes, &mut out)?,
        None if options.show_dialects => {
            if options.specs.load(registry).inspect_err(|error| notice(error)).is_err() {
                return Ok(false);
            }
            writeln!(out, "Available Dialects: {}", registry.dialects().join(","))?;
        }
        None if options.running.mlir_disable_threading => {
            return thread_pool(NonZeroUsize::MIN)?.install(|| job::run(registry, options));
        }
        None => return job::run(registry, options),
    }
    Ok(out.commit().map(|()| true)?)
}
