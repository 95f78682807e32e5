//! Sets of patterns, and what a pattern returns.

use std::any::type_name;
use std::sync::Arc;

use super::Rewriter;
use super::driver::{Driver, Revisit};
use crate::sealed::Sealed;
use crate::{Column, Diagnostic, Module, OpError, OpRef, Registry, RegistryError, ValueId, View};

/// What takes the place of a pattern's root: a value, a pair or `Vec` of values with one for each
/// result, or `()` if the edit has itself changed, replaced or erased the root. This trait is sealed.
pub trait Replacement {
    #[doc(hidden)]
    fn values(self, _: Sealed) -> Option<Vec<ValueId>>;
}

impl Replacement for () {
    fn values(self, _: Sealed) -> Option<Vec<ValueId>> {
        None
    }
}

impl Replacement for ValueId {
    fn values(self, _: Sealed) -> Option<Vec<ValueId>> {
        Some(vec![self])
    }
}

impl Replacement for (ValueId, ValueId) {
    fn values(self, _: Sealed) -> Option<Vec<ValueId>> {
        Some(vec![self.0, self.1])
    }
}

impl Replacement for Vec<ValueId> {
    fn values(self, _: Sealed) -> Option<Vec<ValueId>> {
        Some(self)
    }
}

/// What a pattern that matched wants done: an existing value that replaces the root's result, or a
/// closure `|b: &mut Rewriter| -> Result<impl Replacement, OpError>`. This trait is sealed.
///
/// A closure should build all new ops before it changes an old one. If an op is refused until then,
/// the edit is taken back, as if the pattern had not matched. After that, a failure fails the pass.
pub trait Edit: 'static {
    #[doc(hidden)]
    fn apply(
        self: Box<Self>,
        rewriter: &mut Rewriter<'_>,
        _: Sealed,
    ) -> Result<Option<Vec<ValueId>>, OpError>;
}

impl Edit for ValueId {
    fn apply(self: Box<Self>, _: &mut Rewriter<'_>, _: Sealed) -> Result<Option<Vec<ValueId>>, OpError> {
        Ok((*self).values(Sealed))
    }
}

impl<R: Replacement, F: FnOnce(&mut Rewriter<'_>) -> Result<R, OpError> + 'static> Edit for F {
    fn apply(
        self: Box<Self>,
        rewriter: &mut Rewriter<'_>,
        _: Sealed,
    ) -> Result<Option<Vec<ValueId>>, OpError> {
        self(rewriter).map(|replacement| replacement.values(Sealed))
    }
}

type Matcher = dyn Fn(OpRef<'_>) -> Option<Box<dyn Edit>> + Send + Sync;

#[derive(Clone)]
pub(super) struct Pattern {
    /// The name of the function, for messages.
    pub(super) name: &'static str,
    /// The name of the op that it matches; empty for any.
    pub(super) root: &'static str,
    pub(super) matcher: Arc<Matcher>,
}

/// Patterns, which are tried on each op in the order in which they were added.
#[derive(Clone, Default)]
pub struct Patterns {
    pub(super) list: Vec<Pattern>,
}

/// The patterns of each op that `canonicalize` applies.
static CANONICALIZE: Column<Patterns> = Column::new("canonicalize");

impl Patterns {
    /// No patterns. Applying them only erases dead ops.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a function `fn(SomeView<'_>) -> Option<impl Edit + use<>>`. One of [`OpRef`] sees every op.
    #[allow(clippy::should_implement_trait)]
    pub fn add<V: View<'static>, E: Edit, F>(mut self, pattern: F) -> Self
    where
        F: Fn(V) -> Option<E> + for<'m> Fn(V::At<'m>) -> Option<E> + Send + Sync + 'static,
    {
        self.list.push(Pattern { name: type_name::<F>(), root: V::NAME, matcher: erase::<V, E>(pattern) });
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
    pub fn canonicalize(module: &mut Module) -> Result<bool, Diagnostic> {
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

    fn select(&self, op: OpRef<'_>) -> Vec<Pattern> {
        let applies =
            |pattern: &&Pattern| op.def().is_some() && (pattern.root.is_empty() || pattern.root == op.name());
        self.list.iter().filter(applies).cloned().collect()
    }
}

fn erase<V: View<'static>, E: Edit>(
    pattern: impl for<'m> Fn(V::At<'m>) -> Option<E> + Send + Sync + 'static,
) -> Arc<Matcher> {
    Arc::new(move |op| Some(Box::new(pattern(View::wrap(op))?)))
}
