//! Parsing locations.

use smallvec::SmallVec;

use super::cursor::ParseResult;
use super::reader::{Reader, undefined_alias};
use crate::{Context, Loc, LocKind, Name};

/// The `loc(...)` after an op or an argument.
#[derive(Clone, Copy, Debug)]
pub(super) enum TrailingLoc {
    Absent,
    Known(Loc),
    /// An alias that is defined further on, by the offset of its use.
    Deferred(usize),
}

impl Reader<'_> {
    #[inline]
    pub(super) fn trailing_loc(&mut self, cx: &mut Context) -> ParseResult<TrailingLoc> {
        if !self.cursor.eat_word("loc") {
            return Ok(TrailingLoc::Absent);
        }
        self.cursor.expect("(")?;
        let loc = if self.cursor.peek() == b'#' {
            let (offset, _) = (self.cursor.at, self.cursor.sigil_name(b'#', "an alias")?);
            TrailingLoc::Deferred(offset)
        } else {
            TrailingLoc::Known(self.limited_loc(|reader| reader.loc(cx))?)
        };
        self.cursor.expect(")")?;
        Ok(loc)
    }

    /// The location of a [`TrailingLoc::Deferred`], once all aliases are defined.
    pub(super) fn deferred_loc(&mut self, offset: usize) -> ParseResult<Loc> {
        self.cursor.at = offset;
        self.loc_alias()
    }

    /// Parses what follows the word `loc`.
    pub(super) fn parenthesized_loc(&mut self, cx: &mut Context) -> ParseResult<Loc> {
        self.cursor.expect("(")?;
        let loc = self.limited_loc(|reader| reader.loc(cx))?;
        self.cursor.expect(")")?;
        Ok(loc)
    }

    fn loc(&mut self, cx: &mut Context) -> ParseResult<Loc> {
        match self.cursor.peek() {
            b'#' => self.loc_alias(),
            b'"' => self.named_loc(cx),
            _ if self.cursor.eat_word("unknown") => Ok(Loc::UNKNOWN),
            _ if self.cursor.eat_word("callsite") => self.nested(|reader| reader.call_site(cx)),
            _ if self.cursor.eat_word("fused") => self.nested(|reader| reader.fused(cx)),
            _ => Err(self.cursor.expected("a location")),
        }
    }

    fn loc_alias(&mut self) -> ParseResult<Loc> {
        let (offset, name) = (self.cursor.at, self.cursor.sigil_name(b'#', "an alias")?);
        let cut_off = self.is_paste.then_some(Loc::UNKNOWN);
        self.find_loc_alias(name, offset)?.or(cut_off).ok_or_else(|| undefined_alias(name, offset))
    }

    fn named_loc(&mut self, cx: &mut Context) -> ParseResult<Loc> {
        let name = cx.name(&self.cursor.string("a location")?);
        if self.cursor.eat(":") {
            return self.file_loc(name).map(|kind| cx.intern_loc(kind));
        }
        let mut child = Loc::UNKNOWN;
        if self.cursor.eat("(") {
            child = self.nested(|reader| reader.loc(cx))?;
            self.cursor.expect(")")?;
        }
        Ok(cx.intern_loc(LocKind::Name { name, child }))
    }

    fn file_loc(&mut self, file: Name) -> ParseResult<LocKind<'static>> {
        let cursor = &mut self.cursor;
        let line = cursor.decimal("a line number")?;
        let column = if cursor.eat(":") { cursor.decimal("a column number")? } else { 0 };
        if !cursor.eat_word("to") {
            return Ok(LocKind::File { file, line, column });
        }
        let end_line = if cursor.peek() == b':' { line } else { cursor.decimal("a line number")? };
        cursor.expect(":")?;
        Ok(LocKind::Range {
            file,
            start: (line, column),
            end: (end_line, cursor.decimal("a column number")?),
        })
    }

    fn call_site(&mut self, cx: &mut Context) -> ParseResult<Loc> {
        self.cursor.expect("(")?;
        let callee = self.loc(cx)?;
        self.cursor.expect_word("at")?;
        let caller = self.loc(cx)?;
        self.cursor.expect(")")?;
        Ok(cx.intern_loc(LocKind::CallSite { callee, caller }))
    }

    fn fused(&mut self, cx: &mut Context) -> ParseResult<Loc> {
        let mut metadata = None;
        if self.cursor.eat("<") {
            metadata = Some(self.attr(cx)?);
            self.cursor.expect(">")?;
        }
        self.cursor.expect("[")?;
        let (mut parts, mut first) = (SmallVec::<[Loc; 8]>::new(), true);
        while self.cursor.next_item(&mut first, "]")? {
            let part = self.loc(cx)?;
            if let LocKind::Fused { parts: inner, .. } = cx.loc_kind(part) {
                // Flattening copies them.
                self.charge_copy(size_of_val(inner) as u64)?;
            }
            parts.push(part);
        }
        Ok(cx.fused_loc(&parts, metadata))
    }
}
