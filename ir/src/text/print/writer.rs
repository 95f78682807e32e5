//! Printing types, attributes and locations.

use hashbrown::HashSet;

use super::PrintOptions;
use super::aliases::{Aliases, Item};
use super::float::spell_float;
use super::format::print_instance;
use super::output::Output;
use super::sink::ValueSink;
use crate::{
    Attr, AttrKind, Context, DYNAMIC, ElementType, FloatKind, Loc, LocKind, Name, NamedAttr, Signedness,
    Type, TypeKind,
};

/// Prints what a [`Context`] holds.
pub(super) struct Writer<'a, 'o> {
    pub(super) cx: &'a Context,
    pub(super) options: &'a PrintOptions,
    pub(super) aliases: &'a Aliases,
    pub(super) out: Output<'o>,
    /// The keys of the `dense_resource`s printed so far, in order and as a set.
    pub(super) resources: (Vec<Name>, HashSet<Name>),
}

impl<'a, 'o> Writer<'a, 'o> {
    pub(super) fn new(
        cx: &'a Context,
        options: &'a PrintOptions,
        aliases: &'a Aliases,
        out: Output<'o>,
    ) -> Self {
        Self { cx, options, aliases, out, resources: Default::default() }
    }

    /// Prints `items` with commas between, inside `open` and `close`.
    pub(super) fn list<T>(
        &mut self,
        (open, close): (&str, &str),
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        self.out.str(open);
        for (index, item) in items.into_iter().enumerate() {
            if self.out.has_failed() {
                return;
            }
            if index > 0 {
                self.out.str(", ");
            }
            print(self, item);
            self.out.drain_if_full();
        }
        self.out.str(close);
    }

    pub(super) fn ty(&mut self, ty: Type) {
        match self.cx.type_kind(ty) {
            TypeKind::Int { .. } | TypeKind::Index | TypeKind::Float(_) => {
                self.element(self.cx.as_element(ty))
            }
            TypeKind::None => self.out.str("none"),
            TypeKind::Opaque(text) => self.out.str(text),
            TypeKind::Declared(instance) => print_instance(self.cx, self, instance),
            TypeKind::Complex(part) => self.list(("complex<", ">"), [part], Self::ty),
            TypeKind::Tuple(types) => self.list(("tuple<", ">"), types.iter().copied(), Self::ty),
            TypeKind::Function { inputs, results } => {
                self.list(("(", ") -> "), inputs.iter().copied(), Self::ty);
                self.list(
                    result_brackets(self.cx, results.iter().copied()),
                    results.iter().copied(),
                    Self::ty,
                );
            }
            TypeKind::Vector { shape, element } => {
                self.shaped("vector<", Some(shape), ElementType::Other(element), &[])
            }
            TypeKind::UnrankedTensor(element) => {
                self.shaped("tensor<", None, ElementType::Other(element), &[])
            }
            TypeKind::Tensor(tensor) => {
                self.shaped("tensor<", Some(tensor.shape()), tensor.element(), &[tensor.encoding()]);
            }
            TypeKind::MemRef { shape, element, layout, space } => {
                self.shaped("memref<", shape, ElementType::Other(element), &[layout, space]);
            }
        }
    }

    fn shaped(&mut self, open: &str, shape: Option<&[i64]>, element: ElementType, attrs: &[Option<Attr>]) {
        self.out.str(open);
        if shape.is_none() {
            self.out.str("*x");
        }
        for &size in shape.unwrap_or_default() {
            match size {
                DYNAMIC => self.out.str("?"),
                _ if size < 0 => self.list(("[", "]"), [-size], |writer, size| writer.out.signed(size)),
                _ => self.out.signed(size),
            }
            self.out.str("x");
        }
        self.element(element);
        for &attr in attrs.iter().flatten() {
            self.out.str(", ");
            if open == "memref<" { self.attr_without_default_type(attr) } else { self.attr(attr) }
        }
        self.out.str(">");
    }

    pub(super) fn element(&mut self, element: ElementType) {
        match element {
            ElementType::Int { width, signedness } => {
                self.out.str(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.out.unsigned(width.into());
            }
            ElementType::Index => self.out.str("index"),
            ElementType::Float(kind) => self.out.str(kind.name()),
            ElementType::Complex(kind) => {
                self.list(("complex<", ">"), [ElementType::Float(kind)], Self::element)
            }
            ElementType::Other(ty) => self.ty(ty),
        }
    }

    /// Prints the alias of `item`, and says whether it has one.
    #[inline]
    pub(super) fn alias(&mut self, item: Item) -> bool {
        let Some((name, suffix)) = self.aliases.get(item) else { return false };
        self.out.str("#");
        self.out.str(name);
        if suffix > 0 {
            if name.ends_with(|last: char| last.is_ascii_digit()) {
                self.out.str("_");
            }
            self.out.unsigned(suffix.into());
        }
        true
    }

    /// Prints the definitions that go before the module, or those that go after it.
    pub(super) fn alias_definitions(&mut self, is_early: bool) {
        for item in self.aliases.definitions(is_early) {
            if !self.out.next_item() {
                continue;
            }
            self.alias(item);
            self.out.str(" = ");
            match item {
                Item::Attr(attr) => self.attr_without_alias(attr),
                Item::Loc(loc) => self.wrapped_loc(loc),
            }
            self.out.str("\n");
            self.out.drain_if_full();
        }
    }

    pub(super) fn attr(&mut self, attr: Attr) {
        if !self.alias(Item::Attr(attr)) {
            self.attr_without_alias(attr);
        }
    }

    /// In arrays, `i64` and `f64` go without saying.
    fn attr_without_default_type(&mut self, attr: Attr) {
        match self.cx.attr_kind(attr) {
            AttrKind::Int { value, ty: Type::I64 } => self.out.signed(value),
            AttrKind::Float { bits, kind: FloatKind::F64 } => match spell_float(bits, FloatKind::F64) {
                hex if hex.starts_with("0x") => self.attr(attr),
                decimal => self.out.str(&decimal),
            },
            _ => self.attr(attr),
        }
    }

    fn attr_without_alias(&mut self, attr: Attr) {
        match self.cx.attr_kind(attr) {
            AttrKind::Unit => self.out.str("unit"),
            AttrKind::Bool(value) => self.scalar(ElementType::I1, value.into()),
            AttrKind::Int { value, ty } => {
                self.integer(self.cx.as_element(ty), value);
                self.colon_type(ty);
            }
            AttrKind::Float { bits, kind } => {
                self.scalar(ElementType::Float(kind), bits as i64);
                self.out.str(" : ");
                self.out.str(kind.name());
            }
            AttrKind::String(text) => self.out.quoted(text.as_bytes()),
            AttrKind::ByteString(bytes) => self.out.quoted(bytes),
            AttrKind::SymbolRef(path) => {
                for (index, &name) in path.iter().enumerate() {
                    self.out.str(if index == 0 { "@" } else { "::@" });
                    self.out.name(self.cx.str(name));
                }
            }
            AttrKind::Type(ty) => self.ty(ty),
            AttrKind::Array(items) => {
                self.list(("[", "]"), items.iter().copied(), Self::attr_without_default_type)
            }
            AttrKind::Dict(entries) => self.entries(entries.iter().copied()),
            AttrKind::DenseArray { element, values } => {
                self.list(("array<", if values.is_empty() { "" } else { ": " }), [element], Self::element);
                self.list(("", ">"), values, |writer, &value| writer.scalar(element, value));
            }
            AttrKind::Dense { ty, elements } => {
                self.dense(elements);
                self.colon_type(ty);
            }
            AttrKind::DenseResource { key, ty } => {
                self.dense_resource(key);
                self.colon_type(ty);
            }
            AttrKind::Loc(loc) if self.alias(Item::Loc(loc)) => {}
            AttrKind::Loc(loc) => self.wrapped_loc(loc),
            AttrKind::Declared(instance) => print_instance(self.cx, self, instance),
            AttrKind::Opaque(text) => self.out.str(text),
        }
    }

    fn colon_type(&mut self, ty: Type) {
        self.out.str(" : ");
        self.ty(ty);
    }

    /// Prints a dictionary.
    pub(super) fn entries(&mut self, entries: impl Iterator<Item = NamedAttr>) {
        self.list(("{", "}"), entries, |writer, entry| {
            writer.out.name(writer.cx.str(entry.name));
            if entry.value != Attr::UNIT {
                writer.out.str(" = ");
                writer.attr(entry.value);
            }
        });
    }

    /// Prints an element of an array or a tensor: an integer by its value, a float by its bits.
    pub(super) fn scalar(&mut self, element: ElementType, value: i64) {
        match element {
            ElementType::Float(kind) => self.out.str(&spell_float(value as u64, kind)),
            _ if element.is_bool() => self.out.str(if value == 0 { "false" } else { "true" }),
            _ => self.integer(element, value),
        }
    }

    fn integer(&mut self, element: ElementType, value: i64) {
        if element.is_unsigned() { self.out.unsigned(value as u64) } else { self.out.signed(value) }
    }

    /// Prints `loc(...)`, using aliases only for the parts of `loc`.
    pub(super) fn wrapped_loc(&mut self, loc: Loc) {
        self.out.str("loc(");
        self.loc_without_alias(loc);
        self.out.str(")");
    }

    #[inline]
    pub(super) fn loc(&mut self, loc: Loc) {
        if !self.alias(Item::Loc(loc)) {
            self.loc_without_alias(loc);
        }
    }

    fn loc_without_alias(&mut self, loc: Loc) {
        match self.cx.loc_kind(loc) {
            LocKind::Unknown => self.out.str("unknown"),
            LocKind::File { file, line, column } => self.file_position(file, (line, column)),
            LocKind::Range { file, start, end } => {
                self.file_position(file, start);
                self.out.str(" to ");
                if end.0 != start.0 {
                    self.out.unsigned(end.0.into());
                }
                self.out.str(":");
                self.out.unsigned(end.1.into());
            }
            LocKind::Name { name, child } => {
                self.out.quoted(self.cx.str(name).as_bytes());
                if child != Loc::UNKNOWN {
                    self.list(("(", ")"), [child], Self::loc);
                }
            }
            LocKind::CallSite { callee, caller } => {
                self.list(("callsite(", " at "), [callee], Self::loc);
                self.list(("", ")"), [caller], Self::loc);
            }
            LocKind::Fused { metadata, parts } => {
                self.out.str("fused");
                if metadata.is_some() {
                    self.list(("<", ">"), metadata, Self::attr);
                }
                self.list(("[", "]"), parts.iter().copied(), Self::loc);
            }
        }
    }

    fn file_position(&mut self, file: Name, (line, column): (u32, u32)) {
        self.out.quoted(self.cx.str(file).as_bytes());
        for number in [line, column] {
            self.out.str(":");
            self.out.unsigned(number.into());
        }
    }
}

impl ValueSink for Writer<'_, '_> {
    fn text(&mut self, text: &str) {
        self.out.str(text);
    }

    fn name(&mut self, name: &str) {
        self.out.name(name);
    }

    fn ty(&mut self, ty: Type) {
        Writer::ty(self, ty);
    }

    fn attr(&mut self, attr: Attr) {
        Writer::attr(self, attr);
        self.out.drain_if_full();
    }

    fn as_alias(&mut self, attr: Attr) -> bool {
        self.alias(Item::Attr(attr))
    }
}

/// What goes around the types after an arrow: nothing for a single one that is not a function type.
#[inline]
pub(super) fn result_brackets(
    cx: &Context,
    mut results: impl Iterator<Item = Type>,
) -> (&'static str, &'static str) {
    match (results.next(), results.next()) {
        (Some(only), None) if cx.as_tensor(only).is_some() || cx.as_function(only).is_none() => ("", ""),
        _ => ("(", ")"),
    }
}
