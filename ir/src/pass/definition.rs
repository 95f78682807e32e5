//! One pass.

use std::sync::Arc;

use super::options::{Kind, PassOption, PassOptions};
use crate::{Diagnostic, Module, Traits};

/// What a pass does to a function's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numerics {
    /// They stay the same, up to rounding.
    Kept,
    /// Its purpose is to compute in narrower types.
    LowersPrecision,
}

type Run = dyn Fn(&mut Module, &PassOptions) -> Result<Vec<Diagnostic>, Diagnostic> + Send + Sync;

/// A transformation, with its name and options.
///
/// It works on [`Module::root`] and what that holds. Under an anchor such as `func.func(..)` it runs once
/// for each such op, which is then the root. It may read what lies around the root, but must not change that.
#[derive(Clone)]
pub struct Pass {
    name: &'static str,
    title: &'static str,
    summary: &'static str,
    options: Vec<PassOption>,
    numerics: Numerics,
    needs_module: bool,
    run: Arc<Run>,
}

impl Pass {
    /// A pass without options that keeps results.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        run: impl Fn(&mut Module, &PassOptions) -> Result<(), Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        Self::with_warnings(name, summary, move |module, options| run(module, options).map(|()| Vec::new()))
    }

    /// As [`new`](Self::new), for a pass that returns warnings. A [`Runner`](super::Runner) collects them.
    pub fn with_warnings(
        name: &'static str,
        summary: &'static str,
        run: impl Fn(&mut Module, &PassOptions) -> Result<Vec<Diagnostic>, Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            title: name,
            summary,
            options: Vec::new(),
            numerics: Numerics::Kept,
            needs_module: false,
            run: Arc::new(run),
        }
    }

    /// Sets what the headings of dumps call the pass. MLIR has the name of a C++ class there.
    pub fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// Adds an option that is `true` or `false`.
    pub fn flag(self, name: &'static str, default: bool, doc: &'static str) -> Self {
        self.choice(name, if default { &["true", "false"] } else { &["false", "true"] }, doc)
    }

    /// Adds an option that is one of `choices`, and by default the first.
    pub fn choice(mut self, name: &'static str, choices: &'static [&'static str], doc: &'static str) -> Self {
        self.options.push(PassOption { name, doc, default: choices[0], choices, kind: Kind::Text });
        self
    }

    /// Adds an option that takes any text.
    pub fn text_option(self, name: &'static str, default: &'static str, doc: &'static str) -> Self {
        self.option(Kind::Text, name, default, doc)
    }

    /// Adds an option that takes a whole number.
    pub fn number_option(self, name: &'static str, default: &'static str, doc: &'static str) -> Self {
        self.option(Kind::Number, name, default, doc)
    }

    /// Adds an option that takes `a,b` or `{a,b}`, and may be given several times.
    pub fn list_option(self, name: &'static str, doc: &'static str) -> Self {
        self.option(Kind::List, name, "", doc)
    }

    fn option(mut self, kind: Kind, name: &'static str, default: &'static str, doc: &'static str) -> Self {
        self.options.push(PassOption { name, doc, default, choices: &[], kind });
        self
    }

    /// Says what the pass does to results.
    pub fn with_numerics(self, numerics: Numerics) -> Self {
        Self { numerics, ..self }
    }

    /// Makes it an error to run the pass on an op that is not a symbol table. That suits a pass which
    /// erases functions or changes their signatures.
    pub fn for_modules_only(self) -> Self {
        Self { needs_module: true, ..self }
    }

    /// The name, which is also its flag.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What the headings of dumps call it. By default that is its name.
    pub fn title(&self) -> &'static str {
        self.title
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

    /// Runs it on the root, and gives its warnings.
    pub(super) fn run(
        &self,
        module: &mut Module,
        options: &PassOptions,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        if self.needs_module && !module.root().has(Traits::SYMBOL_TABLE) {
            return Err(module.root().error("cannot hold a pass that works on a whole module"));
        }
        (self.run)(module, options)
    }
}
