//! IR to text.

mod aliases;
mod collect;
mod custom;
mod dense;
mod float;
mod format;
mod names;
mod op_format;
mod ops;
mod output;
mod spell;
mod writer;

use std::{fmt, io};

use bumpalo::Bump;

use self::aliases::Aliases;
use self::custom::Forms;
pub use self::custom::OpPrinter;
pub use self::format::AttrPrinter;
use self::names::Names;
use self::ops::Printer;
use self::output::Output;
pub use self::spell::Printable;
use self::writer::Writer;
use crate::{Module, OpRef, Traits};

/// How to print. Each field stands for the `mlir-opt` option that it names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PrintOptions {
    /// `--mlir-print-op-generic`: no op takes its custom form.
    pub generic: bool,
    /// `--mlir-print-debuginfo`: ops and arguments get their `loc(...)`.
    pub debug_info: bool,
    /// `--mlir-print-local-scope`: no aliases and no resource section.
    pub local_scope: bool,
    /// `--mlir-print-unique-ssa-ids`: no two values share a name.
    pub unique_ids: bool,
    /// `--mlir-print-skip-regions`: regions become `{...}`.
    pub skip_regions: bool,
    /// `--mlir-elide-elementsattrs-if-larger`: constants of more elements lose their data.
    pub elide_elements_above: Option<usize>,
    /// `--mlir-print-elementsattrs-with-hex-if-larger`: constants of more elements are one hex string.
    pub hex_elements_above: Option<usize>,
    /// `--mlir-elide-resource-strings-if-larger`: resources of more characters are left out.
    pub elide_resources_above: Option<usize>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            generic: false,
            debug_info: false,
            local_scope: false,
            unique_ids: false,
            skip_regions: false,
            elide_elements_above: None,
            hex_elements_above: Some(100),
            elide_resources_above: None,
        }
    }
}

impl PrintOptions {
    /// The default options, with locations.
    pub fn with_debug_info() -> Self {
        Self { debug_info: true, ..Self::default() }
    }
}

/// Writes the text of `module` to `stream` in large pieces, so the stream needs no buffer.
pub fn write_module(module: &Module, options: &PrintOptions, stream: &mut dyn io::Write) -> io::Result<()> {
    print_file(module, options, Output::to(stream), Output::finish)
}

/// The text of `module`, which ends with a newline. `Module` also implements `Display`.
pub fn print_module(module: &Module, options: &PrintOptions) -> String {
    print_file(module, options, Output::default(), Output::into_string)
}

fn print_file<'o, T>(
    module: &Module,
    options: &PrintOptions,
    out: Output<'o>,
    finish: fn(Output<'o>) -> T,
) -> T {
    let (root, forms) = (module.root(), Forms::new(module, options));
    let aliases =
        if options.local_scope { Aliases::default() } else { collect::aliases(root, &forms, options) };
    let arena = Bump::new();
    let mut writer = Writer::new(module.context(), options, &aliases, out);
    writer.alias_definitions(true);
    let mut writer = Printer::new(writer, &forms, Names::new(root, options), &arena).print(root);
    writer.out.str("\n");
    if !options.local_scope {
        writer.alias_definitions(false);
        writer.resource_section();
    }
    finish(writer.out)
}

/// The text of one op, without aliases or a final newline. Values are numbered within the nearest
/// isolated op, such as its function, and that takes time in proportion to the function.
pub fn print_op(op: OpRef<'_>, options: &PrintOptions) -> String {
    let is_scope =
        |op: &OpRef<'_>| op.has(Traits::ISOLATED_FROM_ABOVE) && op.defined_values().next().is_some();
    let scope = op.self_and_ancestors().find(is_scope).unwrap_or(op);
    let (forms, aliases, arena) = (Forms::new(op.module(), options), Aliases::default(), Bump::new());
    let writer = Writer::new(op.context(), options, &aliases, Output::default());
    Printer::new(writer, &forms, Names::new(scope, options), &arena).print(op).out.into_string()
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&print_module(self, &PrintOptions::default()))
    }
}

impl fmt::Display for OpRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&print_op(*self, &PrintOptions::default()))
    }
}
