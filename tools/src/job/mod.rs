//! Each job as a plain function of plain options. The commands and the Python package are layers over these.
//!
//! ```
//! use ttir_ir::text::{ParseOptions, parse_module};
//! use ttir_tools::job::{self, Check, Options, Program, Source};
//!
//! let text = r#"func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
//!   %0 = "ttir.exp"(%x) : (tensor<8xf32>) -> tensor<8xf32>
//!   return %0 : tensor<8xf32>
//! }"#;
//! let module = parse_module(&ttir_golden::registry(), text, &ParseOptions::default())?;
//! let program = Program { source: &Source::from_text("f.mlir", text), module: &module };
//! assert!(job::check(&Options::default(), program, &Check::default())?.passed());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod against;
mod bisect;
mod check;
mod completed;
mod failure;
mod load;
mod modules;
mod options;
mod parting;
mod precision;
mod program;
mod reduce;
mod run;
mod split;

pub(crate) use bisect::reproducer_files;
pub use bisect::{Bisect, Workers, bisect, try_stage};
pub use check::{Check, Other, check};
pub use failure::Failure;
pub(crate) use load::Load;
pub(crate) use modules::Shard;
pub(crate) use modules::find_shard;
pub use modules::{Found, find_modules};
pub(crate) use options::write_arguments;
pub use options::{Host, Options};
pub use precision::{Precision, precision};
pub use program::Program;
pub(crate) use reduce::{reduce_by_test, reduce_miscompile};
pub use run::run;
pub(crate) use run::{Sink, record};
pub(crate) use split::{Split, split};

pub use crate::bus_error::exit_if_an_input_shrinks;
pub use crate::source::Source;
pub use crate::stages::{ReadError, Reading, SeveralStages, StageFile, Stages};
