//! `ttir._native`, the compiled part of the `ttir` Python package.
//!
//! Every handle that Python holds is an id and the `Owner` of its module, and is checked
//! on each use.

mod any;
mod builder;
mod checking;
mod commands;
mod error;
mod ir;
mod loading;
mod op;
mod os_error;
mod owner;
mod registry;
mod runtime;
mod source;
mod tensor;
mod work;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    ir::add_to(module)?;
    module.add_class::<tensor::PyTensor>()?;
    builder::add_to(module)?;
    checking::add_to(module)?;
    op::add_to(module)?;
    commands::add_to(module)?;
    Ok(())
}
