//! From a format string to its elements.

use super::spacing::add_spaces;
use super::{Element, Group, Part, Struct, Style, Variable, first_token, may_start_with, variables};
use crate::text::parse::{is_word_byte, is_word_start};
use crate::{Count, Spelling};

const PUNCTUATION: [&str; 18] =
    ["->", "...", ":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "-", "*", "|"];

/// How deep groups and directives may nest.
const MAX_DEPTH: u32 = 16;

/// What a format can refer to.
pub(crate) struct Scope<'a> {
    pub(crate) is_op: bool,
    /// Of two with one name, the first counts.
    pub(crate) variables: Vec<(&'a str, Variable)>,
    /// The name and the number of arguments of each hand-written directive.
    pub(crate) directives: Vec<(&'a str, usize)>,
}

/// The elements of the format `text`, or what is wrong with it and where.
pub(crate) fn compile(text: &'static str, scope: &Scope<'_>) -> Result<Vec<Element>, String> {
    let mut compiler =
        Compiler { rest: text.trim_start(), scope, bound: Vec::new(), anchors: None, depth: 0 };
    let elements = compiler.elements().and_then(|elements| match compiler.rest {
        "" => Ok(elements),
        _ => Err("expected a literal, a variable or a directive".to_owned()),
    });
    let mut elements = elements.map_err(|reason| match &text[..text.len() - compiler.rest.len()] {
        "" => format!("{reason}, at the start"),
        read => format!("{reason}, after \"{}\"", read.trim()),
    })?;
    add_spaces(&mut elements, scope.is_op);
    Ok(elements)
}

pub(super) type Compiled<T> = Result<T, String>;

pub(super) fn require(condition: bool, reason: &str) -> Compiled<()> {
    if condition { Ok(()) } else { Err(reason.to_owned()) }
}

pub(super) struct Compiler<'a> {
    rest: &'static str,
    pub(super) scope: &'a Scope<'a>,
    pub(super) bound: Vec<Variable>,
    /// Inside an optional group: the variables of each element that is marked with `^`.
    anchors: Option<Vec<Vec<Variable>>>,
    depth: u32,
}

impl Compiler<'_> {
    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str) -> Compiled<()> {
        require(self.eat(token), &format!("expected '{token}'"))
    }

    pub(super) fn peek_word(&self) -> &'static str {
        let is_end = |letter: char| !letter.is_ascii_alphanumeric() && !matches!(letter, '_' | '-');
        self.rest.split(is_end).next().unwrap_or_default()
    }

    pub(super) fn word(&mut self) -> &'static str {
        let word = self.peek_word();
        self.eat(word);
        word
    }

    pub(super) fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        self.expect("(")?;
        self.depth += 1;
        require(self.depth <= MAX_DEPTH, "this is nested too deeply")?;
        let value = inner(self)?;
        self.depth -= 1;
        self.expect(")").map(|()| value)
    }

    /// `(item separator item ...)`
    fn separated<T>(&mut self, separator: &str, item: impl Fn(&mut Self) -> Compiled<T>) -> Compiled<Vec<T>> {
        self.parenthesized(|this| {
            let mut items = vec![item(this)?];
            while this.eat(separator) {
                items.push(item(this)?);
            }
            Ok(items)
        })
    }

    fn elements(&mut self) -> Compiled<Vec<Element>> {
        let mut elements = Vec::new();
        while self.rest.starts_with(|next: char| next.is_alphabetic() || matches!(next, '`' | '$' | '(')) {
            let start = elements.len();
            self.element(&mut elements)?;
            if self.eat("^") {
                self.anchor(&mut elements[start..])?;
            }
        }
        note_commas(&mut elements);
        Ok(elements)
    }

    fn element(&mut self, elements: &mut Vec<Element>) -> Compiled<()> {
        let word = self.peek_word();
        let element = match word {
            "" if self.rest.starts_with('`') => self.literal()?,
            "" if self.rest.starts_with('(') => self.group()?,
            "attr-dict" | "attr-dict-with-keyword" if self.scope.is_op => {
                require(self.depth == 0, "attr-dict cannot be optional")?;
                Element::AttrDict { has_keyword: self.word() != "attr-dict" }
            }
            "functional-type" if self.eat(word) => match self.separated(",", Self::bound_types)?[..] {
                [inputs, results] => Element::FunctionalType(inputs, results),
                _ => return Err("functional-type takes two arguments".to_owned()),
            },
            "oilist" if self.eat(word) => Element::Clauses(self.separated("|", Self::clause)?),
            "custom" if self.eat(word) => self.custom()?,
            "struct" if self.eat(word) => self.fields()?,
            "params" if self.eat(word) => return self.params(elements),
            "dims" if self.eat(word) => return self.dims(elements),
            _ => Element::Variable(self.bound_variable()?),
        };
        if let Element::Variable(Variable { spelling: Spelling::Unit, .. }) = element {
            require(self.depth > 0, "a unit attribute needs an optional group or an oilist to show in")?;
        }
        elements.push(element);
        Ok(())
    }

    fn literal(&mut self) -> Compiled<Element> {
        let (text, rest) = self.rest[1..].split_once('`').ok_or("a literal is never closed")?;
        self.rest = rest.trim_start();
        let is_keyword = text.bytes().next().is_some_and(is_word_start) && text.bytes().all(is_word_byte);
        match text {
            "" | " " => Ok(Element::Blank(text)),
            "\n" | "\\n" if self.scope.is_op => Ok(Element::Blank("\n")),
            _ if is_keyword || PUNCTUATION.contains(&text) => Ok(Element::Literal(text)),
            _ => Err("a literal must be one keyword or one punctuation mark".to_owned()),
        }
    }

    fn anchor(&mut self, marked: &mut [Element]) -> Compiled<()> {
        let anchor = variables(marked);
        require(!anchor.is_empty(), "only a variable or a directive with one can be an anchor")?;
        self.anchors.as_mut().ok_or("an anchor must be inside an optional group")?.push(anchor);
        if let [Element::Variable(variable)] = marked {
            require(may_be_absent(*variable), "an anchor must be optional or variadic, or have a default")?;
        }
        if let [only] = marked {
            insist_on(only);
        }
        Ok(())
    }

    fn group(&mut self) -> Compiled<Element> {
        let (outer_anchors, start) = (self.anchors.replace(Vec::new()), self.bound.len());
        let first = self.parenthesized(Self::elements)?;
        let is_anchor_in_first = self.anchors.as_ref().is_some_and(|anchors| !anchors.is_empty());
        let second = if self.eat(":") { self.parenthesized(Self::elements)? } else { Vec::new() };
        self.expect("?")?;
        let anchors = std::mem::replace(&mut self.anchors, outer_anchors).unwrap_or_default();
        let Ok([anchor]) = <[_; 1]>::try_from(anchors) else {
            return Err("an optional group needs exactly one anchor, marked with '^'".to_owned());
        };
        let is_recognizable = match first_token(&first) {
            Some(Element::Variable(variable)) => !matches!(variable.spelling, Spelling::Unit),
            other => matches!(other, Some(Element::Literal(_))),
        };
        require(is_recognizable, "an optional group must start with a literal or a variable")?;
        self.all_optional_since(start)?;
        Ok(Element::Group(Group::new(first, second, anchor, is_anchor_in_first)))
    }

    fn clause(&mut self) -> Compiled<Vec<Element>> {
        let (start, mut clause) = (self.bound.len(), self.elements()?);
        let is_named = matches!(clause.first(), Some(Element::Literal(_))) && self.bound.len() > start;
        require(is_named, "a clause must start with a literal and hold a variable")?;
        if self.bound.len() == start + 1 {
            clause.iter_mut().for_each(insist_on);
        }
        self.all_optional_since(start).map(|()| clause)
    }

    fn all_optional_since(&self, start: usize) -> Compiled<()> {
        match self.bound[start..].iter().find(|&&variable| !may_be_absent(variable)) {
            Some(&variable) => {
                Err(format!("'{}' is required, so it cannot be left out", self.name(variable)))
            }
            None => Ok(()),
        }
    }

    fn custom(&mut self) -> Compiled<Element> {
        self.expect("<")?;
        let name = self.word();
        self.expect(">")?;
        let index = self.scope.directives.iter().position(|directive| directive.0 == name);
        let index = index.ok_or_else(|| format!("no directive '{name}' is declared"))?;
        let arguments = self.separated(",", |this| {
            if !this.eat("ref") {
                return this.bound_variable();
            }
            let variable = this.parenthesized(Self::variable)?;
            require(this.is_bound(variable), "ref(..) needs a variable that comes earlier")?;
            Ok(Variable { is_ref: true, ..variable })
        })?;
        let wanted = self.scope.directives[index].1;
        require(
            arguments.len() == wanted,
            &format!("'{name}' takes {}", crate::counted(wanted, "argument")),
        )?;
        Ok(Element::Custom(index, arguments))
    }

    fn fields(&mut self) -> Compiled<Element> {
        let lists = self.separated(",", |this| match this.eat("params") {
            true => this.all_parameters(),
            false => Ok(vec![this.bound_variable()?]),
        })?;
        let fields: Vec<_> = lists.concat().into_iter().map(|it| (self.name(it).to_owned(), it)).collect();
        require(fields.iter().all(|field| field.1.part == Part::Attr), "struct takes only attributes")?;
        Ok(Element::Struct(Struct { fields, has_leading_space: false, may_precede_comma: false }))
    }

    fn params(&mut self, elements: &mut Vec<Element>) -> Compiled<()> {
        for (position, variable) in self.all_parameters()?.into_iter().enumerate() {
            let value = Element::Variable(Variable { count: Count::Single, ..variable });
            let first = (position > 0).then_some(Element::Literal(",")).into_iter().chain([value]).collect();
            if variable.count == Count::Single {
                elements.extend::<Vec<_>>(first);
            } else {
                require(position > 0, "params needs a first parameter that is required")?;
                let anchor = vec![variable];
                elements.push(Element::Group(Group::new(first, Vec::new(), anchor, true)));
            }
        }
        Ok(())
    }

    fn dims(&mut self, elements: &mut Vec<Element>) -> Compiled<()> {
        let sizes = self.separated(",", Self::bound_variable)?;
        for (position, &size) in sizes.iter().enumerate() {
            let fits =
                matches!((size.spelling, sizes.len()), (Spelling::IntArray(_), 1) | (Spelling::Int(_), _));
            require(fits, "dims takes one array of integers, or single integers")?;
            if position > 0 {
                elements.extend([Element::Blank(""), Element::Literal("x"), Element::Blank("")]);
            }
            elements.push(Element::Variable(Variable { style: Style::Dims, ..size }));
        }
        Ok(())
    }
}

/// Tells each element that may leave a comma alone whether a later one can take it.
fn note_commas(elements: &mut [Element]) {
    let mut is_comma_next = false;
    for element in elements.iter_mut().rev() {
        let has_comma = may_start_with(element, ",");
        match element {
            Element::Group(group) => group.may_precede_comma = is_comma_next,
            Element::Struct(list) => list.may_precede_comma = is_comma_next,
            _ => {}
        }
        is_comma_next =
            has_comma || is_comma_next && matches!(element, Element::Group(_) | Element::Blank(_));
    }
}

/// Once a group or a clause has begun, the variable that it is there for has to follow.
fn insist_on(element: &mut Element) {
    if let Element::Variable(Variable { count: count @ Count::Optional, .. }) = element {
        *count = Count::Single;
    }
}

/// A region may always be empty.
fn may_be_absent(variable: Variable) -> bool {
    variable.count != Count::Single || variable.part == Part::Regions
}
