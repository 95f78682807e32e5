//! Passes by name.

use super::definition::Pass;
use super::options::PassOptions;
use super::pipeline::{Invocation, Pipeline};
use super::syntax::{self, PipelineError};
use super::{canonicalize, cse, dead_values, inline, locations, symbols};

/// The passes that a tool knows by name.
#[derive(Clone, Default)]
pub struct Passes(Vec<Pass>);

impl Passes {
    /// `canonicalize`, `cse`, `inline`, `remove-dead-values`, `strip-debuginfo`, `symbol-dce` and
    /// `symbol-privatize`.
    pub fn generic() -> Self {
        Self(vec![
            canonicalize::pass().titled("Canonicalizer"),
            cse::pass().titled("CSE"),
            inline::pass().titled("Inliner"),
            dead_values::pass().titled("RemoveDeadValues"),
            locations::pass().titled("StripDebugInfo"),
            symbols::pass().titled("SymbolDCE"),
            symbols::privatize_pass().titled("SymbolPrivatize"),
        ])
    }

    /// Adds `pass`, in place of any that has its name.
    pub fn add(&mut self, pass: Pass) {
        self.0.retain(|known| known.name() != pass.name());
        self.0.push(pass);
    }

    /// The pass called `name`.
    pub fn get(&self, name: &str) -> Option<&Pass> {
        self.0.iter().find(|pass| pass.name() == name)
    }

    /// All passes, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Pass> {
        self.0.iter()
    }

    /// The pass called `name`, with `options` as in `force=true config=ttnn`, to run on the whole module.
    pub fn invocation(&self, name: &str, options: &str) -> Result<Invocation, PipelineError> {
        let pass = self.get(name).ok_or_else(|| self.unknown(name))?;
        let options = PassOptions::parse(pass.options(), options)
            .map_err(|why| PipelineError(format!("the pass '{name}' {why}")))?;
        Ok(Invocation { pass: pass.clone(), options, anchors: Vec::new() })
    }

    /// Reads a pipeline such as `builtin.module(func.func(canonicalize, cse), my-pass{a=1 b=2})`.
    ///
    /// The outermost `builtin.module(..)` is the module itself, and may be left out. Any other op name
    /// is an anchor: the passes in it run on each such op that lies directly in the op of the anchor
    /// around it. The anchor `any` picks every op there that is isolated from above.
    pub fn pipeline(&self, text: &str) -> Result<Pipeline, PipelineError> {
        let mut steps = Vec::new();
        syntax::read(text, |anchors, name, options| {
            let anchors = anchors.iter().map(|&anchor| anchor.to_owned()).collect();
            self.invocation(name, options).map(|step| steps.push(Invocation { anchors, ..step }))
        })?;
        Ok(Pipeline { steps })
    }

    fn unknown(&self, name: &str) -> PipelineError {
        let is_near =
            |pass: &&Pass| name.len() < 100 && strsim::levenshtein(name, pass.name()) <= 2 + name.len() / 4;
        let nearest = self.iter().filter(is_near).min_by_key(|pass| strsim::levenshtein(name, pass.name()));
        let hint = nearest.map(|pass| format!("; did you mean '{}'?", pass.name()));
        PipelineError(format!("there is no pass '{name}'{}", hint.unwrap_or_default()))
    }
}
