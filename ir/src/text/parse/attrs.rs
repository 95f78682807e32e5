//! Parsing attributes.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::cursor::{ParseError, ParseResult, shown};
use super::opaque::DialectItem;
use super::reader::{Aliased, Reader};
use crate::{Attr, AttrKind, Context, ElementType, Name, NamedAttr, Type};

impl Reader<'_> {
    pub(super) fn attr(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        match self.cursor.peek() {
            b'{' => self.dict(cx),
            b'[' => self.nested(|reader| reader.array(cx)),
            b'"' => self.string_attr(cx),
            b'@' => self.symbol_ref(cx),
            b'#' => self.dialect_attr(cx),
            b'-' | b'0'..=b'9' => self.number_attr(cx),
            _ => self.keyword_attr(cx),
        }
    }

    fn keyword_attr(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        let word = self.cursor.peek_word();
        let parse: fn(&mut Self, &mut Context) -> ParseResult<Attr> = match word {
            "true" => |_, _| Ok(Attr::TRUE),
            "false" => |_, _| Ok(Attr::FALSE),
            "unit" => |_, _| Ok(Attr::UNIT),
            "array" => Self::dense_array,
            "dense" => Self::dense,
            "dense_resource" => Self::dense_resource,
            "loc" => |reader, cx| reader.parenthesized_loc(cx).map(|loc| cx.intern_attr(AttrKind::Loc(loc))),
            "affine_map" | "affine_set" | "strided" | "sparse" | "distinct" => {
                return self.builtin_as_text(cx);
            }
            _ => return self.type_attr(cx),
        };
        self.cursor.advance(word.len());
        parse(self, cx)
    }

    fn type_attr(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        let before = self.cursor;
        match self.ty(cx) {
            Ok(ty) => Ok(cx.type_attr(ty)),
            Err(_) if self.cursor.at == before.at && !matches!(before.peek(), b'(' | b'!') => {
                Err(before.expected("an attribute"))
            }
            Err(error) => Err(error),
        }
    }

    #[inline]
    pub(super) fn dict(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        self.cached(
            self.distance_to(b'}', 0),
            |reader| &mut reader.dicts,
            |reader| reader.nested(|reader| reader.uncached_dict(cx)),
        )
    }

    #[inline]
    pub(super) fn optional_dict(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        if self.cursor.peek() == b'{' { self.dict(cx) } else { Ok(Attr::EMPTY_DICT) }
    }

    fn uncached_dict(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        self.cursor.expect("{")?;
        let (mut entries, mut seen, mut first) = (SmallVec::<[NamedAttr; 8]>::new(), HashSet::new(), true);
        while self.cursor.next_item(&mut first, "}")? {
            let name = self.key(cx, &mut seen)?;
            let value = if self.cursor.eat("=") { self.attr(cx)? } else { Attr::UNIT };
            entries.push(NamedAttr { name, value });
        }
        Ok(cx.dict_attr(&entries))
    }

    fn key(&mut self, cx: &mut Context, seen: &mut HashSet<Name>) -> ParseResult<Name> {
        let (start, key) = (self.cursor.at, self.cursor.word_or_string("an attribute name")?);
        let name = cx.name(&key);
        // The dialect may have a rule for this attribute, whatever its value is.
        cx.registry().inspect(|registry| registry.load_dialect_of(key.as_bytes()));
        if key.is_empty() {
            Err(ParseError::new(start, "an attribute's name cannot be empty"))
        } else if !seen.insert(name) {
            Err(ParseError::new(
                start,
                format!("duplicate key '{}' in dictionary attribute", shown(key.as_bytes())),
            ))
        } else {
            Ok(name)
        }
    }

    fn array(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        self.cursor.expect("[")?;
        let (mut items, mut first) = (SmallVec::<[Attr; 8]>::new(), true);
        while self.cursor.next_item(&mut first, "]")? {
            items.push(self.attr(cx)?);
        }
        Ok(cx.array_attr(&items))
    }

    fn string_attr(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        let bytes = self.cursor.bytes("a string")?;
        let string = cx.intern_attr(AttrKind::ByteString(&bytes));
        if self.cursor.peek() != b':' {
            return Ok(string);
        }
        let text = cx.spell(string);
        self.text_with_optional_type(cx, text)
    }

    /// Parses `@name`.
    pub(super) fn symbol_name(&mut self, cx: &mut Context) -> ParseResult<Name> {
        if !self.cursor.eat("@") {
            return Err(self.cursor.expected("a symbol name, such as '@main'"));
        }
        Ok(cx.name(&self.cursor.word_or_string("a name after '@'")?))
    }

    fn symbol_ref(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        let mut path = SmallVec::<[Name; 2]>::new();
        while path.is_empty() || self.cursor.eat("::") {
            path.push(self.symbol_name(cx)?);
        }
        Ok(cx.intern_attr(AttrKind::SymbolRef(&path)))
    }

    fn dialect_attr(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        let start = self.cursor.at;
        match self.dialect_item(cx)? {
            // No declaration has a place for a type.
            DialectItem::Known(Aliased::Attr(attr))
                if self.cursor.peek() == b':' && self.cursor.since(start).ends_with(b">") =>
            {
                let text = cx.spell(attr);
                self.text_with_optional_type(cx, text)
            }
            DialectItem::Text(text) => self.text_with_optional_type(cx, text),
            DialectItem::Known(Aliased::Attr(attr)) => Ok(attr),
            DialectItem::Known(Aliased::Loc(loc)) => Ok(cx.intern_attr(AttrKind::Loc(loc))),
            DialectItem::Known(Aliased::Type(ty)) => Ok(cx.type_attr(ty)),
        }
    }

    fn number_attr(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        let (start, number) = (self.cursor.at, self.cursor.number()?);
        let literal = self.cursor.since(start);
        let default = if number.is_float() { Type::F64 } else { Type::I64 };
        let ty = if self.cursor.eat(":") { self.ty(cx)? } else { default };
        let kind = match cx.as_element(ty) {
            ElementType::Float(kind) => {
                Some(AttrKind::Float { bits: number.float_bits(kind)?, kind }).filter(|_| kind.width() <= 64)
            }
            element if element.is_int() => number.int(element)?.map(|value| AttrKind::Int { value, ty }),
            _ => {
                return Err(ParseError::new(
                    start,
                    format!("a number cannot have type '{}'", cx.display(ty)),
                ));
            }
        };
        Ok(match kind {
            Some(kind) => cx.intern_attr(kind),
            None => typed_text(cx, &String::from_utf8_lossy(literal), ty),
        })
    }

    fn dense_array(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        self.cursor.expect("<")?;
        let (start, ty) = (self.cursor.at, self.nested(|reader| reader.ty(cx))?);
        let element = cx.as_element(ty);
        let is_number = matches!(element, ElementType::Int { .. } | ElementType::Float(_));
        if !is_number || !matches!(element.width(), Some(1 | 8 | 16 | 24 | 32 | 40 | 48 | 56 | 64)) {
            return Err(ParseError::new(
                start,
                "expected i1, or an integer or float type of 1 to 8 whole bytes",
            ));
        }
        let mut values = SmallVec::<[i64; 8]>::new();
        while self.cursor.eat(if values.is_empty() { ":" } else { "," }) {
            values.push(self.cursor.element_bits(element)? as i64);
        }
        self.cursor.expect(">")?;
        Ok(cx.dense_array_attr(element, &values))
    }

    /// Interns `text`, with the `: type` that may follow, as an opaque attribute.
    pub(super) fn text_with_optional_type(&mut self, cx: &mut Context, text: String) -> ParseResult<Attr> {
        if !self.cursor.eat(":") {
            return Ok(cx.intern_attr(AttrKind::Opaque(&text)));
        }
        let ty = self.ty(cx)?;
        Ok(typed_text(cx, &text, ty))
    }
}

/// Interns `text : ty` as an opaque attribute.
pub(super) fn typed_text(cx: &mut Context, text: &str, ty: Type) -> Attr {
    cx.intern_attr(AttrKind::Opaque(&format!("{text} : {}", cx.spell(ty))))
}
