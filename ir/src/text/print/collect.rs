//! The walk before printing, which finds what needs an alias in the order that MLIR does.

use super::PrintOptions;
use super::aliases::Aliases;
use super::custom::{Forms, MAX_PRINTED_NESTING, merged_attrs};
use super::sink::{Sink, ValueSink};
use crate::{Attr, BlockId, Context, Loc, NamedAttr, OpRef, RegionRef, Type, ValueId};

pub(super) fn aliases(root: OpRef<'_>, forms: &Forms, options: &PrintOptions) -> Aliases {
    let aliases = Aliases::new(root.module().registry().attribute_aliases());
    let mut collector = Collector { cx: root.context(), forms, options, aliases, depth: 0 };
    collector.op(root);
    collector.aliases.number();
    collector.aliases
}

struct Collector<'a> {
    cx: &'a Context,
    forms: &'a Forms,
    options: &'a PrintOptions,
    aliases: Aliases,
    depth: u32,
}

impl Collector<'_> {
    fn op(&mut self, op: OpRef<'_>) {
        if self.options.debug_info {
            self.aliases.visit_loc(self.cx, op.loc(), false);
        }
        if let Some(syntax) = self.forms.custom(op) {
            return syntax.print(self, op);
        }
        op.regions().for_each(|region| self.blocks(region, true));
        op.operands().type_ids().for_each(|ty| self.ty(ty));
        op.results().type_ids().for_each(|ty| self.ty(ty));
        if op.def().is_some() && op.attributes() != Attr::EMPTY_DICT {
            self.entries(&merged_attrs(op, &[]));
        } else {
            self.attr(if op.def().is_some() { op.properties() } else { op.attributes() });
        }
    }

    fn blocks(&mut self, region: RegionRef<'_>, has_entry_label: bool) {
        if self.options.skip_regions || self.depth == MAX_PRINTED_NESTING {
            return;
        }
        self.depth += 1;
        for block in region.blocks() {
            for argument in block.arguments().iter().filter(|_| has_entry_label || !block.is_entry()) {
                self.ty(argument.type_id());
                self.argument_loc(argument.loc());
            }
            for op in block.ops() {
                self.op(op);
            }
        }
        self.depth -= 1;
    }
}

impl ValueSink for Collector<'_> {
    fn text(&mut self, _: &str) {}

    fn name(&mut self, _: &str) {}

    #[inline]
    fn ty(&mut self, ty: Type) {
        self.aliases.visit_type(self.cx, ty);
    }

    #[inline]
    fn attr(&mut self, attr: Attr) {
        self.aliases.visit_attr(self.cx, attr);
    }

    fn as_alias(&mut self, attr: Attr) -> bool {
        self.attr(attr);
        true
    }
}

impl Sink for Collector<'_> {
    fn value(&mut self, _: ValueId) {}

    fn successor(&mut self, _: BlockId) {}

    fn new_line(&mut self) {}

    fn entries(&mut self, entries: &[NamedAttr]) {
        entries.iter().for_each(|entry| self.attr(entry.value));
    }

    fn argument_loc(&mut self, loc: Loc) {
        if self.options.debug_info {
            self.aliases.visit_loc(self.cx, loc, true);
        }
    }

    fn region(&mut self, region: RegionRef<'_>, has_entry_label: bool) {
        self.blocks(region, has_entry_label);
    }
}
