//! An op's syntax, and the parser and printer that it drives. The parser calls the syntax and the syntax calls
//! the parser, so the fields are here, and the methods in `syntax`, `format`, `parse` and `print`.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::format::{Element, Variable};
use super::parse::UnknownOps;
use super::parse::cursor::{Lines, ParseResult};
use super::parse::draft::{Draft, Gathered, Located, OpKind};
use super::parse::labels::Labels;
use super::parse::reader::Reader;
use super::parse::scope::Scope;
use super::parse::trail::Trail;
use super::print::sink::Sink;
use crate::{Module, Name, OpDef, OpRef};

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

/// A format that has been checked against its op's schema.
pub(crate) struct OpFormat {
    pub(crate) elements: Vec<Element>,
    pub(crate) directives: Vec<OpDirective>,
    pub(super) variables: Vec<Variable>,
    /// Whether it omits the types of the results.
    pub(crate) infers_results: bool,
}

type Parse = dyn Fn(&mut OpParser<'_, '_>, &[Variable]) -> ParseResult<()> + Send + Sync;

type Print = dyn Fn(&mut OpPrinter<'_>, OpRef<'_>, &[Variable]) + Send + Sync;

/// The functions behind a `custom<Name>(..)`.
pub(crate) struct OpDirective {
    pub(crate) name: &'static str,
    pub(crate) arity: usize,
    pub(crate) parse: Box<Parse>,
    pub(crate) print: Box<Print>,
}

/// Reads the text after an op's name, and collects the op's parts, for a
/// [directive](crate::OpDeclaration::directive) or a whole [`OpSyntax`].
pub struct OpParser<'p, 's> {
    pub(super) parser: &'p mut Parser<'s>,
    pub(super) draft: &'p mut Draft,
    pub(super) def: &'p OpDef,
    pub(super) form: &'p Form,
    pub(super) gathered: Gathered,
}

/// Prints the text after an op's name, spaces included, for a
/// [directive](crate::OpDeclaration::directive) or a whole [`OpSyntax`].
pub struct OpPrinter<'p> {
    pub(super) sink: &'p mut dyn Sink,
    pub(super) op: OpRef<'p>,
    pub(super) form: &'p Form,
}

pub(super) struct Parser<'s> {
    pub(super) reader: Reader<'s>,
    pub(super) module: Module,
    pub(super) scope: Scope,
    /// The block labels of the innermost region.
    pub(super) labels: Labels<'s>,
    /// The prefix of an op name that has none.
    pub(super) default_dialect: &'static str,
    pub(super) lines: Lines<'s>,
    pub(super) trail: Trail<'s>,
    pub(super) source_name: Name,
    pub(super) unknown_ops: UnknownOps,
    pub(super) kinds: HashMap<Cow<'s, [u8]>, OpKind>,
    pub(super) syntaxes: Vec<Rc<(OpDef, OpSyntax)>>,
    /// What awaits the location alias that is used at an offset.
    pub(super) deferred_locs: Vec<(Located, usize)>,
}
