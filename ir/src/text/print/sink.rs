//! Where printing goes.

use crate::{Attr, BlockId, Loc, NamedAttr, RegionRef, Type, ValueId};

/// Where types and attributes go: first to the choice of aliases, and then to the text.
pub(crate) trait ValueSink {
    fn text(&mut self, text: &str);
    /// A keyword, or else a string.
    fn name(&mut self, name: &str);
    fn ty(&mut self, ty: Type);
    fn attr(&mut self, attr: Attr);
    /// Says whether `attr` has been dealt with as an alias.
    fn as_alias(&mut self, attr: Attr) -> bool;
}

/// Where a custom form goes: first to the choice of aliases, and then to the text.
pub(crate) trait Sink: ValueSink {
    fn value(&mut self, value: ValueId);
    fn successor(&mut self, block: BlockId);
    fn entries(&mut self, entries: &[NamedAttr]);
    fn argument_loc(&mut self, loc: Loc);
    fn region(&mut self, region: RegionRef<'_>, has_entry_label: bool);
    fn new_line(&mut self);
}
