//! Parsing the types and attributes that dialects declare.

use smallvec::smallvec;

use super::cursor::{Cursor, ParseError, ParseResult};
use super::format::FormatParser;
use super::reader::{Aliased, Reader};
use super::tokens::token_methods;
use crate::context::Handle;
use crate::define::Parameters;
use crate::text::AttrParser;
use crate::text::format::{Element, Variable};
use crate::{Attr, AttrValue, Context, Definition, Instance, Parameter, Type};

impl Reader<'_> {
    /// Parses what follows `name`, if that is declared: `<..>` after `#my.a`, or `<a ..>` after `#my`.
    pub(super) fn declared(&mut self, cx: &mut Context, name: &[u8]) -> ParseResult<Option<Aliased>> {
        let (before, is_dotted) = (self.cursor, name.contains(&b'.'));
        let mut body = before;
        let definition = cx.registry().and_then(|registry| match is_dotted {
            true => registry.find_definition(name),
            false if body.eat("<") => {
                registry.find_definition(&[name, b".", body.word("").ok()?.as_bytes()].concat())
            }
            false => None,
        });
        let Some(definition) = definition else { return Ok(None) };
        self.cursor = body;
        let parameters = self.parameters(cx, definition, definition.elements()).and_then(|parameters| {
            if is_dotted { Ok(parameters) } else { self.cursor.expect(">").map(|()| parameters) }
        });
        match parameters.as_deref().map(|parameters| Instance::new(definition, parameters)) {
            Ok(instance) if definition.is_type() => Ok(Some(Aliased::Type(Type::intern(cx, instance)))),
            Ok(instance) => Ok(Some(Aliased::Attr(Attr::intern(cx, instance)))),
            Err(_) if !self.is_strict && cx.registry().is_some_and(|it| it.keeps_misfits(definition)) => {
                // A limit that has been passed is no misfit.
                self.charge(0, 0)?;
                // Misfits that hold one another would each keep a copy of the innermost text.
                self.charge_copy((self.cursor.at - before.at) as u64)?;
                self.cursor = before;
                Ok(None)
            }
            Err(_) => parameters.map(|_| None),
        }
    }

    /// Parses `elements`, which are all or the inside of the format of `definition`.
    pub(super) fn parameters(
        &mut self,
        cx: &mut Context,
        definition: Definition,
        elements: &[Element],
    ) -> ParseResult<Parameters> {
        let (start, count) = (self.cursor.at, definition.details().parameters.len());
        let mut parameters: Parameters = smallvec![None; count];
        self.nested(|reader| {
            AttrParser { reader, cx, definition, parameters: &mut parameters }.elements(elements)
        })?;
        definition.complete(cx, &mut parameters).map_err(|why| ParseError::new(start, why.message()))?;
        Ok(parameters)
    }
}

impl<'s> AttrParser<'_, 's> {
    token_methods!();

    /// Gives a parameter its value.
    pub fn set(&mut self, variable: Variable, value: &impl Parameter) -> ParseResult<()> {
        let value: AttrValue = value.to_value();
        let attr = variable.spelling.make(self.cx, &value).map_err(|why| self.error(why.message()))?;
        self.store(variable, attr)
    }

    /// The value of a parameter that has been read, such as one given as `ref($name)`.
    pub fn get<P: Parameter>(&self, variable: Variable) -> Option<P> {
        P::from_attr(self.cx, variable.attr_among(self.parameters)?)
    }

    fn store(&mut self, variable: Variable, attr: Attr) -> ParseResult<()> {
        let foreign = || self.reader.cursor.error("a directive has set a variable of another format");
        *self.parameters.get_mut(variable.index).ok_or_else(foreign)? = Some(attr);
        Ok(())
    }

    fn parts(&mut self) -> (&mut Reader<'s>, &mut Context) {
        (self.reader, self.cx)
    }

    fn ahead(&self) -> Cursor<'s> {
        self.reader.cursor
    }
}

impl<'s> FormatParser<'s> for AttrParser<'_, 's> {
    fn cursor(&mut self) -> &mut Cursor<'s> {
        &mut self.reader.cursor
    }

    fn required(&mut self, variable: Variable) -> ParseResult<()> {
        let attr = self.reader.spelled(self.cx, variable.spelling, variable.style)?;
        self.store(variable, attr)
    }

    fn directive(&mut self, element: &Element) -> ParseResult<()> {
        let Element::Custom(index, arguments) = element else {
            unreachable!("only an op's format has the other directives")
        };
        (self.definition.details().directives[*index].parse)(self, arguments)
    }
}
