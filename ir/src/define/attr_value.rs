//! Attribute values as plain data, before a schema has given them their types.

use std::fmt;

use crate::{Attr, Context, DenseElements, Dims, ElementType, FloatKind, NamedAttr, TensorType, Type};

/// A value for an attribute. Builders coerce it to the kind that the op declares.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AttrValue {
    /// An attribute that is present and has no value.
    Unit,
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float.
    Float(f64),
    /// A string, a symbol's name or an enum's case.
    Str(String),
    /// A list.
    List(Vec<AttrValue>),
    /// A dictionary.
    Dict(Vec<(String, AttrValue)>),
    /// A constant tensor.
    Dense(Box<DenseElements>),
    /// A type.
    Type(Type),
    /// An attribute of the module's context, which is taken as it is.
    Attr(Attr),
}

impl AttrValue {
    /// The value, if it is an integer.
    pub fn as_int(&self) -> Option<i64> {
        let AttrValue::Int(value) = *self else { return None };
        Some(value)
    }

    /// The value, if it is a float or an integer.
    pub fn as_float(&self) -> Option<f64> {
        let AttrValue::Float(value) = *self else { return self.as_int().map(|value| value as f64) };
        Some(value)
    }

    /// The value, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        let AttrValue::Str(text) = self else { return None };
        Some(text)
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[AttrValue]> {
        let AttrValue::List(items) = self else { return None };
        Some(items)
    }

    /// The items, if it is a list of integers.
    pub fn as_ints(&self) -> Option<Dims> {
        self.as_list()?.iter().map(AttrValue::as_int).collect()
    }

    /// The attribute that the value stands for when no schema speaks: numbers are `i64` and `f64`.
    pub fn intern(&self, context: &mut Context) -> Attr {
        match self {
            AttrValue::Unit => Attr::UNIT,
            AttrValue::Bool(value) => (*value).into(),
            AttrValue::Int(value) => context.int_attr(*value, Type::I64),
            AttrValue::Float(value) => context.float_attr(*value, FloatKind::F64),
            AttrValue::Str(text) => context.string_attr(text),
            AttrValue::List(items) => {
                let items: Vec<_> = items.iter().map(|item| item.intern(context)).collect();
                context.array_attr(&items)
            }
            AttrValue::Dict(entries) => {
                let entry = |(key, value): &(String, AttrValue)| NamedAttr {
                    name: context.name(key),
                    value: value.intern(context),
                };
                let entries: Vec<_> = entries.iter().map(entry).collect();
                context.dict_attr(&entries)
            }
            AttrValue::Dense(elements) => context.dense_attr(elements),
            AttrValue::Type(ty) => context.type_attr(*ty),
            AttrValue::Attr(attr) => *attr,
        }
    }

    /// A rectangular list of lists of integers, as a matrix of `i64`.
    pub(crate) fn as_int_matrix(&self) -> Option<DenseElements> {
        let rows: Vec<Dims> = self.as_list()?.iter().map(AttrValue::as_ints).collect::<Option<_>>()?;
        let width = rows.first().map_or(0, Dims::len);
        let ty = TensorType::new([rows.len() as i64, width as i64], ElementType::I64);
        rows.iter()
            .all(|row| row.len() == width)
            .then(|| DenseElements::from_i64s(ty, rows.iter().flatten().copied()))?
    }
}

impl fmt::Display for AttrValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AttrValue::Unit => f.write_str("unit"),
            AttrValue::Bool(value) => write!(f, "{value}"),
            AttrValue::Int(value) => write!(f, "{value}"),
            AttrValue::Float(value) => write!(f, "{value:?}"),
            AttrValue::Str(text) => write!(f, "{text:?}"),
            AttrValue::List(items) => {
                write!(f, "[{}]", items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
            }
            AttrValue::Dict(_) => f.write_str("a dictionary"),
            AttrValue::Dense(elements) => write!(f, "a constant {}", elements.ty()),
            AttrValue::Type(_) => f.write_str("a type"),
            AttrValue::Attr(_) => f.write_str("the given attribute"),
        }
    }
}

macro_rules! conversions {
    ($($from:ty => $variant:ident,)*) => {$(
        impl From<$from> for AttrValue {
            fn from(value: $from) -> Self {
                AttrValue::$variant(value.into())
            }
        }
    )*};
}

conversions! {
    bool => Bool,
    i32 => Int,
    u32 => Int,
    i64 => Int,
    f32 => Float,
    f64 => Float,
    &str => Str,
    String => Str,
    DenseElements => Dense,
    Type => Type,
    Attr => Attr,
}

impl From<&DenseElements> for AttrValue {
    fn from(elements: &DenseElements) -> Self {
        elements.clone().into()
    }
}

impl<T: Clone + Into<AttrValue>> From<&[T]> for AttrValue {
    fn from(items: &[T]) -> Self {
        items.iter().cloned().collect()
    }
}

impl<T: Clone + Into<AttrValue>, const N: usize> From<&[T; N]> for AttrValue {
    fn from(items: &[T; N]) -> Self {
        items.as_slice().into()
    }
}

impl<T: Into<AttrValue>, const N: usize> From<[T; N]> for AttrValue {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<AttrValue>> From<Vec<T>> for AttrValue {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl From<Dims> for AttrValue {
    fn from(items: Dims) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<AttrValue>> FromIterator<T> for AttrValue {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        AttrValue::List(items.into_iter().map(Into::into).collect())
    }
}
