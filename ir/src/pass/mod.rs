//! Passes, pipelines of them, and the passes that suit every dialect.
//!
//! ```
//! use ttir_ir::pass::{Pass, Passes};
//! use ttir_ir::{Attr, Module, Registry};
//!
//! let mut passes = Passes::generic();
//! let mark = Pass::new("mark", "Marks the module.", |module, options| {
//!     module.set_attr(module.root().id(), options.text("with"), Attr::UNIT);
//!     Ok(())
//! });
//! passes.add(mark.text_option("with", "my.mark", "The attribute's name."));
//!
//! let mut module = Module::new(&Registry::new());
//! passes.pipeline("builtin.module(cse, mark{with=my.seen})")?.run(&mut module)?;
//! assert!(module.to_string().contains("my.seen"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canonicalize;
mod cse;
mod dead_values;
mod inline;
mod options;
mod pipeline;
mod symbols;

use std::sync::Arc;

pub use canonicalize::hoist_constants;
pub use options::{PassOption, PassOptions};
pub use pipeline::{Invocation, Pipeline, PipelineError};

use crate::{Diagnostic, Module};

/// What a pass does to a function's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numerics {
    /// They stay the same, up to rounding.
    Kept,
    /// Its purpose is to compute in narrower types.
    LowersPrecision,
}

type Run = dyn Fn(&mut Module, &PassOptions) -> Result<(), Diagnostic> + Send + Sync;

/// A transformation of a whole module, with its name and options.
#[derive(Clone)]
pub struct Pass {
    name: &'static str,
    summary: &'static str,
    options: Vec<PassOption>,
    numerics: Numerics,
    run: Arc<Run>,
}

impl Pass {
    /// A pass without options that keeps results.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        run: impl Fn(&mut Module, &PassOptions) -> Result<(), Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        Self { name, summary, options: Vec::new(), numerics: Numerics::Kept, run: Arc::new(run) }
    }

    /// Adds an option that is `true` or `false`.
    pub fn flag(self, name: &'static str, default: bool, doc: &'static str) -> Self {
        self.choice(name, if default { &["true", "false"] } else { &["false", "true"] }, doc)
    }

    /// Adds an option that is one of `choices`, and by default the first.
    pub fn choice(mut self, name: &'static str, choices: &'static [&'static str], doc: &'static str) -> Self {
        self.options.push(PassOption { name, doc, default: choices[0], choices });
        self
    }

    /// Adds an option that takes any text.
    pub fn text_option(mut self, name: &'static str, default: &'static str, doc: &'static str) -> Self {
        self.options.push(PassOption { name, doc, default, choices: &[] });
        self
    }

    /// Says what the pass does to results.
    pub fn with_numerics(self, numerics: Numerics) -> Self {
        Self { numerics, ..self }
    }

    /// The name, which is also its flag.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a sentence or two.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its options.
    pub fn options(&self) -> &[PassOption] {
        &self.options
    }

    /// What it does to results.
    pub fn numerics(&self) -> Numerics {
        self.numerics
    }
}

/// The passes that a tool knows by name.
#[derive(Clone, Default)]
pub struct Passes(Vec<Pass>);

impl Passes {
    /// `canonicalize`, `cse`, `inline`, `remove-dead-values` and `symbol-dce`.
    pub fn generic() -> Self {
        Self(vec![canonicalize::pass(), cse::pass(), inline::pass(), dead_values::pass(), symbols::pass()])
    }

    /// Adds `pass`, in place of any that has its name.
    pub fn add(&mut self, pass: Pass) {
        self.0.retain(|known| known.name != pass.name);
        self.0.push(pass);
    }

    /// The pass called `name`.
    pub fn get(&self, name: &str) -> Option<&Pass> {
        self.0.iter().find(|pass| pass.name == name)
    }

    /// All passes, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Pass> {
        self.0.iter()
    }
}
