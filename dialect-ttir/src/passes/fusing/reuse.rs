//! The two ways in which a fusion reuses an old op: as a template, or by giving it one more operand.

use ttir_ir::rewrite::Rewriter;
use ttir_ir::{Attr, AttrValue, InsertPoint, OpError, OpId, OpRef, ValueId, ensure};

use crate::passes::support::build_one;
use crate::prelude::*;

/// The name and the attributes of an op with one result. Unlike a clone, what it builds is checked, and
/// has an inferred type.
pub(super) struct Template {
    name: String,
    options: Options,
}

impl Template {
    /// An op just like `op`.
    pub(super) fn of(op: OpRef<'_>) -> Self {
        let mut template = Self::standing_for(op, op.name());
        template.copy(op, op.properties());
        template
    }

    /// An op called `name`, with those attributes of `op` that are not its own.
    pub(super) fn standing_for(op: OpRef<'_>, name: &str) -> Self {
        let mut template = Self { name: name.to_owned(), options: Options::new() };
        template.copy(op, op.attributes());
        template
    }

    fn copy(&mut self, op: OpRef<'_>, dictionary: Attr) {
        let context = op.context();
        let entries = context.dict_entries(dictionary).iter();
        let named = entries.map(|it| (context.str(it.name).to_owned().into(), AttrValue::Attr(it.value)));
        self.options.attributes.extend(named);
    }

    /// The op called `name`, which has the same attributes.
    pub(super) fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Sets or replaces an attribute.
    pub(super) fn attr(self, name: &'static str, value: impl Into<AttrValue>) -> Self {
        Self { options: self.options.attr(name, value), ..self }
    }

    /// Builds the op, and gives its result.
    pub(super) fn build(self, b: &mut Rewriter<'_>, operands: &[ValueId]) -> Result<ValueId, OpError> {
        build_one(b, &self.name, operands, self.options)
    }
}

/// Makes `value` the optional operand `group` of `op`, in place, and gives the result of `op`.
///
/// Only the root may use that result. The op moves down to it, since `value` may be made between them.
pub(super) fn absorb_operand(
    b: &mut Rewriter<'_>,
    op: OpId,
    group: &str,
    value: ValueId,
) -> Result<ValueId, OpError> {
    let (old, root) = (b.module().op(op), b.root());
    let (result, present) = (old.result(0).id(), old.operand_group(group).map_or(0, |group| group.len()));
    ensure_unwritten(b, &[value, b.module().op(root).result(0).id()])?;
    b.move_op(op, InsertPoint::Before(root))?;
    b.splice_operands(op, group, 0..present, &[value])?;
    Ok(result)
}

/// Refuses values that are written in place. An edit of several old ops asks this before it changes any.
pub(super) fn ensure_unwritten(b: &Rewriter<'_>, values: &[ValueId]) -> Result<(), OpError> {
    ensure!(!values.iter().any(|&value| b.is_written(value)), "cannot fuse a value that is written in place");
    Ok(())
}
