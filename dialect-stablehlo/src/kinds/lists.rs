//! The kinds of attribute that are lists, or one of several things.

use ttir_ir::kinds::{Dictionary, I64Elements, Str};
use ttir_ir::{Attr, AttrKind, AttrValue, Dims, ElementType, Parameter, SymbolRef, attr_kinds};

use super::attributes::{MeshAxesGroups, OutputOperandAlias, Precision};

attr_kinds! {
    /// The precision of each operand.
    Precisions = "[#stablehlo<precision ...>]", reads Vec<Precision>, takes &'a [Precision],
    spelled <Vec<Precision>>::SPELLING,
    |context, attr| Vec::from_attr(context, attr),
    |context, value| Self::SPELLING.make(context, value).ok();

    /// The results of a custom call that share memory with operands.
    Aliases = "[#stablehlo.output_operand_alias<...>]", reads Vec<OutputOperandAlias>,
    takes &'a [OutputOperandAlias], spelled <Vec<OutputOperandAlias>>::SPELLING,
    |context, attr| Vec::from_attr(context, attr),
    |context, value| Self::SPELLING.make(context, value).ok();

    /// `[@f, @g]`.
    Symbols = "[symbol]", reads Vec<SymbolRef>, takes &'a [&'a str],
    |context, attr| Vec::from_attr(context, attr),
    |context, value| <Vec<SymbolRef>>::SPELLING.make(context, value).ok();

    /// `array<i1: true, false>`.
    BoolArray = "array<i1>", reads Vec<bool>, takes &'a [bool],
    |context, attr| match context.attr_kind(attr) {
        AttrKind::DenseArray { element: ElementType::I1, values } => Some(values.iter().map(|&it| it != 0).collect()),
        _ => None,
    },
    |context, value| {
        let bit = |item: &AttrValue| if let AttrValue::Bool(flag) = *item { Some(i64::from(flag)) } else { None };
        let bits: Dims = value.as_list()?.iter().map(bit).collect::<Option<_>>()?;
        Some(context.dense_array_attr(ElementType::I1, &bits))
    };

    /// A matrix with the ids of one group in each row, or [`MeshAxesGroups`].
    ReplicaGroups = "elements<i64> or #stablehlo.replica_group_mesh_axes<...>", reads Attr, takes &'a [&'a [i64]],
    |context, attr| {
        (I64Elements::read(context, attr).is_some() || MeshAxesGroups::read(context, attr).is_some()).then_some(attr)
    },
    |context, value| if value.as_list().is_some() {
        I64Elements::make(context, value)
    } else {
        MeshAxesGroups::make(context, value)
    };

    /// What a custom call passes to its target: any bytes, or a dictionary.
    BackendConfig = "string or dictionary", reads Attr, takes AttrValue,
    |context, attr| {
        let is_bytes = Str::read(context, attr).is_some() || matches!(context.attr_kind(attr), AttrKind::ByteString(_));
        Dictionary::read(context, attr).or(is_bytes.then_some(attr))
    },
    |context, value| Some(value.intern(context));
}
