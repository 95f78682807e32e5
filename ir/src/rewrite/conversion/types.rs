//! Giving values their converted types.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::dialects::Func;
use crate::rewrite::journal::Journal;
use crate::rewrite::rewriter::{OpTypes, Rewriter};
use crate::{Context, Module, OpError, OpId, OpRef, Type, ValueId};

type TypeRule = dyn Fn(&mut Context, Type) -> Option<Type> + Send + Sync;
pub(super) type Cast = dyn Fn(&mut Rewriter<'_>, ValueId, Type) -> Result<ValueId, OpError> + Send + Sync;

/// Maps each type to one type.
#[derive(Clone, Default)]
#[must_use]
pub struct TypeConverter {
    rules: Vec<Arc<TypeRule>>,
    pub(super) cast: Option<Arc<Cast>>,
}

impl TypeConverter {
    /// A converter that keeps every type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule. The first that gives a type counts, and a type for which none does is kept.
    pub fn rule(mut self, rule: impl Fn(&mut Context, Type) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.rules.push(Arc::new(rule));
        self
    }

    /// Says how to build a value of a given type from another value. It is used in both directions, where
    /// an op that keeps its types meets a converted one. Without it, such a meeting is an error.
    pub fn cast(
        self,
        cast: impl Fn(&mut Rewriter<'_>, ValueId, Type) -> Result<ValueId, OpError> + Send + Sync + 'static,
    ) -> Self {
        Self { cast: Some(Arc::new(cast)), ..self }
    }

    /// Converts the types of all values and signatures at once, so that patterns meet no old type in
    /// whatever order they run. Gives the old types of each op that is affected, or whose
    /// terminators may be.
    pub(super) fn retype(&self, module: &mut Module, journal: &mut Journal) -> HashMap<OpId, OpTypes> {
        let mut known = HashMap::new();
        let mut convert = |module: &mut Module, types: &[Type]| -> Vec<Type> {
            let mut by_rule = |ty| self.rules.iter().find_map(|rule| rule(module.context_mut(), ty));
            types.iter().map(|&ty| *known.entry(ty).or_insert_with(|| by_rule(ty).unwrap_or(ty))).collect()
        };
        let types_of = |op: OpRef<'_>| {
            let defined = op.defined_values().map(|value| value.type_id()).collect();
            (op.id(), OpTypes { operands: op.operands().type_ids().collect(), defined })
        };
        let mut affected = HashMap::new();
        for (op, old) in module.root().walk().map(types_of).collect::<Vec<_>>() {
            if let Some(function) = module.op(op).cast::<Func<'_>>() {
                journal.save_attributes(*function);
                let signature = [function.input_types(), function.result_types()].map(<[_]>::to_vec);
                let [inputs, results] = signature.map(|types| convert(module, &types));
                module.set_function_type(op, &inputs, &results);
            }
            let defined = convert(module, &old.defined);
            let has_regions = module.op(op).regions().len() > 0;
            if has_regions || defined != old.defined || convert(module, &old.operands) != old.operands {
                set_defined_types(module, journal, op, &defined);
                affected.insert(op, old);
            }
        }
        affected
    }
}

/// Sets the types of the results of `op`, and then of its blocks' arguments.
pub(super) fn set_defined_types(module: &mut Module, journal: &mut Journal, op: OpId, types: &[Type]) {
    let values: Vec<_> = module.op(op).defined_values().map(|value| value.id()).collect();
    values.into_iter().zip(types).for_each(|(value, &ty)| journal.set_type(module, value, ty));
}
