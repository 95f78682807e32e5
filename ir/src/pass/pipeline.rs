//! Passes in order, and their textual form.

use super::{Pass, PassOptions, Passes};
use crate::{Diagnostic, Module};

/// Why a pipeline or a pass's options were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PipelineError(String);

/// A pass with its options.
#[derive(Clone)]
pub struct Invocation {
    pass: Pass,
    options: PassOptions,
}

impl Invocation {
    /// The pass.
    pub fn pass(&self) -> &Pass {
        &self.pass
    }

    /// Its options.
    pub fn options(&self) -> &PassOptions {
        &self.options
    }

    /// Runs the pass on a verified module, and verifies what it leaves.
    pub fn run(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let name = self.pass.name;
        (self.pass.run)(module, &self.options)
            .map_err(|error| error.with_note(format!("in the pass '{name}'")))?;
        module.verify().map_err(|error| error.with_note(format!("the pass '{name}' made the module invalid")))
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

impl Passes {
    /// The pass called `name`, with `options` as in `force=true config=ttnn`.
    pub fn invocation(&self, name: &str, options: &str) -> Result<Invocation, PipelineError> {
        let pass = self.get(name).ok_or_else(|| self.unknown(name))?;
        let options = PassOptions::parse(&pass.options, options)
            .map_err(|why| PipelineError(format!("the pass '{name}' {why}")))?;
        Ok(Invocation { pass: pass.clone(), options })
    }

    /// Reads a pipeline such as `builtin.module(func.func(canonicalize, cse), my-pass{a=1 b=2})`.
    /// The names of ops around passes may be left out, and restrict nothing: a pass sees the whole module.
    pub fn pipeline(&self, text: &str) -> Result<Pipeline, PipelineError> {
        let (mut rest, mut depth, mut steps) = (text.trim_start(), 0usize, Vec::new());
        let error = |rest: &str, why: &str| {
            PipelineError(format!("{why} at column {} of the pipeline", text.len() - rest.len() + 1))
        };
        while !rest.is_empty() {
            let (name, after) = rest.split_at(
                rest.find(|c: char| "(){},".contains(c) || c.is_whitespace()).unwrap_or(rest.len()),
            );
            let after = after.trim_start();
            rest = match (name, after.chars().next()) {
                ("", Some(',')) => &after[1..],
                ("", Some(')')) => {
                    depth = depth.checked_sub(1).ok_or_else(|| error(rest, "unexpected ')'"))?;
                    &after[1..]
                }
                ("", _) => return Err(error(rest, "expected the name of a pass")),
                (_, Some('(')) if name == "any" || name.contains('.') => {
                    depth += 1;
                    &after[1..]
                }
                (_, Some('{')) => {
                    let (options, after) =
                        after[1..].split_once('}').ok_or_else(|| error(after, "unclosed '{'"))?;
                    steps.push(self.invocation(name, options)?);
                    after
                }
                _ => {
                    steps.push(self.invocation(name, "")?);
                    after
                }
            }
            .trim_start();
        }
        if depth == 0 { Ok(Pipeline { steps }) } else { Err(error(rest, "expected ')'")) }
    }

    fn unknown(&self, name: &str) -> PipelineError {
        let is_near =
            |pass: &&Pass| name.len() < 100 && strsim::levenshtein(name, pass.name) <= 2 + name.len() / 4;
        let nearest = self.iter().filter(is_near).min_by_key(|pass| strsim::levenshtein(name, pass.name));
        let hint = nearest.map(|pass| format!("; did you mean '{}'?", pass.name));
        PipelineError(format!("there is no pass '{name}'{}", hint.unwrap_or_default()))
    }
}
