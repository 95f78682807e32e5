//! `--check-numerics`: finds the first pass that changes a result.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::io;

use ttir_golden::check::{CheckError, Checker, Finding, Outcome};
use ttir_golden::{BackendError, Entry, stored_type};
use ttir_ir::pass::{Numerics, Pass, Pipeline};
use ttir_ir::text::{PrintOptions, write_module};
use ttir_ir::{Diagnostic, Module, OpRef, Position, Severity, View};

/// Holds passes to the results and in-place writes of a module's public functions.
///
/// Every state is compared with the first, on the first's arguments, so small changes cannot add up unseen.
///
/// ```
/// use ttir_golden::{Evaluator, check::Checker};
/// use ttir_ir::text::{ParseOptions, parse_module};
/// use ttir_tools::opt::NumericCheck;
///
/// let text = r#"func.func @f(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
///   %0 = "ttir.sin"(%x) : (tensor<8xf32>) -> tensor<8xf32>
///   %1 = "ttir.sin"(%x) : (tensor<8xf32>) -> tensor<8xf32>
///   return %0, %1 : tensor<8xf32>, tensor<8xf32>
/// }"#;
/// let mut module = parse_module(&ttir_golden::registry(), text, &ParseOptions::default())?;
/// let (pipeline, evaluator) = (ttir_dialect::passes().pipeline("cse")?, Evaluator::default());
/// NumericCheck::new(&module, Checker::new(&evaluator))?.run(&pipeline, &mut module)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct NumericCheck<'a> {
    checker: Checker<'a>,
    original: Module,
    /// By name, for each function that is still checked.
    outcomes: HashMap<String, Outcome>,
    /// Of the last state that was checked.
    fingerprint: u64,
    is_lowered: bool,
    warnings: Vec<Diagnostic>,
}

impl<'a> NumericCheck<'a> {
    /// Evaluates the verified `module`. It is an error if no public function gives anything to compare.
    pub fn new(module: &Module, checker: Checker<'a>) -> Result<Self, Diagnostic> {
        let (mut outcomes, mut warnings) = (HashMap::new(), Vec::new());
        for entry in Entry::public(module) {
            match checker.outcome(&entry) {
                Ok(outcome) => _ = outcomes.insert(entry.name().to_owned(), outcome),
                Err(CheckError::Eval(why))
                    if !matches!(
                        why.backend_error(),
                        Some(BackendError::Input(_) | BackendError::Device(_))
                    ) =>
                {
                    warnings.push(unchecked(&entry, why.diagnostic().position, &why.diagnostic().message));
                }
                Err(error) => return Err(diagnostic(error)),
            }
        }
        let (original, fingerprint) = (module.clone(), fingerprint(module));
        let mut check = Self { checker, original, outcomes, fingerprint, is_lowered: false, warnings };
        check.refuse_nothing().map(|()| check)
    }

    /// Runs `pipeline` on the module, and stops at the first pass that fails or changes a result.
    pub fn run(&mut self, pipeline: &Pipeline, module: &mut Module) -> Result<(), Diagnostic> {
        pipeline
            .steps
            .iter()
            .try_for_each(|step| step.run(module).and_then(|()| self.after(step.pass(), module)))
    }

    /// Checks the `module` that `pass` has left.
    pub fn after(&mut self, pass: &Pass, module: &Module) -> Result<(), Diagnostic> {
        let fingerprint = fingerprint(module);
        if fingerprint == self.fingerprint {
            return Ok(());
        }
        let lowers = pass.numerics() == Numerics::LowersPrecision;
        self.is_lowered |= lowers;
        let twins = Entry::all(module);
        let twins: HashMap<_, _> = twins.iter().map(|twin| (twin.name(), twin)).collect();
        for entry in Entry::public(&self.original) {
            let Some(outcome) = self.outcomes.get(entry.name()) else { continue };
            let (name, at) = (pass.name(), entry.function().op().position());
            let Some(twin) = twins.get(entry.name()) else {
                return Err(Diagnostic::error(format!("the pass '{name}' removed @{}", entry.name())).at(at));
            };
            if lowers && let Some(why) = lacks_arithmetic(twin) {
                self.warnings.push(unchecked(&entry, at, &format!("after the pass '{name}', {why}")));
                self.outcomes.remove(entry.name());
                continue;
            }
            match self.checker.departure(&entry, outcome, twin, self.is_lowered) {
                Ok(None) => {}
                Ok(Some(finding)) => return Err(changed(pass, &entry, &finding)),
                Err(error) => {
                    let note = format!("so @{} cannot be checked after the pass '{name}'", entry.name());
                    return Err(diagnostic(error).with_note(note));
                }
            }
        }
        self.fingerprint = fingerprint;
        self.refuse_nothing()
    }

    /// A warning for each function that has dropped out of the check since the last call.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    fn refuse_nothing(&mut self) -> Result<(), Diagnostic> {
        if self.outcomes.values().any(|outcome| !outcome.is_empty()) {
            return Ok(());
        }
        let mut error = Diagnostic::error("nothing was compared: no public function has a result to check");
        error.notes = self.take_warnings();
        Err(error)
    }
}

fn unchecked(entry: &Entry<'_>, at: Option<Position>, why: &str) -> Diagnostic {
    Diagnostic::new(Severity::Warning, format!("@{} is not checked: {why}", entry.name())).at(at)
}

/// Why some value of the function has no golden, as one of block floats has none.
fn lacks_arithmetic(entry: &Entry<'_>) -> Option<String> {
    entry.function().op().walk().flat_map(OpRef::defined_values).find_map(|value| stored_type(value).err())
}

fn changed(pass: &Pass, entry: &Entry<'_>, finding: &Finding) -> Diagnostic {
    let what = if finding.result.is_some() { "" } else { "an in-place write of " };
    let function = entry.function().op();
    let line = |op: &OpRef<'_>| op.position().map(|at| at.line);
    let op = function.walk().find(|op| line(op) == finding.site.line).unwrap_or(function);
    let error = Diagnostic::error(format!("the pass '{}' changed {what}{finding}", pass.name()));
    let hints = finding.explanation.iter().flat_map(|explanation| &explanation.hints);
    hints.fold(error.at(op.position()), |error, hint| error.with_note(hint.to_string()))
}

fn diagnostic(error: CheckError) -> Diagnostic {
    match error {
        CheckError::Eval(error) | CheckError::OtherModule(error) => error.into(),
        other => Diagnostic::error(other.to_string()),
    }
}

/// A hash of the module's text, which is never held whole.
fn fingerprint(module: &Module) -> u64 {
    struct Digest(DefaultHasher);
    impl io::Write for Digest {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut digest = Digest(DefaultHasher::new());
    write_module(module, &PrintOptions::default(), &mut digest).expect("hashing cannot fail");
    digest.0.finish()
}
