//! What a builder's caller may say beyond operands and required attributes.

use std::borrow::Cow;

use crate::{AttrValue, BlockId, Context, ElementType, InsertPoint, Loc, RegionId, TensorType, Type};

/// An explicit type for a result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum OutputType {
    /// The inferred shape, with this element type.
    Element(ElementType),
    /// A whole tensor type.
    Tensor(TensorType),
    /// Any whole type.
    Interned(Type),
}

impl From<ElementType> for OutputType {
    fn from(element: ElementType) -> Self {
        OutputType::Element(element)
    }
}

impl From<TensorType> for OutputType {
    fn from(tensor: TensorType) -> Self {
        OutputType::Tensor(tensor)
    }
}

impl From<&TensorType> for OutputType {
    fn from(tensor: &TensorType) -> Self {
        OutputType::Tensor(tensor.clone())
    }
}

impl From<Type> for OutputType {
    fn from(ty: Type) -> Self {
        OutputType::Interned(ty)
    }
}

/// A location for a new op.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Location {
    /// `loc("name")`.
    Named(String),
    /// Any location.
    Interned(Loc),
}

impl Location {
    /// The location that it stands for in `context`.
    pub fn intern(&self, context: &mut Context) -> Loc {
        match self {
            Location::Named(name) => context.name_loc(name),
            Location::Interned(loc) => *loc,
        }
    }
}

impl From<&str> for Location {
    fn from(name: &str) -> Self {
        Location::Named(name.to_owned())
    }
}

impl From<Loc> for Location {
    fn from(loc: Loc) -> Self {
        Location::Interned(loc)
    }
}

/// The optional parts of an op that is being built; see [`Build::with`](crate::Build::with).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct Options {
    /// The types of the first results. The others are inferred.
    pub outputs: Vec<OutputType>,
    /// Attributes, own or not. Of two with one name, the later counts.
    pub attributes: Vec<(Cow<'static, str>, AttrValue)>,
    /// The location, in place of the builder's.
    pub loc: Option<Location>,
    /// The insertion point, in place of the builder's.
    pub point: Option<InsertPoint>,
    /// Regions that no op owns yet.
    pub regions: Vec<RegionId>,
    /// Successor blocks.
    pub successors: Vec<BlockId>,
}

impl Options {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the next result an element type or a whole type.
    pub fn output(self, ty: impl Into<OutputType>) -> Self {
        self.outputs([ty])
    }

    /// Calls [`output`](Self::output) for each of `types`.
    pub fn outputs<T: Into<OutputType>>(mut self, types: impl IntoIterator<Item = T>) -> Self {
        self.outputs.extend(types.into_iter().map(Into::into));
        self
    }

    /// Sets an attribute. One of the op's own is coerced to its declared kind.
    pub fn attr(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<AttrValue>) -> Self {
        self.attributes.push((name.into(), value.into()));
        self
    }

    /// Sets an attribute that has no value.
    pub fn unit_attr(self, name: impl Into<Cow<'static, str>>) -> Self {
        self.attr(name, AttrValue::Unit)
    }

    /// Sets the location, from a name or a [`Loc`].
    pub fn loc(self, loc: impl Into<Location>) -> Self {
        Self { loc: Some(loc.into()), ..self }
    }

    /// Inserts the op at `point`. The builder's own insertion point stays where it is.
    pub fn at(self, point: InsertPoint) -> Self {
        Self { point: Some(point), ..self }
    }

    /// Adds a region.
    pub fn region(mut self, region: RegionId) -> Self {
        self.regions.push(region);
        self
    }

    /// Adds a successor block.
    pub fn successor(mut self, block: BlockId) -> Self {
        self.successors.push(block);
        self
    }

    pub(super) fn extend(&mut self, more: Options) {
        let Options { outputs, attributes, loc, point, regions, successors } = more;
        self.outputs.extend(outputs);
        self.attributes.extend(attributes);
        self.loc = loc.or(self.loc.take());
        self.point = point.or(self.point);
        self.regions.extend(regions);
        self.successors.extend(successors);
    }
}
