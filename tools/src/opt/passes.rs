//! Running and listing passes.

use std::io::{self, Write};

use ttir_ir::pass::{Invocation, Numerics, Passes, Runner};
use ttir_ir::rewrite::explain;
use ttir_ir::{Diagnostic, Module, Severity};

use super::NumericCheck;
use super::dumps::Dumps;
use super::options::Options;
use super::timing::Timing;
use crate::output::notice;

/// The name under which `--mlir-timing` counts all evaluation.
const CHECK: &str = "Numerics";

/// What runs the passes on each part of a file.
pub(super) struct Passing<'a> {
    options: &'a Options,
    file: String,
    dumps: Option<Dumps<'a>>,
    /// Those of the last run.
    pub(super) warnings: Vec<Diagnostic>,
}

impl<'a> Passing<'a> {
    pub(super) fn new(options: &'a Options, file: &str) -> Self {
        let dumps = Dumps::new(&options.dumping, options.print_options());
        Self { options, file: file.into(), dumps, warnings: Vec::new() }
    }

    pub(super) fn run(
        &mut self,
        module: &mut Module,
        mut check: Option<&mut NumericCheck<'_>>,
        timing: &mut Timing,
    ) -> Result<(), Diagnostic> {
        let running = &self.options.running;
        let steps = &running.pipeline.steps;
        self.warnings.clear();
        self.dumps.iter_mut().for_each(Dumps::start_module);
        if check.is_some() {
            timing.lap(CHECK);
        }
        // Only what is told pass by pass needs each pass to be done with all functions before the next starts.
        let goes_singly = check.is_some() || running.explain_patterns || running.mlir_timing;
        // A module that is not verified cannot be evaluated.
        let verifies_each = running.verify_each || check.is_some();
        for group in steps.chunk_by(|_, _| !goes_singly) {
            let pass = group[0].pass();
            if running.explain_patterns {
                let (outcome, remarks) =
                    explain(module, |module| self.run_steps(group, module, verifies_each));
                // A model can get thousands of remarks, so none quotes its line.
                for mut remark in remarks.into_iter().filter(|_| self.options.shows(Severity::Remark)) {
                    remark.message += &format!(" [{}]", pass.name());
                    notice(remark.render(&self.file, b""));
                }
                outcome?;
            } else {
                self.run_steps(group, module, verifies_each)?;
            }
            timing.lap(pass.name());
            if let Some(check) = &mut check {
                let verdict = check.after(pass, module);
                timing.lap(CHECK);
                verdict?;
            }
        }
        if verifies_each || steps.is_empty() {
            return Ok(());
        }
        module.verify().map_err(|error| error.with_note("the passes made the module invalid"))
    }

    fn run_steps(
        &mut self,
        steps: &[Invocation],
        module: &mut Module,
        verifies_each: bool,
    ) -> Result<(), Diagnostic> {
        let mut runner = Runner::new().verifying_each(verifies_each);
        if let Some(dumps) = &mut self.dumps {
            runner = runner.watched_by(|moment, step, op| dumps.see(moment, step.pass(), op));
        }
        let outcome = runner.run(steps, module);
        self.warnings.extend(runner.take_warnings());
        outcome
    }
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
