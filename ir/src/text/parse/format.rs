//! Reading text by a format. What is the same for ops, types and attributes is here.

use smallvec::{SmallVec, smallvec};

use super::cursor::{Cursor, ParseResult, is_word_start};
use crate::text::format::{Element, Group, Part, Struct, Style, Variable, first_token};
use crate::{Count, Definition, ElementType, Spelling};

/// How many formats are entered to find a first token. Only one that starts with itself needs more.
const MAX_LOOKAHEAD_DEPTH: u32 = 16;

/// A parser that keeps what the variables of a format stand for.
pub(super) trait FormatParser<'s> {
    fn cursor(&mut self) -> &mut Cursor<'s>;

    /// Reads a variable that is known to be there.
    fn required(&mut self, variable: Variable) -> ParseResult<()>;

    /// Reads `attr-dict`, `functional-type` or `custom`.
    fn directive(&mut self, element: &Element) -> ParseResult<()>;

    /// Reads a variable, unless it may be absent and something else is next.
    fn optional(&mut self, variable: Variable) -> ParseResult<()> {
        let is_there = variable.count == Count::Single || self.cursor().starts_variable(variable);
        if is_there { self.required(variable) } else { Ok(()) }
    }

    fn elements(&mut self, elements: &[Element]) -> ParseResult<()> {
        for element in elements {
            match element {
                Element::Blank(_) => {}
                Element::Literal(token) => self.cursor().expect_literal(token)?,
                Element::Variable(variable) => self.optional(*variable)?,
                Element::Group(group) if self.cursor().starts_group(group) => self.elements(&group.first)?,
                Element::Group(group) => self.elements(&group.second)?,
                Element::Clauses(clauses) => self.clauses(clauses)?,
                Element::Struct(list) => self.fields(list)?,
                _ => self.directive(element)?,
            }
        }
        Ok(())
    }

    fn clauses(&mut self, clauses: &[Vec<Element>]) -> ParseResult<()> {
        let mut is_seen: SmallVec<[bool; 16]> = smallvec![false; clauses.len()];
        while let Some(index) = clauses.iter().position(|clause| self.cursor().starts(clause, 0)) {
            if std::mem::replace(&mut is_seen[index], true) {
                return Err(self.cursor().error("this clause is given twice"));
            }
            self.elements(&clauses[index])?;
        }
        Ok(())
    }

    fn fields(&mut self, list: &Struct) -> ParseResult<()> {
        let mut is_seen: SmallVec<[bool; 16]> = smallvec![false; list.fields.len()];
        let mut ahead = *self.cursor();
        while let Some(index) = list.fields.iter().position(|field| field.0 == ahead.peek_word()) {
            let (key, variable) = &list.fields[index];
            if std::mem::replace(&mut is_seen[index], true) {
                return Err(ahead.error(format!("'{key}' is given twice")));
            }
            ahead.advance(key.len());
            ahead.expect("=")?;
            *self.cursor() = ahead;
            self.required(*variable)?;
            ahead = *self.cursor();
            if !ahead.eat(",") {
                ahead.at = ahead.text.len();
            } else if ahead.peek() == b'>' {
                *self.cursor() = ahead;
            }
        }
        if !list.may_precede_comma && is_word_start(ahead.peek()) {
            let keys: Vec<_> = list.fields.iter().map(|field| field.0.as_str()).collect();
            return Err(ahead.error(format!("expected one of the keys {}", keys.join(", "))));
        }
        match list
            .fields
            .iter()
            .zip(is_seen)
            .find(|(field, is_seen)| field.1.count == Count::Single && !is_seen)
        {
            Some(((key, _), _)) => Err(self.cursor().expected(&format!("a value for '{key}'"))),
            None => Ok(()),
        }
    }
}

impl Cursor<'_> {
    /// Takes a keyword or punctuation if it is next. An `x` may touch what follows, as in `4xf32`.
    pub(super) fn eat_literal(&mut self, token: &str) -> bool {
        let is_keyword = token != "x" && token.bytes().next().is_some_and(is_word_start);
        if is_keyword { self.eat_word(token) } else { self.eat(token) }
    }

    pub(super) fn expect_literal(&mut self, token: &str) -> ParseResult<()> {
        if self.eat_literal(token) { Ok(()) } else { Err(self.expected(&format!("'{token}'"))) }
    }

    /// Takes `separator` if an item follows it. Otherwise it belongs to what comes after the list.
    pub(super) fn eat_separator(&mut self, separator: &str, starts_item: impl Fn(Self) -> bool) -> bool {
        let mut ahead = *self;
        let has_item = ahead.eat(separator) && starts_item(ahead);
        if has_item {
            *self = ahead;
        }
        has_item
    }

    fn starts_group(mut self, group: &Group) -> bool {
        match &group.first[..] {
            [Element::Literal(","), rest @ ..] if group.may_precede_comma => {
                self.eat(",") && self.starts(rest, 0)
            }
            all => self.starts(all, 0),
        }
    }

    /// Whether the next token can be the first of `elements`.
    fn starts(mut self, elements: &[Element], depth: u32) -> bool {
        match first_token(elements) {
            None => false,
            Some(Element::Literal(token)) => self.eat_literal(token),
            Some(Element::Variable(it)) if it.part == Part::Attr => {
                self.starts_at(it.spelling, it.style, depth)
            }
            Some(Element::Variable(variable)) => self.starts_variable(*variable),
            Some(Element::Struct(list)) => list.fields.iter().any(|field| field.0 == self.peek_word()),
            Some(_) => self.starts_anything(),
        }
    }

    pub(super) fn starts_variable(self, variable: Variable) -> bool {
        match (variable.part, variable.spelling) {
            (Part::Operands, _) => self.peek() == b'%',
            (Part::Successors, _) => self.peek() == b'^',
            (Part::Regions, _) => self.peek() == if variable.style == Style::Plain { b'{' } else { b'(' },
            (Part::OperandTypes | Part::ResultTypes, Spelling::Attribute) => self.starts_type(),
            _ => self.starts_value(variable.spelling, variable.style),
        }
    }

    pub(super) fn starts_value(self, spelling: Spelling, style: Style) -> bool {
        self.starts_at(spelling, style, 0)
    }

    fn starts_at(self, spelling: Spelling, style: Style, depth: u32) -> bool {
        let (next, word) = (self.peek(), self.peek_word());
        let is_number = next.is_ascii_digit() || next == b'-' && self.ahead(1).is_ascii_digit();
        match spelling {
            Spelling::Attribute => self.starts_anything(),
            Spelling::Unit => true,
            Spelling::Bool => matches!(word, "true" | "false"),
            Spelling::IntArray(_) if style == Style::Dims => is_number || next == b'?',
            Spelling::IntArray(_) => next == b'[' || word == "array",
            Spelling::Int(_) | Spelling::Float(_) => is_number,
            Spelling::String => next == b'"',
            Spelling::SymbolName | Spelling::Symbol => next == b'@',
            Spelling::Type => self.starts_type(),
            Spelling::AffineMap => matches!(next, b'(' | b'#') || word == "affine_map",
            Spelling::Case(cases) => next == b'"' || cases.contains(&word),
            Spelling::Flags(flags) => word == "none" || flags.iter().any(|flag| flag.0 == word),
            Spelling::List(item) => self.starts_at(*item, style, depth),
            Spelling::Declared(definition) | Spelling::Bare(definition) => {
                let body = spelling.body(style).filter(|_| depth < MAX_LOOKAHEAD_DEPTH);
                if self.starts_name_of(definition) {
                    let name = &self.rest()[..self.sigil_name_len()];
                    return !name.contains(&b'.') || name == definition.name().as_bytes();
                }
                body.is_some_and(|body| self.starts(body, depth + 1))
            }
        }
    }

    /// Whether a name or an alias of the sort of `definition` is next.
    pub(super) fn starts_name_of(self, definition: Definition) -> bool {
        self.peek() == if definition.is_type() { b'!' } else { b'#' }
    }

    fn starts_type(self) -> bool {
        let word = self.peek_word();
        matches!(self.peek(), b'!' | b'(')
            || matches!(word, "tensor" | "memref" | "vector" | "complex" | "tuple" | "none")
            || ElementType::from_name(word).is_some()
    }

    fn starts_anything(self) -> bool {
        !b",:=>)]}%^\0".contains(&self.peek()) && !self.rest().starts_with(b"->")
    }
}
