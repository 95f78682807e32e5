//! Printing ops, blocks and regions.

use bumpalo::Bump;
use cranelift_entity::{EntityRef, SecondaryMap};

use super::custom::{Forms, MAX_PRINTED_NESTING};
use super::names::Names;
use super::sink::{Sink, ValueSink};
use super::writer::{Writer, result_brackets};
use crate::{Attr, BlockId, BlockRef, Loc, Name, NamedAttr, OpRef, RegionRef, Type, ValueId};

/// The text of each id that has been printed, unless it is long.
struct TextCache<'a, K: EntityRef> {
    texts: SecondaryMap<K, &'a [u8]>,
    arena: &'a Bump,
}

impl<'a, K: EntityRef> TextCache<'a, K> {
    const LONGEST: usize = 1024;
    const CAPACITY: usize = 16 << 20;

    fn new(arena: &'a Bump) -> Self {
        Self { texts: SecondaryMap::new(), arena }
    }

    #[inline]
    fn print<'o>(&mut self, writer: &mut Writer<'a, 'o>, key: K, print: fn(&mut Writer<'a, 'o>, K)) {
        match self.texts[key] {
            [] => self.print_and_keep(writer, key, print),
            text => writer.out.buffer.extend_from_slice(text),
        }
    }

    #[inline(never)]
    fn print_and_keep<'o>(&mut self, writer: &mut Writer<'a, 'o>, key: K, print: fn(&mut Writer<'a, 'o>, K)) {
        let (drained, start) = (writer.out.drained, writer.out.buffer.len());
        print(writer, key);
        let is_short = writer.out.drained == drained && writer.out.buffer.len() - start <= Self::LONGEST;
        if is_short && self.arena.allocated_bytes() < Self::CAPACITY {
            self.texts[key] = self.arena.alloc_slice_copy(&writer.out.buffer[start..]);
        }
    }
}

pub(super) struct Printer<'a, 'o> {
    writer: Writer<'a, 'o>,
    forms: &'a Forms,
    names: &'a Names,
    types: TextCache<'a, Type>,
    attrs: TextCache<'a, Attr>,
    op_names: TextCache<'a, Name>,
    depth: u32,
    /// The dialect whose prefix the ops of the current region leave out.
    default_dialect: &'static str,
}

impl<'a, 'o> Printer<'a, 'o> {
    pub(super) fn new(writer: Writer<'a, 'o>, forms: &'a Forms, names: &'a Names, arena: &'a Bump) -> Self {
        let (types, attrs, op_names) = (TextCache::new(arena), TextCache::new(arena), TextCache::new(arena));
        Self { writer, forms, names, types, attrs, op_names, depth: 0, default_dialect: "builtin" }
    }

    pub(super) fn print(mut self, op: OpRef<'_>) -> Writer<'a, 'o> {
        self.op(op);
        self.writer
    }

    fn op(&mut self, op: OpRef<'_>) {
        self.names.write_results(&mut self.writer.out, op.results());
        let dialect = self.default_dialect;
        if let Some(syntax) = self.forms.custom(op) {
            let short_name =
                op.name().split_once('.').filter(|&(prefix, rest)| prefix == dialect && !rest.contains('.'));
            self.text(short_name.map_or(op.name(), |(_, rest)| rest));
            self.default_dialect = syntax.default_dialect;
            syntax.print(self, op);
        } else {
            self.default_dialect = "";
            self.generic(op);
        }
        self.default_dialect = dialect;
        if self.writer.options.debug_info {
            self.text(" loc(");
            self.writer.loc(op.loc());
            self.text(")");
        }
    }

    fn generic(&mut self, op: OpRef<'_>) {
        self.op_names.print(&mut self.writer, op.name_id(), |writer, name| {
            writer.out.quoted(writer.cx.str(name).as_bytes())
        });
        self.list(("(", ")"), op.operands().ids(), Self::value);
        if !op.successors().is_empty() {
            self.list(("[", "]"), op.successors().iter().copied(), Self::successor);
        }
        if op.properties() != Attr::EMPTY_DICT {
            self.list((" <", ">"), [op.properties()], Self::attr);
        }
        if op.regions().len() > 0 {
            self.list((" (", ")"), op.regions(), |printer, region| printer.blocks(region, true));
        }
        if op.attributes() != Attr::EMPTY_DICT {
            self.list((" ", ""), [op.attributes()], Self::attr);
        }
        self.list((" : (", ") -> "), op.operands().type_ids(), Self::ty);
        self.list(
            result_brackets(self.writer.cx, op.results().type_ids()),
            op.results().type_ids(),
            Self::ty,
        );
    }

    #[inline(always)]
    fn list<T>(
        &mut self,
        (open, close): (&str, &str),
        items: impl IntoIterator<Item = T>,
        print: impl Fn(&mut Self, T),
    ) {
        self.text(open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self.text(close);
    }

    fn blocks(&mut self, region: RegionRef<'_>, has_entry_label: bool) {
        if self.writer.options.skip_regions || self.depth == MAX_PRINTED_NESTING {
            return self.text("{...}");
        }
        self.text("{");
        for block in region.blocks() {
            if !block.is_entry() || has_entry_label && (block.is_empty() || !block.arguments().is_empty()) {
                self.block_header(block);
            }
            self.depth += 1;
            for op in block.ops() {
                if self.writer.out.has_failed() {
                    break;
                }
                // Turns go on inside regions.
                if self.writer.out.next_item() || op.regions().len() > 0 {
                    self.new_line();
                    self.op(op);
                }
            }
            self.depth -= 1;
        }
        self.new_line();
        self.text("}");
    }

    fn block_name(&mut self, number: u32) {
        self.text("^bb");
        self.writer.out.unsigned(number.into());
    }

    fn block_header(&mut self, block: BlockRef<'_>) {
        self.new_line();
        self.block_name(self.names.block_number(block.id()));
        if !block.arguments().is_empty() {
            self.list(("(", ")"), block.arguments(), |printer, argument| {
                printer.value(argument.id());
                printer.text(": ");
                printer.ty(argument.type_id());
                printer.argument_loc(argument.loc());
            });
        }
        let predecessors = self.names.predecessors(block.id()).to_vec();
        let comment = match predecessors.len() {
            0 if block.is_entry() => ":",
            0 => ":  // no predecessors",
            1 => ":  // pred: ",
            count => &format!(":  // {count} preds: "),
        };
        self.list((comment, ""), predecessors, Self::block_name);
    }
}

impl ValueSink for Printer<'_, '_> {
    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.writer.out.str(text);
    }

    fn name(&mut self, name: &str) {
        self.writer.out.name(name);
    }

    #[inline]
    fn ty(&mut self, ty: Type) {
        self.types.print(&mut self.writer, ty, Writer::ty);
        self.writer.out.drain_if_full();
    }

    #[inline]
    fn attr(&mut self, attr: Attr) {
        if !self.writer.out.is_muted {
            self.attrs.print(&mut self.writer, attr, Writer::attr);
        }
    }

    fn as_alias(&mut self, attr: Attr) -> bool {
        self.writer.as_alias(attr)
    }
}

impl Sink for Printer<'_, '_> {
    #[inline]
    fn value(&mut self, value: ValueId) {
        self.names.write_use(&mut self.writer.out, value);
    }

    fn successor(&mut self, block: BlockId) {
        self.block_name(self.names.block_number(block));
    }

    #[inline]
    fn new_line(&mut self) {
        self.writer.out.drain_if_full();
        self.text("\n");
        (0..self.depth).for_each(|_| self.text("  "));
    }

    fn entries(&mut self, entries: &[NamedAttr]) {
        self.writer.entries(entries.iter().copied());
    }

    fn argument_loc(&mut self, loc: Loc) {
        if self.writer.options.debug_info {
            self.text(" ");
            self.writer.wrapped_loc(loc);
        }
    }

    fn region(&mut self, region: RegionRef<'_>, has_entry_label: bool) {
        self.blocks(region, has_entry_label);
    }
}
