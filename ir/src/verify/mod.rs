//! The verifier. It walks the module twice, without recursion, and checks in the first walk that:
//!
//! - terminators end their blocks, and branches stay within their region;
//! - every value is defined where it is used: it dominates its user, from the same side of any
//!   op that is isolated from above;
//! - the symbols of a table have distinct names;
//! - registered ops fit their schemas, and no op of a closed dialect is unknown.
//!
//! Only then does it run each op's own rules, which may therefore read any op through its view.

mod dominance;
mod rules;
mod scope;
mod structure;

use std::ops::ControlFlow;

use cranelift_entity::SecondaryMap;
use hashbrown::HashSet;

pub(crate) use rules::OpRules;

use crate::module::KindId;
use crate::{Attr, Diagnostic, Module, OpError, OpRef, SymbolTables, ensure};

impl Module {
    /// Checks the whole module, and returns the first error.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        Run::new(self).all(ControlFlow::Break).break_value().map_or(Ok(()), Err)
    }

    /// Checks the whole module, and returns an error for each op that has one. Ops' own rules are
    /// checked only if there is no error of structure.
    pub fn verify_all(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let _ = Run::new(self).all(|error| {
            errors.push(error);
            ControlFlow::<()>::Continue(())
        });
        errors
    }
}

struct Run<'m> {
    module: &'m Module,
    scope: scope::Scope<'m>,
    symbols: SymbolTables,
    rules: SecondaryMap<KindId, Option<Box<OpRules>>>,
    open_kinds: HashSet<KindId>,
    fitting_attributes: HashSet<(KindId, Attr, Attr)>,
}

impl<'m> Run<'m> {
    fn new(module: &'m Module) -> Self {
        Self {
            module,
            scope: scope::Scope::default(),
            symbols: SymbolTables::new(),
            rules: SecondaryMap::new(),
            open_kinds: HashSet::new(),
            fitting_attributes: HashSet::new(),
        }
    }

    fn all<B>(mut self, mut report: impl FnMut(Diagnostic) -> ControlFlow<B>) -> ControlFlow<B> {
        for check in [Self::check_form, Self::check_meaning] {
            let mut has_failed = false;
            for op in self.module.root().walk() {
                if let Err(error) = check(&mut self, op) {
                    has_failed = true;
                    report(op.error(error.message()))?;
                }
            }
            if has_failed {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    fn check_form(&mut self, op: OpRef<'m>) -> Result<(), OpError> {
        self.scope.visit(op);
        self.check_schema(op)?;
        structure::check(op, &mut self.symbols)?;
        self.scope.check_operands(op)
    }

    fn check_schema(&mut self, op: OpRef<'m>) -> Result<(), OpError> {
        let (registry, kind) = (self.module.registry(), op.kind());
        let Some(def) = op.def() else {
            if !self.open_kinds.contains(&kind) {
                ensure!(!registry.is_in_closed_dialect(op.name()), "{}", registry.explain_unknown(op.name()));
                self.open_kinds.insert(kind);
            }
            return Ok(());
        };
        let rules = self.rules[kind].get_or_insert_with(|| Box::new(OpRules::new(registry, def)));
        rules.check_operands(op)?;
        let attributes = (kind, op.properties(), op.attributes());
        if !self.fitting_attributes.contains(&attributes) {
            rules.check_attributes(op)?;
            self.fitting_attributes.insert(attributes);
        }
        rules.check_results(op)
    }

    fn check_meaning(&mut self, op: OpRef<'m>) -> Result<(), OpError> {
        let Some(rules) = &self.rules[op.kind()] else { return Ok(()) };
        rules.check_meaning(op)?;
        rules.check_symbols(op, &mut self.symbols)
    }
}
