//! Parsing integer and float literals, whose meaning depends on a type that follows them.

use super::cursor::{Cursor, ParseError, ParseResult};
use crate::{ElementType, FloatKind, Signedness};

#[derive(Clone, Copy)]
enum Magnitude {
    Decimal(u128),
    Hex(u128),
    Float(f64),
}

/// A number as it was written.
#[derive(Clone, Copy)]
pub(super) struct Number {
    offset: usize,
    is_negative: bool,
    magnitude: Magnitude,
}

impl Cursor<'_> {
    pub(super) fn number(&mut self) -> ParseResult<Number> {
        let (offset, is_negative) = (self.at, self.eat("-"));
        let digits = |cursor: &Self, from| cursor.span(from, |byte| byte.is_ascii_digit());
        let mut len = digits(self, 0);
        let magnitude = if len == 0 {
            return Err(self.expected("a number"));
        } else if self.rest().starts_with(b"0x") && self.ahead(2).is_ascii_hexdigit() {
            len = self.span(2, |byte| byte.is_ascii_hexdigit());
            u128::from_str_radix(&self.ascii(len)[2..], 16).ok().map(Magnitude::Hex)
        } else if self.ahead(len) == b'.' {
            len = digits(self, len + 1);
            let exponent = len + 1 + usize::from(matches!(self.ahead(len + 1), b'+' | b'-'));
            if matches!(self.ahead(len), b'e' | b'E') && self.ahead(exponent).is_ascii_digit() {
                len = digits(self, exponent);
            }
            self.ascii(len).parse().ok().map(Magnitude::Float)
        } else {
            self.ascii(len).parse().ok().map(Magnitude::Decimal)
        };
        let magnitude =
            magnitude.ok_or_else(|| self.error("this integer is wider than the limit of 128 bits"))?;
        self.advance(len);
        Ok(Number { offset, is_negative, magnitude })
    }

    fn ascii(&self, len: usize) -> &str {
        str::from_utf8(&self.rest()[..len]).unwrap_or_default()
    }

    /// Parses one element of an `array<...>` or a `dense<...>`, and returns its bits.
    pub(super) fn element_bits(&mut self, element: ElementType) -> ParseResult<u64> {
        if element.is_bool() && matches!(self.peek_word(), "true" | "false") {
            return Ok(u64::from(self.word("a boolean")? == "true"));
        }
        let number = self.number()?;
        match element {
            ElementType::Float(kind) => number.float_bits(kind),
            _ => number.int(element).map(|value| value.unwrap_or_default() as u64),
        }
    }
}

impl Number {
    pub(super) fn is_float(self) -> bool {
        matches!(self.magnitude, Magnitude::Float(_))
    }

    fn error(self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.offset, message)
    }

    /// The value as an integer of type `element`, or `None` if it is valid but needs over 64 bits.
    pub(super) fn int(self, element: ElementType) -> ParseResult<Option<i64>> {
        let (Magnitude::Decimal(magnitude) | Magnitude::Hex(magnitude)) = self.magnitude else {
            return Err(self.error(format!("expected an integer for type '{element}', but this is a float")));
        };
        let (width, signedness) = match element {
            ElementType::Int { width, signedness } => (width, signedness),
            _ => (64, Signedness::Signed),
        };
        let bits = |value: u128| u128::BITS - value.leading_zeros();
        let fits = match signedness {
            _ if magnitude == 0 => true,
            Signedness::Unsigned if self.is_negative => false,
            _ if self.is_negative => bits(magnitude - 1) < width,
            Signedness::Signed => bits(magnitude) < width,
            _ => bits(magnitude) <= width,
        };
        if !fits {
            return Err(self.error(format!("integer constant out of range for type '{element}'")));
        }
        let value = if self.is_negative { magnitude.wrapping_neg() } else { magnitude } as i64;
        Ok((width <= 64 || bits(magnitude) < 64).then_some(value))
    }

    /// As [`float_bits`](Self::float_bits), where nothing but a float can stand, so that `1` is one too.
    pub(super) fn any_float_bits(self, kind: FloatKind) -> ParseResult<u64> {
        match self.magnitude {
            Magnitude::Decimal(value) => {
                Self { magnitude: Magnitude::Float(value as f64), ..self }.float_bits(kind)
            }
            _ => self.float_bits(kind),
        }
    }

    pub(super) fn float_bits(self, kind: FloatKind) -> ParseResult<u64> {
        match self.magnitude {
            Magnitude::Float(value) => Ok(kind.encode(if self.is_negative { -value } else { value })),
            Magnitude::Decimal(_) => Err(self.error(format!(
                "unexpected decimal integer for type '{}'; add a trailing dot to make it a float",
                kind.name()
            ))),
            Magnitude::Hex(_) if self.is_negative => {
                Err(self.error("a hexadecimal float takes no minus sign"))
            }
            Magnitude::Hex(bits) if u128::BITS - bits.leading_zeros() <= kind.width() => Ok(bits as u64),
            Magnitude::Hex(_) => {
                Err(self.error(format!("hexadecimal float out of range for type '{}'", kind.name())))
            }
        }
    }
}
