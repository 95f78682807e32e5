//! Reading an older op's attributes.

use ttir_ir::{Attr, OpRef};

/// The attribute called `name`, even if the op has no such property today.
pub(super) fn any_attr(op: OpRef<'_>, name: &str) -> Option<Attr> {
    op.attr(name).or_else(|| op.context().dict_get(op.dropped_properties(), name))
}
