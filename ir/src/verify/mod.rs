//! The verifier. It walks the module twice, without recursion, and checks in the first walk that:
//!
//! - terminators end their blocks, and branches stay within their region;
//! - every value is defined where it is used: it dominates its user, from the same side of any
//!   op that is isolated from above;
//! - the symbols of a table have distinct names;
//! - registered ops fit their schemas, and no op of a closed dialect is unknown.
//!
//! Only then does it run each op's own rules, which may therefore read any op through its view.
//! Threads share the ops of a large module, and the errors come in the order of the walk all the same.

mod attributes;
mod rules;
mod scope;
mod shares;
mod structure;

use cranelift_entity::{EntityRef, SecondaryMap};
use hashbrown::HashSet;

pub(crate) use rules::OpRules;

use self::shares::{Stripes, for_each_at_once, thread_count};
use crate::module::KindId;
use crate::{Attr, AttributeRule, Diagnostic, Module, OpError, OpRef, ensure};

impl Module {
    /// Checks the whole module, and returns the first error.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        self.first_errors(1).into_iter().next().map_or(Ok(()), Err)
    }

    /// Checks the whole module, and returns an error for each op that has one. Ops' own rules are
    /// checked only if there is no error of structure.
    pub fn verify_all(&self) -> Vec<Diagnostic> {
        self.first_errors(usize::MAX)
    }

    fn first_errors(&self, most: usize) -> Vec<Diagnostic> {
        let mut runs: Vec<_> = (0..thread_count(self.op_capacity())).map(|_| Run::new(self)).collect();
        for stage in [Stage::Form, Stage::Meaning] {
            let stripes = Stripes::default();
            for_each_at_once(&mut runs, |run| run.walk(stage, &stripes, most));
            let mut errors: Vec<_> = runs.iter_mut().flat_map(|run| run.errors.drain(..)).collect();
            if !errors.is_empty() {
                errors.sort_by_key(|&(place, _)| place);
                return errors.into_iter().take(most).map(|(_, error)| error).collect();
            }
        }
        Vec::new()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Form,
    Meaning,
}

/// All that a schema asks of an op with one result, few operands, and no region or successor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Outline([u32; 8]);

impl Outline {
    /// More than this would leave the cache.
    const MOST_KEPT: usize = 8192;

    #[inline]
    fn of(op: OpRef<'_>) -> Option<Self> {
        let (operands, results) = (op.operands().type_ids(), op.results());
        if operands.len() > 3 || results.len() != 1 || op.regions().len() > 0 || !op.successors().is_empty() {
            return None;
        }
        let [kind, properties, attributes, result] = [
            op.kind().index(),
            op.properties().index(),
            op.attributes().index(),
            results.at(0).type_id().index(),
        ];
        let mut words =
            [kind, properties, attributes, result, operands.len(), 0, 0, 0].map(|word| word as u32);
        words[5..].iter_mut().zip(operands).for_each(|(word, ty)| *word = ty.index() as u32);
        Some(Self(words))
    }
}

/// One thread's work. The alignment keeps those of two threads out of one cache line.
#[repr(align(128))]
struct Run<'m> {
    module: &'m Module,
    /// Each with its op's place in the walk.
    errors: Vec<(usize, Diagnostic)>,
    scope: scope::Scope<'m>,
    rules: SecondaryMap<KindId, Option<Box<OpRules>>>,
    open_kinds: HashSet<KindId>,
    fitting_attributes: HashSet<(KindId, Attr, Attr)>,
    fitting_outlines: HashSet<Outline>,
    attribute_rules: Vec<(&'static str, AttributeRule)>,
}

impl<'m> Run<'m> {
    fn new(module: &'m Module) -> Self {
        Self {
            module,
            errors: Vec::new(),
            scope: scope::Scope::default(),
            rules: SecondaryMap::new(),
            open_kinds: HashSet::new(),
            fitting_attributes: HashSet::new(),
            fitting_outlines: HashSet::new(),
            attribute_rules: module.registry().attribute_rules(),
        }
    }

    /// Checks the ops of the `stripes` that it gets, until `most` have failed.
    fn walk(&mut self, stage: Stage, stripes: &Stripes, most: usize) {
        let mut has = stripes.share();
        for (place, op) in self.module.root().walk().enumerate() {
            let is_mine = has(place);
            if stage == Stage::Form && (is_mine || op.regions().len() > 0) {
                self.scope.visit(op);
            }
            let outcome = match stage {
                _ if !is_mine => continue,
                Stage::Form => self.check_form(op),
                Stage::Meaning => self.check_meaning(op),
            };
            if let Err(error) = outcome {
                self.errors.push((place, op.error(error.message())));
                if self.errors.len() == most {
                    return;
                }
            }
        }
    }

    fn check_form(&mut self, op: OpRef<'m>) -> Result<(), OpError> {
        self.check_schema(op)?;
        structure::check(op)?;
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
        let outline = Outline::of(op);
        if outline.is_some_and(|outline| self.fitting_outlines.contains(&outline)) {
            return Ok(());
        }
        let rules = self.rules[kind].get_or_insert_with(|| Box::new(OpRules::new(registry, def)));
        rules.check_operands(op)?;
        let attributes = (kind, op.properties(), op.attributes());
        if !self.fitting_attributes.contains(&attributes) {
            rules.check_attributes(op)?;
            self.fitting_attributes.insert(attributes);
        }
        rules.check_results(op)?;
        if self.fitting_outlines.len() < Outline::MOST_KEPT {
            self.fitting_outlines.extend(outline);
        }
        Ok(())
    }

    fn check_meaning(&mut self, op: OpRef<'m>) -> Result<(), OpError> {
        if let Some(def) = op.def() {
            let rules = self.rules[op.kind()]
                .get_or_insert_with(|| Box::new(OpRules::new(self.module.registry(), def)));
            rules.check_meaning(op)?;
            rules.check_symbols(op)?;
        }
        self.attribute_rules.iter().try_for_each(|&(name, rule)| attributes::check(op, name, rule))
    }
}
