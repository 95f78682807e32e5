//! Format strings, compiled. One list of elements drives both the parser and the printer.

mod compile;
mod op;
mod spacing;
mod variable;

pub(crate) use self::compile::{Scope, compile};
pub(crate) use self::op::OpFormatSource;
use crate::{Count, Spelling};

/// The index of a variable that stands for all groups, as `operands` does.
pub(crate) const ALL: usize = usize::MAX;

/// What kind of thing a variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// An attribute of an op, or a parameter of a type or an attribute.
    Attr,
    Operands,
    OperandTypes,
    ResultTypes,
    Regions,
    Successors,
}

/// The directive around a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Qualified,
    Stripped,
    Bare,
    Dims,
    WithArguments,
}

/// An argument of `custom<Name>(..)`, such as `$input` or `type($input)`.
///
/// A directive's functions hand it back to their parser or printer, to set or read what it stands for.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub(crate) part: Part,
    pub(crate) index: usize,
    pub(crate) count: Count,
    pub(crate) spelling: Spelling,
    pub(crate) style: Style,
    /// Whether it is written `ref(..)`, and so is parsed elsewhere.
    pub(crate) is_ref: bool,
}

impl Variable {
    pub(crate) fn new(part: Part, index: usize, count: Count, spelling: Spelling) -> Self {
        Self { part, index, count, spelling, style: Style::Plain, is_ref: false }
    }

    /// Whether it is, or includes, group `index` of `part`.
    pub(crate) fn covers(self, part: Part, index: usize) -> bool {
        self.part == part && (self.index == index || self.index == ALL)
    }
}

impl Spelling {
    /// Whether a declared type or attribute goes without its `<` and `>` too.
    pub(crate) fn is_bare(self, style: Style) -> bool {
        style == Style::Bare || style == Style::Plain && matches!(self, Spelling::Bare(_))
    }

    /// The text of a declared type or attribute, unless it needs its name.
    pub(crate) fn body(self, style: Style) -> Option<&'static [Element]> {
        let definition = self.definition().filter(|it| style != Style::Qualified && it.can_be_stripped())?;
        Some(if self.is_bare(style) { definition.bare_elements() } else { definition.elements() })
    }
}

/// A piece of a format.
#[derive(Debug)]
pub(crate) enum Element {
    /// A keyword or punctuation.
    Literal(&'static str),
    /// What only the printer heeds: a space, a line break, or nothing.
    Blank(&'static str),
    Variable(Variable),
    Group(Group),
    /// `oilist(..)`. Each clause starts with a literal.
    Clauses(Vec<Vec<Element>>),
    Struct(Struct),
    AttrDict {
        has_keyword: bool,
    },
    FunctionalType(Variable, Variable),
    /// The position of the directive among those declared, and its arguments.
    Custom(usize, Vec<Variable>),
}

/// `(first):(second)?`. The parser chooses by the start of `first`, and the printer by the anchor.
#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) first: Vec<Element>,
    pub(crate) second: Vec<Element>,
    anchor: Vec<Variable>,
    is_anchor_in_first: bool,
    /// Whether a comma at its start may belong to the next element.
    pub(crate) may_precede_comma: bool,
}

impl Group {
    fn new(
        first: Vec<Element>,
        second: Vec<Element>,
        anchor: Vec<Variable>,
        is_anchor_in_first: bool,
    ) -> Self {
        Self { first, second, anchor, is_anchor_in_first, may_precede_comma: false }
    }

    /// The branch to print, and the other one.
    pub(crate) fn choose(&self, is_present: &dyn Fn(Variable) -> bool) -> (&[Element], &[Element]) {
        if self.anchor.iter().any(|&variable| is_present(variable)) == self.is_anchor_in_first {
            (&self.first, &self.second)
        } else {
            (&self.second, &self.first)
        }
    }
}

/// `struct(..)`.
#[derive(Debug)]
pub(crate) struct Struct {
    pub(crate) fields: Vec<(String, Variable)>,
    pub(crate) has_leading_space: bool,
    /// Whether a comma after a field may belong to the next element.
    pub(crate) may_precede_comma: bool,
}

/// The first element that the parser heeds.
pub(crate) fn first_token(elements: &[Element]) -> Option<&Element> {
    elements.iter().find(|element| !matches!(element, Element::Blank(_)))
}

/// Whether the text of `element` can start with `token`.
fn may_start_with(element: &Element, token: &str) -> bool {
    match element {
        Element::Literal(text) => *text == token,
        Element::Variable(it) => token == "{" && it.part == Part::Regions && it.style == Style::Plain,
        Element::Group(group) => [&group.first, &group.second]
            .into_iter()
            .filter_map(|it| first_token(it))
            .any(|it| may_start_with(it, token)),
        _ => false,
    }
}

/// The first variable that `elements` parse and that `select` accepts.
pub(crate) fn find_variable(
    elements: &[Element],
    select: &mut dyn FnMut(Variable) -> bool,
) -> Option<Variable> {
    elements.iter().find_map(|element| match element {
        Element::Literal(_) | Element::Blank(_) | Element::AttrDict { .. } => None,
        Element::Variable(variable) => Some(*variable).filter(|&variable| select(variable)),
        Element::Group(group) => {
            find_variable(&group.first, select).or_else(|| find_variable(&group.second, select))
        }
        Element::Clauses(clauses) => clauses.iter().find_map(|clause| find_variable(clause, select)),
        Element::Struct(list) => list.fields.iter().map(|field| field.1).find(|&variable| select(variable)),
        Element::FunctionalType(inputs, results) => [*inputs, *results].into_iter().find(|&it| select(it)),
        Element::Custom(_, arguments) => arguments.iter().copied().find(|&it| !it.is_ref && select(it)),
    })
}

/// All variables that `elements` parse, in order.
pub(crate) fn variables(elements: &[Element]) -> Vec<Variable> {
    let mut all = Vec::new();
    find_variable(elements, &mut |variable| {
        all.push(variable);
        false
    });
    all
}

/// A variable that has a value, but stands in a branch that its anchor leaves out.
pub(crate) fn hidden_variable(
    elements: &[Element],
    is_present: &dyn Fn(Variable) -> bool,
) -> Option<Variable> {
    elements.iter().find_map(|element| match element {
        Element::Group(group) => {
            let (printed, skipped) = group.choose(is_present);
            find_variable(skipped, &mut |variable| is_present(variable))
                .or_else(|| hidden_variable(printed, is_present))
        }
        Element::Clauses(clauses) => clauses.iter().find_map(|clause| hidden_variable(clause, is_present)),
        _ => None,
    })
}
