//! Parsing the types and attributes that are kept as text.

use super::cursor::{Cursor, ParseError, ParseResult, is_word_byte};
use super::reader::{Aliased, Reader, undefined_alias};
use super::respell;
use crate::{Attr, AttrKind, Context};

/// What starts with `#` or `!`.
pub(super) enum DialectItem {
    /// An alias, or something that a dialect declares.
    Known(Aliased),
    Text(String),
}

impl Reader<'_> {
    pub(super) fn dialect_item(&mut self, cx: &mut Context) -> ParseResult<DialectItem> {
        let (before, start, sigil) = (self.cursor, self.cursor.at, self.cursor.peek());
        let name = self.cursor.sigil_name(sigil, "a name")?;
        let has_body = self.cursor.peek() == b'<' && self.cursor.at == self.cursor.token_end;
        if !has_body && !name.contains(&b'.') {
            let alias = self.find_alias(name)?.ok_or_else(|| undefined_alias(name, start))?;
            return Ok(DialectItem::Known(alias));
        }
        self.cursor = before;
        let last = if has_body { self.distance_to(b'>', name.len()) } else { None };
        let parse = |reader: &mut Self| {
            reader.cursor.advance(name.len());
            reader.declared(cx, name)
        };
        if let Some(declared) = self.cached(last, |reader| &mut reader.declared, parse)? {
            return Ok(DialectItem::Known(declared));
        }
        let name = String::from_utf8_lossy(name);
        let body = if has_body { self.expanded_body(cx)? } else { String::new() };
        let text = match body.get(1..body.len().saturating_sub(1)) {
            Some(inner) if !name.contains('.') && has_dotted_form(inner) => format!("{name}.{inner}"),
            _ => format!("{name}{body}"),
        };
        Ok(DialectItem::Text(text))
    }

    /// Parses a builtin attribute that has no structured form here, such as an affine map.
    pub(super) fn builtin_as_text(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        let word = self.cursor.word("an attribute")?;
        let text = match word {
            "affine_map" | "affine_set" => {
                self.cursor.expect("<")?;
                let body = respell::affine(&mut self.cursor, word == "affine_set")?;
                self.cursor.expect(">")?;
                format!("{word}<{body}>")
            }
            "distinct" => {
                self.cursor.expect("[")?;
                let id = self.cursor.decimal::<u64>("an id")?;
                self.cursor.expect("]")?;
                format!("distinct[{id}]{}", self.expanded_body(cx)?)
            }
            _ => format!("{word}{}", self.expanded_body(cx)?),
        };
        if word == "sparse" {
            return self.text_with_optional_type(cx, text);
        }
        Ok(cx.intern_attr(AttrKind::Opaque(&text)))
    }

    /// Takes `<...>` and writes out the aliases in it, since their definitions are not kept.
    fn expanded_body(&mut self, cx: &Context) -> ParseResult<String> {
        let (start, text) = (self.cursor.at, self.cursor.bracketed()?);
        let (mut scan, mut body) = (Cursor::new(text), Vec::with_capacity(text.len()));
        while !scan.is_done() {
            let len = match scan.peek() {
                b'"' => scan.string_len(0)?.0,
                b'#' | b'!' => scan.sigil_name_len(),
                _ => 1,
            };
            let token = &scan.rest()[..len];
            scan.at += len;
            let alias = if len > 1 && scan.peek() != b'<' { self.find_alias_to_copy(token)? } else { None };
            match alias {
                Some(Aliased::Type(ty)) => body.extend(cx.spell(ty).bytes()),
                Some(Aliased::Attr(attr)) => body.extend(cx.spell(attr).bytes()),
                Some(Aliased::Loc(loc)) => body.extend(cx.spell(loc).bytes()),
                None if token == b"\r" => {}
                None => body.extend_from_slice(token),
            }
        }
        String::from_utf8(body).map_err(|_| ParseError::new(start, "this text is not UTF-8"))
    }
}

/// Whether `#dialect<body>` is the same as `#dialect.body`, which is how MLIR prints it.
fn has_dotted_form(body: &str) -> bool {
    let mut cursor = Cursor { text: body.as_bytes(), at: 0, token_end: 0 };
    let starts_with_letter = cursor.peek().is_ascii_alphabetic();
    cursor.at = cursor.span(0, |byte| is_word_byte(byte) && byte != b'$');
    starts_with_letter && (cursor.is_done() || cursor.bracketed().is_ok() && cursor.token_end == body.len())
}
