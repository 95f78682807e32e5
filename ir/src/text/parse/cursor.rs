//! Reading tokens straight from bytes.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr3, memrchr};

use crate::{Diagnostic, Position};

/// Why text was refused, and where.
#[derive(Debug)]
pub struct ParseError(Box<Refusal>);

#[derive(Debug)]
struct Refusal {
    offset: usize,
    message: String,
    note: Option<(usize, &'static str)>,
}

/// The result of parsing a piece of text.
pub type ParseResult<T> = Result<T, ParseError>;

impl ParseError {
    #[cold]
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self(Box::new(Refusal { offset, message: message.into(), note: None }))
    }

    pub(super) fn with_note(mut self, offset: usize, message: &'static str) -> Self {
        self.0.note = Some((offset, message));
        self
    }

    pub(super) fn into_diagnostic(self, lines: &mut Lines<'_>) -> Diagnostic {
        let Refusal { offset, message, note } = *self.0;
        let diagnostic = Diagnostic::error(message).at(lines.position(offset));
        match note {
            Some((offset, message)) => diagnostic.with_note_at(lines.position(offset), message),
            None => diagnostic,
        }
    }
}

/// Turns offsets into positions, in time that grows with the distance from the last one.
pub(crate) struct Lines<'s> {
    text: &'s [u8],
    offset: usize,
    line: usize,
    line_start: usize,
}

impl<'s> Lines<'s> {
    pub(super) fn new(text: &'s [u8], first_line: u32) -> Self {
        Self { text, offset: 0, line: first_line as usize, line_start: 0 }
    }

    pub(super) fn position(&mut self, offset: usize) -> Position {
        if offset < self.line_start {
            self.line -= memchr_iter(b'\n', &self.text[offset..self.line_start]).count();
            self.line_start = memrchr(b'\n', &self.text[..offset]).map_or(0, |newline| newline + 1);
        } else if offset > self.offset {
            for newline in memchr_iter(b'\n', &self.text[self.offset..offset]) {
                self.line += 1;
                self.line_start = self.offset + newline + 1;
            }
        }
        self.offset = offset;
        let narrow = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
        Position { line: narrow(self.line), column: narrow(offset - self.line_start + 1) }
    }
}

/// Whether `byte` may follow the first letter of a bare identifier.
pub(crate) const fn is_word_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
            byte += 1;
        }
        table
    };
    TABLE[byte as usize]
}

/// Whether `byte` may start a bare identifier.
pub(in crate::text) const fn is_word_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

/// Source text as it appears in a message: clipped, since a token can be as long as the file.
pub(super) fn shown(text: &[u8]) -> String {
    const LONGEST: usize = 100;
    let ellipsis = if text.len() > LONGEST { "..." } else { "" };
    format!("{}{ellipsis}", text[..text.len().min(LONGEST)].escape_ascii())
}

/// A place in the text. It always rests on the start of a token, or at the end.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'s> {
    pub(super) text: &'s [u8],
    pub(super) at: usize,
    /// Where the previous token ended.
    pub(super) token_end: usize,
}

impl<'s> Cursor<'s> {
    pub(super) fn new(text: &'s [u8]) -> Self {
        let mut cursor = Self { text, at: 0, token_end: 0 };
        cursor.advance(0);
        cursor
    }

    /// The byte `distance` ahead, or zero past the end.
    #[inline]
    pub(super) fn ahead(&self, distance: usize) -> u8 {
        self.text.get(self.at + distance).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.ahead(0)
    }

    #[inline]
    pub(super) fn rest(&self) -> &'s [u8] {
        &self.text[self.at..]
    }

    pub(super) fn is_done(&self) -> bool {
        self.at == self.text.len()
    }

    /// The text from `start` to the end of the previous token.
    pub(super) fn since(&self, start: usize) -> &'s [u8] {
        &self.text[start..self.token_end]
    }

    /// Takes a token of `len` bytes, and skips the blanks and comments after it.
    #[inline]
    pub(super) fn advance(&mut self, len: usize) -> &'s [u8] {
        let token = &self.text[self.at..self.at + len];
        self.at += len;
        self.token_end = self.at;
        loop {
            match self.peek() {
                b' ' | b'\n' | b'\t' | b'\r' => self.at += 1,
                b'/' if self.ahead(1) == b'/' => self.skip_comment(),
                _ => return token,
            }
        }
    }

    #[inline(never)]
    fn skip_comment(&mut self) {
        self.at += memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
    }

    /// The distance to the first byte, from `from` ahead, that `accept` refuses.
    #[inline]
    pub(super) fn span(&self, from: usize, accept: impl Fn(u8) -> bool) -> usize {
        let rest = self.rest().get(from..).unwrap_or_default();
        from + rest.iter().position(|&byte| !accept(byte)).unwrap_or(rest.len())
    }

    pub(super) fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.at, message)
    }

    /// An error for a missing token. It points at the end of the last line if the next token is on another.
    #[cold]
    pub(super) fn expected(&self, what: &str) -> ParseError {
        let line_ended = self.token_end > 0 && memchr(b'\n', &self.text[self.token_end..self.at]).is_some();
        let offset = if line_ended || self.is_done() { self.token_end } else { self.at };
        let found = if self.is_done() { ", but the text ends" } else { "" };
        ParseError::new(offset, format!("expected {what}{found}"))
    }

    /// Takes the punctuation `token` if it is next.
    #[inline]
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest().starts_with(token.as_bytes());
        if is_next {
            self.advance(token.len());
        }
        is_next
    }

    #[inline]
    pub(super) fn expect(&mut self, token: &str) -> ParseResult<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    #[cold]
    fn expected_token(&self, token: &str) -> ParseError {
        self.expected(&format!("'{token}'"))
    }

    /// The bare identifier that is next, or an empty string.
    pub(super) fn peek_word(&self) -> &'s str {
        let len = if is_word_start(self.peek()) { self.span(1, is_word_byte) } else { 0 };
        str::from_utf8(&self.rest()[..len]).unwrap_or_default()
    }

    /// Takes a bare identifier.
    pub(super) fn word(&mut self, what: &str) -> ParseResult<&'s str> {
        let word = self.peek_word();
        if word.is_empty() {
            return Err(self.expected(what));
        }
        self.advance(word.len());
        Ok(word)
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        !is_word_byte(self.ahead(word.len())) && self.eat(word)
    }

    pub(super) fn expect_word(&mut self, word: &str) -> ParseResult<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_token(word)) }
    }

    /// The length of the identifier that is next, with its sigil: `%x`, `^bb1`, `#map` or `!t`.
    #[inline]
    pub(super) fn sigil_name_len(&self) -> usize {
        if self.ahead(1).is_ascii_digit() {
            self.span(2, |byte| byte.is_ascii_digit())
        } else {
            self.span(1, |byte| is_word_byte(byte) || byte == b'-')
        }
    }

    /// Takes an identifier that starts with `sigil`, and returns both.
    #[inline]
    pub(super) fn sigil_name(&mut self, sigil: u8, what: &str) -> ParseResult<&'s [u8]> {
        match self.sigil_name_len() {
            len @ 2.. if self.peek() == sigil => Ok(self.advance(len)),
            _ => Err(self.expected(what)),
        }
    }

    /// Takes decimal digits.
    pub(super) fn decimal<T: TryFrom<u64>>(&mut self, what: &str) -> ParseResult<T> {
        let len = self.span(0, |byte| byte.is_ascii_digit());
        if len == 0 {
            return Err(self.expected(what));
        }
        let value = decimal(&self.rest()[..len]).and_then(|value| T::try_from(value).ok());
        let value = value.ok_or_else(|| self.error(format!("this number is too large for {what}")))?;
        self.advance(len);
        Ok(value)
    }

    /// Whether the list that `close` ends has another item. `first` is true before the first one.
    #[inline]
    pub(super) fn next_item(&mut self, first: &mut bool, close: &str) -> ParseResult<bool> {
        if self.eat(close) {
            Ok(false)
        } else if std::mem::take(first) || self.eat(",") {
            Ok(true)
        } else {
            Err(self.expected(&format!("',' or '{close}'")))
        }
    }

    /// The length of the string literal that starts `from` ahead, and whether it has an escape.
    pub(super) fn string_len(&self, from: usize) -> ParseResult<(usize, bool)> {
        let (literal, mut len, mut has_escape) = (&self.rest()[from..], 1, false);
        while let Some(stop) = literal.get(len..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest)) {
            match literal[len + stop] {
                b'"' => return Ok((len + stop + 1, has_escape)),
                b'\\' => (len, has_escape) = (len + stop + 2, true),
                _ => break,
            }
        }
        Err(ParseError::new(self.at + from, "expected '\"' to end this string on its line"))
    }

    /// Takes a string literal and undoes its escapes.
    #[inline]
    pub(super) fn bytes(&mut self, what: &str) -> ParseResult<Cow<'s, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected(what));
        }
        let (start, (len, has_escape)) = (self.at, self.string_len(0)?);
        let body = &self.advance(len)[1..len - 1];
        if has_escape { unescape(body, start + 1).map(Cow::Owned) } else { Ok(Cow::Borrowed(body)) }
    }

    /// Takes a string literal that names something. Bytes that are not UTF-8 are replaced.
    pub(super) fn string(&mut self, what: &str) -> ParseResult<Cow<'s, str>> {
        Ok(match self.bytes(what)? {
            Cow::Borrowed(bytes) => {
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
            }
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
        })
    }

    /// Takes a bare identifier or a string literal.
    pub(super) fn word_or_string(&mut self, what: &str) -> ParseResult<Cow<'s, str>> {
        if self.peek() == b'"' { self.string(what) } else { self.word(what).map(Cow::Borrowed) }
    }

    /// Takes `<...>`, whatever it holds, as long as its brackets are balanced.
    pub(super) fn bracketed(&mut self) -> ParseResult<&'s [u8]> {
        if self.peek() != b'<' {
            return Err(self.expected_token("<"));
        }
        let (mut closers, mut len) = (vec![b'>'], 1);
        while let Some(&closer) = closers.last() {
            match self.rest()[len..] {
                [b'"', ..] => len += self.string_len(len)?.0 - 1,
                [b'-', b'>', ..] => len += 1,
                [b'<' | b'>', b'=', ..] if closer != b'>' => len += 1,
                [open @ (b'<' | b'[' | b'{'), ..] => closers.push(open + 2),
                [b'(', ..] => closers.push(b')'),
                [byte, ..] if byte == closer => drop(closers.pop()),
                [b'>' | b']' | b'}' | b')', ..] => {
                    return Err(ParseError::new(self.at + len, format!("expected '{}'", closer as char)));
                }
                [] => return Err(self.error("this '<' is never closed")),
                _ => {}
            }
            len += 1;
        }
        Ok(self.advance(len))
    }
}

/// The number that decimal digits spell, if it fits.
#[inline]
pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0_u64, |value, &digit| value.checked_mul(10)?.checked_add(u64::from(digit - b'0')))
}

/// The byte that two hexadecimal digits spell.
#[inline]
pub(super) fn hex_byte(high: u8, low: u8) -> Option<u8> {
    const DIGITS: [u8; 256] = {
        let mut table = [0xFF; 256];
        let mut byte = 0_u8;
        while byte < 128 {
            if let Some(digit) = (byte as char).to_digit(16) {
                table[byte as usize] = digit as u8;
            }
            byte += 1;
        }
        table
    };
    let (high, low) = (DIGITS[usize::from(high)], DIGITS[usize::from(low)]);
    (high | low < 16).then_some(high << 4 | low)
}

fn unescape(body: &[u8], offset: usize) -> ParseResult<Vec<u8>> {
    let (mut bytes, mut rest) = (Vec::with_capacity(body.len()), body);
    while !rest.is_empty() {
        let (byte, len) = match *rest {
            [b'\\', b'n', ..] => (Some(b'\n'), 2),
            [b'\\', b't', ..] => (Some(b'\t'), 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (Some(byte), 2),
            [b'\\', high, low, ..] => (hex_byte(high, low), 3),
            _ => (Some(rest[0]).filter(|&byte| byte != b'\\'), 1),
        };
        let unknown =
            || ParseError::new(offset + body.len() - rest.len(), "unknown escape in string literal");
        bytes.push(byte.ok_or_else(unknown)?);
        rest = &rest[len..];
    }
    Ok(bytes)
}
