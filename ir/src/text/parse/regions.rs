//! Parsing regions, blocks and block arguments.

use super::cursor::{ParseError, ParseResult, shown};
use super::draft::{Located, OpKind};
use super::locs::TrailingLoc;
use super::scope::ValueName;
use crate::text::structs::Parser;
use crate::{Attr, BlockId, Loc, Position, RegionId, Traits, Type};

/// `%name: type {attrs} loc(...)`, which will be an argument of a block.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// Its type.
    pub ty: Type,
    /// Its dictionary, which it is up to the op to keep.
    pub attrs: Attr,
    name: ValueName,
    position: Position,
    loc: TrailingLoc,
}

impl Parser<'_> {
    /// Parses `{...}` as a region of an op of kind `owner`. Its entry block takes `arguments`, if any.
    pub(super) fn region(&mut self, owner: &OpKind, arguments: &[Argument]) -> ParseResult<RegionId> {
        let mark = self.scope.mark(self.reader.cursor.at);
        self.reader.enter()?;
        self.reader.cursor.expect("{")?;
        let outer_labels = std::mem::take(&mut self.labels);
        let outer_dialect = self.default_dialect;
        self.default_dialect =
            owner.syntax.map_or(outer_dialect, |index| self.syntaxes[index].1.default_dialect);

        let region = self.module.create_region();
        let mut block = self.unlabelled_entry(region, arguments)?;
        while !self.reader.cursor.eat("}") {
            match block {
                _ if self.reader.cursor.is_done() => {
                    return Err(self.reader.cursor.expected("'}' to end a region"));
                }
                Some(block) if self.reader.cursor.peek() != b'^' => self.op(block)?,
                _ => block = Some(self.block_header(region)?),
            }
        }

        self.default_dialect = outer_dialect;
        std::mem::replace(&mut self.labels, outer_labels).ensure_defined()?;
        self.reader.leave();
        self.leave_scope(mark, owner.traits.contains(Traits::ISOLATED_FROM_ABOVE))?;
        Ok(region)
    }

    fn unlabelled_entry(&mut self, region: RegionId, arguments: &[Argument]) -> ParseResult<Option<BlockId>> {
        match (self.reader.cursor.peek(), arguments) {
            (b'^' | b'}', []) => return Ok(None),
            (b'^', _) => {
                return Err(self
                    .reader
                    .cursor
                    .error("an entry block whose arguments are named takes no label"));
            }
            _ => {}
        }
        let block = self.module.create_block(&[]);
        self.append_block(region, block);
        arguments.iter().try_for_each(|argument| self.add_argument(block, argument))?;
        Ok(Some(block))
    }

    pub(super) fn append_block(&mut self, region: RegionId, block: BlockId) {
        self.module
            .append_block(region, block)
            .expect("an empty block cannot hold the region that it goes in");
    }

    /// Parses `^name(arguments):`.
    fn block_header(&mut self, region: RegionId) -> ParseResult<BlockId> {
        let (offset, name) = (self.reader.cursor.at, self.reader.cursor.sigil_name(b'^', "a block name")?);
        let label =
            self.labels.0.entry(name).or_insert_with(|| (self.module.create_block(&[]), Some(offset)));
        if label.1.take().is_none() {
            return Err(ParseError::new(offset, format!("redefinition of block '{}'", shown(name))));
        }
        let (block, mut first) = (label.0, true);
        self.append_block(region, block);
        if self.reader.cursor.eat("(") {
            while self.reader.cursor.next_item(&mut first, ")")? {
                let argument = self.argument(false)?;
                self.add_argument(block, &argument)?;
            }
        }
        self.reader.cursor.expect(":")?;
        Ok(block)
    }

    pub(super) fn successor(&mut self) -> ParseResult<BlockId> {
        let (offset, name) = (self.reader.cursor.at, self.reader.cursor.sigil_name(b'^', "a block name")?);
        Ok(self.labels.0.entry(name).or_insert_with(|| (self.module.create_block(&[]), Some(offset))).0)
    }

    pub(super) fn argument(&mut self, takes_attrs: bool) -> ParseResult<Argument> {
        let untyped = self.argument_name()?;
        self.reader.cursor.expect(":")?;
        let cx = self.module.context_mut();
        let ty = self.reader.ty(cx)?;
        let attrs = if takes_attrs { self.reader.optional_dict(cx)? } else { Attr::EMPTY_DICT };
        Ok(Argument { ty, attrs, loc: self.reader.trailing_loc(cx)?, ..untyped })
    }

    pub(super) fn argument_name(&mut self) -> ParseResult<Argument> {
        let (position, name) = (self.lines.position(self.reader.cursor.at), self.value_name()?);
        Ok(Argument { ty: Type::INDEX, attrs: Attr::EMPTY_DICT, name, position, loc: TrailingLoc::Absent })
    }

    fn add_argument(&mut self, block: BlockId, argument: &Argument) -> ParseResult<()> {
        let value = self.module.add_argument(block, argument.ty, Loc::UNKNOWN);
        self.locate(Located::Argument(value), argument.loc, argument.position);
        self.define(argument.name, value, 1)
    }
}
