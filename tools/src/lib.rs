//! The commands `ttir` and `ttir-opt`, and the parts of them that other programs can use.
//!
//! | To | Use |
//! |---|---|
//! | Build either command with your own ops and passes | [`cli::main`], [`opt::main`] |
//! | Run or check a module as the commands do | [`job`] |
//! | Compute on the GPU if there is one, and on the CPU if that fails | [`BackendChoice`], [`Runner`] |
//! | Find the pass that changes a result | [`opt::NumericCheck`] |
//! | Shrink a module that shows a fault | [`reduce`] |
//! | Write a check as JSON, JUnit XML or HTML | [`report`] |
//!
//! ```
//! use ttir_golden::check::Checker;
//! use ttir_golden::{Entry, Evaluator, Reference};
//! use ttir_ir::text::{ParseOptions, parse_module};
//! use ttir_tools::report::{Checked, Format, Session};
//! use ttir_tools::{BackendChoice, Runner};
//!
//! let text = r#"func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
//!   %0 = "ttir.exp"(%x) : (tensor<8xf32>) -> tensor<8xf32>
//!   return %0 : tensor<8xf32>
//! }"#;
//! let module = parse_module(&ttir_golden::registry(), text, &ParseOptions::default())?;
//! module.verify()?;
//!
//! let reference = Evaluator::new(std::sync::Arc::new(Reference));
//! let check = |backend| Checker::new(&reference).backend(&Entry::public(&module), &Evaluator::new(backend));
//! let report = Runner::open(BackendChoice::Auto)?.run(check, |notice| eprintln!("{notice}"))?;
//!
//! let session = Session::of(None, vec![Checked::new("f.mlir", Ok(report))]);
//! assert!(session.render(Format::Junit).contains(r#"failures="0""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod bus_error;
pub mod cli;
mod completions;
pub mod job;
mod logs;
mod machine;
pub mod opt;
mod outdated;
mod output;
mod paths;
mod profile;
pub mod reduce;
pub mod report;
mod runner;
mod source;
mod source_text;
mod specs;
mod stages;
mod table;

pub use backend::{BackendChoice, UnknownBackend};
pub use profile::Profile;
pub use runner::Runner;
pub use ttir_wgpu::{Adapter, adapters};
