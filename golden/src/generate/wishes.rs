//! What the consumers of a value ask of it.

use std::collections::HashSet;

use ttir_ir::{ColumnSnapshot, Module, OpRef, Traits, Use, ValueRef};

use super::Draw;
use crate::semantics::Operands;
use crate::{SEMANTICS, Semantics};

pub(super) struct Wishes {
    semantics: ColumnSnapshot<Semantics>,
}

impl Wishes {
    pub(super) fn new(module: &Module) -> Self {
        Self { semantics: module.registry().snapshot(&SEMANTICS) }
    }

    /// What suits all consumers of `value`, looking through calls and ops that only move data.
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
        while let Some(value) = pending.pop().filter(|_| seen.len() < MOST_VISITS) {
            if !seen.insert(value.id()) {
                continue;
            }
            for operand in value.uses() {
                let user = operand.user();
                let Some(semantics) = user.def().and_then(|def| self.semantics.get(def)) else { continue };
                match wish(semantics, user, value) {
                    Some(wish) => draw = draw.stricter(wish),
                    None if semantics.moves_data || is_transparent(user) => pending.extend(user.results()),
                    None => pending.extend(callee_argument(operand)),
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

fn callee_argument(operand: Use<'_>) -> Option<ValueRef<'_>> {
    operand.user().callee()?.body()?.arguments().get(operand.operand_index())
}
