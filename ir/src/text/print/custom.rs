//! The printer as an op's custom syntax sees it.

use smallvec::SmallVec;

use super::PrintOptions;
use super::format::{FormatPrinter, token_methods};
use super::sink::Sink;
use super::writer::result_brackets;
use crate::registry::schema::deal;
use crate::text::limits::MAX_NESTING;
use crate::text::structs::{Form, OpPrinter};
use crate::text::{OP_SYNTAX, OpSyntax};
use crate::{Attr, AttrSpec, ColumnSnapshot, Module, NamedAttr, OpRef, ValueId, ValueRef, Values};

/// Regions nested deeper print as `{...}`. Only code can build them, and they would exhaust the stack.
pub(super) const MAX_PRINTED_NESTING: u32 = 2 * MAX_NESTING;

/// Decides which ops take their custom form.
pub(super) struct Forms {
    syntaxes: Option<ColumnSnapshot<OpSyntax>>,
    has_unique_ids: bool,
}

impl Forms {
    pub(super) fn new(module: &Module, options: &PrintOptions) -> Self {
        let syntaxes = (!options.generic).then(|| module.registry().snapshot(&OP_SYNTAX));
        Self { syntaxes, has_unique_ids: options.unique_ids }
    }

    #[inline]
    pub(super) fn custom(&self, op: OpRef<'_>) -> Option<&OpSyntax> {
        let syntax = self.syntaxes.as_ref()?.get(op.def()?)?;
        let can_name_values = !(self.has_unique_ids && syntax.shares_region_arguments);
        (can_name_values && fits_schema(op) && syntax.suits(op)).then_some(syntax)
    }
}

impl OpSyntax {
    fn suits(&self, op: OpRef<'_>) -> bool {
        (self.can_print)(op) && !matches!(&self.form, Form::Format(format) if !format.can_print(op))
    }

    pub(super) fn print(&self, sink: &mut dyn Sink, op: OpRef<'_>) {
        let mut printer = OpPrinter { sink, op, form: &self.form };
        match &self.form {
            Form::Functions { print, .. } => print(&mut printer, op),
            Form::Format(format) => printer.elements(&format.elements),
        }
    }
}

fn fits_schema(op: OpRef<'_>) -> bool {
    op.def().is_some_and(|def| {
        let has_attribute = |spec: &AttrSpec| match op.property(&spec.name) {
            Some(attr) => spec.kind.accepts(op.context(), attr),
            None => spec.is_optional,
        };
        op.group_sizes().is_some()
            && deal(&def.results, op.results().len()).is_some()
            && def.allows_regions(op.regions().len())
            && def
                .successors
                .map_or(!def.is_open || op.successors().is_empty(), |count| count == op.successors().len())
            && def.attributes.iter().all(has_attribute)
    })
}

impl OpPrinter<'_> {
    token_methods!();

    /// Starts a line, indented as the op is.
    pub fn new_line(&mut self) -> &mut Self {
        self.sink.new_line();
        self
    }

    /// Prints `%x`.
    pub fn value(&mut self, value: impl Into<ValueId>) -> &mut Self {
        self.sink.value(value.into());
        self
    }

    /// Prints `%x, %y`.
    pub fn values(&mut self, values: Values<'_>) -> &mut Self {
        self.list(values, Self::value)
    }

    /// Prints `^name` for successor `index` of the op.
    pub fn successor(&mut self, index: usize) -> &mut Self {
        if let Some(&block) = self.op.successors().get(index) {
            self.sink.successor(block);
        }
        self
    }

    /// Prints `(operand types) -> result types`.
    pub fn signature(&mut self) -> &mut Self {
        self.function_type(self.op.operands(), self.op.results())
    }

    pub(super) fn function_type(&mut self, inputs: Values<'_>, results: Values<'_>) -> &mut Self {
        let (open, close) = result_brackets(self.op.context(), results.type_ids());
        self.text("(").types(inputs.type_ids()).text(") -> ").text(open).types(results.type_ids()).text(close)
    }

    /// Prints the value of one of the op's own attributes, if it is set.
    pub fn property(&mut self, name: &str) -> &mut Self {
        self.list(self.op.property(name), Self::attr)
    }

    /// Prints the string property `property` as `@name`.
    pub fn symbol_name(&mut self, property: &str) -> &mut Self {
        let name = self.op.property(property).and_then(|name| self.op.context().as_string(name));
        self.text("@").sink.name(name.unwrap_or_default());
        self
    }

    /// Prints a space and `dict`, unless that is empty.
    pub fn optional_dict(&mut self, dict: Attr) -> &mut Self {
        if dict == Attr::EMPTY_DICT { self } else { self.text(" ").attr(dict) }
    }

    /// Prints ` {...}` with the op's attributes, own and discardable, unless all are in `printed`.
    pub fn attr_dict(&mut self, printed: &[&str]) -> &mut Self {
        self.other_attrs(" ", printed)
    }

    /// As [`attr_dict`](Self::attr_dict), for ` attributes {...}`.
    pub fn attr_dict_with_keyword(&mut self, printed: &[&str]) -> &mut Self {
        self.other_attrs(" attributes ", printed)
    }

    fn other_attrs(&mut self, lead: &str, printed: &[&str]) -> &mut Self {
        let entries = merged_attrs(self.op, printed);
        if !entries.is_empty() {
            self.text(lead).sink.entries(&entries);
        }
        self
    }

    /// Prints `%x: type {attrs}` for an argument of a region's entry block, and any location.
    pub fn argument(&mut self, argument: ValueRef<'_>, attrs: Attr) -> &mut Self {
        self.value(argument)
            .text(": ")
            .ty(argument.type_id())
            .optional_dict(attrs)
            .sink
            .argument_loc(argument.loc());
        self
    }

    /// Prints region `index` of the op, without the label and arguments of its entry block.
    pub fn region(&mut self, index: usize) -> &mut Self {
        self.nth_region(index, false)
    }

    /// As [`region`](Self::region), with that label if the entry block has arguments or is empty.
    pub(crate) fn labelled_region(&mut self, index: usize) -> &mut Self {
        self.nth_region(index, true)
    }

    fn nth_region(&mut self, index: usize, has_entry_label: bool) -> &mut Self {
        if let Some(region) = self.op.regions().nth(index) {
            self.sink.region(region, has_entry_label);
        }
        self
    }
}

/// The own and the discardable attributes of `op` that are not in `except`, sorted by name.
pub(super) fn merged_attrs(op: OpRef<'_>, except: &[&str]) -> SmallVec<[NamedAttr; 8]> {
    let cx = op.context();
    let all = [op.properties(), op.attributes()].into_iter().flat_map(|dict| cx.dict_entries(dict));
    let mut entries: SmallVec<[NamedAttr; 8]> =
        all.copied().filter(|entry| !except.contains(&cx.str(entry.name))).collect();
    entries.sort_by_key(|entry| cx.str(entry.name));
    entries
}
