//! What is known of a declared type or attribute, and how an instance of one is made.

use std::fmt;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::structs::{Definition, Details, ParameterSpec, Parameters};
use crate::text::format::{Element, Part, Variable, first_token, hidden_variable};
use crate::{Attr, AttrValue, Context, Instance, OpError, Spelling, bail, ensure, op_error};

impl Definition {
    /// The name with its sigil, such as `#my.rounding` or `!my.token`.
    pub fn name(self) -> &'static str {
        self.details().name
    }

    pub(crate) fn details(self) -> &'static Details {
        (self.0)()
    }

    pub(crate) fn is_type(self) -> bool {
        self.name().starts_with('!')
    }

    pub(crate) fn elements(self) -> &'static [Element] {
        self.details().format.as_deref().unwrap_or_default()
    }

    /// Its elements without the `<` and `>` around them, or else without the space before them.
    pub(crate) fn bare_elements(self) -> &'static [Element] {
        match self.elements() {
            [Element::Literal("<"), inner @ .., Element::Literal(">")]
            | [Element::Blank(" "), inner @ ..] => inner,
            all => all,
        }
    }

    /// Whether its text is never empty without its name.
    pub(crate) fn can_be_stripped(self) -> bool {
        !matches!(first_token(self.elements()), None | Some(Element::Group(_)))
    }

    /// Whether it is written `#dialect.name<..>`, and not `#dialect<name ..>`.
    pub(crate) fn is_dotted(self) -> bool {
        let is_bracketed =
            |elements: &[Element]| matches!(elements, [Element::Literal("<"), .., Element::Literal(">")]);
        match self.elements() {
            [] => true,
            [Element::Group(group)] if group.second.is_empty() => is_bracketed(&group.first),
            all => is_bracketed(all),
        }
    }

    /// How documentation and messages show it, such as `#my.rounding<...>`.
    pub(crate) fn outline(self) -> String {
        match self.name().split_once('.') {
            Some((dialect, short_name)) if !self.is_dotted() => format!("{dialect}<{short_name} ...>"),
            _ if self.elements().is_empty() => self.name().to_owned(),
            _ => format!("{}<...>", self.name()),
        }
    }

    /// The instance that `value` stands for, as an attribute even if it is a type.
    pub(crate) fn make(self, context: &mut Context, value: &AttrValue) -> Result<Attr, OpError> {
        if let Some(text) = value.as_str().filter(|text| text.starts_with(['#', '!'])) {
            return context.parse_attr(text).map_err(|error| OpError::new(error.message));
        }
        let parameters = self.parameters_from(context, value)?;
        Ok(context.instance_attr(Instance::new(self, &parameters)))
    }

    /// The checked parameters that `value` stands for.
    pub(crate) fn parameters_from(
        self,
        context: &mut Context,
        value: &AttrValue,
    ) -> Result<Parameters, OpError> {
        let mut parameters = Parameters::new();
        let given =
            self.spread(value).ok_or_else(|| op_error!("'{}' cannot be made from {value}", self.name()))?;
        for (spec, value) in self.details().parameters.iter().zip(given) {
            let attr = value.map(|value| spec.spelling.make(context, value)).transpose();
            parameters.push(attr.map_err(|why| op_error!("'{}' of '{}': {why}", spec.name, self.name()))?);
        }
        self.complete(context, &mut parameters).map(|()| parameters)
    }

    /// The value of each parameter, from a dictionary by name, a list of all, or an enum's own value.
    pub(crate) fn spread(self, value: &AttrValue) -> Option<SmallVec<[Option<&AttrValue>; 8]>> {
        let specs = &self.details().parameters[..];
        match (value, specs) {
            (AttrValue::Dict(entries), _) => {
                let entry =
                    |spec: &ParameterSpec| entries.iter().find(|it| it.0 == spec.name).map(|it| &it.1);
                let are_known = entries.iter().all(|it| specs.iter().any(|spec| spec.name == it.0));
                are_known.then(|| specs.iter().map(entry).collect())
            }
            (_, [ParameterSpec { spelling: Spelling::Case(_) | Spelling::Flags(_), .. }]) => {
                Some([Some(value)].into_iter().collect())
            }
            (AttrValue::List(items), _) if items.len() == specs.len() => {
                Some(items.iter().map(Some).collect())
            }
            _ => None,
        }
    }

    /// Fills in defaults, and checks the parameters. Every instance passes through here.
    pub(crate) fn complete(
        self,
        context: &mut Context,
        parameters: &mut [Option<Attr>],
    ) -> Result<(), OpError> {
        let Details { name, parameters: specs, format, check, .. } = self.details();
        let elements = format.as_ref().map_err(|reason| op_error!("'{name}' has a bad format: {reason}"))?;
        for (spec, slot) in specs.iter().zip(&mut *parameters).filter(|(_, slot)| slot.is_none()) {
            *slot = spec.default.as_ref().map(|default| spec.spelling.make(context, default)).transpose()?;
            ensure!(slot.is_some() || spec.is_optional, "'{name}' needs a value for '{}'", spec.name);
        }
        let instance = Instance::new(self, parameters);
        if let Some(hidden) =
            hidden_variable(elements, &|variable| variable.is_present_among(context, instance))
        {
            bail!("'{name}' cannot have '{}' without the anchor of its group", specs[hidden.index].name);
        }
        check(context, parameters).map_err(|why| op_error!("'{name}' {why}"))
    }
}

impl Variable {
    /// The parameter that it stands for.
    pub(crate) fn attr_among(self, parameters: &[Option<Attr>]) -> Option<Attr> {
        *parameters.get(self.index).filter(|_| self.part == Part::Attr)?
    }

    /// Whether that parameter is there, and differs from its default.
    pub(crate) fn is_present_among(self, context: &Context, instance: Instance<'_>) -> bool {
        self.attr_among(instance.parameters()).is_some_and(|attr| {
            let default = &instance.definition().details().parameters[self.index].default;
            !default.as_ref().is_some_and(|default| default.describes(context, attr))
        })
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.details(), other.details())
    }
}

impl Eq for Definition {}

impl Hash for Definition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.details(), state);
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
