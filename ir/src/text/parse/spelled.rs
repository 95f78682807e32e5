//! Parsing a value whose kind is known, and so is written short.

use smallvec::SmallVec;

use super::cursor::{Cursor, ParseError, ParseResult};
use super::opaque::DialectItem;
use super::reader::{Aliased, Reader};
use super::respell;
use crate::text::format::Style;
use crate::text::limits::MAX_RANK;
use crate::{Attr, AttrKind, Context, DYNAMIC, Definition, Dims, ElementType, Instance, Spelling};

impl Reader<'_> {
    pub(super) fn spelled(
        &mut self,
        cx: &mut Context,
        spelling: Spelling,
        style: Style,
    ) -> ParseResult<Attr> {
        match spelling {
            Spelling::List(item) => {
                let mut items = SmallVec::<[Attr; 8]>::new();
                let mut has_more = self.cursor.starts_value(*item, style);
                while has_more {
                    items.push(self.spelled(cx, *item, style)?);
                    has_more = self.cursor.eat_separator(",", |ahead| ahead.starts_value(*item, style));
                }
                Ok(cx.array_attr(&items))
            }
            Spelling::Declared(definition) | Spelling::Bare(definition) => match spelling.body(style) {
                Some(body) if !self.cursor.starts_name_of(definition) => {
                    let parameters = self.parameters(cx, definition, body)?;
                    Ok(cx.instance_attr(Instance::new(definition, &parameters)))
                }
                _ => self.named_instance(cx, definition),
            },
            _ => self.spelled_leaf(cx, spelling, style),
        }
    }

    /// Parses an instance of `definition` that is written in full, or as an alias.
    fn named_instance(&mut self, cx: &mut Context, definition: Definition) -> ParseResult<Attr> {
        let before = self.cursor;
        let attr = match before.starts_name_of(definition).then(|| self.dialect_item(cx)).transpose()? {
            Some(DialectItem::Known(Aliased::Attr(attr))) => Some(attr),
            Some(DialectItem::Known(Aliased::Type(ty))) => Some(cx.type_attr(ty)),
            _ => None,
        };
        let fits = |&attr: &Attr| cx.instance_in(attr).is_some_and(|it| it.definition() == definition);
        attr.filter(fits).ok_or_else(|| before.expected(&definition.outline()))
    }

    fn spelled_leaf(&mut self, cx: &mut Context, spelling: Spelling, style: Style) -> ParseResult<Attr> {
        let cursor = &mut self.cursor;
        let kind = match spelling {
            Spelling::Unit => AttrKind::Unit,
            Spelling::Bool => AttrKind::Bool(cursor.one_of(["false", "true"].into_iter())? == 1),
            Spelling::Int(element) => {
                let value =
                    if style == Style::Dims { cursor.size(element) } else { cursor.integer(element) }?;
                AttrKind::Int { value, ty: cx.element_type(element) }
            }
            Spelling::Float(kind) => AttrKind::Float { bits: cursor.number()?.any_float_bits(kind)?, kind },
            Spelling::String => AttrKind::ByteString(&cursor.bytes("a string")?),
            Spelling::SymbolName => {
                let name = self.symbol_name(cx)?;
                let text = cx.str(name).to_owned();
                return Ok(cx.string_attr(&text));
            }
            Spelling::Symbol => AttrKind::SymbolRef(&[self.symbol_name(cx)?]),
            Spelling::IntArray(element) if style == Style::Dims => {
                AttrKind::DenseArray { element, values: &cursor.sizes(element)? }
            }
            Spelling::IntArray(element) if cursor.peek_word() != "array" => {
                AttrKind::DenseArray { element, values: &cursor.integers(element)? }
            }
            Spelling::Type => AttrKind::Type(self.ty(cx)?),
            Spelling::AffineMap if cursor.peek() == b'(' => {
                AttrKind::Opaque(&format!("affine_map<{}>", respell::affine(cursor, false)?))
            }
            Spelling::Case(cases) => AttrKind::String(cases[cursor.one_of(cases.iter().copied())?]),
            Spelling::Flags(flags) => {
                AttrKind::Int { value: cursor.flags(flags)? as i64, ty: cx.element_type(ElementType::UI64) }
            }
            _ => return self.attr(cx),
        };
        Ok(cx.intern_attr(kind))
    }
}

impl Cursor<'_> {
    /// Takes one of `words`, which may be in quotes, and gives its position.
    fn one_of<'w>(&mut self, words: impl Iterator<Item = &'w str> + Clone) -> ParseResult<usize> {
        let (before, word) = (*self, self.word_or_string("a keyword").ok());
        let position = words.clone().position(|known| Some(known) == word.as_deref());
        position.ok_or_else(|| before.expected(&format!("one of {}", words.collect::<Vec<_>>().join(", "))))
    }

    fn flags(&mut self, flags: &[(&str, u64)]) -> ParseResult<u64> {
        let mut bits = 0;
        loop {
            let position = self.one_of(flags.iter().map(|flag| flag.0).chain(["none"]))?;
            bits |= flags.get(position).map_or(0, |flag| flag.1);
            if !self.eat("|") {
                return Ok(bits);
            }
        }
    }

    pub(super) fn integer(&mut self, element: ElementType) -> ParseResult<i64> {
        let (start, number) = (self.at, self.number()?);
        number.int(element)?.ok_or_else(|| ParseError::new(start, "this integer needs more than 64 bits"))
    }

    fn integers(&mut self, element: ElementType) -> ParseResult<Dims> {
        self.expect("[")?;
        let (mut values, mut first) = (Dims::new(), true);
        while self.next_item(&mut first, "]")? {
            values.push(self.integer(element)?);
        }
        Ok(values)
    }

    /// A number between `x`s. It is decimal, since `0x8` is two of them.
    fn size(&mut self, element: ElementType) -> ParseResult<i64> {
        let start = self.at;
        let size = match self.peek() {
            b'?' if self.eat("?") => DYNAMIC,
            b'-' if self.eat("-") => -self.decimal::<i64>("a dimension")?,
            _ => self.decimal("a dimension")?,
        };
        if element.wrap(size) != size || size < 0 && element.is_unsigned() {
            return Err(ParseError::new(
                start,
                format!("this dimension is out of range for type '{element}'"),
            ));
        }
        Ok(size)
    }

    fn sizes(&mut self, element: ElementType) -> ParseResult<Dims> {
        let starts_size = |ahead: Self| ahead.starts_value(Spelling::IntArray(element), Style::Dims);
        let (mut sizes, mut has_more) = (Dims::new(), starts_size(*self));
        while has_more {
            if sizes.len() == MAX_RANK {
                return Err(self.rank_error());
            }
            sizes.push(self.size(element)?);
            has_more = self.eat_separator("x", starts_size);
        }
        Ok(sizes)
    }

    pub(super) fn rank_error(&self) -> ParseError {
        self.error(format!("this shape has more dimensions than the limit of {MAX_RANK}"))
    }
}
