//! An arena-allocated SSA IR with an open op registry and MLIR's text format.
//!
//! A [`Module`] holds ops, values, blocks and regions. Its [`Registry`] says what each op is; [`ops!`]
//! declares more, and [`types!`] and [`attrs!`] a dialect's types and attributes.
//! [`Build`] makes ops by name, and [`Module::verify`] checks them.
//!
//! ```
//! use ttir_ir::dialects::FuncOps;
//! use ttir_ir::{InsertPoint, Module, OpBuilder, OpError, Registry, Type, ops};
//!
//! ops! {
//!     /// Builders of the `scalar` dialect.
//!     pub trait ScalarOps in "scalar";
//!
//!     /// Minus `x`.
//!     Negate = negate(x: any) -> (result: any) {} [PURE] => infer(same_type);
//! }
//!
//! fn same_type(op: Negate<'_>) -> Result<Type, OpError> {
//!     Ok(op.x().type_id())
//! }
//!
//! let registry = Registry::new();
//! register(&registry)?;
//! let mut module = Module::new(&registry);
//! let end = InsertPoint::End(module.body().id());
//! let function = module.create_function(end, "twice", &[Type::F32], &[Type::F32])?;
//! let body = module.op(function).body().unwrap();
//! let (x, end) = (body.argument(0).id(), InsertPoint::End(body.id()));
//!
//! let mut b = OpBuilder::new(&mut module, end);
//! let once = b.negate(x)?;
//! let twice = b.negate(once)?;
//! b.return_(&[twice])?;
//!
//! // Two negations cancel.
//! let outer: Negate<'_> = module.value(twice).producer().unwrap();
//! let inner: Negate<'_> = outer.x().producer().unwrap();
//! let (outer, original) = (outer.id(), inner.x().id());
//! module.replace_op(outer, &[original])?;
//! assert!(module.value(once).is_unused());
//! module.verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`text`] reads and prints modules, [`rewrite`] changes them by patterns, and [`pass`] runs pipelines.
//!
//! Two other crates show in the API: `smallvec` 1 in short lists such as [`Dims`], and `bitflags` 2 in
//! [`Traits`]. Using those types needs no dependency on either.

mod build;
mod context;
mod define;
mod diagnostic;
pub mod dialects;
mod dominance;
mod handle;
mod module;
pub mod pass;
mod registry;
pub mod rewrite;
mod sealed;
pub mod text;
mod verify;

pub use build::*;
pub use context::*;
pub use define::*;
pub use diagnostic::{Diagnostic, Position, Severity};
pub use dominance::Dominance;
pub use module::*;
pub use registry::*;
