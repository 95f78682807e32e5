//! Text to IR.

mod attrs;
mod cursor;
mod custom;
mod declared;
mod dense;
mod format;
mod locs;
mod numbers;
mod op_format;
mod opaque;
mod ops;
mod reader;
mod regions;
mod respell;
mod spelled;
mod tokens;
mod trail;
mod types;
mod values;

use self::cursor::Lines;
pub(crate) use self::cursor::is_word_byte;
pub(super) use self::cursor::is_word_start;
pub use self::cursor::{ParseError, ParseResult};
pub use self::custom::OpParser;
pub use self::declared::AttrParser;
use self::ops::Parser;
use self::reader::Reader;
pub use self::regions::Argument;
pub use self::types::Types;
pub use self::values::{Operand, Operands};
use crate::{Attr, Context, Diagnostic, Module, Position, Registry, Type};

/// Which ops the parser accepts although the registry lacks them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnknownOps {
    /// None.
    #[default]
    Refuse,
    /// Those outside the [closed](Registry::close_dialect) dialects, as `--allow-unregistered-dialect`.
    AllowInOpenDialects,
    /// All, so that code can go on to upgrade older dumps. Older properties of registered ops are in
    /// [`OpRef::dropped_properties`](crate::OpRef::dropped_properties) in any mode.
    AllowAll,
}

/// How to read a module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParseOptions {
    /// The file name in the locations of ops that have no `loc(...)`.
    pub source_name: String,
    /// The number of the first line, for a text that is part of a file.
    pub first_line: u32,
    /// Which unregistered ops to accept.
    pub unknown_ops: UnknownOps,
}

impl ParseOptions {
    /// The default options, for the file called `source_name`.
    pub fn new(source_name: impl Into<String>) -> Self {
        Self { source_name: source_name.into(), first_line: 1, unknown_ops: UnknownOps::Refuse }
    }

    /// Sets which unregistered ops to accept.
    #[must_use]
    pub fn with_unknown_ops(self, unknown_ops: UnknownOps) -> Self {
        Self { unknown_ops, ..self }
    }
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self::new("<string>")
    }
}

/// Parses a module, which is not verified yet. Unless the text is one `module`, one is put around it.
pub fn parse_module(
    registry: &Registry,
    text: impl AsRef<[u8]>,
    options: &ParseOptions,
) -> Result<Module, Diagnostic> {
    parse_module_releasing(registry, text.as_ref(), options, &|_| {})
}

/// As [`parse_module`], and calls `release` with each long stretch of `text` that the parser has passed.
///
/// The owner of a mapped file can then drop those pages. The parser may still read them again.
pub fn parse_module_releasing(
    registry: &Registry,
    text: &[u8],
    options: &ParseOptions,
    release: &dyn Fn(&[u8]),
) -> Result<Module, Diagnostic> {
    if let Some(message) = super::describe_foreign(text) {
        return Err(Diagnostic::error(message).at(Position { line: options.first_line, column: 1 }));
    }
    let text = text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text);
    let parser = Parser::new(registry, text, options, release);
    parser.file().map_err(|error| error.into_diagnostic(&mut Lines::new(text, options.first_line)))
}

impl Context {
    /// Parses a type, such as `tensor<2x3xbf16>`.
    pub fn parse_type(&mut self, text: &str) -> Result<Type, Diagnostic> {
        parse_whole(text, |reader| reader.ty(self))
    }

    /// Parses an attribute, such as `[1 : i32]` or `loc("name")`.
    pub fn parse_attr(&mut self, text: &str) -> Result<Attr, Diagnostic> {
        parse_whole(text, |reader| reader.attr(self))
    }
}

fn parse_whole<T>(
    text: &str,
    parse: impl FnOnce(&mut Reader<'_>) -> ParseResult<T>,
) -> Result<T, Diagnostic> {
    let mut reader = Reader::new(text.as_bytes());
    let value = parse(&mut reader).and_then(|value| {
        if reader.cursor.is_done() { Ok(value) } else { Err(reader.cursor.error("expected nothing more")) }
    });
    value.map_err(|error| error.into_diagnostic(&mut Lines::new(text.as_bytes(), 1)))
}
