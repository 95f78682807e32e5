//! The common kinds of attribute, for use in [`ops!`](crate::ops).
//!
//! Every integer reads as `i64`, every float as `f64`, and every list of integers as a list of `i64`.

use std::ops::RangeInclusive;

use crate::{
    Attr, AttrKind, AttrValue, Context, DenseElements, Dims, ElementType, FloatKind, Spelling, Type,
    attr_kinds,
};

const I32_RANGE: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;
const I64_RANGE: RangeInclusive<i64> = i64::MIN..=i64::MAX;

attr_kinds! {
    /// Any attribute.
    AnyAttr = "attribute", reads Attr, takes AttrValue,
    |_, attr| Some(attr),
    |context, value| Some(value.intern(context));

    /// An attribute without a value.
    Unit = "unit", reads (), takes AttrValue, spelled Spelling::Unit,
    |_, attr| (attr == Attr::UNIT).then_some(()),
    |_, value| matches!(value, AttrValue::Unit | AttrValue::Bool(true)).then_some(Attr::UNIT);

    /// `true` or `false`.
    Bool = "bool", reads bool, takes bool, spelled Spelling::Bool,
    |context, attr| context.as_bool(attr),
    |context, value| Some(value.intern(context));

    /// `1 : i32`.
    I32 = "i32", reads i64, takes i64, spelled Spelling::Int(ElementType::I32),
    |context, attr| read_int(context, attr, Type::I32),
    |context, value| make_int(context, value, Type::I32, I32_RANGE);

    /// `1 : si32`.
    Si32 = "si32", reads i64, takes i64, spelled Spelling::Int(ElementType::SI32),
    |context, attr| read_int(context, attr, Type::SI32),
    |context, value| make_int(context, value, Type::SI32, I32_RANGE);

    /// `1 : ui32`.
    Ui32 = "ui32", reads i64, takes i64, spelled Spelling::Int(ElementType::UI32),
    |context, attr| read_int(context, attr, Type::UI32),
    |context, value| make_int(context, value, Type::UI32, 0..=u32::MAX.into());

    /// `1 : i64`, or just `1`.
    I64 = "i64", reads i64, takes i64, spelled Spelling::Int(ElementType::I64),
    |context, attr| read_int(context, attr, Type::I64),
    |context, value| make_int(context, value, Type::I64, I64_RANGE);

    /// `1 : si64`.
    Si64 = "si64", reads i64, takes i64, spelled Spelling::Int(ElementType::SI64),
    |context, attr| read_int(context, attr, Type::SI64),
    |context, value| make_int(context, value, Type::SI64, I64_RANGE);

    /// `0.5 : f32`.
    F32 = "f32", reads f64, takes f64, spelled Spelling::Float(FloatKind::F32),
    |context, attr| read_float(context, attr, FloatKind::F32),
    |context, value| Some(context.float_attr(value.as_float()?, FloatKind::F32));

    /// `0.5 : f64`, or just `0.5`.
    F64 = "f64", reads f64, takes f64, spelled Spelling::Float(FloatKind::F64),
    |context, attr| read_float(context, attr, FloatKind::F64),
    |context, value| Some(context.float_attr(value.as_float()?, FloatKind::F64));

    /// `"text"`.
    Str = "string", reads &'a str, takes &'a str, spelled Spelling::String,
    |context, attr| context.as_string(attr),
    |context, value| Some(context.string_attr(value.as_str()?));

    /// A string that an op's format writes as `@name`, such as the name of a symbol that the op defines.
    SymbolName = "string", reads &'a str, takes &'a str, spelled Spelling::SymbolName,
    |context, attr| Str::read(context, attr),
    |context, value| Str::make(context, value);

    /// `@name`, read and given without its `@`.
    Symbol = "symbol", reads &'a str, takes &'a str, spelled Spelling::Symbol,
    |context, attr| context.as_symbol(attr),
    |context, value| Some(context.symbol_attr(value.as_str()?));

    /// `[1 : i32, 2 : i32]`.
    I32List = "[i32]", reads Dims, takes &'a [i64],
    |context, attr| context.as_array(attr)?.iter().map(|&item| I32::read(context, item)).collect(),
    |context, value| {
        let items = value.as_list()?.iter().map(|item| I32::make(context, item)).collect::<Option<Vec<_>>>()?;
        Some(context.array_attr(&items))
    };

    /// `array<i32: 1, 2>`.
    I32Array = "array<i32>", reads &'a [i64], takes &'a [i64], spelled Spelling::IntArray(ElementType::I32),
    |context, attr| read_array(context, attr, ElementType::I32),
    |context, value| make_array(context, value, ElementType::I32, I32_RANGE);

    /// `array<i64: 1, 2>`.
    I64Array = "array<i64>", reads &'a [i64], takes &'a [i64], spelled Spelling::IntArray(ElementType::I64),
    |context, attr| read_array(context, attr, ElementType::I64),
    |context, value| make_array(context, value, ElementType::I64, I64_RANGE);

    /// `[...]`, with items of any kind.
    Array = "array", reads &'a [Attr], takes &'a [Attr],
    |context, attr| context.as_array(attr),
    |context, value| Some(value.intern(context));

    /// `{key = value}`.
    Dictionary = "dictionary", reads Attr, takes AttrValue,
    |context, attr| matches!(context.attr_kind(attr), AttrKind::Dict(_)).then_some(attr),
    |context, value| Some(value.intern(context));

    /// `dense<...>`, `dense_resource<...>` or `sparse<...>`. [`Context::as_dense`] gives the data.
    Elements = "elements", reads Attr, takes &'a DenseElements,
    |context, attr| match context.attr_kind(attr) {
        AttrKind::Dense { .. } | AttrKind::DenseResource { .. } => Some(attr),
        AttrKind::Opaque(text) => text.starts_with("sparse<").then_some(attr),
        _ => None,
    },
    |context, value| Some(value.intern(context));

    /// `dense<[[0, 1]]> : tensor<1x2xi64>`. A builder takes a list of rows.
    I64Elements = "elements<i64>", reads DenseElements, takes &'a [&'a [i64]],
    |context, attr| context.as_dense(attr).filter(|elements| elements.ty().element() == ElementType::I64),
    |context, value| match value.as_int_matrix() {
        Some(matrix) => Some(context.dense_attr(&matrix)),
        None => Some(value.intern(context)),
    };

    /// `affine_map<(d0) -> (d0)>`, read and given as that whole text.
    AffineMap = "affine_map", reads &'a str, takes &'a str,
    |context, attr| context.as_opaque(attr).filter(|text| text.starts_with("affine_map<")),
    |context, value| Some(context.intern_attr(AttrKind::Opaque(value.as_str()?)));

    /// A type.
    TypeAttr = "type", reads Type, takes Type, spelled Spelling::Type,
    |context, attr| context.as_type(attr),
    |context, value| Some(value.intern(context));

    /// `(i32) -> f32`, read as its inputs and its results.
    FunctionType = "function type", reads (&'a [Type], &'a [Type]), takes Type, spelled Spelling::Type,
    |context, attr| context.as_function(context.as_type(attr)?),
    |context, value| Some(value.intern(context));
}

fn read_int(context: &Context, attr: Attr, wanted: Type) -> Option<i64> {
    let AttrKind::Int { value, ty } = context.attr_kind(attr) else { return None };
    (ty == wanted).then_some(value)
}

fn make_int(context: &mut Context, value: &AttrValue, ty: Type, range: RangeInclusive<i64>) -> Option<Attr> {
    value.as_int().filter(|value| range.contains(value)).map(|value| context.int_attr(value, ty))
}

fn read_float(context: &Context, attr: Attr, wanted: FloatKind) -> Option<f64> {
    let AttrKind::Float { bits, kind } = context.attr_kind(attr) else { return None };
    (kind == wanted).then(|| kind.decode(bits))
}

pub(super) fn read_array(context: &Context, attr: Attr, wanted: ElementType) -> Option<&[i64]> {
    let AttrKind::DenseArray { element, values } = context.attr_kind(attr) else { return None };
    (element == wanted).then_some(values)
}

fn make_array(
    context: &mut Context,
    value: &AttrValue,
    element: ElementType,
    range: RangeInclusive<i64>,
) -> Option<Attr> {
    let values = value.as_ints().filter(|values| values.iter().all(|value| range.contains(value)))?;
    Some(context.dense_array_attr(element, &values))
}
