//! What the expansions of `ops!`, `attrs!` and their relatives call. None of it is meant for direct use.
#![allow(missing_docs)]

pub use bitflags::bitflags;

pub use super::parameter::Field;
pub use super::structs::Details;
use crate::{
    Attr, AttrConstraint, AttrSpec, AttrValue, Context, Count, Declared, Definition, OpDeclaration, OpId,
    OpRef, OpSchema, TensorRef, Tensors, Traits, ValueId, ValueRef, ValueSpec, Values,
};

/// The words that may follow an operand's or result's name.
#[allow(non_camel_case_types)]
#[derive(Clone, Copy)]
pub enum Group {
    single,
    written,
    optional,
    optional_written,
    variadic,
    any,
    optional_any,
    variadic_any,
}

type NamedGroup = (&'static str, Group, Option<Definition>);

fn value_spec(&(name, group, declared_type): &NamedGroup) -> ValueSpec {
    let spec = match group {
        Group::single => ValueSpec::tensor(name, Count::Single),
        Group::written => ValueSpec::tensor(name, Count::Single).written(),
        Group::optional => ValueSpec::tensor(name, Count::Optional),
        Group::optional_written => ValueSpec::tensor(name, Count::Optional).written(),
        Group::variadic => ValueSpec::tensor(name, Count::Variadic),
        Group::any => ValueSpec::any(name, Count::Single),
        Group::optional_any => ValueSpec::any(name, Count::Optional),
        Group::variadic_any => ValueSpec::any(name, Count::Variadic),
    };
    ValueSpec { declared_type, ..spec }
}

pub fn type_definition<T: Declared<Handle = crate::Type>>() -> Option<Definition> {
    Some(T::DEFINITION)
}

pub fn read_declared<T: Declared>(context: &Context, attr: Attr) -> Option<T> {
    context.read_instance(context.instance_in(attr)?)
}

pub fn fields<const N: usize>(fields: [(&str, Option<AttrValue>); N]) -> AttrValue {
    AttrValue::Dict(fields.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect())
}

pub fn declare(
    name: &'static str,
    doc_lines: &[&str],
    operands: &[NamedGroup],
    results: &[NamedGroup],
    attributes: &[AttrSpec],
    traits: &[Traits],
) -> OpDeclaration {
    let doc: Vec<_> = doc_lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    let schema = OpSchema::new(name, doc.join("\n")).with_traits(traits.iter().copied().collect());
    let mut schema = operands.iter().map(value_spec).fold(schema, OpSchema::operand);
    schema.results = results.iter().map(value_spec).collect();
    schema.attributes = attributes.to_vec();
    OpDeclaration::new(schema)
}

#[track_caller]
pub fn attribute<'m, K: AttrConstraint>(op: OpRef<'m>, name: &str) -> K::Value<'m> {
    op.read::<K>(name).unwrap_or_else(|| unverified(op, name))
}

#[track_caller]
pub fn operand<'m, T: FromGroup<'m>>(op: OpRef<'m>, name: &str) -> T {
    T::from_group(op.operand_group(name).unwrap_or_else(|| unverified(op, name)))
}

#[track_caller]
fn unverified(op: OpRef<'_>, part: &str) -> ! {
    panic!("'{part}' cannot be read, since this '{}' does not fit its schema", op.name())
}

pub trait FromGroup<'m> {
    fn from_group(group: Values<'m>) -> Self;
}

macro_rules! from_group {
    ($($ty:ty = |$group:ident| $value:expr;)*) => {$(
        impl<'m> FromGroup<'m> for $ty {
            fn from_group($group: Values<'m>) -> Self {
                $value
            }
        }
    )*};
}

from_group! {
    TensorRef<'m> = |group| group.tensors().at(0);
    Option<TensorRef<'m>> = |group| group.tensors().first();
    Tensors<'m> = |group| group.tensors();
    ValueRef<'m> = |group| group.at(0);
    Option<ValueRef<'m>> = |group| group.first();
    Values<'m> = |group| group;
    ValueId = |group| group.at(0).id();
    Option<ValueId> = |group| group.first().map(ValueRef::id);
    Vec<ValueId> = |group| group.to_vec();
}

/// Hands out the result groups of a new op, one after another.
pub struct Results<'m> {
    op: OpRef<'m>,
    groups: std::slice::Iter<'m, ValueSpec>,
}

impl<'m> Results<'m> {
    pub fn new(op: OpRef<'m>) -> Self {
        Self { op, groups: op.def().map(|def| def.results.iter()).unwrap_or_default() }
    }

    pub fn op(&self) -> OpId {
        self.op.id()
    }

    pub fn take<T: FromGroup<'m>>(&mut self) -> T {
        let group = self.groups.next().and_then(|group| self.op.result_group(&group.name));
        T::from_group(group.unwrap_or_else(|| unverified(self.op, "results")))
    }
}
