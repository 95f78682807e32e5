//! Running and listing passes.

use std::io::{self, Write};

use ttir_ir::pass::{Invocation, Numerics, Passes};
use ttir_ir::rewrite::explain;
use ttir_ir::text::write_module;
use ttir_ir::{Diagnostic, Module};

use super::NumericCheck;
use super::options::Options;
use super::timing::Timing;
use crate::output::notice;

/// The name under which `--mlir-timing` counts all evaluation.
const CHECK: &str = "Numerics";

pub(super) fn run(
    module: &mut Module,
    file: &str,
    options: &Options,
    mut check: Option<&mut NumericCheck<'_>>,
    timing: &mut Timing,
) -> Result<(), Diagnostic> {
    let running = &options.running;
    if check.is_some() {
        timing.lap(CHECK);
    }
    for step in &running.pipeline.steps {
        let name = step.pass().name();
        // A closed stderr should not stop the passes.
        let dump = |module: &Module, moment: &str| {
            let mut out = io::stderr().lock();
            let _ = writeln!(out, "// -----// IR Dump {moment} {name} //----- //")
                .and_then(|()| write_module(module, &options.print_options(), &mut out))
                .and_then(|()| writeln!(out, "\n"));
        };
        if running.mlir_print_ir_before_all {
            dump(module, "Before");
        }
        if running.explain_patterns { run_explained(step, module, file) } else { step.run(module) }?;
        timing.lap(name);
        if running.mlir_print_ir_after_all {
            dump(module, "After");
        }
        if let Some(check) = &mut check {
            let verdict = check.after(step.pass(), module);
            timing.lap(CHECK);
            verdict?;
        }
    }
    Ok(())
}

/// `--explain-patterns`. A model can get thousands of remarks, so none quotes its line.
fn run_explained(step: &Invocation, module: &mut Module, file: &str) -> Result<(), Diagnostic> {
    let (outcome, remarks) = explain(module, |module| step.run(module));
    for mut remark in remarks {
        remark.message += &format!(" [{}]", step.pass().name());
        notice(remark.render(file, b""));
    }
    outcome
}

/// `--list-passes`.
pub(super) fn list(passes: &Passes, out: &mut dyn Write) -> io::Result<()> {
    let mut passes: Vec<_> = passes.iter().collect();
    passes.sort_by_key(|pass| pass.name());
    for pass in passes {
        writeln!(out, "--{}\n    {}", pass.name(), pass.summary())?;
        if pass.numerics() == Numerics::LowersPrecision {
            writeln!(
                out,
                "    Lowers precision: --check-numerics lets it round more, as long as no result is lost."
            )?;
        }
        for option in pass.options() {
            let values = if option.choices.is_empty() { "TEXT".into() } else { option.choices.join("|") };
            writeln!(
                out,
                "      {}={values} (default: {})\n          {}",
                option.name, option.default, option.doc
            )?;
        }
    }
    Ok(())
}
