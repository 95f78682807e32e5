//! Printing by a format. What is the same for ops, types and attributes is here.

use super::float::spell_float;
use super::sink::ValueSink;
use crate::text::AttrPrinter;
use crate::text::format::{Element, Struct, Style, Variable, find_variable};
use crate::{Attr, AttrKind, Context, Count, DYNAMIC, Instance, Parameter, Spelling, Type};

/// A printer that knows what the variables of a format stand for.
pub(super) trait FormatPrinter {
    fn literal(&mut self, text: &str);
    fn has(&self, variable: Variable) -> bool;
    /// Prints a variable, `attr-dict`, `functional-type`, `custom` or a line break.
    fn leaf(&mut self, element: &Element);

    fn elements(&mut self, elements: &[Element]) {
        for element in elements {
            match element {
                Element::Literal(text) | Element::Blank(text @ ("" | " ")) => self.literal(text),
                Element::Group(group) => self.elements(group.choose(&|variable| self.has(variable)).0),
                Element::Clauses(clauses) => {
                    for clause in clauses {
                        if find_variable(clause, &mut |variable| self.has(variable)).is_some() {
                            self.elements(clause);
                        }
                    }
                }
                Element::Struct(list) => self.fields(list),
                _ => self.leaf(element),
            }
        }
    }

    fn fields(&mut self, list: &Struct) {
        let mut lead = if list.has_leading_space { " " } else { "" };
        for (key, variable) in &list.fields {
            if variable.count == Count::Single || self.has(*variable) {
                [std::mem::replace(&mut lead, ", "), key, " = "]
                    .into_iter()
                    .for_each(|text| self.literal(text));
                self.leaf(&Element::Variable(*variable));
            }
        }
    }
}

/// Prints the whole text of a declared type or attribute.
pub(super) fn print_instance(cx: &Context, sink: &mut dyn ValueSink, instance: Instance<'_>) {
    let definition = instance.definition();
    let split_name = definition.name().split_once('.').filter(|_| !definition.is_dotted());
    match split_name {
        Some((dialect, short_name)) => {
            [dialect, "<", short_name].into_iter().for_each(|text| sink.text(text))
        }
        None => sink.text(definition.name()),
    }
    AttrPrinter { sink, cx, instance }.elements(definition.elements());
    sink.text(if split_name.is_some() { ">" } else { "" });
}

/// Prints `ty` without its name, if `variable` stands for a declared type that can go without.
pub(super) fn print_type(cx: &Context, sink: &mut dyn ValueSink, ty: Type, variable: Variable) {
    if !print_body(cx, sink, crate::context::Handle::instance(ty, cx), variable.spelling, variable.style) {
        sink.ty(ty);
    }
}

/// Prints an instance without its name, and says whether `spelling` and `style` call for that.
fn print_body(
    cx: &Context,
    sink: &mut dyn ValueSink,
    instance: Option<Instance<'_>>,
    spelling: Spelling,
    style: Style,
) -> bool {
    let instance = instance.filter(|instance| Some(instance.definition()) == spelling.definition());
    let Some((instance, body)) = instance.zip(spelling.body(style)) else { return false };
    AttrPrinter { sink, cx, instance }.elements(body);
    true
}

/// Prints `attr` as short as its known kind allows.
pub(super) fn print_spelled(
    cx: &Context,
    sink: &mut dyn ValueSink,
    attr: Attr,
    spelling: Spelling,
    style: Style,
) {
    let integer = |value: i64, element: crate::ElementType| match value {
        DYNAMIC if style == Style::Dims => "?".to_owned(),
        _ if element.is_unsigned() => (value as u64).to_string(),
        _ => value.to_string(),
    };
    match (spelling, cx.attr_kind(attr)) {
        (Spelling::Unit, _) => {}
        (Spelling::Int(element), AttrKind::Int { value, .. }) => sink.text(&integer(value, element)),
        (Spelling::Float(_), AttrKind::Float { bits, kind }) => sink.text(&spell_float(bits, kind)),
        (Spelling::SymbolName, AttrKind::String(name)) => {
            sink.text("@");
            sink.name(name);
        }
        (Spelling::IntArray(element), AttrKind::DenseArray { values, .. }) => {
            let items: Vec<_> = values.iter().map(|&value| integer(value, element)).collect();
            sink.text(&if style == Style::Dims {
                items.join("x")
            } else {
                format!("[{}]", items.join(", "))
            });
        }
        (Spelling::AffineMap, AttrKind::Opaque(text)) => {
            sink.text(text.strip_prefix("affine_map<").and_then(|map| map.strip_suffix('>')).unwrap_or(text));
        }
        (Spelling::Case(_), AttrKind::String(case)) => sink.name(case),
        (Spelling::Flags(flags), AttrKind::Int { value, .. }) => sink.text(&spell_flags(flags, value as u64)),
        (Spelling::List(item), AttrKind::Array(items)) => {
            for (index, &attr) in items.iter().enumerate() {
                sink.text(if index == 0 { "" } else { ", " });
                print_spelled(cx, sink, attr, *item, style);
            }
        }
        (Spelling::Declared(_) | Spelling::Bare(_), _) => {
            let is_aliased = !spelling.is_bare(style) && sink.as_alias(attr);
            if !is_aliased && !print_body(cx, sink, cx.instance_in(attr), spelling, style) {
                sink.attr(attr);
            }
        }
        _ => sink.attr(attr),
    }
}

fn spell_flags(flags: &[(&str, u64)], bits: u64) -> String {
    let mut left = bits;
    let is_needed = |flag: &&(&str, u64)| {
        let is_needed = flag.1 & !bits == 0 && flag.1 & left != 0;
        left &= if is_needed { !flag.1 } else { u64::MAX };
        is_needed
    };
    let words: Vec<_> = flags.iter().filter(is_needed).map(|flag| flag.0).collect();
    if words.is_empty() { "none".to_owned() } else { words.join(" | ") }
}

/// Expands to the methods that [`OpPrinter`](crate::text::OpPrinter) and [`AttrPrinter`] both have.
macro_rules! token_methods {
    () => {
        /// Prints punctuation, keywords and spaces.
        pub fn text(&mut self, text: &str) -> &mut Self {
            self.sink.text(text);
            self
        }

        /// Prints an integer without a type.
        pub fn integer(&mut self, value: i64) -> &mut Self {
            self.text(&value.to_string())
        }

        /// Prints an `f64` without a type, in digits that read back exactly.
        pub fn float(&mut self, value: f64) -> &mut Self {
            self.text(&super::float::spell_float(value.to_bits(), $crate::FloatKind::F64))
        }

        /// Prints `items` with commas between.
        pub fn list<T>(
            &mut self,
            items: impl IntoIterator<Item = T>,
            mut print: impl FnMut(&mut Self, T) -> &mut Self,
        ) -> &mut Self {
            for (index, item) in items.into_iter().enumerate() {
                print(self.text(if index == 0 { "" } else { ", " }), item);
            }
            self
        }

        /// Prints a type.
        pub fn ty(&mut self, ty: $crate::Type) -> &mut Self {
            self.sink.ty(ty);
            self
        }

        /// Prints types with commas between.
        pub fn types(&mut self, types: impl IntoIterator<Item = $crate::Type>) -> &mut Self {
            self.list(types, Self::ty)
        }

        /// Prints an attribute.
        pub fn attr(&mut self, attr: $crate::Attr) -> &mut Self {
            self.sink.attr(attr);
            self
        }

        /// Prints an argument of a directive as the format would by itself.
        pub fn variable(&mut self, variable: $crate::text::Variable) -> &mut Self {
            super::format::FormatPrinter::leaf(self, &$crate::text::format::Element::Variable(variable));
            self
        }
    };
}
pub(super) use token_methods;

impl<'p> AttrPrinter<'p> {
    token_methods!();

    /// The context, for reading.
    pub fn context(&self) -> &'p Context {
        self.cx
    }

    /// The value of a parameter, unless it is absent or no `P`.
    pub fn get<P: Parameter>(&self, variable: Variable) -> Option<P> {
        P::from_attr(self.cx, variable.attr_among(self.instance.parameters())?)
    }
}

impl FormatPrinter for AttrPrinter<'_> {
    fn literal(&mut self, text: &str) {
        self.sink.text(text);
    }

    fn has(&self, variable: Variable) -> bool {
        variable.is_present_among(self.cx, self.instance)
    }

    fn leaf(&mut self, element: &Element) {
        match element {
            Element::Variable(variable) => {
                if let Some(attr) = variable.attr_among(self.instance.parameters()) {
                    print_spelled(self.cx, self.sink, attr, variable.spelling, variable.style);
                }
            }
            Element::Custom(index, arguments) => {
                (self.instance.definition().details().directives[*index].print)(self, arguments);
            }
            _ => unreachable!("only an op's format has the other elements"),
        }
    }
}
