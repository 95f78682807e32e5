//! The `ttir` and `ttir-opt` commands, for the scripts that the wheel installs.

use std::ffi::OsString;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use pyo3::prelude::*;

/// The exit status of a Rust program that panics.
const PANIC_STATUS: u8 = 101;

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(_ttir, module)?)?;
    module.add_function(wrap_pyfunction!(_ttir_opt, module)?)
}

/// Runs `ttir`, and gives its exit status. The first of `arguments` is the program's name.
#[pyfunction]
fn _ttir(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    run(py, || ttir_tools::cli::main(&ttir_golden::registry(), &ttir_dialect::passes(), arguments))
}

/// The same for `ttir-opt`.
#[pyfunction]
fn _ttir_opt(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    run(py, || ttir_tools::opt::main(&ttir_golden::registry(), &ttir_dialect::passes(), arguments))
}

fn run(py: Python<'_>, main: impl FnOnce() -> ExitCode + Send) -> u8 {
    let code = py.detach(|| {
        let code = catch_unwind(AssertUnwindSafe(main)).ok();
        // Rust's runtime does this at exit, but not in a library.
        _ = std::io::stdout().flush();
        code
    });
    (0..=u8::MAX).find(|&status| Some(ExitCode::from(status)) == code).unwrap_or(PANIC_STATUS)
}
