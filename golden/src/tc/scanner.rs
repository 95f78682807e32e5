//! Reads the words of a spec, and places errors in its text.

use std::fmt::Display;

use ttir_ir::text::describe_foreign;
use ttir_ir::{Diagnostic, Position};

const MAX_BYTES: usize = 1 << 20;

/// How deep terms may nest. Each operator of an index expression counts as a level.
const MAX_DEPTH: usize = 128;

pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// An offset in the text.
#[derive(Clone, Copy)]
pub(super) struct Place(usize);

#[derive(Clone)]
pub(super) struct Scanner<'t> {
    text: &'t str,
    /// Never starts with a space or a comment.
    rest: &'t str,
    pub(super) depth: usize,
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_word_character)
}

impl<'t> Scanner<'t> {
    pub(super) fn new(bytes: &'t [u8]) -> Parsed<Self> {
        let start = Position { line: 1, column: 1 };
        if let Some(message) = describe_foreign(bytes) {
            return Err(Diagnostic::error(message).at(start));
        }
        if bytes.len() > MAX_BYTES {
            return Err(Diagnostic::error(format!("a spec may have {MAX_BYTES} bytes at most")).at(start));
        }
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let mut scanner = Self { text, rest: text, depth: 0 };
        if text.len() < bytes.len() {
            return Err(scanner.error_at(Place(text.len()), "the file is not UTF-8"));
        }
        scanner.advance(0);
        Ok(scanner)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn place(&self) -> Place {
        Place(self.text.len() - self.rest.len())
    }

    pub(super) fn error_at(&self, Place(offset): Place, message: impl Display) -> Diagnostic {
        let before = &self.text[..offset];
        let (line, column) =
            (before.matches('\n').count() + 1, offset - before.rfind('\n').map_or(0, |end| end + 1) + 1);
        Diagnostic::error(message.to_string()).at(Position { line: line as u32, column: column as u32 })
    }

    pub(super) fn expected(&self, what: impl Display) -> Diagnostic {
        let found = match (self.peek_word(), self.rest.chars().next()) {
            (_, None) => "the end of the file".into(),
            ("", Some(c)) => format!("{c:?}"),
            (word, _) => format!("'{word:.40}'"),
        };
        self.error_at(self.place(), format_args!("expected {what}, but found {found}"))
    }

    /// Takes `len` bytes, and passes the spaces and comments after them.
    fn advance(&mut self, len: usize) -> &'t str {
        let taken = &self.rest[..len];
        self.rest = self.rest[len..].trim_start();
        while self.rest.starts_with("//") {
            self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
        }
        taken
    }

    fn peek_word(&self) -> &'t str {
        &self.rest[..self.rest.find(|c| !is_word_character(c)).unwrap_or(self.rest.len())]
    }

    pub(super) fn sees(&self, token: &str) -> bool {
        if is_name(token) { self.peek_word() == token } else { self.rest.starts_with(token) }
    }

    /// Takes a keyword or punctuation, if it comes next.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.sees(token) && !self.advance(token.len()).is_empty()
    }

    pub(super) fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(format_args!("'{token}'"))) }
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<(&'t str, Place)> {
        let (word, place) = (self.peek_word(), self.place());
        if is_name(word) { Ok((self.advance(word.len()), place)) } else { Err(self.expected(what)) }
    }

    pub(super) fn integer(&mut self) -> Parsed<Option<i64>> {
        let (place, len) = (self.place(), self.rest.bytes().take_while(u8::is_ascii_digit).count());
        let digits = Some(self.advance(len)).filter(|digits| !digits.is_empty());
        digits.map(str::parse).transpose().map_err(|_| self.error_at(place, "the integer is too large"))
    }

    /// Takes the `x` after a size in a vector type, which needs no space after it.
    pub(super) fn times(&mut self) -> Parsed<()> {
        self.rest.starts_with('x').then(|| _ = self.advance(1)).ok_or_else(|| self.expected("'x'"))
    }

    /// The text of a number such as `2`, `-0.5` or `1e-5`, if one comes next.
    pub(super) fn number(&mut self) -> Option<&'t str> {
        let mut previous = 'e';
        let continues = |&c: &char| {
            let is_sign = matches!(c, '+' | '-') && matches!(previous, 'e' | 'E');
            previous = c;
            is_sign || c == '.' || is_word_character(c)
        };
        let starts = self.rest.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        starts.then(|| self.advance(self.rest.chars().take_while(continues).count()))
    }

    /// The text between triple quotes, if they come next.
    pub(super) fn doc(&mut self) -> Parsed<Option<&'t str>> {
        const QUOTES: &str = "\"\"\"";
        let Some(inside) = self.rest.strip_prefix(QUOTES) else { return Ok(None) };
        let (doc, _) = inside
            .split_once(QUOTES)
            .ok_or_else(|| self.error_at(self.place(), "the doc string is not closed"))?;
        self.advance(doc.len() + 2 * QUOTES.len());
        Ok(Some(doc))
    }

    /// Reads `open item, item close`, with at most `limit` items.
    pub(super) fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        limit: usize,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(format_args!("',' or '{close}'")));
            }
            if items.len() == limit {
                return Err(
                    self.error_at(self.place(), format_args!("this list may have {limit} items at most"))
                );
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Goes one level deeper. The caller restores `depth`.
    pub(super) fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(()).ok_or_else(|| {
            self.error_at(self.place(), format_args!("the expression nests more than {MAX_DEPTH} deep"))
        })
    }
}
