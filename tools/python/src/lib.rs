//! `ttir._native`, the compiled part of the `ttir` Python package.
//!
//! Every handle that Python holds is an id and the [`Owner`](owner::Owner) of its module, and is checked
//! on each use.

mod error;
mod ir;
mod owner;
mod registry;
mod source;
mod work;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    ir::add_to(module)?;
    Ok(())
}
