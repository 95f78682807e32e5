//! Text to IR.

mod attrs;
mod cache;
pub(super) mod cursor;
mod custom;
mod declared;
mod dense;
pub(super) mod draft;
mod format;
pub(super) mod labels;
mod locs;
mod numbers;
mod op_format;
mod opaque;
mod ops;
mod options;
mod paste;
pub(crate) mod reader;
mod regions;
mod respell;
pub(super) mod scope;
mod spelled;
mod tokens;
pub(super) mod trail;
mod types;
mod values;

use self::cursor::Lines;
pub(crate) use self::cursor::is_word_byte;
pub(super) use self::cursor::is_word_start;
pub use self::cursor::{ParseError, ParseResult};
pub use self::options::{ParseOptions, UnknownOps};
use self::reader::Reader;
pub use self::regions::Argument;
pub use self::scope::{Operand, Operands};
pub use self::types::Types;
use super::structs::Parser;
use crate::{Attr, Context, Diagnostic, Module, Position, Registry, Type};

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

    /// Why `attr` was kept as text, if it has a declared name.
    pub(crate) fn why_misfit(&self, attr: Attr) -> Option<String> {
        self.as_opaque(attr)?;
        let strictly = |reader: &mut Reader<'_>| {
            reader.is_strict = true;
            reader.attr(&mut self.emptied())
        };
        parse_whole(&self.display(attr), strictly).err().map(|error| error.message.clone())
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
