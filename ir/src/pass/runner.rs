//! Running passes, and showing someone the op that each works on.

use std::sync::Arc;

use super::anchors;
use super::pipeline::Invocation;
use crate::module::WrittenArguments;
use crate::rewrite::Writes;
use crate::{Diagnostic, Module, OpId, OpRef};

/// When a [`Runner`] shows an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The pass is about to run on it.
    Before,
    /// The pass has run on it.
    After,
    /// The pass has failed on it, or made it invalid.
    Failed,
}

type Watch<'w> = dyn FnMut(Moment, &Invocation, OpRef<'_>) -> Result<(), Diagnostic> + 'w;

/// Runs passes with more say than [`Pipeline::run`](super::Pipeline::run) gives.
///
/// ```
/// use ttir_ir::pass::{Passes, Runner};
///
/// let (mut module, mut seen) = (ttir_ir::Module::new(&ttir_ir::Registry::new()), Vec::new());
/// let pipeline = Passes::generic().pipeline("cse")?;
/// Runner::new()
///     .watched_by(|moment, step, op| Ok(seen.push(format!("{moment:?} {} {}", step.pass().name(), op.name()))))
///     .run(&pipeline.steps, &mut module)?;
/// assert_eq!(seen, ["Before cse builtin.module", "After cse builtin.module"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Runner<'w> {
    skips_verifier: bool,
    watch: Option<Box<Watch<'w>>>,
    warnings: Vec<Diagnostic>,
}

impl<'w> Runner<'w> {
    /// A runner that verifies the module after each pass.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether to verify the module after each pass.
    pub fn verifying_each(self, verifies: bool) -> Self {
        Self { skips_verifier: !verifies, ..self }
    }

    /// Calls `watch` before and after each run of a pass on an op. Its error stops the passes.
    ///
    /// Passes that share an anchor then go in MLIR's order: all of them on one op, and then all on the next.
    pub fn watched_by(
        self,
        watch: impl FnMut(Moment, &Invocation, OpRef<'_>) -> Result<(), Diagnostic> + 'w,
    ) -> Self {
        Self { watch: Some(Box::new(watch)), ..self }
    }

    /// Runs `steps` on a verified module, up to the first that fails.
    pub fn run(&mut self, steps: &[Invocation], module: &mut Module) -> Result<(), Diagnostic> {
        let is_watched = self.watch.is_some();
        for group in steps.chunk_by(|a, b| is_watched && a.shares_anchor(b, 0)) {
            if group[0].anchors.is_empty() {
                self.run_on_root(&group[0], module)?;
                continue;
            }
            // Found once for all the anchors, each of which would otherwise have to search its callees.
            let written = Arc::new(Writes::of(module).written_arguments(module));
            self.run_inside(group, 0, module.root().id(), module, &written)?;
            self.verify(&group[group.len() - 1], module)?;
        }
        Ok(())
    }

    /// The warnings that passes have given since the last call.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// Runs `steps`, which share their anchor at `depth`, on the ops in `parent` that it picks.
    fn run_inside(
        &mut self,
        steps: &[Invocation],
        depth: usize,
        parent: OpId,
        module: &mut Module,
        written: &Arc<WrittenArguments>,
    ) -> Result<(), Diagnostic> {
        // An anchor is refused even where no op leads to it.
        for step in steps.iter().filter(|_| depth == 0) {
            anchors::check(module.registry(), &step.anchors).map_err(|error| blame(error, step))?;
        }
        for op in anchors::pick(module.op(parent), &steps[0].anchors[depth]) {
            for group in steps.chunk_by(|a, b| a.shares_anchor(b, depth + 1)) {
                if !module.is_live(op) {
                    break;
                } else if group[0].anchors.len() > depth + 1 {
                    self.run_inside(group, depth + 1, op, module, written)?;
                } else {
                    // Unless someone is watching, the whole module is verified before anything reads this op.
                    let verifies = self.watch.is_some();
                    self.show(Moment::Before, &group[0], module.op(op))?;
                    let outcome =
                        module.focused_on(op, written, |module| self.apply(&group[0], module, verifies));
                    self.conclude(outcome, &group[0], module.op(op))?;
                }
            }
        }
        Ok(())
    }

    fn run_on_root(&mut self, step: &Invocation, module: &mut Module) -> Result<(), Diagnostic> {
        self.show(Moment::Before, step, module.root())?;
        let outcome = self.apply(step, module, true);
        self.conclude(outcome, step, module.root())
    }

    fn apply(&mut self, step: &Invocation, module: &mut Module, verifies: bool) -> Result<(), Diagnostic> {
        self.warnings.extend(step.pass.run(module, &step.options).map_err(|error| blame(error, step))?);
        if verifies { self.verify(step, module) } else { Ok(()) }
    }

    fn verify(&self, step: &Invocation, module: &Module) -> Result<(), Diagnostic> {
        let outcome = if self.skips_verifier { Ok(()) } else { module.verify() };
        outcome.map_err(|error| {
            error.with_note(format!("the pass '{}' made the module invalid", step.pass.name()))
        })
    }

    fn conclude(
        &mut self,
        outcome: Result<(), Diagnostic>,
        step: &Invocation,
        op: OpRef<'_>,
    ) -> Result<(), Diagnostic> {
        let shown = self.show(if outcome.is_ok() { Moment::After } else { Moment::Failed }, step, op);
        outcome.and(shown)
    }

    fn show(&mut self, moment: Moment, step: &Invocation, op: OpRef<'_>) -> Result<(), Diagnostic> {
        self.watch.as_mut().map_or(Ok(()), |watch| watch(moment, step, op))
    }
}

fn blame(error: Diagnostic, step: &Invocation) -> Diagnostic {
    error.with_note(format!("in the pass '{}'", step.pass.name()))
}
