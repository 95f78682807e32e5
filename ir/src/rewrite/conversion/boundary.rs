//! Gives the ops that were not converted their own types back, with casts where they meet the others.

use hashbrown::HashMap;

use super::target::{Legality, Target};
use super::types::{Cast, set_defined_types};
use crate::dialects::Func;
use crate::rewrite::effects::Writes;
use crate::rewrite::guard::WriteGuard;
use crate::rewrite::journal::Journal;
use crate::rewrite::rewriter::{OpTypes, Rewriter};
use crate::{
    Build, Diagnostic, InsertPoint, Module, OpError, OpId, OpRef, Traits, Type, ValueId, ensure, op_error,
};

pub(super) struct Boundary<'a> {
    pub(super) module: &'a mut Module,
    pub(super) journal: &'a mut Journal,
    pub(super) writes: &'a mut Writes,
    pub(super) target: &'a Target,
    pub(super) cast: Option<&'a Cast>,
}

impl Boundary<'_> {
    /// `originals` has the first types of the ops that no pattern converted.
    pub(super) fn restore(mut self, originals: &HashMap<OpId, OpTypes>) -> Result<(), Diagnostic> {
        let own_types = |op: OpRef<'_>| originals.get(&op.id()).filter(|_| keeps_types(op, originals));
        let kept: Vec<_> =
            self.module.root().walk().filter_map(|op| Some((op.id(), own_types(op)?))).collect();
        if kept.is_empty() {
            return Ok(());
        }
        let wanted = |op: OpRef<'_>| -> (OpId, Vec<Type>) {
            (
                op.id(),
                own_types(op).map_or_else(|| op.operands().type_ids().collect(), |own| own.operands.clone()),
            )
        };
        let wanted: Vec<_> = self.module.root().walk().map(wanted).collect();
        kept.into_iter().for_each(|(op, own)| set_defined_types(self.module, self.journal, op, &own.defined));

        let mut casts = HashMap::new();
        for (user, types) in wanted {
            for (index, (value, ty)) in
                self.module.op(user).operands().to_vec().into_iter().zip(types).enumerate()
            {
                if self.module.value(value).type_id() == ty {
                    continue;
                }
                let cast = match casts.get(&(value, ty)) {
                    Some(&cast) => cast,
                    None => {
                        self.build_cast(user, value, ty).map_err(|why| self.misfit(user, index, ty, &why))?
                    }
                };
                casts.insert((value, ty), cast);
                self.journal.set_operand(self.module, user, index, cast);
            }
        }
        Ok(())
    }

    /// Casts `value` where it is defined, so that all its users can share the cast.
    fn build_cast(&mut self, user: OpId, value: ValueId, ty: Type) -> Result<ValueId, OpError> {
        let cast = self.cast.ok_or_else(|| op_error!("the type converter has no cast"))?;
        ensure!(!self.writes.is_written(value), "the value is written in place, which a cast would hide");
        let source = self.module.value(value);
        let point = (source.defining_op().map(|producer| InsertPoint::After(producer.id())))
            .or(source.block().map(|block| InsertPoint::Start(block.id())))
            .unwrap_or(InsertPoint::Before(user));
        let guard = WriteGuard::new(self.writes, self.module.op(user));
        let mut rewriter = Rewriter::new(self.module, self.journal, guard, user);
        rewriter.set_point(point);
        let result = cast(&mut rewriter, value, ty)?;
        ensure!(rewriter.module().value(result).type_id() == ty, "the cast gives another type");
        let built = rewriter.finish(Ok(()))?.created;
        for op in built.into_iter().filter(|&op| self.module.is_live(op)).map(|op| self.module.op(op)) {
            ensure!(
                self.target.legality(op) == Legality::Legal,
                "the cast is a '{}' op, which is not legal",
                op.name()
            );
        }
        Ok(result)
    }

    fn misfit(&self, user: OpId, index: usize, wanted: Type, why: &OpError) -> Diagnostic {
        let (user, context) = (self.module.op(user), self.module.context());
        let operand = user.operand(index);
        let [wanted, given] = [wanted, operand.type_id()].map(|ty| context.display(ty));
        let error =
            user.error(format_args!("needs {wanted} for operand {index}, but would get {given}: {why}"));
        match operand.defining_op() {
            Some(op) => error.with_note_at(op.position(), format!("'{}' op makes that value", op.name())),
            None => error,
        }
    }
}

/// Whether the types of `op` change just because those of functions do.
pub(super) fn follows_signatures(op: OpRef<'_>) -> bool {
    op.is::<Func<'_>>() || op.def().is_some_and(|def| def.callee_attribute.is_some())
}

/// A terminator passes values to the op around it or to that op's blocks, so it does as that op does.
fn keeps_types(op: OpRef<'_>, originals: &HashMap<OpId, OpTypes>) -> bool {
    let is_terminator = op.has(Traits::TERMINATOR) || !op.successors().is_empty();
    match op.parent().filter(|_| is_terminator) {
        Some(parent) => originals.contains_key(&parent.id()) && !follows_signatures(parent),
        None => !follows_signatures(op),
    }
}
