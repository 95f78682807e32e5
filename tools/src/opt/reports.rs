//! The passes that only print something to stderr.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, OnceLock};

use ttir_ir::Diagnostic;
use ttir_ir::pass::{Pass, PassOptions, Passes};
use ttir_ir::text::PrintOptions;

use super::dumps::write_dump;
use super::graph;

/// The printing flags. They are known only after the command line is read, which takes the passes.
pub(super) type LatePrintOptions = Arc<OnceLock<PrintOptions>>;

/// `passes`, and those of these whose names it leaves free.
pub(super) fn added_to(passes: &Passes, print: &LatePrintOptions) -> Passes {
    let mut all = passes.clone();
    for pass in [op_stats(), print_ir(print.clone()), op_graph()] {
        if passes.get(pass.name()).is_none() {
            all.add(pass);
        }
    }
    all
}

fn to_stderr(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    // A closed stderr should not stop the passes.
    write(&mut BufWriter::new(io::stderr().lock())).or(Ok(()))
}

fn op_stats() -> Pass {
    Pass::new("print-op-stats", "Prints how often each op occurs.", |module, options| {
        let mut counts = BTreeMap::new();
        module.root().walk().for_each(|op| *counts.entry(op.name()).or_insert(0) += 1);
        to_stderr(
            |out| if options.flag("json") { write_json(&counts, out) } else { write_table(&counts, out) },
        )
    })
    .titled("PrintOpStats")
    .flag("json", false, "Print a JSON object, and not a table.")
}

fn write_json(counts: &BTreeMap<&str, usize>, out: &mut dyn Write) -> io::Result<()> {
    let row = |(&name, count)| format!("  {} : {count}", serde_json::Value::from(name));
    writeln!(out, "{{\n{}\n}}", counts.iter().map(row).collect::<Vec<_>>().join(",\n"))
}

/// The names are lined up at the dot after their dialect.
fn write_table(counts: &BTreeMap<&str, usize>, out: &mut dyn Write) -> io::Result<()> {
    let rows: Vec<_> = counts
        .iter()
        .map(|(name, count)| (name.split_at(name.find('.').map_or(0, |dot| dot + 1)), count))
        .collect();
    let (left, right) = rows
        .iter()
        .fold((1, 0), |(left, right), ((dialect, op), _)| (dialect.len().max(left), op.len().max(right)));
    writeln!(out, "Operations encountered:\n-----------------------")?;
    rows.iter().try_for_each(|((dialect, op), count)| {
        let [before, after] = [left - dialect.len(), right - op.len()].map(|width| " ".repeat(width));
        writeln!(out, "  {before}{dialect}{op}{after} , {count}")
    })
}

fn print_ir(print: LatePrintOptions) -> Pass {
    Pass::new(
        "print-ir",
        "Prints the module as it is at this point of the pipeline.",
        move |module, options| {
            let title = options.text("label").escape_debug().to_string();
            to_stderr(|out| write_dump(&title, module.root(), print.get_or_init(PrintOptions::default), out))
        },
    )
    .titled("PrintIRPass")
    .text_option("label", "", "A word for the heading, which `ttir bisect` takes as the stage's name.")
}

fn op_graph() -> Pass {
    Pass::new("view-op-graph", "Prints the ops and their values as a Graphviz graph.", |module, options| {
        to_stderr(|out| graph::write(module.root(), graph_style(options), out))
    })
    .titled("ViewOpGraph")
    .number_option("max-label-len", "20", "How many characters of a type or an attribute are shown.")
    .flag("print-attrs", true, "Show the attributes of ops.")
    .flag("print-control-flow-edges", false, "Draw a dashed edge from each op to the next in its block.")
    .flag("print-data-flow-edges", true, "Draw an edge from each value to its uses.")
    .flag("print-result-types", true, "Show the types of results.")
}

fn graph_style(options: &PassOptions) -> graph::Style {
    graph::Style {
        most_chars: usize::try_from(options.number("max-label-len")).unwrap_or(usize::MAX),
        shows_attributes: options.flag("print-attrs"),
        shows_types: options.flag("print-result-types"),
        shows_order: options.flag("print-control-flow-edges"),
        shows_uses: options.flag("print-data-flow-edges"),
    }
}
