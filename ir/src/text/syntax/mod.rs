//! Custom op syntax: the column that dialects fill, and the forms of `builtin` and `func`.

mod func;

use std::sync::Arc;

use super::format::OpFormat;
use super::{OpParser, OpPrinter, ParseResult};
use crate::{Column, OpRef, Registry, RegistryError, SYMBOL_NAME};

/// The custom form of each op that has one. Every op also has the generic form.
pub static OP_SYNTAX: Column<OpSyntax> = Column::new("syntax");

/// How to read and print what follows an op's name in its custom form. [`format`](crate::OpDeclaration::format)
/// makes one from a string, and two functions do for a form that no format can describe.
///
/// ```
/// use ttir_ir::text::{OP_SYNTAX, OpSyntax, ParseOptions, parse_module};
/// use ttir_ir::{OpSchema, Registry};
///
/// let syntax = OpSyntax::new(
///     |parser| {
///         parser.attr_dict()?;
///         parser.expect(":")?;
///         let types = parser.types()?;
///         parser.add_results(&types);
///         Ok(())
///     },
///     |printer, op| {
///         printer.attr_dict(&[]).text(" : ").types(op.results().type_ids());
///     },
/// );
/// let registry = Registry::new();
/// let zero = registry.register(OpSchema::open("my.zero", "Makes zeros."))?;
/// registry.set_attr(&zero, &OP_SYNTAX, syntax)?;
/// let module = parse_module(&registry, "%z = my.zero : f32", &ParseOptions::default())?;
/// assert_eq!(module.to_string(), "module {\n  %0 = my.zero : f32\n}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct OpSyntax {
    pub(super) form: Form,
    pub(super) can_print: fn(OpRef<'_>) -> bool,
    pub(super) default_dialect: &'static str,
    pub(super) shares_region_arguments: bool,
}

#[derive(Clone)]
pub(super) enum Form {
    Functions {
        parse: fn(&mut OpParser<'_, '_>) -> ParseResult<()>,
        print: fn(&mut OpPrinter<'_>, OpRef<'_>),
    },
    Format(Arc<OpFormat>),
}

impl std::fmt::Debug for OpSyntax {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OpSyntax").finish_non_exhaustive()
    }
}

impl OpSyntax {
    pub(crate) fn of_format(format: OpFormat, only_if: Option<fn(OpRef<'_>) -> bool>) -> Self {
        Self {
            form: Form::Format(Arc::new(format)),
            can_print: only_if.unwrap_or(|_| true),
            default_dialect: "",
            shares_region_arguments: false,
        }
    }

    /// `print` only gets ops that have the operands, results, attributes and regions of their schema.
    /// Any other op is printed in the generic form.
    pub const fn new(
        parse: fn(&mut OpParser<'_, '_>) -> ParseResult<()>,
        print: fn(&mut OpPrinter<'_>, OpRef<'_>),
    ) -> Self {
        Self {
            form: Form::Functions { parse, print },
            can_print: |_| true,
            default_dialect: "",
            shares_region_arguments: false,
        }
    }

    /// Also leaves to the generic form the ops that `can_print` refuses.
    pub const fn only_if(mut self, can_print: fn(OpRef<'_>) -> bool) -> Self {
        self.can_print = can_print;
        self
    }

    /// Lets the ops of `dialect` that are directly inside this op go without their prefix.
    pub const fn with_default_dialect(mut self, default_dialect: &'static str) -> Self {
        self.default_dialect = default_dialect;
        self
    }

    /// The form gives one list of names for the arguments of all its regions. Where every value is to have a
    /// name of its own, the op is printed in the generic form.
    pub const fn sharing_region_arguments(mut self) -> Self {
        self.shares_region_arguments = true;
        self
    }
}

const MODULE: OpSyntax = OpSyntax::new(parse_module, print_module).with_default_dialect("builtin");

pub(crate) fn register(registry: &Registry) -> Result<(), RegistryError> {
    [("builtin.module", MODULE), ("func.func", func::FUNC)]
        .into_iter()
        .try_for_each(|(name, syntax)| registry.set_attr(&registry.require(name)?, &OP_SYNTAX, syntax))
}

fn parse_module(parser: &mut OpParser<'_, '_>) -> ParseResult<()> {
    if parser.is_next("@") {
        parser.symbol_name(SYMBOL_NAME)?;
    }
    parser.attr_dict_with_keyword()?;
    parser.region(&[])
}

fn print_module(printer: &mut OpPrinter<'_>, op: OpRef<'_>) {
    if op.property(SYMBOL_NAME).is_some() {
        printer.text(" ").symbol_name(SYMBOL_NAME);
    }
    printer.attr_dict_with_keyword(&[SYMBOL_NAME]).text(" ").region(0);
}
