//! The parser as an op's custom syntax sees it.

use super::cursor::{Cursor, ParseError, ParseResult};
use super::draft::{Draft, Gathered};
use super::reader::Reader;
use super::tokens::token_methods;
use super::{Argument, Operand, Operands};
use crate::text::structs::{Form, OpParser, Parser};
use crate::{Attr, Context, Module, RegionId, Traits, Type};

impl Parser<'_> {
    /// Not inlined, so that the generic form does without its frame.
    #[inline(never)]
    pub(super) fn custom_body(&mut self, draft: &mut Draft, syntax: usize) -> ParseResult<()> {
        let (def, syntax) = &*self.syntaxes[syntax].clone();
        let mut parser =
            OpParser { parser: self, draft, def, form: &syntax.form, gathered: Gathered::default() };
        match &syntax.form {
            Form::Functions { parse, .. } => parse(&mut parser),
            Form::Format(format) => parser.parse_format(format),
        }
    }
}

impl<'s> OpParser<'_, 's> {
    token_methods!();

    pub(super) fn parts(&mut self) -> (&mut Reader<'s>, &mut Context) {
        (&mut self.parser.reader, self.parser.module.context_mut())
    }

    fn ahead(&self) -> Cursor<'s> {
        self.parser.reader.cursor
    }

    pub(super) fn op_error(&self, message: &str) -> ParseError {
        self.parser.op_error(self.draft, message)
    }

    /// Parses `%x`. It becomes an operand through [`add_operands`](Self::add_operands), or in a directive
    /// through [`set_operands`](Self::set_operands).
    pub fn operand(&mut self) -> ParseResult<Operand> {
        self.parser.operand()
    }

    /// Parses any number of operands, with commas between.
    pub fn operands(&mut self) -> ParseResult<Operands> {
        let mut operands = Operands::new();
        self.parser.operands(&mut operands).map(|()| operands)
    }

    /// Gives the op more operands, which must have `types`.
    pub fn add_operands(&mut self, operands: &[Operand], types: &[Type]) -> ParseResult<()> {
        self.parser.add_operands(self.draft, operands, types)
    }

    /// Gives the op more results.
    pub fn add_results(&mut self, types: &[Type]) {
        self.draft.results.extend_from_slice(types);
    }

    /// Parses `(types) -> types`, and gives the op `operands` and results of those types.
    pub fn signature(&mut self, operands: &[Operand]) -> ParseResult<()> {
        self.parser.signature(self.draft, operands)
    }

    /// Parses a dictionary if one is next, and else gives the empty one.
    pub fn optional_dict(&mut self) -> ParseResult<Attr> {
        self.parser.reader.optional_dict(self.parser.module.context_mut())
    }

    /// Sets one of the op's own attributes.
    pub fn set_property(&mut self, name: &str, value: Attr) {
        let properties = self.draft.properties;
        self.draft.properties = self.context().dict_with(properties, name, Some(value));
    }

    /// Parses `@name` into the string property `property`, as an op that defines a symbol does.
    pub fn symbol_name(&mut self, property: &str) -> ParseResult<()> {
        let name = self.parser.reader.symbol_name(self.parser.module.context_mut())?;
        let name = self.context().str(name).to_owned();
        let value = self.context().string_attr(&name);
        self.set_property(property, value);
        Ok(())
    }

    /// Parses the op's other attributes, own or discardable, if a `{...}` is next.
    pub fn attr_dict(&mut self) -> ParseResult<()> {
        let (offset, dict) = (self.parser.reader.cursor.at, self.optional_dict()?);
        let cx = self.parser.module.context();
        let mut set_already = cx.dict_entries(self.draft.properties).iter().map(|entry| cx.str(entry.name));
        if let Some(name) = set_already.find(|name| cx.dict_get(dict, name).is_some()) {
            return Err(ParseError::new(
                offset,
                format!("'{name}' is given by the op's syntax, so it cannot be set here"),
            ));
        }
        self.draft.attributes = dict;
        Ok(())
    }

    /// As [`attr_dict`](Self::attr_dict), for `attributes {...}`.
    pub fn attr_dict_with_keyword(&mut self) -> ParseResult<()> {
        match self.eat("attributes") {
            true if self.is_next("{") => self.attr_dict(),
            true => self.expect("{"),
            false => Ok(()),
        }
    }

    /// Parses `%name: type`, with any dictionary and location, for a later [`region`](Self::region).
    pub fn argument(&mut self) -> ParseResult<Argument> {
        self.parser.argument(true)
    }

    /// Parses `%name` alone, for a later [`region`](Self::region). Set its `ty` before that.
    pub fn argument_name(&mut self) -> ParseResult<Argument> {
        self.parser.argument_name()
    }

    /// Parses `^name` as the op's next successor.
    pub fn successor(&mut self) -> ParseResult<()> {
        self.parser.successor().map(|block| self.draft.successors.push(block))
    }

    /// Skips a `loc(...)` that nothing can hold, if one is next.
    pub(crate) fn skip_loc(&mut self) -> ParseResult<()> {
        self.parser.reader.trailing_loc(self.parser.module.context_mut()).map(drop)
    }

    /// Parses the op's next region, whose entry block takes `arguments`.
    /// `{}` has no block, unless the op has the `SINGLE_BLOCK` trait.
    pub fn region(&mut self, arguments: &[Argument]) -> ParseResult<()> {
        let region = self.parser.region(&self.draft.kind, arguments)?;
        if self.draft.kind.traits.contains(Traits::SINGLE_BLOCK)
            && self.parser.module.region(region).is_empty()
        {
            let block = self.parser.module.create_block(&[]);
            self.parser.append_block(region, block);
        }
        self.draft.regions.push(region);
        Ok(())
    }

    /// As [`region`](Self::region), but one without a block is an error.
    pub(crate) fn nonempty_region(&mut self, arguments: &[Argument]) -> ParseResult<()> {
        self.region(arguments)?;
        if self.draft.regions.last().is_some_and(|&region| self.parser.module.region(region).is_empty()) {
            return Err(self.op_error("needs a body that is not empty"));
        }
        Ok(())
    }

    /// Gives the op a region that the text only implies. `build` makes it, and must change nothing else.
    pub fn add_region(
        &mut self,
        build: impl FnOnce(&mut Module) -> Result<RegionId, crate::OpError>,
    ) -> ParseResult<()> {
        let region =
            build(&mut self.parser.module).map_err(|why| self.op_error(&format!("cannot be read: {why}")))?;
        self.draft.regions.push(region);
        Ok(())
    }

    /// Gives the op a region without blocks.
    pub(crate) fn add_empty_region(&mut self) {
        self.draft.regions.push(self.parser.module.create_region());
    }
}
