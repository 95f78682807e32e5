//! `--check-numerics`: finds the first pass that changes a result.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::num::NonZeroUsize;

use ttir_golden::check::{Against, CheckError, Checker, Finding, Report};
use ttir_golden::{BackendError, Entry, Value};
use ttir_ir::pass::{Numerics, Pass, Pipeline};
use ttir_ir::text::{PrintOptions, write_module};
use ttir_ir::{Diagnostic, Module, OpRef, Position, Severity, View};

use crate::machine::machine_memory;

/// The flags of `--check-numerics` of the same names.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Rigour {
    /// Whether a function that cannot be checked is a warning, and not an error.
    pub partial: bool,
    /// How many sets of generated arguments are tried.
    pub draws: Option<NonZeroUsize>,
}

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
    rigour: Rigour,
    /// The names of the functions that are still checked.
    checked: HashSet<String>,
    /// Of the last state that was checked.
    fingerprint: u64,
    is_lowered: bool,
    /// The state that failed, and how.
    blamed: Option<(Module, Report)>,
    warnings: Vec<Diagnostic>,
}

impl<'a> NumericCheck<'a> {
    /// Starts from the verified `module`. It is an error if a public function cannot be evaluated, or if
    /// none gives anything to compare.
    pub fn new(module: &Module, checker: Checker<'a>) -> Result<Self, Diagnostic> {
        Self::with_rigour(module, checker, Rigour::default())
    }

    /// As [`new`](Self::new), with other flags than the default ones.
    pub fn with_rigour(module: &Module, checker: Checker<'a>, rigour: Rigour) -> Result<Self, Diagnostic> {
        let (original, fingerprint, limit) = (module.clone(), fingerprint(module), machine_memory());
        let (checked, is_lowered, blamed, warnings) = Default::default();
        let mut check =
            Self { checker, original, rigour, checked, fingerprint, is_lowered, blamed, warnings };
        for entry in Entry::public(module).iter().filter(|entry| has_outputs(entry)) {
            match check.checker.rehearse(entry, limit) {
                Ok(()) => _ = check.checked.insert(entry.name().to_owned()),
                Err(CheckError::Eval(why))
                    if !matches!(
                        why.backend_error(),
                        Some(BackendError::Input(_) | BackendError::Device(_))
                    ) =>
                {
                    let Diagnostic { position, message, .. } = why.diagnostic();
                    check.warnings.push(step_over(
                        rigour,
                        format!("@{} is not checked: {message}", entry.name()),
                        *position,
                    )?);
                }
                Err(error) => return Err(diagnostic(error)),
            }
        }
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
        self.is_lowered |= pass.numerics() == Numerics::LowersPrecision;
        let twins = Entry::all(module);
        let twins: HashMap<_, _> = twins.iter().map(|twin| (twin.name(), twin)).collect();
        let (mut entries, name) = (Vec::new(), pass.name());
        for entry in Entry::public(&self.original) {
            let at = entry.function().op().position();
            match twins.get(entry.name()) {
                _ if !self.checked.contains(entry.name()) => {}
                None => {
                    return Err(
                        Diagnostic::error(format!("the pass '{name}' removed @{}", entry.name())).at(at)
                    );
                }
                Some(_) => entries.push(entry),
            }
        }
        if entries.is_empty() {
            return self.refuse_nothing();
        }
        let how = Against::results_only().keeping_precision(!self.is_lowered).with_draws(self.rigour.draws);
        let unchecked =
            |error| diagnostic(error).with_note(format!("so the pass '{name}' cannot be checked"));
        let report = self.checker.against(&entries, module, how).map_err(unchecked)?;
        let error = report.failures().next().map(|finding| changed(pass, &self.original, finding));
        if let Some(error) = error {
            self.blamed = Some((module.clone(), report));
            return Err(error);
        }
        for question in report.open_questions() {
            self.warnings.push(step_over(
                self.rigour,
                format!("the check of the pass '{name}' is inconclusive: {question}"),
                None,
            )?);
        }
        self.fingerprint = fingerprint;
        Ok(())
    }

    pub(super) fn has_blamed(&self) -> bool {
        self.blamed.is_some()
    }

    /// Each checked function, with the arguments on which it failed, or else those of the first draw.
    pub(super) fn telling_arguments(
        &self,
    ) -> impl Iterator<Item = Result<(Entry<'_>, Vec<Value>), CheckError>> {
        let entries =
            Entry::public(&self.original).into_iter().filter(|entry| self.checked.contains(entry.name()));
        entries.map(|entry| {
            let blamed =
                self.blamed.as_ref().map(|(module, report)| (module, report.failed_draw(entry.name())));
            let (other, draw) = blamed.unwrap_or((&self.original, 0));
            self.checker.drawn_arguments(&entry, other, draw).map(|values| (entry, values))
        })
    }

    /// A warning for each function that has dropped out of the check since the last call.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    fn refuse_nothing(&mut self) -> Result<(), Diagnostic> {
        if !self.checked.is_empty() {
            return Ok(());
        }
        let mut error = Diagnostic::error("nothing was compared: no public function has a result to check");
        error.notes = self.take_warnings();
        Err(error)
    }
}

/// A warning if the check is partial, and otherwise an error.
fn step_over(rigour: Rigour, message: String, at: Option<Position>) -> Result<Diagnostic, Diagnostic> {
    match rigour.partial {
        true => Ok(Diagnostic::new(Severity::Warning, message).at(at)),
        false => {
            Err(Diagnostic::error(message).at(at).with_note("--partial steps over what cannot be checked"))
        }
    }
}

/// Whether the function returns anything, or may write to an argument.
fn has_outputs(entry: &Entry<'_>) -> bool {
    let may_write = |op: OpRef<'_>| op.written_operands().next().is_some() || op.callee().is_some();
    !entry.function().result_types().is_empty() || entry.function().op().walk().any(may_write)
}

fn changed(pass: &Pass, module: &Module, finding: &Finding) -> Diagnostic {
    let what = if finding.result.is_some() { "" } else { "an in-place write of " };
    let line = |op: &OpRef<'_>| op.position().map(|at| at.line);
    let op = module.root().walk().find(|op| line(op) == finding.site.line).unwrap_or(module.root());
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
