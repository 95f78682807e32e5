//! Making and reading attributes.

use smallvec::SmallVec;

use super::{Attr, Context, DenseElements, ElementType, FloatKind, Loc, Name, ResourceValue, Type};
use crate::{Definition, Instance};

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key.
    pub name: Name,
    /// The value.
    pub value: Attr,
}

/// What an [`Attr`] is. [`Context::attr_kind`] reads one, and [`Context::intern_attr`] makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)] // The fields are named after the parts of the syntax.
pub enum AttrKind<'a> {
    /// `unit`, or a dictionary key without a value.
    Unit,
    /// `true`, which is also what `1 : i1` becomes.
    Bool(bool),
    /// `1 : si32`. The value is wrapped as by [`ElementType::wrap`]; a `ui64` is kept by its bits.
    Int { value: i64, ty: Type },
    /// `0.5 : f32`, by its bits: see [`FloatKind::decode`].
    Float { bits: u64, kind: FloatKind },
    /// `"text"`.
    String(&'a str),
    /// A string that is not UTF-8.
    ByteString(&'a [u8]),
    /// `@outer::@inner`: one name or more.
    SymbolRef(&'a [Name]),
    /// A type.
    Type(Type),
    /// `[1, "two"]`.
    Array(&'a [Attr]),
    /// `array<i32: 1, 2>`. Integers of every width are widened, and floats are kept by their bits.
    DenseArray { element: ElementType, values: &'a [i64] },
    /// `{a = 1, b}`, sorted by the text of the keys.
    Dict(&'a [NamedAttr]),
    /// `dense<1.5> : tensor<2xf32>`. `ty` may also be a vector of the elements' shape.
    Dense { ty: Type, elements: &'a DenseElements },
    /// `dense_resource<key> : tensor<2xf32>`: [`Context::as_dense`] gives its data.
    DenseResource { key: Name, ty: Type },
    /// `loc(...)`.
    Loc(Loc),
    /// An attribute that a dialect declares.
    Declared(Instance<'a>),
    /// Any other attribute as its whole text, with aliases expanded: `#my.unknown<a>`,
    /// `affine_map<(d0) -> (d0)>`.
    Opaque(&'a str),
}

/// The stored form of an [`AttrKind`]: each list is an index into a pool.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum AttrNode {
    Unit,
    Bool(bool),
    Int(i64, Type),
    Float(u64, FloatKind),
    String(Name),
    ByteString(u32),
    SymbolRef(u32),
    Type(Type),
    Array(u32),
    DenseArray(ElementType, u32),
    Dict(u32),
    Dense(Type, u32),
    DenseResource(Name, Type),
    Loc(Loc),
    Declared(Definition, u32),
    Opaque(Name),
}

impl Attr {
    /// `{}`, in every context.
    pub const EMPTY_DICT: Self = Self(0);
    /// `unit`, in every context.
    pub const UNIT: Self = Self(1);
    /// `false`, in every context.
    pub const FALSE: Self = Self(2);
    /// `true`, in every context.
    pub const TRUE: Self = Self(3);
}

impl From<bool> for Attr {
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

impl Context {
    pub(super) fn intern_constant_attrs(&mut self) {
        for kind in [AttrKind::Dict(&[]), AttrKind::Unit, AttrKind::Bool(false), AttrKind::Bool(true)] {
            self.intern_attr(kind);
        }
    }

    /// Interns an attribute. A dictionary is sorted, and the last of several entries with one key wins.
    pub fn intern_attr(&mut self, kind: AttrKind<'_>) -> Attr {
        let node = match kind {
            AttrKind::Unit => AttrNode::Unit,
            AttrKind::Bool(value) => AttrNode::Bool(value),
            AttrKind::Int { value, ty: Type::I1 } => AttrNode::Bool(value & 1 != 0),
            AttrKind::Int { value, ty } => AttrNode::Int(self.as_element(ty).wrap(value), ty),
            AttrKind::Float { bits, kind } => AttrNode::Float(bits, kind),
            AttrKind::String(text) => AttrNode::String(self.name(text)),
            AttrKind::ByteString(bytes) => match str::from_utf8(bytes) {
                Ok(text) => AttrNode::String(self.name(text)),
                Err(_) => AttrNode::ByteString(self.pools.bytes.intern(bytes)),
            },
            AttrKind::SymbolRef(path) => AttrNode::SymbolRef(self.pools.name_lists.intern(path)),
            AttrKind::Type(ty) => AttrNode::Type(ty),
            AttrKind::Array(items) => AttrNode::Array(self.pools.attr_lists.intern(items)),
            AttrKind::DenseArray { element, values } => {
                let wrapped: SmallVec<[i64; 16]> = values.iter().map(|&value| element.wrap(value)).collect();
                AttrNode::DenseArray(element, self.pools.ints.intern(&wrapped))
            }
            AttrKind::Dict(entries) => AttrNode::Dict(self.intern_entries(entries)),
            AttrKind::Dense { ty, elements } => AttrNode::Dense(ty, self.pools.elements.intern(elements)),
            AttrKind::DenseResource { key, ty } => AttrNode::DenseResource(key, ty),
            AttrKind::Loc(loc) => AttrNode::Loc(loc),
            AttrKind::Declared(it) => {
                AttrNode::Declared(it.definition(), self.pools.parameters.intern(it.parameters()))
            }
            AttrKind::Opaque(text) => AttrNode::Opaque(self.name(text)),
        };
        Attr(self.pools.attrs.intern(&node))
    }

    fn intern_entries(&mut self, entries: &[NamedAttr]) -> u32 {
        if entries.is_sorted_by(|a, b| self.str(a.name) < self.str(b.name)) {
            return self.pools.entries.intern(entries);
        }
        let mut sorted: SmallVec<[NamedAttr; 16]> = entries.iter().rev().copied().collect();
        sorted.sort_by_key(|entry| self.str(entry.name));
        sorted.dedup_by_key(|entry| entry.name);
        self.pools.entries.intern(&sorted)
    }

    /// Reads an attribute.
    #[inline]
    pub fn attr_kind(&self, attr: Attr) -> AttrKind<'_> {
        let pools = &*self.pools;
        match *pools.attrs.get(attr.0) {
            AttrNode::Unit => AttrKind::Unit,
            AttrNode::Bool(value) => AttrKind::Bool(value),
            AttrNode::Int(value, ty) => AttrKind::Int { value, ty },
            AttrNode::Float(bits, kind) => AttrKind::Float { bits, kind },
            AttrNode::String(text) => AttrKind::String(self.str(text)),
            AttrNode::ByteString(bytes) => AttrKind::ByteString(pools.bytes.get(bytes)),
            AttrNode::SymbolRef(path) => AttrKind::SymbolRef(pools.name_lists.get(path)),
            AttrNode::Type(ty) => AttrKind::Type(ty),
            AttrNode::Array(items) => AttrKind::Array(pools.attr_lists.get(items)),
            AttrNode::DenseArray(element, values) => {
                AttrKind::DenseArray { element, values: pools.ints.get(values) }
            }
            AttrNode::Dict(entries) => AttrKind::Dict(pools.entries.get(entries)),
            AttrNode::Dense(ty, elements) => AttrKind::Dense { ty, elements: pools.elements.get(elements) },
            AttrNode::DenseResource(key, ty) => AttrKind::DenseResource { key, ty },
            AttrNode::Loc(loc) => AttrKind::Loc(loc),
            AttrNode::Declared(definition, list) => {
                AttrKind::Declared(Instance::new(definition, pools.parameters.get(list)))
            }
            AttrNode::Opaque(text) => AttrKind::Opaque(self.str(text)),
        }
    }

    /// Interns `value : ty`, for an integer type.
    pub fn int_attr(&mut self, value: i64, ty: Type) -> Attr {
        self.intern_attr(AttrKind::Int { value, ty })
    }

    /// Interns `value`, rounded to `kind`.
    pub fn float_attr(&mut self, value: f64, kind: FloatKind) -> Attr {
        self.intern_attr(AttrKind::Float { bits: kind.encode(value), kind })
    }

    /// Interns `"text"`.
    pub fn string_attr(&mut self, text: &str) -> Attr {
        self.intern_attr(AttrKind::String(text))
    }

    /// Interns `@symbol`.
    pub fn symbol_attr(&mut self, symbol: &str) -> Attr {
        let name = self.name(symbol);
        self.intern_attr(AttrKind::SymbolRef(&[name]))
    }

    /// Interns a type as an attribute.
    pub fn type_attr(&mut self, ty: Type) -> Attr {
        self.intern_attr(AttrKind::Type(ty))
    }

    /// Interns `[items]`.
    pub fn array_attr(&mut self, items: &[Attr]) -> Attr {
        self.intern_attr(AttrKind::Array(items))
    }

    /// Interns `array<element: values>`.
    pub fn dense_array_attr(&mut self, element: ElementType, values: &[i64]) -> Attr {
        self.intern_attr(AttrKind::DenseArray { element, values })
    }

    /// Interns `dense<...>`, sharing the bytes of `elements`.
    pub fn dense_attr(&mut self, elements: &DenseElements) -> Attr {
        let ty = self.tensor_type(elements.ty());
        self.intern_attr(AttrKind::Dense { ty, elements })
    }

    /// Interns a dictionary of entries in any order.
    pub fn dict_attr(&mut self, entries: &[NamedAttr]) -> Attr {
        self.intern_attr(AttrKind::Dict(entries))
    }

    /// The entries of a dictionary, sorted by key. Any other attribute has none.
    #[inline]
    pub fn dict_entries(&self, dict: Attr) -> &[NamedAttr] {
        match *self.pools.attrs.get(dict.0) {
            AttrNode::Dict(entries) => self.pools.entries.get(entries),
            _ => &[],
        }
    }

    /// The value of `key` in a dictionary.
    pub fn dict_get(&self, dict: Attr, key: &str) -> Option<Attr> {
        if dict == Attr::EMPTY_DICT {
            return None;
        }
        self.dict_entries(dict).iter().find(|entry| self.str(entry.name) == key).map(|entry| entry.value)
    }

    /// `dict` with `key` set to `value`, or without `key` if that is `None`.
    pub fn dict_with(&mut self, dict: Attr, key: &str, value: Option<Attr>) -> Attr {
        let name = self.name(key);
        let others = self.dict_entries(dict).iter().copied().filter(|entry| entry.name != name);
        let entries: SmallVec<[NamedAttr; 16]> =
            others.chain(value.map(|value| NamedAttr { name, value })).collect();
        self.dict_attr(&entries)
    }

    /// Reads `true` or `false`.
    pub fn as_bool(&self, attr: Attr) -> Option<bool> {
        let AttrKind::Bool(value) = self.attr_kind(attr) else { return None };
        Some(value)
    }

    /// Reads an integer of any type but `i1`.
    pub fn as_int(&self, attr: Attr) -> Option<i64> {
        let AttrKind::Int { value, .. } = self.attr_kind(attr) else { return None };
        Some(value)
    }

    /// Reads a float of any format.
    pub fn as_float(&self, attr: Attr) -> Option<f64> {
        let AttrKind::Float { bits, kind } = self.attr_kind(attr) else { return None };
        Some(kind.decode(bits))
    }

    /// Reads a string.
    pub fn as_string(&self, attr: Attr) -> Option<&str> {
        let AttrKind::String(text) = self.attr_kind(attr) else { return None };
        Some(text)
    }

    /// Reads a symbol reference that is not nested, without its `@`.
    pub fn as_symbol(&self, attr: Attr) -> Option<&str> {
        let AttrKind::SymbolRef(&[name]) = self.attr_kind(attr) else { return None };
        Some(self.str(name))
    }

    /// Reads a type.
    pub fn as_type(&self, attr: Attr) -> Option<Type> {
        let AttrKind::Type(ty) = self.attr_kind(attr) else { return None };
        Some(ty)
    }

    /// Reads `[items]`.
    pub fn as_array(&self, attr: Attr) -> Option<&[Attr]> {
        let AttrKind::Array(items) = self.attr_kind(attr) else { return None };
        Some(items)
    }

    /// Reads `array<iN: values>`.
    pub fn as_int_array(&self, attr: Attr) -> Option<&[i64]> {
        let AttrKind::DenseArray { element, values } = self.attr_kind(attr) else { return None };
        element.is_int().then_some(values)
    }

    /// Reads an attribute that is kept as text.
    pub fn as_opaque(&self, attr: Attr) -> Option<&str> {
        let AttrKind::Opaque(text) = self.attr_kind(attr) else { return None };
        Some(text)
    }

    /// Reads `dense<...>`, or a `dense_resource<...>` whose data is present. No bytes are copied.
    pub fn as_dense(&self, attr: Attr) -> Option<DenseElements> {
        match self.attr_kind(attr) {
            AttrKind::Dense { elements, .. } => Some(elements.clone()),
            AttrKind::DenseResource { key, ty } => {
                let ResourceValue::Blob { data, .. } = &self.dense_resource(key)?.value else { return None };
                DenseElements::from_bytes(self.as_tensor(ty)?.clone(), data.clone())
            }
            _ => None,
        }
    }
}
