//! What the consumers of a value ask of it.

use std::collections::{HashMap, HashSet};

use ttir_ir::{ColumnSnapshot, Module, OpId, OpRef, Traits, Use, ValueRef};

use super::Draw;
use crate::semantics::{Control, Meaning, Operands};
use crate::{Callee, SEMANTICS, Semantics};

pub(super) struct Wishes {
    semantics: ColumnSnapshot<Semantics>,
}

impl Wishes {
    pub(super) fn new(module: &Module) -> Self {
        Self { semantics: module.registry().snapshot(&SEMANTICS) }
    }

    /// What suits all consumers of `value`, looking through calls, regions and ops that only move data.
    pub(super) fn for_value(&self, value: ValueRef<'_>) -> Draw {
        self.through(value, |_| false)
    }

    /// Whether `value` reaches a consumer with a narrow domain through elementwise ops, as a variance does
    /// that is added to an epsilon before its root is taken.
    pub(super) fn is_confined(&self, value: ValueRef<'_>) -> bool {
        let draw = self.through(value, |op| op.has(Traits::ELEMENTWISE));
        !matches!(draw, Draw::Any | Draw::Weights(_))
    }

    fn through(&self, value: ValueRef<'_>, is_transparent: fn(OpRef<'_>) -> bool) -> Draw {
        /// Many arguments may flow into one long chain, which should not be walked for each.
        const MOST_VISITS: usize = 256;
        let (mut draw, mut pending, mut seen) = (Draw::Any, vec![value], HashSet::new());
        let mut calls = HashMap::new();
        while let Some(value) = pending.pop().filter(|_| seen.len() < MOST_VISITS) {
            if !seen.insert(value.id()) {
                continue;
            }
            for operand in value.uses() {
                let user = operand.user();
                if user.has(Traits::TERMINATOR) {
                    pending.extend(outer_result(operand, &calls));
                }
                let Some(semantics) = user.def().and_then(|def| self.semantics.get(def)) else { continue };
                let semantics = semantics.of(user);
                match wish(semantics, user, value) {
                    Some(wish) => draw = draw.stricter(wish),
                    None if semantics.moves_data || is_transparent(user) => pending.extend(user.results()),
                    None => {
                        let callee =
                            Callee::of(user).map(Callee::function).filter(|callee| !is_ttir(**callee));
                        calls.extend(callee.map(|callee| (callee.id(), user)));
                        pending.extend(inner_arguments(semantics, operand));
                    }
                }
            }
        }
        draw
    }
}

fn wish(semantics: &Semantics, user: OpRef<'_>, value: ValueRef<'_>) -> Option<Draw> {
    let holds_value = |group: &Operands| group.of(user).contains(&value.id());
    // Hints rely on the op's rules, which are not checked where any of its shapes is dynamic.
    let wishes = semantics.draws.iter().filter(|(group, _)| holds_value(group) && !user.has_dynamic_shape());
    wishes.map(|(_, draw)| draw(user)).reduce(Draw::stricter).filter(|&draw| draw != Draw::Any)
}

/// The arguments that `operand` becomes in the blocks that its user runs.
fn inner_arguments<'m>(semantics: &Semantics, operand: Use<'m>) -> Vec<ValueRef<'m>> {
    let blocks: Vec<_> = match semantics.meaning() {
        Meaning::Control(Control::Once | Control::Loop) => {
            operand.user().regions().filter_map(|it| it.entry()).collect()
        }
        _ => {
            let argument = |callee: Callee<'m>| {
                callee.function().body()?.arguments().get(callee.argument_of(operand.operand_index())?)
            };
            return Callee::of(operand.user()).and_then(argument).into_iter().collect();
        }
    };
    blocks.into_iter().filter_map(|block| block.arguments().get(operand.operand_index())).collect()
}

/// The result that a `returned` value becomes. `calls` has the call by which each function was entered.
fn outer_result<'m>(returned: Use<'m>, calls: &HashMap<OpId, OpRef<'m>>) -> Option<ValueRef<'m>> {
    let parent = returned.user().parent()?;
    calls.get(&parent.id()).unwrap_or(&parent).results().get(returned.operand_index())
}

/// What a seed gives a TTIR module is a stored format, which does not follow a value out of its callee.
fn is_ttir(function: OpRef<'_>) -> bool {
    let is_other =
        |op: OpRef<'_>| ["stablehlo.", "chlo.", "sdy.", "ttnn."].iter().any(|it| op.name().starts_with(it));
    !function.walk().any(is_other)
}
