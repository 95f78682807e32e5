//! Custom op syntax: the column that dialects fill, and the forms of `builtin` and `func`.

mod func;

use std::sync::Arc;

use super::structs::{Form, OpFormat, OpSyntax};
use super::{OpParser, OpPrinter, ParseResult};
use crate::{Column, OpRef, Registry, RegistryError, SYMBOL_NAME};

/// The custom form of each op that has one. Every op also has the generic form.
pub static OP_SYNTAX: Column<OpSyntax> = Column::new("syntax");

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
    pub(crate) const fn with_default_dialect(mut self, default_dialect: &'static str) -> Self {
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
