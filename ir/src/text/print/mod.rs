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
mod options;
mod output;
mod relay;
pub(crate) mod sink;
mod spell;
mod writer;

use std::panic::resume_unwind;
use std::{fmt, io, thread};

use bumpalo::Bump;

use self::aliases::Aliases;
use self::custom::Forms;
use self::names::Names;
use self::ops::Printer;
pub use self::options::PrintOptions;
use self::output::{Output, Turns};
pub use self::spell::Printable;
use self::writer::Writer;
use crate::{Module, OpRef, Traits, ValueId};

/// Writes the text of `module` to `stream` in large pieces, so the stream needs no buffer.
pub fn write_module(module: &Module, options: &PrintOptions, stream: &mut dyn io::Write) -> io::Result<()> {
    let layout = Layout::of(module, options);
    let print = |turns, stream: &mut dyn io::Write| {
        print_file(module, options, &layout, Output::to(stream, turns)).finish()
    };
    // More than two would only wait for the stream.
    if is_large(module) { relay::write(2, print, stream) } else { print(Turns::ALONE, stream) }
}

/// The text of `module`, which ends with a newline. `Module` also implements `Display`.
pub fn print_module(module: &Module, options: &PrintOptions) -> String {
    print_file(module, options, &Layout::of(module, options), Output::default()).into_string()
}

/// Whether printing `module` pays for a second thread.
fn is_large(module: &Module) -> bool {
    module.op_capacity() >= 16_384 && thread::available_parallelism().is_ok_and(|count| count.get() > 1)
}

/// What must be known of a whole module before its first line is printed.
struct Layout {
    forms: Forms,
    aliases: Aliases,
    names: Names,
}

impl Layout {
    fn of(module: &Module, options: &PrintOptions) -> Self {
        let (root, forms) = (module.root(), Forms::new(module, options));
        let name = move || Names::new(root, options);
        thread::scope(|scope| {
            let namer =
                is_large(module).then(|| thread::Builder::new().spawn_scoped(scope, name).ok()).flatten();
            let aliases = if options.local_scope {
                Aliases::default()
            } else {
                collect::aliases(root, &forms, options)
            };
            let names =
                namer.map_or_else(name, |namer| namer.join().unwrap_or_else(|panic| resume_unwind(panic)));
            Self { forms, aliases, names }
        })
    }
}

fn print_file<'o>(module: &Module, options: &PrintOptions, layout: &Layout, out: Output<'o>) -> Output<'o> {
    let Layout { forms, aliases, names } = layout;
    let arena = Bump::new();
    let mut writer = Writer::new(module.context(), options, aliases, out);
    writer.alias_definitions(true);
    let mut writer = Printer::new(writer, forms, names, &arena).print(module.root());
    writer.out.str("\n");
    if !options.local_scope {
        writer.alias_definitions(false);
        writer.resource_section();
    }
    writer.out
}

/// The text of one op, without aliases or a final newline. Values are numbered within the nearest
/// isolated op, such as its function, and that takes time in proportion to the function.
pub fn print_op(op: OpRef<'_>, options: &PrintOptions) -> String {
    let is_scope =
        |op: &OpRef<'_>| op.has(Traits::ISOLATED_FROM_ABOVE) && op.defined_values().next().is_some();
    let scope = op.self_and_ancestors().find(is_scope).unwrap_or(op);
    let (forms, aliases, arena) = (Forms::new(op.module(), options), Aliases::default(), Bump::new());
    let writer = Writer::new(op.context(), options, &aliases, Output::default());
    Printer::new(writer, &forms, &Names::new(scope, options), &arena).print(op).out.into_string()
}

/// Gives each value within `root` the name, such as `%3#1`, that it has in the text of `root`.
pub fn value_names(root: OpRef<'_>) -> impl Fn(ValueId) -> String + use<> {
    let names = Names::new(root, &PrintOptions::default());
    move |value| {
        let mut out = Output::default();
        names.write_use(&mut out, value);
        out.into_string()
    }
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
