//! Numbers whose types differ among ops or among versions of the compiler.

use ttir_ir::kinds::{Si32, Si64};
use ttir_ir::{Attr, AttrValue, Context, ElementType, Parameter, Spelling, attr_kinds};

attr_kinds! {
    /// `1 : si8`, or an integer of another type.
    Si8OrInt = "si8 or another integer", reads i64, takes i64,
    |context, attr| context.as_int(attr),
    |context, value| Spelling::Int(ElementType::SI8).make(context, value).ok();

    /// `1 : si32`, or an integer of another type, which older compilers write.
    Si32OrInt = "si32 or another integer", reads i64, takes i64,
    |context, attr| context.as_int(attr),
    |context, value| Si32::make(context, value);

    /// `1 : si64`, or an integer of another type, which older compilers write.
    Si64OrInt = "si64 or another integer", reads i64, takes i64,
    |context, attr| context.as_int(attr),
    |context, value| Si64::make(context, value);
}

/// A field that is an integer with any type after it, as in `2 : i32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedInt(pub i64);

impl Parameter for TypedInt {
    const SPELLING: Spelling = Spelling::Attribute;

    fn from_attr(context: &Context, attr: Attr) -> Option<Self> {
        context.as_int(attr).map(Self)
    }

    fn to_value(&self) -> AttrValue {
        self.0.into()
    }
}

/// A field that is a float with any type after it, as in `0.5 : f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypedFloat(pub f64);

impl Parameter for TypedFloat {
    const SPELLING: Spelling = Spelling::Attribute;

    fn from_attr(context: &Context, attr: Attr) -> Option<Self> {
        context.as_float(attr).map(Self)
    }

    fn to_value(&self) -> AttrValue {
        self.0.into()
    }
}
