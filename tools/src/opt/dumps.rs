//! `--mlir-print-ir-after-all` and its kin: the module before and after passes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;

use ttir_ir::pass::{Moment, Pass, Passes, PipelineError};
use ttir_ir::text::{PrintOptions, print_op, write_module};
use ttir_ir::{Diagnostic, OpRef};

use super::tree::Tree;

#[derive(clap::Args)]
pub(super) struct Dumping {
    /// Dump before each of these passes
    #[arg(long = "mlir-print-ir-before", value_name = "PASS,...", value_delimiter = ',')]
    before: Vec<String>,
    /// Dump after each of these passes
    #[arg(long = "mlir-print-ir-after", value_name = "PASS,...", value_delimiter = ',')]
    after: Vec<String>,
    /// Dump before every pass
    #[arg(long = "mlir-print-ir-before-all")]
    before_all: bool,
    /// Dump after every pass
    #[arg(long = "mlir-print-ir-after-all")]
    after_all: bool,
    /// Of the dumps after passes, leave out those where the pass changed nothing
    #[arg(long = "mlir-print-ir-after-change")]
    after_change: bool,
    /// Dump after a pass only if it failed
    #[arg(long = "mlir-print-ir-after-failure")]
    after_failure: bool,
    /// Dump the whole module, even where a pass ran on one function
    #[arg(long = "mlir-print-ir-module-scope")]
    module_scope: bool,
    /// Write each dump to a file under this folder, and not to stderr
    #[arg(long = "mlir-print-ir-tree-dir", value_name = "DIR")]
    tree_dir: Option<PathBuf>,
}

impl Dumping {
    /// Refuses a name that is not one of `passes`.
    pub(super) fn check_names(&self, passes: &Passes) -> Result<(), PipelineError> {
        self.before.iter().chain(&self.after).try_for_each(|name| passes.invocation(name, "").map(drop))
    }

    fn wants(&self, moment: Moment, pass: &Pass) -> bool {
        let is_in = |names: &[String]| names.iter().any(|name| name == pass.name());
        match moment {
            Moment::Before => self.before_all || is_in(&self.before),
            Moment::After => !self.after_failure && (self.after_all || is_in(&self.after)),
            Moment::Failed => self.after_failure || self.after_all || is_in(&self.after),
        }
    }
}

/// Writes the dumps that the flags ask for.
pub(super) struct Dumps<'a> {
    flags: &'a Dumping,
    print: PrintOptions,
    tree: Option<Tree>,
    /// Of the op that the running pass works on, as it was before. Only `after_change` needs it.
    fingerprint: Option<u64>,
}

impl<'a> Dumps<'a> {
    /// `None` if no dump is wanted.
    pub(super) fn new(flags: &'a Dumping, print: PrintOptions) -> Option<Self> {
        let names_passes = !flags.before.is_empty() || !flags.after.is_empty();
        let tree = flags.tree_dir.clone().map(Tree::new);
        (names_passes || flags.before_all || flags.after_all || flags.after_failure).then_some(Self {
            flags,
            print,
            tree,
            fingerprint: None,
        })
    }

    /// Says that the next dumps are of another module.
    pub(super) fn start_module(&mut self) {
        self.tree.iter_mut().for_each(Tree::forget_ops);
    }

    pub(super) fn see(&mut self, moment: Moment, pass: &Pass, op: OpRef<'_>) -> Result<(), Diagnostic> {
        let before = self.fingerprint.take();
        if moment == Moment::Before && self.flags.after_change && self.flags.wants(Moment::After, pass) {
            self.fingerprint = Some(fingerprint(op));
        }
        let is_unchanged = || moment == Moment::After && before.is_some_and(|it| it == fingerprint(op));
        if !self.flags.wants(moment, pass) || is_unchanged() {
            return Ok(());
        }
        let (heading, mut print) = (self.heading(moment, pass, op), self.print.clone());
        // An op's custom form may rely on what the verifier checks.
        print.generic |= moment == Moment::Failed && op.module().verify().is_err();
        let shown = if self.flags.module_scope { op.module().root() } else { op };
        let write = |out: &mut dyn Write| write_dump(&heading, shown, &print, out);
        match &mut self.tree {
            Some(tree) => {
                tree.add(op, pass.name(), write).map_err(|error| Diagnostic::error(error.to_string()))
            }
            // A closed stderr should not stop the passes.
            None => write(&mut io::stderr().lock()).or(Ok(())),
        }
    }

    fn heading(&self, moment: Moment, pass: &Pass, op: OpRef<'_>) -> String {
        let (title, name) = (pass.title(), pass.name());
        let mut heading = match moment {
            Moment::Before => format!("Before {title} ({name})"),
            Moment::After => format!("After {title} ({name})"),
            Moment::Failed => format!("After {title} Failed ({name})"),
        };
        if self.flags.module_scope {
            heading += &scope(op);
        }
        heading
    }
}

/// Names `op` in a heading, as in ` ('func.func' operation: @main)`.
fn scope(op: OpRef<'_>) -> String {
    let symbol = op.symbol_name().map(|name| format!(": @{}", name.escape_debug()));
    format!(" ('{}' operation{})", op.name(), symbol.unwrap_or_default())
}

/// Writes `op` under a heading that ends in `title`. Only a whole module gets aliases and resources.
pub(super) fn write_dump(
    title: &str,
    op: OpRef<'_>,
    print: &PrintOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "// -----// {} //----- //", format!("IR Dump {title}").trim_end())?;
    match op.parent() {
        None => write_module(op.module(), print, out)?,
        Some(_) => out.write_all(print_op(op, print).as_bytes())?,
    }
    out.write_all(b"\n\n")
}

fn fingerprint(op: OpRef<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    // Types, attributes and locations are interned, so equal handles mean equal contents.
    for op in op.walk() {
        (op.id(), op.block().map(|block| block.id()), op.properties(), op.attributes(), op.loc())
            .hash(&mut hasher);
        op.successors().hash(&mut hasher);
        op.operands().ids().for_each(|operand| operand.hash(&mut hasher));
        op.defined_values().for_each(|value| (value.id(), value.type_id(), value.loc()).hash(&mut hasher));
    }
    hasher.finish()
}
