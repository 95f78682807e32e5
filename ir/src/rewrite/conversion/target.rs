//! Which ops may be left after a conversion.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::OpRef;

type Rule = Arc<dyn Fn(OpRef<'_>) -> bool + Send + Sync>;

/// Says which ops are legal and which illegal. All others are unknown, but for those of `builtin` and
/// `func`, which are legal unless they are named.
///
/// Each method takes the name of a dialect, as `ttir`, or of one op, as `ttir.add`. What is said of an op
/// counts before what is said of its dialect, and a later word replaces an earlier one.
#[derive(Clone, Default)]
#[must_use]
pub struct Target {
    rules: HashMap<String, Rule>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Legality {
    Legal,
    Illegal,
    Unknown,
}

impl Target {
    /// A target that names nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// These ops stay as they are.
    pub fn legal(self, name: &str) -> Self {
        self.legal_if(name, |_| true)
    }

    /// These ops must go.
    pub fn illegal(self, name: &str) -> Self {
        self.legal_if(name, |_| false)
    }

    /// These ops are legal where `rule` holds, and otherwise illegal. It sees an op of the input with
    /// its original types, and sees it again if a pattern keeps it.
    pub fn legal_if(mut self, name: &str, rule: impl Fn(OpRef<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.rules.insert(name.to_owned(), Arc::new(rule));
        self
    }

    pub(super) fn legality(&self, op: OpRef<'_>) -> Legality {
        let dialect = op.name().split('.').next().unwrap_or_default();
        match self.rules.get(op.name()).or_else(|| self.rules.get(dialect)) {
            Some(rule) if rule(op) => Legality::Legal,
            Some(_) => Legality::Illegal,
            None if matches!(dialect, "builtin" | "func") && op.def().is_some() => Legality::Legal,
            None => Legality::Unknown,
        }
    }
}
