//! Sets of patterns.

use super::driver::{Driver, Revisit};
use super::edit::Edit;
use super::pattern::Pattern;
use crate::{Column, Diagnostic, Module, OpRef, Registry, RegistryError, View};

/// Patterns, which are tried on each op in the order in which they were added.
#[derive(Clone, Default)]
pub struct Patterns {
    list: Vec<Pattern>,
}

/// The patterns of each op that `canonicalize` applies.
static CANONICALIZE: Column<Patterns> = Column::new("canonicalize");

impl Patterns {
    /// No patterns. Applying them only erases dead ops.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a function `fn(SomeView<'_>) -> Option<impl Edit + use<>>`. One of [`OpRef`] sees every op.
    /// It can say why it returns `None`, with [`require`](super::require) or [`decline`](super::decline).
    #[allow(clippy::should_implement_trait)]
    pub fn add<V: View<'static>, E: Edit, F>(mut self, pattern: F) -> Self
    where
        F: Fn(V) -> Option<E> + for<'m> Fn(V::At<'m>) -> Option<E> + Send + Sync + 'static,
    {
        self.list.push(Pattern::new::<V, E, F>(pattern));
        self
    }

    /// Adds all of `others`.
    pub fn and(mut self, others: Self) -> Self {
        self.list.extend(others.list);
        self
    }

    /// Makes these patterns part of `canonicalize`. One that sees every op is given to each op of `dialect`.
    pub fn register_canonical(&self, registry: &Registry, dialect: &str) -> Result<(), RegistryError> {
        self.list
            .iter()
            .filter(|pattern| !pattern.root.is_empty())
            .try_for_each(|pattern| registry.require(pattern.root).map(drop))?;
        for def in registry.ops() {
            let applies = |pattern: &&Pattern| {
                pattern.root == def.name || pattern.root.is_empty() && def.dialect() == dialect
            };
            let own = Self { list: self.list.iter().filter(applies).cloned().collect() };
            if !own.list.is_empty() {
                let earlier = registry.get_attr(&def, &CANONICALIZE).ok().flatten().unwrap_or_default();
                registry.override_attr(&def, &CANONICALIZE, earlier.and(own))?;
            }
        }
        Ok(())
    }

    /// Applies the patterns that were [registered as canonical](Self::register_canonical) until none matches.
    pub(crate) fn canonicalize(module: &mut Module) -> Result<bool, Diagnostic> {
        let column = module.registry().snapshot(&CANONICALIZE);
        let select = |op: OpRef<'_>| {
            op.def().and_then(|def| column.get(def)).map_or(Vec::new(), |own| own.list.clone())
        };
        Driver::new(module, &select).run(Revisit::UntilFixedPoint)
    }

    /// Applies the patterns until none matches, and says whether anything changed. It is an error,
    /// which names a pattern, if that does not happen within a number of edits linear in the module's size.
    pub fn apply(&self, module: &mut Module) -> Result<bool, Diagnostic> {
        Driver::new(module, &|op| self.select(op)).run(Revisit::UntilFixedPoint)
    }

    /// As [`apply`](Self::apply), but in MLIR's usual order: from the last op to the first, going back at
    /// once to the ops that an edit changes.
    pub fn apply_backwards(&self, module: &mut Module) -> Result<bool, Diagnostic> {
        Driver::new(module, &|op| self.select(op)).backwards().run(Revisit::UntilFixedPoint)
    }

    /// Offers each op that is there now to the patterns once, in program order.
    pub fn apply_once(&self, module: &mut Module) -> Result<bool, Diagnostic> {
        Driver::new(module, &|op| self.select(op)).run(Revisit::Never)
    }

    pub(super) fn select(&self, op: OpRef<'_>) -> Vec<Pattern> {
        let applies =
            |pattern: &&Pattern| op.def().is_some() && (pattern.root.is_empty() || pattern.root == op.name());
        self.list.iter().filter(applies).cloned().collect()
    }
}
