//! Building ops by name, with inferred results. Every kind of builder shares this one path.

mod assemble;
mod options;

pub use options::{Location, Options, OutputType};

use crate::{AttrValue, InsertPoint, Loc, Module, OpError, OpId, RegionId, Type, ValueId};

/// An op that a builder is asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpRequest<'a> {
    /// The op's full name.
    pub name: &'a str,
    /// One list per operand group; trailing groups may be left out. A lone list is dealt to the groups
    /// from the left.
    pub operands: &'a [&'a [ValueId]],
    /// The attributes and all else.
    pub options: Options,
    /// Whether the result types are exactly `options.outputs`, and the op may be unregistered.
    pub is_generic: bool,
}

impl<'a> OpRequest<'a> {
    /// A request for a registered op, whose result types are inferred unless `options` gives them.
    pub fn new(name: &'a str, operands: &'a [&'a [ValueId]], options: Options) -> Self {
        Self { name, operands, options, is_generic: false }
    }
}

/// Where a builder puts ops, and the location that it gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cursor {
    /// Where the next op goes.
    pub point: InsertPoint,
    /// The location of ops that are not given one.
    pub loc: Loc,
}

impl Cursor {
    /// A cursor at `point`, with an unknown location.
    pub fn new(point: InsertPoint) -> Self {
        Self { point, loc: Loc::UNKNOWN }
    }
}

/// Something that builds ops. Every [`ops!`](crate::ops) family adds its methods to all such types.
///
/// An implementation calls [`Module::build_op`], and then does its own part for the new op.
pub trait Build {
    /// Why an op was refused.
    type Error;

    /// The module that is being built.
    fn module(&self) -> &Module;

    /// Builds and inserts an op. A refused op leaves the module as it was.
    fn build(&mut self, request: OpRequest<'_>) -> Result<OpId, Self::Error>;

    /// A builder that applies `options` to each op, as in `b.with(options).matmul(x, y)`.
    fn with(&mut self, options: Options) -> With<'_, Self> {
        With { builder: self, options }
    }

    /// Builds a registered op from its name, inferring its result types.
    fn build_named(
        &mut self,
        name: &str,
        operands: &[&[ValueId]],
        options: Options,
    ) -> Result<OpId, Self::Error> {
        self.build(OpRequest::new(name, operands, options))
    }

    /// Builds any op, registered or not, from its parts. Segment sizes follow from the operand groups.
    fn build_generic(
        &mut self,
        name: &str,
        results: &[Type],
        operands: &[&[ValueId]],
        attributes: &[(&str, AttrValue)],
        regions: &[RegionId],
    ) -> Result<OpId, Self::Error> {
        let mut options = Options::new().outputs(results.iter().copied());
        options.attributes =
            attributes.iter().map(|(name, value)| (name.to_string().into(), value.clone())).collect();
        options.regions = regions.to_vec();
        self.build(OpRequest { name, operands, options, is_generic: true })
    }
}

/// The builder that [`Build::with`] returns.
#[must_use]
pub struct With<'b, B: ?Sized> {
    builder: &'b mut B,
    options: Options,
}

impl<B: Build + ?Sized> Build for With<'_, B> {
    type Error = B::Error;

    fn module(&self) -> &Module {
        self.builder.module()
    }

    fn build(&mut self, mut request: OpRequest<'_>) -> Result<OpId, B::Error> {
        request.options.extend(self.options.clone());
        self.builder.build(request)
    }
}

/// The plain builder: it inserts ops one after another, and does nothing else.
pub struct OpBuilder<'m> {
    module: &'m mut Module,
    /// Where the next op goes, and its location.
    pub cursor: Cursor,
}

impl<'m> OpBuilder<'m> {
    /// A builder that inserts at `point`.
    pub fn new(module: &'m mut Module, point: InsertPoint) -> Self {
        Self { module, cursor: Cursor::new(point) }
    }

    /// The module, for interning and for other edits.
    pub fn module_mut(&mut self) -> &mut Module {
        self.module
    }
}

impl Build for OpBuilder<'_> {
    type Error = OpError;

    fn module(&self) -> &Module {
        self.module
    }

    fn build(&mut self, request: OpRequest<'_>) -> Result<OpId, OpError> {
        self.module.build_op(request, &mut self.cursor)
    }
}
