//! A declared type or attribute, its instances, and what its directives see. They hold one another, so the
//! fields are here, and the methods in `definition`, `context` and `text`.

use smallvec::SmallVec;

use crate::text::ParseResult;
use crate::text::format::{Element, Variable};
use crate::text::parse::reader::Reader;
use crate::text::print::sink::ValueSink;
use crate::{Attr, AttrValue, Context, OpError, Spelling};

/// A type or an attribute that [`types!`](crate::types) or [`attrs!`](crate::attrs) declares.
/// It is a cheap handle.
#[derive(Clone, Copy)]
pub struct Definition(#[doc(hidden)] pub fn() -> &'static Details);

/// What a [`Definition`] refers to.
pub struct Details {
    pub(crate) name: &'static str,
    pub(crate) parameters: Vec<ParameterSpec>,
    /// Registration reports an error here, and no instance can be made.
    pub(crate) format: Result<Vec<Element>, String>,
    pub(crate) directives: Vec<AttrDirective>,
    pub(crate) check: Box<Check>,
}

pub(crate) type Check = dyn Fn(&Context, &[Option<Attr>]) -> Result<(), OpError> + Send + Sync;

type Parse = dyn Fn(&mut AttrParser<'_, '_>, &[Variable]) -> ParseResult<()> + Send + Sync;

type Print = dyn Fn(&mut AttrPrinter<'_>, &[Variable]) + Send + Sync;

/// The functions behind a `custom<Name>(..)`.
pub(crate) struct AttrDirective {
    pub(crate) name: &'static str,
    pub(crate) arity: usize,
    pub(crate) parse: Box<Parse>,
    pub(crate) print: Box<Print>,
}

/// One field of a declaration.
pub(crate) struct ParameterSpec {
    pub(crate) name: &'static str,
    pub(crate) spelling: Spelling,
    pub(crate) is_optional: bool,
    pub(crate) default: Option<AttrValue>,
}

/// The parameters of an instance, in the order of their declaration.
pub(crate) type Parameters = SmallVec<[Option<Attr>; 8]>;

/// A type or an attribute that a dialect declares, with its parameters. [`Context::read`] gives its Rust value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance<'a> {
    pub(crate) definition: Definition,
    pub(crate) parameters: &'a [Option<Attr>],
}

/// The parser as a [directive](crate::AttrDeclaration::directive) of a type or an attribute sees it.
pub struct AttrParser<'p, 's> {
    pub(crate) reader: &'p mut Reader<'s>,
    pub(crate) cx: &'p mut Context,
    pub(crate) definition: Definition,
    pub(crate) parameters: &'p mut [Option<Attr>],
}

/// The printer as a [directive](crate::AttrDeclaration::directive) of a type or an attribute sees it.
pub struct AttrPrinter<'p> {
    pub(crate) sink: &'p mut dyn ValueSink,
    pub(crate) cx: &'p Context,
    pub(crate) instance: Instance<'p>,
}
