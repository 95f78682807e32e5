//! Passes in order.

use std::sync::Arc;

use super::anchors;
use super::definition::Pass;
use super::options::PassOptions;
use crate::rewrite::Writes;
use crate::{Diagnostic, Module};

/// A pass with its options, and the ops that it runs on.
#[derive(Clone)]
pub struct Invocation {
    pub(super) pass: Pass,
    pub(super) options: PassOptions,
    /// The way from the root to those ops. Without anchors it runs on the root.
    pub(super) anchors: Vec<String>,
}

impl Invocation {
    /// The pass.
    pub fn pass(&self) -> &Pass {
        &self.pass
    }

    /// Runs the pass on a verified module, or on each op that its anchors pick, and verifies what it leaves.
    pub fn run(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let name = self.pass.name();
        self.run_on_anchors(module).map_err(|error| error.with_note(format!("in the pass '{name}'")))?;
        module.verify().map_err(|error| error.with_note(format!("the pass '{name}' made the module invalid")))
    }

    fn run_on_anchors(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let run = |module: &mut Module| self.pass.run(module, &self.options);
        if self.anchors.is_empty() {
            return run(module);
        }
        // Found once for all the anchors, each of which would otherwise have to search its callees.
        let written = Arc::new(Writes::of(module).written_arguments(module));
        for op in anchors::resolve(module, &self.anchors)? {
            if module.is_live(op) {
                module.focused_on(op, &written, run)?;
            }
        }
        Ok(())
    }
}

/// Passes to run in order. To time them, or to look at the module between them, run each of the
/// [`steps`](Self::steps) yourself.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Pipeline {
    /// The passes.
    pub steps: Vec<Invocation>,
}

impl Pipeline {
    /// Runs each pass, and verifies the module after each.
    pub fn run(&self, module: &mut Module) -> Result<(), Diagnostic> {
        self.steps.iter().try_for_each(|step| step.run(module))
    }
}
