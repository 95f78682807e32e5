//! Passes, pipelines of them, and the passes that suit every dialect.
//!
//! ```
//! use ttir_ir::pass::{Pass, Passes};
//! use ttir_ir::{Attr, Module, Registry};
//!
//! let mut passes = Passes::generic();
//! let mark = Pass::new("mark", "Marks the module.", |module, options| {
//!     module.set_attr(module.root().id(), options.text("with"), Attr::UNIT);
//!     Ok(())
//! });
//! passes.add(mark.text_option("with", "my.mark", "The attribute's name."));
//!
//! let mut module = Module::new(&Registry::new());
//! passes.pipeline("builtin.module(cse, mark{with=my.seen})")?.run(&mut module)?;
//! assert!(module.to_string().contains("my.seen"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anchors;
mod canonicalize;
mod catalog;
mod cse;
mod dead_values;
mod definition;
mod inline;
mod locations;
mod options;
mod pipeline;
mod runner;
mod symbols;
mod syntax;

pub use canonicalize::hoist_constants;
pub use catalog::Passes;
pub use definition::{Numerics, Pass};
pub use options::{PassOption, PassOptions};
pub use pipeline::{Invocation, Pipeline};
pub use runner::{Moment, Runner};
pub use syntax::PipelineError;
