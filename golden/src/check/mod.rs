//! Finds the op that went wrong, by comparing a backend, a dump or another module with the goldens.
//!
//! The function runs twice in step. The *golden* run starts from the arguments, and gives each value's
//! accumulated error. The *replay* takes over every value that the other side is known to have had, so
//! that an op is judged on its own operands, and a fault does not spread to the ops after it.
//!
//! ```
//! use ttir_golden::check::{Against, Checker};
//! use ttir_golden::{Entry, Evaluator};
//! use ttir_ir::text::{ParseOptions, parse_module};
//!
//! let registry = ttir_golden::registry();
//! let module = |op: &str| {
//!     let text = format!(
//!         r#"func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {{
//!           %0 = "ttir.{op}"(%x) : (tensor<8xf32>) -> tensor<8xf32>
//!           return %0 : tensor<8xf32>
//!         }}"#
//!     );
//!     parse_module(&registry, text, &ParseOptions::new("f.mlir"))
//! };
//! let (before, after, evaluator) = (module("sin")?, module("cos")?, Evaluator::default());
//! let report = Checker::new(&evaluator).against(&Entry::public(&before), &after, Against::results_only())?;
//! assert_eq!(report.failures().next().map(|finding| finding.site.op.as_str()), Some("ttir.sin"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod against;
mod baseline;
mod chance;
mod checker;
mod chips;
mod claims;
mod constants;
mod dump;
mod ending;
mod error;
mod indices;
mod interface;
mod judge;
mod lineage;
mod orders;
mod origin;
mod outcome;
mod pair;
mod parting;
mod precision;
mod ranking;
mod report;
mod rigour;
mod ruling;
mod side;
mod strays;
mod trail;
mod trial;
mod twin;
mod walk;

pub use baseline::Baseline;
pub use checker::Checker;
pub use error::CheckError;
pub use parting::{Group, Member, Move, Parting, Port};
pub use report::{Finding, Report, Site, Verdict};
pub use rigour::Against;
