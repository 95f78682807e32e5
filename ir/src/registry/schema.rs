//! What an op looks like: its operands, results, attributes, regions and traits.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use super::Traits;
use crate::define::counted;
use crate::{Attr, AttrConstraint, AttrValue, ConstraintInfo, Context, Definition, OpError, op_error};

/// The attribute that holds the size of each operand group.
pub const OPERAND_SEGMENT_SIZES: &str = "operandSegmentSizes";

/// The number of values in each operand group of an op.
pub(crate) type GroupSizes = SmallVec<[usize; 8]>;

/// How many values a group of operands or results holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exactly one.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

impl Count {
    /// Whether a group may hold `size` values.
    pub fn allows(self, size: usize) -> bool {
        match self {
            Count::Single => size == 1,
            Count::Optional => size <= 1,
            Count::Variadic => true,
        }
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Count::Single => "exactly one value",
            Count::Optional => "at most one value",
            Count::Variadic => "any number of values",
        }
    }
}

/// A named group of operands or results.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValueSpec {
    /// The group's name.
    pub name: Cow<'static, str>,
    /// How many values it holds.
    pub count: Count,
    /// Whether its values must be ranked tensors.
    pub is_tensor: bool,
    /// Whether the op changes it in place.
    pub is_written: bool,
    /// The type of [`types!`](crate::types) that its values must have, with any parameters.
    pub declared_type: Option<Definition>,
}

impl ValueSpec {
    /// A group of ranked tensors.
    pub fn tensor(name: impl Into<Cow<'static, str>>, count: Count) -> Self {
        Self { name: name.into(), count, is_tensor: true, is_written: false, declared_type: None }
    }

    /// A group of values of any type.
    pub fn any(name: impl Into<Cow<'static, str>>, count: Count) -> Self {
        Self { is_tensor: false, ..Self::tensor(name, count) }
    }

    /// Marks the group as changed in place.
    pub fn written(self) -> Self {
        Self { is_written: true, ..self }
    }
}

/// One of an op's own attributes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AttrSpec {
    /// The name, as the text format spells it.
    pub name: Cow<'static, str>,
    /// Which attributes it accepts.
    pub kind: ConstraintInfo,
    /// Whether it may be absent.
    pub is_optional: bool,
    /// The value that it gets when an op is created without it.
    pub default: Option<AttrValue>,
}

impl AttrSpec {
    /// An attribute that must be given.
    pub fn required<K: AttrConstraint>(name: impl Into<Cow<'static, str>>) -> Self {
        Self::of_kind(name, ConstraintInfo::of::<K>(), false)
    }

    /// An attribute whose kind is a value.
    pub fn of_kind(name: impl Into<Cow<'static, str>>, kind: ConstraintInfo, is_optional: bool) -> Self {
        Self { name: name.into(), kind, is_optional, default: None }
    }

    /// An attribute that may be absent.
    pub fn optional<K: AttrConstraint>(name: impl Into<Cow<'static, str>>) -> Self {
        Self { is_optional: true, ..Self::required::<K>(name) }
    }

    /// Gives the attribute a default.
    pub fn with_default(self, value: impl Into<AttrValue>) -> Self {
        Self { default: Some(value.into()), ..self }
    }

    /// Coerces `value` to the attribute's kind, or says why that cannot be done.
    pub(crate) fn make(&self, context: &mut Context, value: &AttrValue) -> Result<Attr, OpError> {
        let Self { name, kind, .. } = self;
        kind.make(context, value).ok_or_else(|| match (value, kind.spelling().definition()) {
            (AttrValue::Dict(_), Some(definition)) if let Err(why) = definition.make(context, value) => {
                op_error!("cannot take its attribute '{name}': {why}")
            }
            _ => op_error!("needs {kind} for attribute '{name}', but was given {value}"),
        })
    }

    /// Whether a builder's caller must give it.
    pub fn is_required(&self) -> bool {
        !self.is_optional && self.default.is_none()
    }
}

/// The declaration of an op. [`ops!`](crate::ops) writes one; ops defined at run time fill one in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpSchema {
    /// The full name, such as `func.call`.
    pub name: Cow<'static, str>,
    /// What the op does.
    pub doc: Cow<'static, str>,
    /// The operand groups, in order.
    pub operands: Vec<ValueSpec>,
    /// The result groups, in order. At most one may be optional or variadic.
    pub results: Vec<ValueSpec>,
    /// The op's own attributes.
    pub attributes: Vec<AttrSpec>,
    /// How many regions it holds.
    pub regions: usize,
    /// Whether any number of regions may follow those.
    pub has_variadic_regions: bool,
    /// How many successor blocks it names; `None` for any number.
    pub successors: Option<usize>,
    /// Its traits.
    pub traits: Traits,
    /// Whether it may have any properties and regions, beyond those declared.
    pub is_open: bool,
    /// The symbol attribute that names the function it calls: see [`OpRef::callee`](crate::OpRef::callee).
    pub callee_attribute: Option<Cow<'static, str>>,
}

impl OpSchema {
    /// An op with no operands, results, attributes or regions yet.
    pub fn new(name: impl Into<Cow<'static, str>>, doc: impl Into<Cow<'static, str>>) -> Self {
        Self {
            name: name.into(),
            doc: doc.into(),
            operands: Vec::new(),
            results: Vec::new(),
            attributes: Vec::new(),
            regions: 0,
            has_variadic_regions: false,
            successors: Some(0),
            traits: Traits::empty(),
            is_open: false,
            callee_attribute: None,
        }
    }

    /// An op that accepts any operands, results, attributes, regions and successors.
    pub fn open(name: impl Into<Cow<'static, str>>, doc: impl Into<Cow<'static, str>>) -> Self {
        Self { is_open: true, successors: None, ..Self::new(name, doc) }
            .operand(ValueSpec::any("operands", Count::Variadic))
            .result(ValueSpec::any("results", Count::Variadic))
    }

    /// Appends an operand group. A second optional or variadic one implies `OPERAND_SEGMENT_SIZES`,
    /// unless the op has `EQUAL_VARIADIC_OPERANDS` already.
    pub fn operand(mut self, group: ValueSpec) -> Self {
        self.operands.push(group);
        if flexible_groups(&self.operands) > 1 && !self.traits.contains(Traits::EQUAL_VARIADIC_OPERANDS) {
            self.traits |= Traits::OPERAND_SEGMENT_SIZES;
        }
        self
    }

    /// Appends a result group.
    pub fn result(mut self, group: ValueSpec) -> Self {
        self.results.push(group);
        self
    }

    /// Appends an attribute.
    pub fn attribute(mut self, attribute: AttrSpec) -> Self {
        self.attributes.push(attribute);
        self
    }

    /// Adds traits.
    pub fn with_traits(mut self, traits: Traits) -> Self {
        self.traits |= traits;
        self
    }

    /// The part of the name before the first dot.
    pub fn dialect(&self) -> &str {
        self.name.split_once('.').map_or("", |(dialect, _)| dialect)
    }

    /// The part of the name after the first dot.
    pub fn short_name(&self) -> &str {
        self.name.split_once('.').map_or(&self.name, |(_, short)| short)
    }

    /// The size of each operand group, for `total` operands that are given as one list.
    #[inline]
    pub(crate) fn deal_operands(&self, total: usize) -> Option<GroupSizes> {
        if !self.traits.contains(Traits::EQUAL_VARIADIC_OPERANDS) {
            return deal(&self.operands, total);
        }
        let flexible = flexible_groups(&self.operands);
        let each = total.checked_sub(self.operands.len() - flexible)?.checked_div(flexible)?;
        let sizes = self.operands.iter().map(|group| if group.count == Count::Single { 1 } else { each });
        (sizes.clone().sum::<usize>() == total).then(|| sizes.collect())
    }

    /// Says why [`deal_operands`](Self::deal_operands) has refused `total`.
    pub(crate) fn wrong_operand_count(&self, total: usize) -> OpError {
        if deal(&self.operands, total).is_none() {
            return op_error!("needs {}, but has {total}", describe_total(&self.operands, "operand"));
        }
        let variadic = self.operands.iter().filter(|group| group.count != Count::Single);
        let names: Vec<_> = variadic.map(|group| format!("'{}'", group.name)).collect();
        op_error!("needs equally many values for {}", names.join(" and "))
    }

    pub(crate) fn allows_regions(&self, count: usize) -> bool {
        self.is_open || count == self.regions || self.has_variadic_regions && count > self.regions
    }

    /// The position of the operand group called `name`.
    pub fn operand_group(&self, name: &str) -> Option<usize> {
        self.operands.iter().position(|group| group.name == name)
    }

    /// The own attribute called `name`.
    pub fn find_attribute(&self, name: &str) -> Option<&AttrSpec> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// Whether the attribute called `name` is one of the op's own.
    pub fn owns_attribute(&self, name: &str) -> bool {
        self.find_attribute(name).is_some()
            || (name == OPERAND_SEGMENT_SIZES && self.traits.contains(Traits::OPERAND_SEGMENT_SIZES))
    }
}

/// How many of `groups` are optional or variadic.
pub(crate) fn flexible_groups(groups: &[ValueSpec]) -> usize {
    groups.iter().filter(|group| group.count != Count::Single).count()
}

/// Deals `total` values to `groups` from the left, or gives `None` if they cannot hold that many.
#[inline]
pub(crate) fn deal(groups: &[ValueSpec], total: usize) -> Option<GroupSizes> {
    let mut spare = total.checked_sub(groups.len() - flexible_groups(groups))?;
    let sizes = groups
        .iter()
        .map(|group| match group.count {
            Count::Single => 1,
            Count::Optional => {
                let size = spare.min(1);
                spare -= size;
                size
            }
            Count::Variadic => std::mem::take(&mut spare),
        })
        .collect();
    (spare == 0).then_some(sizes)
}

/// The positions that group `index` covers.
#[inline]
pub(crate) fn group_range(sizes: &[usize], index: usize) -> Range<usize> {
    let start = sizes[..index].iter().sum();
    start..start + sizes[index]
}

/// Says how many values `groups` hold, as in "2 to 3 operands".
pub(crate) fn describe_total(groups: &[ValueSpec], noun: &str) -> String {
    let least = groups.len() - flexible_groups(groups);
    if groups.iter().any(|group| group.count == Count::Variadic) {
        format!("at least {}", counted(least, noun))
    } else if least < groups.len() {
        format!("{least} to {} {noun}s", groups.len())
    } else {
        counted(least, noun)
    }
}
