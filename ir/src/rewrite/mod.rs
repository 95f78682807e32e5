//! Rewriting by patterns.
//!
//! A pattern only reads: it takes the view of its root op and returns an [`Edit`], or `None`. The
//! driver does the rest. It positions the [`Rewriter`], passes on the location, checks the new types,
//! replaces the uses, erases what died, and revisits the neighbours.
//!
//! ```
//! use ttir_ir::rewrite::{Edit, Patterns};
//! use ttir_ir::text::{ParseOptions, parse_module};
//! use ttir_ir::{Registry, ops};
//!
//! ops! {
//!     /// Builders of the `scalar` dialect.
//!     pub trait ScalarOps in "scalar";
//!     /// Minus `x`.
//!     Negate = negate(x: any) -> (result: any) {} [PURE];
//! }
//!
//! /// -(-x) = x
//! fn cancel_negations(outer: Negate<'_>) -> Option<impl Edit + use<>> {
//!     Some(outer.x().producer::<Negate<'_>>()?.x().id())
//! }
//!
//! let registry = Registry::new();
//! register(&registry)?;
//! let text = r#"func.func @f(%x: f32) -> f32 {
//!   %0 = "scalar.negate"(%x) : (f32) -> f32
//!   %1 = "scalar.negate"(%0) : (f32) -> f32
//!   return %1 : f32
//! }"#;
//! let mut module = parse_module(&registry, text, &ParseOptions::default())?;
//! Patterns::new().add(cancel_negations).apply(&mut module)?;
//! assert!(!module.to_string().contains("negate"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A pattern need not think of ops that write in place. It cannot see the producer of a value that is
//! written, and an edit that would move a read across a write is taken back.
//!
//! A pattern can say why it does not apply, with [`require`] or [`decline`], and [`explain`] collects what
//! patterns say. A [`Conversion`] applies the same kind of patterns to reach a target, and changes types.

mod constants;
mod conversion;
mod driver;
mod edit;
mod effects;
mod guard;
mod journal;
mod pattern;
mod patterns;
mod reasons;
mod regions;
mod rewriter;
mod shields;
mod worklist;

pub use constants::{ConstantFolder, FOLD_CONSTANTS};
pub use conversion::{Conversion, Target, TypeConverter};
pub use edit::{Edit, Replacement};
pub use effects::Writes;
pub use patterns::Patterns;
pub use reasons::{decline, explain, require};
pub use rewriter::Rewriter;
