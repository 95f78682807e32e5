//! The methods that [`OpParser`](super::OpParser) and [`AttrParser`](super::AttrParser) both have.

/// Expands to those methods, for a type with `fn parts(&mut self) -> (&mut Reader, &mut Context)` and
/// `fn ahead(&self) -> Cursor`. They are not a trait's, so that a directive needs no import to call them.
macro_rules! token_methods {
    () => {
        /// The context, for interning.
        pub fn context(&mut self) -> &mut $crate::Context {
            self.parts().1
        }

        /// An error at the next token.
        pub fn error(&self, message: impl Into<String>) -> $crate::text::ParseError {
            self.ahead().error(message)
        }

        /// Whether the next token starts with `text`.
        pub fn is_next(&self, text: &str) -> bool {
            self.ahead().rest().starts_with(text.as_bytes())
        }

        /// Takes `token`, which is punctuation or a keyword, if it is next.
        pub fn eat(&mut self, token: &str) -> bool {
            self.parts().0.cursor.eat_literal(token)
        }

        /// Takes `token`, which is punctuation or a keyword.
        pub fn expect(&mut self, token: &str) -> ParseResult<()> {
            self.parts().0.cursor.expect_literal(token)
        }

        /// Takes a comma if `token` follows it, and then that too.
        pub fn eat_after_comma(&mut self, token: &str) -> bool {
            self.parts().0.cursor.eat_separator(",", |mut ahead| ahead.eat_literal(token)) && self.eat(token)
        }

        /// Parses any number of items between `open` and `close`, with commas between.
        pub fn list(
            &mut self,
            open: &str,
            close: &str,
            mut item: impl FnMut(&mut Self) -> ParseResult<()>,
        ) -> ParseResult<()> {
            self.expect(open)?;
            let mut first = true;
            while self.parts().0.cursor.next_item(&mut first, close)? {
                item(self)?;
            }
            Ok(())
        }

        /// The bare word that is next, such as `up` or `my.add`, or else an empty string.
        pub fn peek_keyword(&self) -> &'s str {
            self.ahead().peek_word()
        }

        /// Parses a bare word.
        pub fn keyword(&mut self) -> ParseResult<&'s str> {
            self.parts().0.cursor.word("a keyword")
        }

        /// Parses an integer that has no type after it.
        pub fn integer(&mut self) -> ParseResult<i64> {
            self.parts().0.cursor.integer($crate::ElementType::SI64)
        }

        /// Parses a value as a format does for a field of that type: a float, a string, an enum, a list.
        pub fn parameter<P: $crate::Parameter>(&mut self) -> ParseResult<P> {
            let before = self.ahead();
            let (reader, cx) = self.parts();
            let attr = reader.spelled(cx, P::SPELLING, $crate::text::format::Style::Plain)?;
            P::from_attr(cx, attr).ok_or_else(|| before.error("this value is of the wrong kind"))
        }

        /// Parses a type.
        pub fn ty(&mut self) -> ParseResult<$crate::Type> {
            let (reader, cx) = self.parts();
            reader.ty(cx)
        }

        /// Parses one type or more, with commas between.
        pub fn types(&mut self) -> ParseResult<$crate::text::Types> {
            let (reader, cx) = self.parts();
            reader.type_list(cx)
        }

        /// Parses an attribute.
        pub fn attr(&mut self) -> ParseResult<$crate::Attr> {
            let (reader, cx) = self.parts();
            reader.attr(cx)
        }

        /// Parses an argument of a directive as the format would by itself.
        pub fn variable(&mut self, variable: $crate::text::Variable) -> ParseResult<()> {
            super::format::FormatParser::required(self, variable)
        }
    };
}
pub(super) use token_methods;
