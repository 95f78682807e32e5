//! The Rust types that the fields of a declared type or attribute can have.

use std::ops::RangeInclusive;

use crate::kinds::{self, read_array};
use crate::{
    Attr, AttrConstraint, AttrKind, AttrValue, Context, Dims, ElementType, FloatKind, Spelling, Type,
};

/// The type of a field in [`attrs!`](crate::attrs) and [`types!`](crate::types).
///
/// | Field | Written as |
/// |---|---|
/// | `bool`, `i32`, `i64`, `u32`, `u64`, `usize`, `f64`, `String` | `true`, `3`, `0.5`, `"text"` |
/// | [`Dims`] | `[8, 8]`, or `8x8` inside `dims(..)` |
/// | `RangeInclusive<i64>` | `[0, 7]` |
/// | [`Type`], [`ElementType`], [`Attr`] | Any type or attribute, in full |
/// | [`SymbolRef`], [`AffineMapText`] | `@name`, `(d0) -> (d0)` |
/// | An enum or a set of flags | `up`, `read \| write` |
/// | A declared attribute or type | Its text after its name, such as `<8x8>` |
/// | `Vec` of any of these | The items with commas between, and no brackets |
///
/// A field can also be an `Option` of any of them.
pub trait Parameter: Sized {
    /// How it is stored and written.
    const SPELLING: Spelling;

    /// The value of `attr`, or `None` if it is not of this kind.
    fn from_attr(context: &Context, attr: Attr) -> Option<Self>;

    /// The value as plain data, from which [`Spelling::make`] makes the attribute.
    fn to_value(&self) -> AttrValue;
}

/// A field that is written `@name`, without its `@`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRef(pub String);

/// A field that is an affine map, as its whole text: `affine_map<(d0) -> (d0)>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMapText(pub String);

macro_rules! parameters {
    ($($ty:ty = $spelling:expr, |$context:pat_param, $attr:ident| $read:expr, |$value:ident| $plain:expr;)*) => {$(
        impl Parameter for $ty {
            const SPELLING: Spelling = $spelling;

            fn from_attr($context: &Context, $attr: Attr) -> Option<Self> {
                $read
            }

            fn to_value(&self) -> AttrValue {
                let $value = self;
                $plain.into()
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty = $element:ident),*) => {
        parameters! {$(
            $ty = Spelling::Int(ElementType::$element),
            |context, attr| read_int(context, attr, ElementType::$element).map(|bits| bits as $ty),
            |value| *value as i64;
        )*}
    };
}

integers!(i32 = I32, i64 = I64, u32 = UI32, u64 = UI64, usize = UI64);

parameters! {
    bool = Spelling::Bool, |context, attr| context.as_bool(attr), |value| *value;
    f64 = Spelling::Float(FloatKind::F64), |context, attr| kinds::F64::read(context, attr), |value| *value;
    String = Spelling::String, |context, attr| context.as_string(attr).map(Into::into), |text| text.as_str();
    Attr = Spelling::Attribute, |_, attr| Some(attr), |attr| *attr;
    Type = Spelling::Type, |context, attr| context.as_type(attr), |ty| *ty;

    ElementType = Spelling::Type,
    |context, attr| context.as_type(attr).map(|ty| context.as_element(ty)),
    |element| match *element {
        ElementType::Other(ty) => AttrValue::Type(ty),
        plain => AttrValue::Str(plain.to_string()),
    };

    Dims = Spelling::IntArray(ElementType::I64),
    |context, attr| read_array(context, attr, ElementType::I64).map(Dims::from),
    |sizes| sizes.as_slice();

    RangeInclusive<i64> = Spelling::IntArray(ElementType::I64),
    |context, attr| match *read_array(context, attr, ElementType::I64)? {
        [first, last] => Some(first..=last),
        _ => None,
    },
    |range| [*range.start(), *range.end()];

    SymbolRef = Spelling::Symbol,
    |context, attr| context.as_symbol(attr).map(|name| Self(name.into())),
    |symbol| symbol.0.as_str();

    AffineMapText = Spelling::AffineMap,
    |context, attr| kinds::AffineMap::read(context, attr).map(|text| Self(text.into())),
    |map| map.0.as_str();
}

fn read_int(context: &Context, attr: Attr, element: ElementType) -> Option<i64> {
    let AttrKind::Int { value, ty } = context.attr_kind(attr) else { return None };
    (context.as_element(ty) == element).then_some(value)
}

impl<T: Parameter> Parameter for Vec<T> {
    const SPELLING: Spelling = Spelling::List(&T::SPELLING);

    fn from_attr(context: &Context, attr: Attr) -> Option<Self> {
        context.as_array(attr)?.iter().map(|&item| T::from_attr(context, item)).collect()
    }

    fn to_value(&self) -> AttrValue {
        self.iter().map(T::to_value).collect()
    }
}

/// A parameter, or an `Option` of one.
#[allow(missing_docs, reason = "only the macros use it")]
pub trait Field: Sized {
    const SPELLING: Spelling;
    const IS_OPTIONAL: bool;

    fn from_slot(context: &Context, slot: Option<Attr>) -> Option<Self>;

    fn to_slot(&self) -> Option<AttrValue>;
}

impl<T: Parameter> Field for T {
    const SPELLING: Spelling = <T as Parameter>::SPELLING;
    const IS_OPTIONAL: bool = false;

    fn from_slot(context: &Context, slot: Option<Attr>) -> Option<Self> {
        T::from_attr(context, slot?)
    }

    fn to_slot(&self) -> Option<AttrValue> {
        Some(self.to_value())
    }
}

impl<T: Parameter> Field for Option<T> {
    const SPELLING: Spelling = <T as Parameter>::SPELLING;
    const IS_OPTIONAL: bool = true;

    fn from_slot(context: &Context, slot: Option<Attr>) -> Option<Self> {
        slot.map_or(Some(None), |attr| T::from_attr(context, attr).map(Some))
    }

    fn to_slot(&self) -> Option<AttrValue> {
        self.as_ref().map(T::to_value)
    }
}
