//! MLIR's text format, read and printed as `mlir-opt` does.
//!
//! ```
//! use ttir_ir::Registry;
//! use ttir_ir::text::{ParseOptions, parse_module};
//!
//! let text = "func.func @id(%x: f32) -> f32 { return %x : f32 }";
//! let module = parse_module(&Registry::new(), text, &ParseOptions::default())?;
//! assert!(module.to_string().contains("return %arg0 : f32"));
//! # Ok::<(), ttir_ir::Diagnostic>(())
//! ```

mod expected;
mod foreign;
pub(crate) mod format;
pub mod limits;
pub(crate) mod parse;
pub(crate) mod print;
mod structs;
mod syntax;

pub use expected::check_expected;
pub use foreign::describe_foreign;
pub use format::Variable;
pub(crate) use parse::is_word_byte;
pub use parse::{
    Argument, Operand, Operands, ParseError, ParseOptions, ParseResult, Types, UnknownOps, parse_module,
    parse_module_releasing,
};
pub use print::{PrintOptions, Printable, print_module, print_op, value_names, write_module};
pub(crate) use structs::OpDirective;
pub use structs::{OpParser, OpPrinter, OpSyntax};
pub use syntax::OP_SYNTAX;
pub(crate) use syntax::register as register_builtin_syntax;

pub use crate::define::structs::{AttrParser, AttrPrinter};

/// The key of a `dense_resource` that stands for elements which were left out of the text.
pub const ELIDED: &str = "__elided__";
