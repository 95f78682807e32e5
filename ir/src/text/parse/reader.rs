//! What parsing types, attributes and locations shares: aliases, caches, and the limits on both.

use super::cache::{Cache, Measured, Table};
use super::cursor::{Cursor, ParseError, ParseResult, shown};
use crate::text::limits::{MAX_LOCATION_BYTES, MAX_NESTING, max_alias_copies, max_alias_expansion};
use crate::{Attr, AttrKind, Context, Loc, Type};

/// The longest text that is worth remembering.
const LONGEST_CACHED: usize = 1024;

/// Something that an alias can stand for.
#[derive(Clone, Copy)]
pub(super) enum Aliased {
    Type(Type),
    Attr(Attr),
    Loc(Loc),
}

/// The aliases, with their sigils, in the order of definition.
struct AliasTable<'s> {
    defined: Table<&'s [u8], Aliased>,
    /// The entry after the last one found. Ops use their locations in about the order of definition.
    likely: usize,
}

impl AliasTable<'_> {
    fn get(&mut self, name: &[u8]) -> Option<Measured<Aliased>> {
        let index = match self.defined.entries.get(self.likely) {
            Some(&(likely, _)) if likely == name => self.likely,
            _ => self.defined.find(name)?,
        };
        self.likely = index + 1;
        Some(self.defined.entries[index].1)
    }
}

/// A cursor that can read types, attributes and locations.
pub(crate) struct Reader<'s> {
    pub(super) cursor: Cursor<'s>,
    pub(super) tensors: Cache<'s, Type>,
    pub(super) dicts: Cache<'s, Attr>,
    /// The function types of ops.
    pub(super) signatures: Cache<'s, Type>,
    /// What dialects declare, such as `#ttcore.argument_type<input>`.
    pub(super) declared: Cache<'s, Option<Aliased>>,
    aliases: AliasTable<'s>,
    depth: u32,
    deepest: u32,
    /// The bytes that uses of aliases have stood for so far.
    expanded: u64,
    /// The same for locations. They are printed as aliases again, so only each one's size is limited.
    expanded_locs: u64,
    /// The bytes of aliases that have been copied, and so take memory.
    copied: u64,
    /// Whether a misfit is an error, even where its dialect would keep it as text.
    pub(super) is_strict: bool,
    /// As [`ParseOptions::is_paste`](super::ParseOptions::is_paste).
    pub(super) is_paste: bool,
}

impl<'s> Reader<'s> {
    pub(super) fn new(text: &'s [u8]) -> Self {
        Self {
            cursor: Cursor::new(text),
            tensors: Cache::new(),
            dicts: Cache::new(),
            signatures: Cache::new(),
            declared: Cache::new(),
            aliases: AliasTable { defined: Table::new(), likely: 0 },
            depth: 0,
            deepest: 0,
            is_strict: false,
            is_paste: false,
            expanded: 0,
            expanded_locs: 0,
            copied: 0,
        }
    }

    /// Goes one level deeper, until the matching [`leave`](Self::leave).
    pub(super) fn enter(&mut self) -> ParseResult<()> {
        self.depth += 1;
        self.charge(0, 0)
    }

    pub(super) fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Runs `parse` one level deeper.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        self.enter()?;
        let value = parse(self);
        self.leave();
        value
    }

    /// Accounts for a value that nests `depth` deep and stands for `size` bytes.
    #[inline]
    pub(super) fn charge(&mut self, depth: u32, size: u64) -> ParseResult<()> {
        self.deepest = self.deepest.max(self.depth + depth);
        self.expanded += size;
        if self.deepest > MAX_NESTING || self.expanded > max_alias_expansion(self.cursor.text.len()) {
            return Err(self.limit_error());
        }
        Ok(())
    }

    /// Accounts for `size` bytes of an alias that are about to be copied.
    pub(super) fn charge_copy(&mut self, size: u64) -> ParseResult<()> {
        self.copied += size;
        let limit = max_alias_copies(self.cursor.text.len());
        if self.copied > limit { Err(self.expansion_error(limit)) } else { Ok(()) }
    }

    #[cold]
    fn limit_error(&self) -> ParseError {
        if self.deepest > MAX_NESTING {
            self.cursor.error(format!("this is nested deeper than the limit of {MAX_NESTING} levels"))
        } else {
            self.expansion_error(max_alias_expansion(self.cursor.text.len()))
        }
    }

    fn expansion_error(&self, limit: u64) -> ParseError {
        self.cursor
            .error(format!("aliases expand to more than the limit of {limit} bytes for a text of this size"))
    }

    fn measure<T>(&mut self, parse: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<Measured<T>> {
        let outer_deepest = std::mem::replace(&mut self.deepest, self.depth);
        let before = self.expanded + self.expanded_locs;
        let value = parse(self)?;
        let size = u32::try_from(self.expanded + self.expanded_locs - before).unwrap_or(u32::MAX);
        let depth = self.deepest - self.depth;
        self.deepest = self.deepest.max(outer_deepest);
        Ok(Measured { value, depth, size })
    }

    /// The distance to the next `byte` from `from` ahead on, if the text up to there is worth remembering.
    #[inline]
    pub(super) fn distance_to(&self, byte: u8, from: usize) -> Option<usize> {
        let rest = self.cursor.rest();
        memchr::memchr(byte, rest.get(from..rest.len().min(LONGEST_CACHED))?).map(|distance| from + distance)
    }

    /// Parses a value whose text likely ends `last` ahead, unless the same text has been parsed before.
    #[inline]
    pub(super) fn cached<T: Copy>(
        &mut self,
        last: Option<usize>,
        cache: impl for<'a> Fn(&'a mut Self) -> &'a mut Cache<'s, T>,
        parse: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let (start, rest) = (self.cursor.at, self.cursor.rest());
        let Some(last) = last else { return parse(self) };
        let text = &rest[..=last];
        if let Some(Measured { value, depth, size }) = cache(self).get(text) {
            self.charge(depth, size.into())?;
            self.cursor.advance(text.len());
            return Ok(value);
        }
        let measured = self.measure(parse)?;
        if self.cursor.token_end == start + text.len() {
            cache(self).insert(text, measured);
        }
        Ok(measured.value)
    }

    /// Parses `#name = attribute` or `!name = type`.
    pub(super) fn alias_definition(&mut self, cx: &mut Context) -> ParseResult<()> {
        let (start, sigil) = (self.cursor.at, self.cursor.peek());
        let name = self.cursor.sigil_name(sigil, "an alias name")?;
        if name.contains(&b'.') {
            return Err(ParseError::new(
                start,
                "names with a '.' are reserved for dialects, so no alias has one",
            ));
        }
        self.cursor.expect("=")?;
        let mut alias = self.measure(|reader| match sigil {
            b'!' => reader.ty(cx).map(Aliased::Type),
            _ if reader.cursor.eat_word("loc") => reader.parenthesized_loc(cx).map(Aliased::Loc),
            _ => reader.attr(cx).map(|attr| match cx.attr_kind(attr) {
                AttrKind::Loc(loc) => Aliased::Loc(loc),
                _ => Aliased::Attr(attr),
            }),
        })?;
        alias.size =
            alias.size.saturating_add(u32::try_from(self.cursor.token_end - start).unwrap_or(u32::MAX));
        if matches!(alias.value, Aliased::Loc(_)) {
            check_loc_size(alias.size.into(), start)?;
        }
        if !self.aliases.defined.insert(name, alias) {
            return Err(ParseError::new(start, format!("redefinition of alias '{}'", shown(name))));
        }
        Ok(())
    }

    /// What the alias `name`, with its sigil, stands for.
    pub(super) fn find_alias(&mut self, name: &[u8]) -> ParseResult<Option<Aliased>> {
        let Some(Measured { value, depth, size }) = self.aliases.get(name) else { return Ok(None) };
        self.charge(depth, size.into())?;
        Ok(Some(value))
    }

    /// As [`find_alias`](Self::find_alias), for an alias that is about to be written out.
    pub(super) fn find_alias_to_copy(&mut self, name: &[u8]) -> ParseResult<Option<Aliased>> {
        let before = self.expanded;
        let alias = self.find_alias(name)?;
        self.charge_copy(self.expanded - before).map(|()| alias)
    }

    /// As [`find_alias`](Self::find_alias), for the alias at `offset` where a location must stand.
    pub(super) fn find_loc_alias(&mut self, name: &[u8], offset: usize) -> ParseResult<Option<Loc>> {
        match self.aliases.get(name) {
            Some(Measured { value: Aliased::Loc(loc), depth, size }) => {
                self.expanded_locs += u64::from(size);
                self.charge(depth, 0)?;
                Ok(Some(loc))
            }
            Some(_) => {
                Err(ParseError::new(offset, format!("expected a location, but '{}' is not one", shown(name))))
            }
            None => Ok(None),
        }
    }

    /// Runs `parse`, and refuses a location that is too large with its aliases written out.
    pub(super) fn limited_loc(
        &mut self,
        parse: impl FnOnce(&mut Self) -> ParseResult<Loc>,
    ) -> ParseResult<Loc> {
        let start = self.cursor.at;
        let Measured { value, size, .. } = self.measure(parse)?;
        check_loc_size(size.into(), start)?;
        Ok(value)
    }
}

fn check_loc_size(size: u64, offset: usize) -> ParseResult<()> {
    if size > MAX_LOCATION_BYTES {
        let message = format!("this location expands to more than the limit of {MAX_LOCATION_BYTES} bytes");
        return Err(ParseError::new(offset, message));
    }
    Ok(())
}

pub(super) fn undefined_alias(name: &[u8], offset: usize) -> ParseError {
    ParseError::new(offset, format!("undefined alias '{}'", shown(name)))
}
