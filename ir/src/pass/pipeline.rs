//! Passes in order.

use std::fmt;

use super::definition::Pass;
use super::options::PassOptions;
use super::runner::Runner;
use crate::dialects::ModuleOp;
use crate::{Diagnostic, Module, View};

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
        Runner::new().run(std::slice::from_ref(self), module)
    }

    /// Whether both have an anchor at `depth`, and the same one.
    pub(super) fn shares_anchor(&self, other: &Self, depth: usize) -> bool {
        self.anchors.get(depth).is_some_and(|anchor| other.anchors.get(depth) == Some(anchor))
    }
}

/// Passes to run in order. To look at the module between them, or to hear their warnings, give the
/// [`steps`](Self::steps) to a [`Runner`].
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Pipeline {
    /// The passes.
    pub steps: Vec<Invocation>,
}

impl Pipeline {
    /// Runs each pass, and verifies the module after each.
    pub fn run(&self, module: &mut Module) -> Result<(), Diagnostic> {
        Runner::new().run(&self.steps, module)
    }
}

/// The text that [`Passes::pipeline`](super::Passes::pipeline) reads, with a pass on each line and all options.
impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_level(f, ModuleOp::NAME, &self.steps, 0)
    }
}

/// Writes `steps`, which have the same anchors up to `depth`, inside the last of those.
fn write_level(f: &mut fmt::Formatter<'_>, anchor: &str, steps: &[Invocation], depth: usize) -> fmt::Result {
    let indent = "  ".repeat(depth);
    write!(f, "{anchor}(")?;
    for (index, group) in steps.chunk_by(|a, b| a.shares_anchor(b, depth)).enumerate() {
        write!(f, "{}\n{indent}  ", if index == 0 { "" } else { "," })?;
        match group[0].anchors.get(depth) {
            Some(anchor) => write_level(f, anchor, group, depth + 1)?,
            None if group[0].pass.options().is_empty() => f.write_str(group[0].pass.name())?,
            None => write!(f, "{}{{{}}}", group[0].pass.name(), group[0].options)?,
        }
    }
    write!(f, "\n{indent})")
}
