//! A type or an attribute with its rules, on the way to its definition.

use super::parameter::Field;
use super::structs::{AttrDirective, Details, ParameterSpec};
use crate::context::Handle;
use crate::text::format::{Element, Part, Scope, compile, variables};
use crate::text::{AttrParser, AttrPrinter, ParseResult, Variable};
use crate::{Attr, AttrValue, Context, Count, Definition, OpError, Parameter, Spelling, op_error};

/// The Rust value of a dialect's type or attribute. [`types!`](crate::types), [`attrs!`](crate::attrs),
/// [`enum_attr!`](crate::enum_attr) and [`flags_attr!`](crate::flags_attr) implement it.
///
/// [`Context::intern`] turns one into a handle, and [`Context::read`] turns that back.
pub trait Declared: Parameter + 'static {
    /// [`Type`](crate::Type) or [`Attr`].
    type Handle: Handle;

    /// Its name, parameters and format.
    const DEFINITION: Definition;

    #[doc(hidden)]
    fn from_parameters(context: &Context, parameters: &[Option<Attr>]) -> Option<Self>;
}

type Rule<T> = fn(&T, &Context) -> Result<(), OpError>;

/// A type or an attribute that is being declared. Its methods are what may follow `=>` in
/// [`types!`](crate::types) and [`attrs!`](crate::attrs).
pub struct AttrDeclaration<T> {
    name: &'static str,
    parameters: Vec<ParameterSpec>,
    format: Option<&'static str>,
    directives: Vec<AttrDirective>,
    rules: Vec<Rule<T>>,
}

impl<T: Declared> AttrDeclaration<T> {
    #[doc(hidden)]
    pub fn new(name: &'static str) -> Self {
        Self { name, parameters: Vec::new(), format: None, directives: Vec::new(), rules: Vec::new() }
    }

    #[doc(hidden)]
    pub fn field<F: Field>(self, name: &'static str, default: Option<F>) -> Self {
        self.parameter(name, F::SPELLING, F::IS_OPTIONAL, default.and_then(|value| value.to_slot()))
    }

    #[doc(hidden)]
    pub fn parameter(
        mut self,
        name: &'static str,
        spelling: Spelling,
        is_optional: bool,
        default: Option<AttrValue>,
    ) -> Self {
        self.parameters.push(ParameterSpec { name, spelling, is_optional, default });
        self
    }

    /// The text after the name. Without this it is `` `<` struct(params) `>` ``, or nothing if there are
    /// no parameters.
    pub fn format(self, text: &'static str) -> Self {
        Self { format: Some(text), ..self }
    }

    /// `rule` must accept every value that is parsed or built. Its message continues the name.
    pub fn check(mut self, rule: fn(&T, &Context) -> Result<(), OpError>) -> Self {
        self.rules.push(rule);
        self
    }

    /// The format may hold `custom<name>(..)` with `N` arguments, which these functions read and print.
    pub fn directive<const N: usize>(
        mut self,
        name: &'static str,
        parse: fn(&mut AttrParser<'_, '_>, [Variable; N]) -> ParseResult<()>,
        print: fn(&mut AttrPrinter<'_>, [Variable; N]),
    ) -> Self {
        self.directives.push(AttrDirective {
            name,
            arity: N,
            parse: Box::new(move |parser, all| parse(parser, std::array::from_fn(|index| all[index]))),
            print: Box::new(move |printer, all| print(printer, std::array::from_fn(|index| all[index]))),
        });
        self
    }

    #[doc(hidden)]
    pub fn finish(self) -> Details {
        let format = self.compile();
        let Self { name, parameters, directives, rules, .. } = self;
        let check = Box::new(move |context: &Context, parameters: &[Option<Attr>]| {
            let value = T::from_parameters(context, parameters);
            let value = value.ok_or_else(|| op_error!("has a parameter of the wrong kind"))?;
            rules.iter().try_for_each(|rule| rule(&value, context))
        });
        Details { name, parameters, format, directives, check }
    }

    fn compile(&self) -> Result<Vec<Element>, String> {
        let sigil = T::Handle::SIGIL;
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(crate::text::is_word_byte);
        let parts = self.name.strip_prefix(sigil).and_then(|name| name.split_once('.'));
        if !parts.is_some_and(|(dialect, name)| is_word(dialect) && is_word(name)) {
            return Err(format!("its name must have the form '{sigil}dialect.name'"));
        }
        let named = self.parameters.iter().enumerate().map(|(index, spec)| {
            let count =
                if spec.is_optional || spec.default.is_some() { Count::Optional } else { Count::Single };
            (spec.name, Variable::new(Part::Attr, index, count, spec.spelling))
        });
        let directives = self.directives.iter().map(|it| (it.name, it.arity)).collect();
        let usual = if self.parameters.is_empty() { "" } else { "`<` struct(params) `>`" };
        let scope = Scope { is_op: false, variables: named.collect(), directives };
        let elements = compile(self.format.unwrap_or(usual), &scope)?;
        let given = variables(&elements);
        match (0..self.parameters.len()).find(|&index| given.iter().all(|it| it.index != index)) {
            Some(index) => Err(format!("it lacks the parameter '{}'", self.parameters[index].name)),
            None => Ok(elements),
        }
    }
}
